//! Camera Ray
//! The ray from the camera through this pixel, to march or to trace. With an orthographic camera the
//! rays are parallel, and start level with it.
//! @search raymarch, view ray, eye ray, ray origin, ray direction
//! @setting space object | world
//! @out direction -- A unit vector.
//! @out distance -- From the origin to the mesh's surface, where a march can start.
//! @example -> origin=3,12,4 direction=-0.2523521,-0.9147764,-0.3154402 distance=12.680694
//! @example space=world -> origin=5,14,0 direction=-0.3154402,-0.9147764,0.2523521 distance=12.680694

struct CameraRay {
    origin: vec3f,
    direction: vec3f,
    distance: f32,
}

// Where the ray to `position` starts. Only a perspective projection divides by depth.
fn ray_origin(position: vec3f, camera: vec3f, backward: vec3f, depth_divisor: f32) -> vec3f {
    return select(camera, position + backward * dot(camera - position, backward), depth_divisor == 0.0);
}

//! @when space == object
//! @inline
fn camera_ray() -> CameraRay {
    let eye: vec3f = ray_origin(surface.position, host.camera_position, host.world_from_view[2].xyz, host.clip_from_view[2].w);
    let origin: vec3f = (host.object_from_world * vec4f(eye, 1.0)).xyz;
    let path: vec3f = mesh.displaced_position - origin;
    return CameraRay(origin, direction_or(path, vec3f(0.0, 0.0, -1.0)), length(path));
}

//! @inline
fn camera_ray() -> CameraRay {
    let origin: vec3f = ray_origin(surface.position, host.camera_position, host.world_from_view[2].xyz, host.clip_from_view[2].w);
    let path: vec3f = surface.position - origin;
    return CameraRay(origin, direction_or(path, vec3f(0.0, 0.0, -1.0)), length(path));
}
