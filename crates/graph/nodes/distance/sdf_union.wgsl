//! SDF Union
//! Joins two shapes, with a sharp seam or melted together.
//! @search smooth minimum, smin, merge, combine, metaball, boolean, csg
//! @in a -- A signed distance.
//! @in b -- Another.
//! @in smoothness range=0..0.5 -- The distance over which they blend. 0 is sharp.
//! @out mix bounds=0..1 -- 0 on A's surface and 1 on B's, for blending their colours.
//! @example a=0.3 b=-0.1 -> distance=-0.1 mix=1
//! @example a=0.3 b=0.3 -> distance=0.3 mix=0.5
//! @example a=0.1 b=0.2 smoothness=0.4 -> distance=0.04375 mix=0.375
//! @example a=1e9 b=0.2 smoothness=0.4 -> distance=0.2 mix=1

struct SdfUnion {
    distance: f32,
    mix: f32,
}

//! @when smoothness <= 0
fn sdf_union(a: f32, b: f32, smoothness: f32) -> SdfUnion {
    return SdfUnion(min(a, b), 0.5 + 0.5 * sign(a - b));
}

//! @inline
fn sdf_union(a: f32, b: f32, smoothness: f32) -> SdfUnion {
    let blend: vec2f = blend_nearest(a, b, smoothness);
    return SdfUnion(blend.x, blend.y);
}
