//! Hash
//! The classic sine hash: a random-looking number from 0 to 1 for each seed. It magnifies
//! rounding, so GPUs do not agree on its values.
//! @search random, white noise, random range
//! @in seed default=mesh.uv0
//! @out out bounds=0..1
//! @example seed=0,0 -> 0

fn hash(seed: vec2f) -> f32 {
    let angle = dot(seed, vec2f(12.9898, 78.233));
    return fract(sin(angle) * 43758.5453);
}
