//! SDF Mirror
//! Folds space along a plane, or a 2D point along a line, so that what is in front of it appears behind it too.
//! @search symmetry, fold, reflect, kaleidoscopic ifs
//! @in point default=mesh.position
//! @in normal default=1,0,0 -- Toward the side that is kept.
//! @in center -- A point on the mirror. For a 2D shape, use 0.5.
//! @example point=-2 normal=3 center=1 -> 4
//! @example point=-1,0 normal=1,1 -> 0,1
//! @example point=-0.2,0.4,0 -> 0.2,0.4,0
//! @example point=0.2,0.4,0 -> 0.2,0.4,0
//! @example point=1,2,3,4 normal=0,0,0,0 -> 1,2,3,4

//! @when T == f32
fn sdf_mirror(point: T, normal: T, center: T) -> T {
    return select(point, 2.0 * center - point, (point - center) * normal < 0.0);
}

fn sdf_mirror(point: T, normal: T, center: T) -> T {
    let behind = min(dot(point - center, normal), 0.0);
    return point - 2.0 * behind / max(dot(normal, normal), 1e-20) * normal;
}
