//! Box Frame SDF
//! The distance to the twelve edges of a box, as square bars, negative inside.
//! @search signed distance, wireframe cube, cage, raymarch
//! @in point default=mesh.position
//! @in size default=0.6,0.6,0.6
//! @in width default=0.08 range=0..0.5 -- Of the bars.
//! @example point=0,0,0 -> 0.311127
//! @example point=1.3,-2.3,2.3 -> 3
//! @example point=0.27,0,1.26 center=0,0,1 -> -0.03

fn sdf_box_frame(point: vec3f, size: vec3f, width: f32, center: vec3f) -> f32 {
    let along = abs(point - center) - 0.5 * abs(size);
    let across = abs(along + 0.5 * width) - 0.5 * width;
    let x = corner_distance_3d(vec3f(along.x, across.yz));
    let y = corner_distance_3d(vec3f(along.y, across.xz));
    return min(min(x, y), corner_distance_3d(vec3f(along.z, across.xy)));
}
