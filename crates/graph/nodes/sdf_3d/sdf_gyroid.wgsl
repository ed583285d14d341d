//! Gyroid SDF
//! An endless curved sheet, like coral or foam, negative inside. It never overstates the distance,
//! so it is safe to march.
//! @search signed distance, lattice, minimal surface, sponge, infill, raymarch
//! @in point default=mesh.position
//! @in scale default=3 -- Repeats across one unit.
//! @in width default=0.03 range=0..0.2 -- Of the sheet, where it is thinnest.
//! @example point=0.1,0.2,-0.3 scale=1 -> 0.0660157
//! @example point=0,0,0 -> -0.015
//! @example scale=0 -> 0.1004702

// Schoen's gyroid, in its usual approximation, over the steepest slope that it has: √3.
fn sdf_gyroid(point: vec3f, scale: f32, width: f32) -> f32 {
    let frequency = 6.2831853 * max(abs(scale), 1e-3);
    let wave = dot(sin(point * frequency), cos(point.yzx * frequency));
    return abs(wave) / (1.7320508 * frequency) - 0.5 * width;
}
