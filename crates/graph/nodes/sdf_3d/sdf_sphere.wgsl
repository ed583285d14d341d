//! Sphere SDF
//! The distance to a sphere, negative inside.
//! @search signed distance, ball, raymarch
//! @in point default=mesh.position
//! @in radius default=0.35 range=0..1
//! @example point=1,2,3 center=0,0,1 -> 2.65
//! @example point=0,0,0 -> -0.35

fn sdf_sphere(point: vec3f, radius: f32, center: vec3f) -> f32 {
    return distance(point, center) - radius;
}
