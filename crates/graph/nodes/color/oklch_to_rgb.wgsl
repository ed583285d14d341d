//! Oklch to RGB
//! The linear colour with a lightness, chroma and hue. Changing the hue alone keeps it looking
//! equally bright.
//! @search perceptual, lch, even rainbow, color space, colour space, convert
//! @in l default=0.75 range=0..1
//! @in c default=0.12 range=0..0.4 -- The chroma: 0 is grey.
//! @in h default=mesh.uv0 range=0..1 -- The hue, in turns. It wraps.
//! @example l=0.7 c=0.1 h=0.6 -> 0.0624938,0.4223412,0.5648235

fn oklch_to_rgb(l: f32, c: f32, h: f32) -> vec3f {
    let angle = h * 6.2831853;
    return rgb_from_oklab(vec3f(l, c * cos(angle), c * sin(angle)));
}
