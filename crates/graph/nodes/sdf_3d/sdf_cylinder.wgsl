//! Cylinder SDF
//! The distance to a cylinder along the Y axis, with sharp or round rims, negative inside.
//! @search signed distance, disc, pillar, raymarch
//! @in point default=mesh.position
//! @in radius default=0.25 range=0..1
//! @in height default=0.6 range=0..2
//! @in rounding range=0..0.5 -- The radius of the rims.
//! @example point=0.33,0.7,0.44 -> 0.5
//! @example point=0,1.2,0 center=0,1,0 -> -0.1
//! @example point=0.45,-0.6,0 rounding=0.1 -> 0.4

fn sdf_cylinder(point: vec3f, radius: f32, height: f32, rounding: f32, center: vec3f) -> f32 {
    let offset = point - center;
    return rectangle_distance(vec2f(length(offset.xz), offset.y), vec2f(2.0 * radius, height), rounding);
}
