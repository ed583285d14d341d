//! SDF Glow
//! Light that is 1 on a shape and fades away from it, halving with each radius.
//! @search halo, neon, bloom, aura, soft shadow, falloff
//! @setting source shape | outline
//! @in x -- A signed distance.
//! @in radius default=0.03 range=0..0.2
//! @out out bounds=0..1.001
//! @example x=0.06 -> 0.25
//! @example x=-0.03 -> 1
//! @example x=-0.03 source=outline -> 0.5
//! @example x=0.1 radius=0 -> 0

fn glow_falloff(away: f32, radius: f32) -> f32 {
    return exp2(-away / max(radius, 1e-10));
}

//! @when source == shape
fn sdf_glow(x: f32, radius: f32) -> f32 {
    return glow_falloff(max(x, 0.0), radius);
}

fn sdf_glow(x: f32, radius: f32) -> f32 {
    return glow_falloff(abs(x), radius);
}
