//! Plane SDF
//! The height above an endless plane, negative below it.
//! @search signed distance, floor, ground, half space, slice, raymarch
//! @in point default=mesh.position
//! @in normal default=0,1,0 -- Which way is up. Its length does not matter.
//! @in offset -- How far along the normal the plane is.
//! @example -> 0.4
//! @example point=1,2,3 normal=3,0,-4 offset=0.2 -> -2
//! @example normal=0,0,0 -> 0

fn sdf_plane(point: vec3f, normal: vec3f, offset: f32) -> f32 {
    return dot(point, direction_or(normal, vec3f(0.0))) - offset;
}
