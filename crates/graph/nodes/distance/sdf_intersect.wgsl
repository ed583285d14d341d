//! SDF Intersect
//! Keeps what is inside both shapes, with a sharp or a rounded edge.
//! @search smooth maximum, smax, overlap, clip, boolean, csg
//! @in a -- A signed distance.
//! @in b -- Another.
//! @in smoothness range=0..0.5 -- The distance over which they blend. 0 is sharp.
//! @out mix bounds=0..1 -- 0 on A's surface and 1 on B's, for blending their colours.
//! @example a=0.3 b=-0.1 -> distance=0.3 mix=0
//! @example a=0.1 b=0.2 smoothness=0.4 -> distance=0.25625 mix=0.625

struct SdfIntersect {
    distance: f32,
    mix: f32,
}

//! @when smoothness <= 0
fn sdf_intersect(a: f32, b: f32, smoothness: f32) -> SdfIntersect {
    return SdfIntersect(max(a, b), 0.5 + 0.5 * sign(b - a));
}

//! @inline
fn sdf_intersect(a: f32, b: f32, smoothness: f32) -> SdfIntersect {
    let blend: vec2f = blend_nearest(-a, -b, smoothness);
    return SdfIntersect(-blend.x, blend.y);
}
