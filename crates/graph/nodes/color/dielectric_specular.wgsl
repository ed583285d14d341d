//! Dielectric Specular
//! The share of light that a non-metal reflects when seen head-on.
//! @search f0, reflectance, ior, index of refraction, pbr
//! @unity Dielectric Specular -- Custom is from_ior
//! @setting material from_ior | common | rusted_metal | water | ice | glass
//! @in ior default=1.5 range=1..2.5 -- The index of refraction, for from_ior.
//! @in range default=0.5 range=0..1 -- For common: from the dullest everyday material to the shiniest.
//! @example ior=2 -> 0.1111111
//! @example ior=-1 -> 1
//! @example material=common range=0.25 -> 0.0375
//! @example material=rusted_metal -> 0.03
//! @example material=water -> 0.02
//! @example material=ice -> 0.018
//! @example material=glass -> 0.04

//! @when material == from_ior
fn dielectric_specular(ior: f32, range: f32) -> f32 {
    let amplitude = 1.0 - 2.0 / (max(ior, 0.0) + 1.0);
    return amplitude * amplitude;
}

//! @when material == common
fn dielectric_specular(ior: f32, range: f32) -> f32 {
    return mix(0.034, 0.048, range);
}

//! @when material == rusted_metal
fn dielectric_specular(ior: f32, range: f32) -> f32 {
    return 0.03;
}

//! @when material == water
fn dielectric_specular(ior: f32, range: f32) -> f32 {
    return 0.02;
}

//! @when material == ice
fn dielectric_specular(ior: f32, range: f32) -> f32 {
    return 0.018;
}

fn dielectric_specular(ior: f32, range: f32) -> f32 {
    return 0.04;
}
