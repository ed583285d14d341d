const OCTAVES_FBM: i32 = 0;
const OCTAVES_RIDGED: i32 = 1;
const OCTAVES_TURBULENCE: i32 = 2;
const OCTAVES_MEAN: i32 = 3;

// Fractal noise so far, and how to read its next octave.
struct OctaveSum {
    left: f32,
    seed: i32,
    shift: f32,
    amplitude: f32,
    total: f32,
    weights: f32,
    squared_weights: f32,
}

// At most 12 octaves: finer ones are lost to a float's precision.
fn start_octaves(octaves: f32, seed: i32) -> OctaveSum {
    return OctaveSum(clamp(octaves, 1.0, 12.0), seed, 0.0, 1.0, 0.0, 0.0, 0.0);
}

// Adds an octave of noise in 0..1. The next has its own seed and shift, so that their grids do not line up.
fn add_octave(sum: OctaveSum, noise: f32, gain: f32, style: i32) -> OctaveSum {
    let fold = abs(2.0 * noise - 1.0);
    let creased = select(fold, (1.0 - fold) * (1.0 - fold), style == OCTAVES_RIDGED);
    let value = select(creased, noise, style == OCTAVES_FBM || style == OCTAVES_MEAN);
    let weight = sum.amplitude * min(sum.left, 1.0);
    return OctaveSum(
        sum.left - 1.0, sum.seed + 7919, sum.shift + 0.381966, sum.amplitude * clamp(gain, 0.0, 4.0),
        sum.total + weight * value, sum.weights + weight, sum.squared_weights + weight * weight,
    );
}

// A mean of octaves crowds around a half, so fBm is stretched back to the contrast of one, within 0..1.
fn finish_octaves(sum: OctaveSum, style: i32) -> f32 {
    let mean = sum.total / sum.weights;
    let swing = 2.0 * mean - 1.0;
    let variance = sum.squared_weights / (sum.weights * sum.weights);
    let stretched = 0.5 + 0.5 * swing * inverseSqrt(mix(swing * swing, 1.0, variance));
    return saturate(select(mean, stretched, style == OCTAVES_FBM));
}
