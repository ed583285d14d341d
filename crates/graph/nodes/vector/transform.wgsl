//! Transform
//! Carries a point, a direction or a normal from the object's space to the world's, or from the
//! world's to another. Transform to World comes back from view, tangent and screen space.
//! @search space, matrix, object to world, world to object, world to view, world to tangent, project
//! @unity Transform -- go by way of the world, with transform_to_world for the first step from View, Tangent or Screen; directions keep their length
//! @setting to world | object | view | tangent | screen
//! @setting kind point | direction | normal
//! @in vector default=mesh.position -- In object space when going to the world, and otherwise in world space.
//! @out out -- A normal has length 1. On the screen, a point is its UV and its distance in front of the camera, and the axes run right, down and away.
//! @example vector=1,0,0 -> 1,2,2
//! @example vector=1,2,2 to=object -> 1,0,0
//! @example vector=1,0,0 kind=direction -> 0,0,-1
//! @example vector=1,0,0 to=object kind=direction -> 0,0,1
//! @example vector=3,4,0 kind=normal -> 0,0.8,-0.6
//! @example vector=3,4,0 to=object kind=normal -> 0,0.8,0.6
//! @example vector=1,2.4,3.2 to=view -> -4,-3.2,-11.6
//! @example vector=1,2,3 to=view kind=direction -> 1,-3,2
//! @example vector=0,3,4 to=view kind=normal -> 0,-0.8,0.6
//! @example vector=1,2,3 to=tangent -> 0.2,-0.4,0
//! @example vector=1,2,3 to=tangent kind=direction -> -3,2,1
//! @example vector=0,3,4 to=tangent kind=normal -> -0.8,0.6,0
//! @example vector=1,2.4,3.2 to=screen -> 0.4137931,0.637931,11.6
//! @example vector=5,14,0 to=screen -> 0.5,0.5,0
//! @example vector=1,2,3 to=screen kind=direction -> 1,3,-2
//! @example vector=0,3,4 to=screen kind=normal -> 0,0.8,-0.6

//! @when to == world and kind == point
fn transform(vector: vec3f) -> vec3f {
    return (host.world_from_object * vec4f(vector, 1.0)).xyz;
}

//! @when to == world and kind == direction
fn transform(vector: vec3f) -> vec3f {
    return (host.world_from_object * vec4f(vector, 0.0)).xyz;
}

//! @when to == world and kind == normal
fn transform(vector: vec3f) -> vec3f {
    return unit_or_z((vec4f(vector, 0.0) * host.object_from_world).xyz);
}

//! @when to == object and kind == point
fn transform(vector: vec3f) -> vec3f {
    return (host.object_from_world * vec4f(vector, 1.0)).xyz;
}

//! @when to == object and kind == direction
fn transform(vector: vec3f) -> vec3f {
    return (host.object_from_world * vec4f(vector, 0.0)).xyz;
}

//! @when to == object and kind == normal
fn transform(vector: vec3f) -> vec3f {
    return unit_or_z((vec4f(vector, 0.0) * host.world_from_object).xyz);
}

//! @when to == view and kind == point
fn transform(vector: vec3f) -> vec3f {
    return (host.view_from_world * vec4f(vector, 1.0)).xyz;
}

//! @when to == view and kind == direction
fn transform(vector: vec3f) -> vec3f {
    return (host.view_from_world * vec4f(vector, 0.0)).xyz;
}

//! @when to == view and kind == normal
fn transform(vector: vec3f) -> vec3f {
    return (host.view_from_world * vec4f(unit_or_z(vector), 0.0)).xyz;
}

//! @when to == tangent and kind == point
fn transform(vector: vec3f) -> vec3f {
    return tangent_from_world(vector - surface.position, surface.tangent, surface.bitangent, surface.normal);
}

//! @when to == tangent and kind == direction
fn transform(vector: vec3f) -> vec3f {
    return tangent_from_world(vector, surface.tangent, surface.bitangent, surface.normal);
}

//! @when to == tangent and kind == normal
fn transform(vector: vec3f) -> vec3f {
    return tangent_from_world(unit_or_z(vector), surface.tangent, surface.bitangent, surface.normal);
}

//! @when to == screen and kind == point
fn transform(vector: vec3f) -> vec3f {
    return screen_from_view((host.view_from_world * vec4f(vector, 1.0)).xyz, host.clip_from_view);
}

//! @when to == screen and kind == direction
fn transform(vector: vec3f) -> vec3f {
    return (host.view_from_world * vec4f(vector, 0.0)).xyz * vec3f(1.0, -1.0, -1.0);
}

//! @when to == screen and kind == normal
fn transform(vector: vec3f) -> vec3f {
    return (host.view_from_world * vec4f(unit_or_z(vector), 0.0)).xyz * vec3f(1.0, -1.0, -1.0);
}
