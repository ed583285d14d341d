//! Space Matrix
//! The matrix that carries points from one of the scene's spaces to another. The camera looks along
//! -Z, and clip depth is 1 near and 0 far.
//! @search transformation matrix, model, view, projection, mvp
//! @unity Transformation Matrix -- Model is object_to_world, View is world_to_view, and Projection is view_to_clip
//! @setting matrix object_to_world | world_to_object | world_to_view | view_to_world | view_to_clip | clip_to_view | world_to_clip | clip_to_world | object_to_view | object_to_clip
//! @example matrix=object_to_world | matrix_times_vector x=1,2,3,1 -> 4,4,2,1
//! @example matrix=world_to_object | matrix_times_vector x=4,4,2,1 -> 1,2,3,1
//! @example matrix=world_to_view | matrix_times_vector x=4,4,2,1 -> -1,-2,-10,1
//! @example matrix=view_to_world | matrix_times_vector x=-1,-2,-10,1 -> 4,4,2,1
//! @example matrix=view_to_clip | matrix_times_vector x=-1,-2,-10,1 -> -0.5,-2,1,10
//! @example matrix=clip_to_view | matrix_times_vector x=-0.5,-2,1,10 -> -1,-2,-10,1
//! @example matrix=world_to_clip | matrix_times_vector x=4,4,2,1 -> -0.5,-2,1,10
//! @example matrix=clip_to_world | matrix_times_vector x=-0.5,-2,1,10 -> 4,4,2,1
//! @example matrix=object_to_view | matrix_times_vector x=1,2,3,1 -> -1,-2,-10,1
//! @example matrix=object_to_clip | matrix_times_vector x=1,2,3,1 -> -0.5,-2,1,10

//! @when matrix == object_to_world
fn space_matrix() -> mat4x4f {
    return host.world_from_object;
}

//! @when matrix == world_to_object
fn space_matrix() -> mat4x4f {
    return host.object_from_world;
}

//! @when matrix == world_to_view
fn space_matrix() -> mat4x4f {
    return host.view_from_world;
}

//! @when matrix == view_to_world
fn space_matrix() -> mat4x4f {
    return host.world_from_view;
}

//! @when matrix == view_to_clip
fn space_matrix() -> mat4x4f {
    return host.clip_from_view;
}

//! @when matrix == clip_to_view
fn space_matrix() -> mat4x4f {
    return host.view_from_clip;
}

//! @when matrix == world_to_clip
fn space_matrix() -> mat4x4f {
    return host.clip_from_view * host.view_from_world;
}

//! @when matrix == clip_to_world
fn space_matrix() -> mat4x4f {
    return host.world_from_view * host.view_from_clip;
}

//! @when matrix == object_to_view
fn space_matrix() -> mat4x4f {
    return host.view_from_world * host.world_from_object;
}

//! @when matrix == object_to_clip
fn space_matrix() -> mat4x4f {
    return host.clip_from_view * host.view_from_world * host.world_from_object;
}
