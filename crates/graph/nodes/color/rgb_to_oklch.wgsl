//! RGB to Oklch
//! A linear colour's lightness, chroma and hue, as the eye judges them.
//! @search perceptual, lch, color space, colour space, convert
//! @in x default=0.8,0.3,0.1 color
//! @out c -- The chroma: 0 for grey, and about 0.3 at most.
//! @out h bounds=0..1 -- The hue, in turns. Grey has 0.
//! @example x=0.1,0.5,0.9 -> lch=0.7572961,0.122243,0.6567687 l=0.7572961 c=0.122243 h=0.6567687
//! @example x=0.125,0.125,0.125 -> lch=0.5,0,0

struct Oklch {
    lch: vec3f,
    l: f32,
    c: f32,
    h: f32,
}

//! @inline
fn rgb_to_oklch(x: vec3f) -> Oklch {
    let lab: vec3f = oklab_from_rgb(x);
    let c: f32 = length(lab.yz);
    let h: f32 = select(0.0, fract(safe_atan2(lab.z, lab.y) / 6.2831853), c > 1e-4);
    return Oklch(vec3f(lab.x, c, h), lab.x, c, h);
}
