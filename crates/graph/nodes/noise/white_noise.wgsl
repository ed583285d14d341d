//! White Noise
//! Unrelated random numbers from 0 to 1 for each seed. Equal seeds give equal numbers on every GPU,
//! so floor a UV first for blocks that are the same everywhere.
//! @search random, hash, static, grain, cell noise, random color, random vector
//! @in seed default=mesh.uv0 -- A number or any vector.
//! @out value bounds=0..1
//! @out vec2 bounds=0..1
//! @out vec3 bounds=0..1
//! @out vec4 bounds=0..1
//! @example seed=0 -> value=0.058639
//! @example seed=-0 -> value=0.058639
//! @example seed=1,-2.5,3,0.1 -> value=0.8658823 vec2=0.8658823,0.2170587 vec3=0.8658823,0.2170587,0.7983947 vec4=0.8658823,0.2170587,0.7983947,0.8073069

struct WhiteNoise {
    value: f32,
    vec2: vec2f,
    vec3: vec3f,
    vec4: vec4f,
}

//! @inline
fn white_noise(seed: vec4f) -> WhiteNoise {
    let random: vec4f = hash_floats(seed);
    return WhiteNoise(random.x, random.xy, random.xyz, random);
}
