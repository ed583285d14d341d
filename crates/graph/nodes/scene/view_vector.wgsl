//! View Vector
//! The whole way from the surface to the camera. For an orthographic camera, it is the way to the
//! camera's plane.
//! @search to camera, eye vector
//! @unity View Vector
//! @setting space world | object | view | tangent
//! @example -> 4,11.6,-3.2
//! @example space=object -> 3.2,11.6,4
//! @example space=view -> 4,3.2,11.6
//! @example space=tangent -> 3.2,11.6,4

fn way_to_camera(position: vec3f, view: vec3f, camera: vec3f) -> vec3f {
    return view * dot(camera - position, view);
}

//! @when space == world
fn view_vector() -> vec3f {
    return way_to_camera(surface.position, surface.view, host.camera_position);
}

//! @when space == object
fn view_vector() -> vec3f {
    return (host.object_from_world * vec4f(way_to_camera(surface.position, surface.view, host.camera_position), 0.0)).xyz;
}

//! @when space == view
fn view_vector() -> vec3f {
    return (host.view_from_world * vec4f(way_to_camera(surface.position, surface.view, host.camera_position), 0.0)).xyz;
}

//! @inline
fn view_vector() -> vec3f {
    let way: vec3f = way_to_camera(surface.position, surface.view, host.camera_position);
    return tangent_from_world(way, surface.tangent, surface.bitangent, surface.normal);
}
