//! Capsule SDF
//! The distance to a rod between two points, with round ends, negative inside.
//! @search signed distance, pill, line 3d, limb, raymarch
//! @in point default=mesh.position
//! @in start default=0,-0.2,0
//! @in end default=0,0.2,0
//! @in radius default=0.15 range=0..1
//! @example point=0.3,0.1,0.4 -> 0.35
//! @example point=1,2.2,2 -> 2.85
//! @example point=0,0.1,0 start=0,0,0 end=0,0,0 -> -0.05

fn sdf_capsule(point: vec3f, start: vec3f, end: vec3f, radius: f32) -> f32 {
    return segment_distance_3d(point, start, end) - radius;
}
