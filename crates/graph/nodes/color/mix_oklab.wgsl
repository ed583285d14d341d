//! Mix in Oklab
//! Goes from colour A to colour B in steps that look even.
//! @search perceptual lerp, mix color, mix colour, interpolate
//! @in a default=0,0.05,1 color
//! @in b default=1,0.8,0 color
//! @in t default=0.5 range=0..1
//! @example a=0,0,0 b=1,1,1 -> 0.125,0.125,0.125
//! @example a=1,0,0 b=0,0,1 t=0.25 -> 0.5639688,0.066663,0.1527823

fn mix_oklab(a: vec3f, b: vec3f, t: f32) -> vec3f {
    return rgb_from_oklab(mix(oklab_from_rgb(a), oklab_from_rgb(b), t));
}
