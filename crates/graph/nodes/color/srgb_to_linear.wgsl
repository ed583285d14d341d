//! sRGB to Linear
//! Decodes the numbers of an image file or a paint program into a linear colour.
//! @search gamma decode, color space, colour space, convert
//! @in x default=0.5,0.5,0.5
//! @example x=0.02,0.5,1.2 -> 0.001548,0.2140411,1.516837
//! @example x=-1.292,0,1 -> -0.1,0,1

fn srgb_to_linear(x: vec3f) -> vec3f {
    let toe = vec3f(0.04045);
    return select(x / 12.92, pow((max(x, toe) + 0.055) / 1.055, vec3f(2.4)), x > toe);
}
