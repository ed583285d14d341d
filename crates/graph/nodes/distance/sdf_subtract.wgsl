//! SDF Subtract
//! Cuts shape B out of shape A, with a sharp or a rounded edge.
//! @search difference, carve, hole, boolean, csg
//! @in a -- A signed distance.
//! @in b -- Another.
//! @in smoothness range=0..0.5 -- The distance over which they blend. 0 is sharp.
//! @out mix bounds=0..1 -- 0 on A's surface and 1 on B's, for blending their colours.
//! @example a=-0.3 b=-0.1 -> distance=0.1 mix=1
//! @example a=0.1 b=-0.2 smoothness=0.4 -> distance=0.25625 mix=0.625

struct SdfSubtract {
    distance: f32,
    mix: f32,
}

//! @when smoothness <= 0
fn sdf_subtract(a: f32, b: f32, smoothness: f32) -> SdfSubtract {
    return SdfSubtract(max(a, -b), 0.5 - 0.5 * sign(a + b));
}

//! @inline
fn sdf_subtract(a: f32, b: f32, smoothness: f32) -> SdfSubtract {
    let blend: vec2f = blend_nearest(-a, b, smoothness);
    return SdfSubtract(-blend.x, blend.y);
}
