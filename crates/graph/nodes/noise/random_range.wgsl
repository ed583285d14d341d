//! Random Range
//! A random number between Low and High for each seed, the same on every GPU. Each component of a
//! vector gets its own.
//! @search random, hash, between, variation
//! @unity Random Range -- The random values differ. Hash, into Lerp, is Unity's very formula.
//! @in seed default=mesh.uv0 -- A number or any vector.
//! @in high default=1
//! @example seed=7 low=2 high=4 -> 3.3183479
//! @example seed=7 low=2,0 high=4,-1 -> 3.3183479,-0.2209036
//! @example seed=1,2,3,4 low=-1,-1,-1 high=1,1,1 -> -0.6752031,0.2586873,0.147464
//! @example seed=-0.5 low=0,0,0,5 high=1,2,3,5 -> 0.917313,1.1449522,0.794571,5

//! @when T == f32
fn random_range(seed: vec4f, low: T, high: T) -> T {
    return mix(low, high, hash_floats(seed).x);
}

//! @when T == vec2f
fn random_range(seed: vec4f, low: T, high: T) -> T {
    return mix(low, high, hash_floats(seed).xy);
}

//! @when T == vec3f
fn random_range(seed: vec4f, low: T, high: T) -> T {
    return mix(low, high, hash_floats(seed).xyz);
}

fn random_range(seed: vec4f, low: T, high: T) -> T {
    return mix(low, high, hash_floats(seed));
}
