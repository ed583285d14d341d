//! Linear to sRGB
//! Encodes a linear colour as the numbers that an image file or a paint program would hold.
//! @search gamma encode, color space, colour space, convert
//! @unity Colorspace Conversion -- Linear to RGB; its other pairs are srgb_to_linear, rgb_to_hsv and hsv_to_rgb, with HSV taken of sRGB
//! @in x default=0.8,0.3,0.1 color
//! @example x=0.002,0.214041,2 -> 0.02584,0.4999998,1.353256
//! @example x=-1,0,1 -> -12.92,0,1

fn linear_to_srgb(x: vec3f) -> vec3f {
    let toe = vec3f(0.0031308);
    return select(x * 12.92, 1.055 * pow(max(x, toe), vec3f(1.0 / 2.4)) - 0.055, x > toe);
}
