//! RGB to Oklab
//! A linear colour as lightness, green to red, and blue to yellow. Equal distances there look about
//! equally different.
//! @search perceptual, lab, color space, colour space, convert
//! @in x default=0.8,0.3,0.1 color
//! @example x=1,0,0 -> 0.627955,0.224863,0.125846
//! @example x=0.1,0.5,0.9 -> 0.7572961,-0.067583,-0.1018621
//! @example x=0,0,0 -> 0,0,0
//! @example x=-1,-1,-1 -> -1,0,0

fn rgb_to_oklab(x: vec3f) -> vec3f {
    return oklab_from_rgb(x);
}
