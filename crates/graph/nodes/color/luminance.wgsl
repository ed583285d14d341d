//! Luminance
//! How bright a linear colour is.
//! @search greyscale, grayscale, rgb to bw, luma, brightness
//! @in x default=0.8,0.3,0.1 color
//! @example x=0.8,0.3,0.1 -> 0.3919015
//! @example x=1,1,1 -> 1

fn luminance(x: vec3f) -> f32 {
    return rgb_luminance(x);
}
