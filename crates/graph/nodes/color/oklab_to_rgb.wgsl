//! Oklab to RGB
//! The linear colour at a point in Oklab. A channel that would be negative is 0.
//! @search perceptual, lab, color space, colour space, convert
//! @in x default=0.7,0.1,0.1 -- Lightness, green to red, and blue to yellow.
//! @example x=0.7,0.05,-0.1 -> 0.3773825,0.2761781,0.7138696
//! @example x=0.5,-0.3,0.1 -> 0,0.2739597,0.0051848

fn oklab_to_rgb(x: vec3f) -> vec3f {
    return rgb_from_oklab(x);
}
