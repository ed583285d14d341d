//! Transform
//! Carries a point or a direction between the object's space and the world's.
//! @search space, matrix, object to world
//! @setting to world | object
//! @setting kind point | direction
//! @in vector default=mesh.position
//! @example vector=1,0,0 -> 1,2,2
//! @example vector=1,2,2 to=object -> 1,0,0
//! @example vector=1,0,0 kind=direction -> 0,0,-1
//! @example vector=1,0,0 to=object kind=direction -> 0,0,1

//! @when to == world and kind == point
fn transform(vector: vec3f) -> vec3f {
    return (host.world_from_object * vec4f(vector, 1.0)).xyz;
}

//! @when to == world
fn transform(vector: vec3f) -> vec3f {
    return (host.world_from_object * vec4f(vector, 0.0)).xyz;
}

//! @when kind == point
fn transform(vector: vec3f) -> vec3f {
    return (host.object_from_world * vec4f(vector, 1.0)).xyz;
}

fn transform(vector: vec3f) -> vec3f {
    return (host.object_from_world * vec4f(vector, 0.0)).xyz;
}
