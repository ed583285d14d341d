//! Box SDF
//! The distance to a box with sharp or round edges, negative inside.
//! @search signed distance, cube, rounded box, raymarch
//! @in point default=mesh.position
//! @in size default=0.5,0.5,0.5
//! @in rounding range=0..0.5 -- The radius of the edges.
//! @example point=1.25,2.25,-2.25 -> 3
//! @example point=0.1,0,1 center=0,0,1 -> -0.15
//! @example point=1.15,2.15,2.15 rounding=0.1 -> 2.9
//! @example point=1,2,2 rounding=9 -> 2.75

fn sdf_box(point: vec3f, size: vec3f, rounding: f32, center: vec3f) -> f32 {
    let reach = 0.5 * abs(size);
    let corner = min(max(rounding, 0.0), min(reach.x, min(reach.y, reach.z)));
    return corner_distance_3d(abs(point - center) - reach + corner) - corner;
}
