//! Camera Position
//! Where the camera is.
//! @search eye, view
//! @setting space world | object
//! @example -> 5,14,0
//! @example space=object -> 3,12,4

//! @when space == world
fn camera_position() -> vec3f {
    return host.camera_position;
}

fn camera_position() -> vec3f {
    return (host.object_from_world * vec4f(host.camera_position, 1.0)).xyz;
}
