//! Radial Ramp
//! Falls from 1 around a centre to 0 at a radius.
//! @search radial gradient, spherical gradient, vignette, spot, soft particle, falloff
//! @in point default=mesh.uv0
//! @in radius default=0.5 range=0..1
//! @in hardness range=0..1 -- The share of the radius that stays at 1.
//! @in center default=0.5,0.5
//! @out out bounds=0..1
//! @example point=0.5,0.7 -> 0.6
//! @example point=0.5,0.9 hardness=0.5 -> 0.4
//! @example hardness=1 -> 1
//! @example radius=0 -> 0

fn radial_ramp(point: vec2f, radius: f32, hardness: f32, center: vec2f) -> f32 {
    let fade = max(radius * (1.0 - hardness), 1e-10);
    return saturate((radius - distance(point, center)) / fade);
}
