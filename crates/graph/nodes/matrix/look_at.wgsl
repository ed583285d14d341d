//! Look At
//! The matrix that puts a thing at Origin, facing Goal. Models face along Z, and cameras along minus Z.
//! @search aim matrix, basis, orthonormal frame, track to
//! @setting front z | minus_z
//! @in goal default=0,0,1
//! @in up default=0,1,0 -- Its Y axis leans toward this.
//! @example origin=1,2,3 goal=4,14,7 | split_matrix -> x=0.8,-0.5538462,0.2307692,1 y=0,0.3846154,0.9230769,2 z=-0.6,-0.7384615,0.3076923,3 w=0,0,0,1
//! @example origin=1,2,3 goal=0,0,0 up=0,0,2 front=minus_z | split_matrix -> x=-0.8944272,-0.3585686,0.2672612,1 y=0.4472136,-0.7171372,0.5345225,2 z=0,0.5976143,0.8017837,3 w=0,0,0,1
//! @example goal=0,5,0 | split_matrix vectors=columns -> x=0,0,1,0 y=1,0,0,0 z=0,1,0,0
//! @example goal=0,0,0 | split_matrix -> x=1,0,0,0 y=0,1,0,0 z=0,0,1,0

fn frame_along(origin: vec3f, toward: vec3f, up: vec3f) -> mat4x4f {
    let z = direction_or(toward, vec3f(0.0, 0.0, 1.0));
    let y = perpendicular_toward(z, up);
    return affine_matrix(cross(y, z), y, z, origin);
}

//! @when front == minus_z
fn look_at(origin: vec3f, goal: vec3f, up: vec3f) -> mat4x4f {
    return frame_along(origin, origin - goal, up);
}

fn look_at(origin: vec3f, goal: vec3f, up: vec3f) -> mat4x4f {
    return frame_along(origin, goal - origin, up);
}
