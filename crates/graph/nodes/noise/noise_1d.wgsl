//! Noise 1D
//! A value that wanders between 0 and 1 as X advances, for flicker, shake and gusts.
//! @search flicker, wiggle, shake, jitter, random over time, candle
//! @in x default=host.time
//! @in rate default=6 -- New values in one unit of X.
//! @in smoothness default=1 range=0..1 -- The share of each step spent gliding to the next value. At 0 it jumps.
//! @in seed -- Each whole number gives another sequence.
//! @out value bounds=0..1
//! @out vector bounds=0..1 -- Three unrelated values.
//! @example rate=1.7 -> value=0.5468789 vector=0.5468789,0.3991055,0.7413789
//! @example x=-0.3 seed=4 smoothness=0.5 -> value=0.0083008 vector=0.0083008,0.7280273,0.2875977
//! @example x=0.3 smoothness=0 -> value=0.7182617 vector=0.7182617,0.668457,0.081543

struct Noise1d {
    value: f32,
    vector: vec3f,
}

fn noise_1d(x: f32, rate: f32, smoothness: f32, seed: i32) -> Noise1d {
    let cell = floor(x * rate);
    let before = cell_random_3d(vec3f(cell, 0.0, 0.0), vec3f(0.0), seed);
    let after = cell_random_3d(vec3f(cell + 1.0, 0.0, 0.0), vec3f(0.0), seed);
    let left = (cell + 1.0 - x * rate) / clamp(smoothness, 1e-6, 1.0);
    let value = mix(after, before, smoothstep(0.0, 1.0, left));
    return Noise1d(value.x, value);
}
