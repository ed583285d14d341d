//! Thin Film
//! The shifting colours of a soap bubble or an oil slick, as a tint for a reflection.
//! @search iridescence, interference, pearl, holographic, rainbow
//! @in thickness default=450 range=0..1500 -- In nanometres. Vary it with noise for swirls.
//! @in ior default=1.33 range=1..2.5 -- The film's index of refraction.
//! @in normal default=surface.normal
//! @in view default=surface.view -- Toward the camera, in the normal's space.
//! @out out bounds=-0.001..1.001
//! @example view=3,4,0 thickness=400 ior=1.5 -> 0.7500082,0.2371163,0.3228472
//! @example thickness=0 -> 0,0,0
//! @example view=0,1,0 ior=0 -> 0,0,0

// Two reflections interfere, at one band of wavelengths for each channel. A thick film fades to grey.
fn thin_film(thickness: f32, ior: f32, normal: vec3f, view: vec3f) -> vec3f {
    let facing = unit_cosine(normal, view);
    let path = 2.0 * thickness * sqrt(max(ior * ior - 1.0, 0.0) + facing * facing);
    let waves = path / vec3f(612.0, 549.0, 465.0);
    return 0.5 - 0.5 * cos(fract(waves) * 6.2831853) * exp(-0.03 * waves * waves);
}
