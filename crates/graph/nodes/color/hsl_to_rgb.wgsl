//! HSL to RGB
//! The colour with a hue, saturation and lightness.
//! @search combine hsl, color space, colour space, convert
//! @in h default=mesh.uv0 range=0..1 -- The hue, in turns from red. It wraps.
//! @in s default=1 range=0..1
//! @in l default=0.5 range=0..1
//! @example h=0.6 s=0.75 l=0.8 -> 0.65,0.77,0.95
//! @example h=0.1 s=0.5 l=0.2 -> 0.3,0.22,0.1

fn hsl_to_rgb(h: f32, s: f32, l: f32) -> vec3f {
    let chroma = s * (1.0 - abs(2.0 * l - 1.0));
    return l + chroma * (hexcone_color(h) - 0.5);
}
