//! HSV to RGB
//! The colour with a hue, saturation and value.
//! @search combine hsv, rainbow, hsb, color space, colour space, convert
//! @in h default=mesh.uv0 range=0..1 -- The hue, in turns from red. It wraps.
//! @in s default=1 range=0..1
//! @in v default=1 range=0..1
//! @example h=0.6 s=0.75 v=0.8 -> 0.2,0.44,0.8
//! @example h=-0.1 -> 1,0,0.6

fn hsv_to_rgb(h: f32, s: f32, v: f32) -> vec3f {
    return v * mix(vec3f(1.0), hexcone_color(h), s);
}
