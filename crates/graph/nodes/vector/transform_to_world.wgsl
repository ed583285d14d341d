//! Transform to World
//! Carries a point, a direction or a normal to the world's space from tangent, view or screen
//! space. Transform goes the other way, and comes from the object's space.
//! @search tangent to world, view to world, screen to world, unproject, tbn
//! @setting from tangent | view | screen
//! @setting kind normal | direction | point
//! @in vector default=0,0,1 -- On the screen, a point is its UV and its distance in front of the camera, and the axes run right, down and away.
//! @example vector=-4,3,0 -> 0,0.6,0.8
//! @example vector=-3,2,1 kind=direction -> 1,2,3
//! @example vector=0.2,-0.4,0 kind=point -> 1,2,3
//! @example vector=0,-4,3 from=view -> 0,0.6,0.8
//! @example vector=1,-3,2 from=view kind=direction -> 1,2,3
//! @example vector=-4,-3.2,-11.6 from=view kind=point -> 1,2.4,3.2
//! @example vector=0,4,-3 from=screen -> 0,0.6,0.8
//! @example vector=1,3,-2 from=screen kind=direction -> 1,2,3
//! @example vector=0.4137931,0.637931,11.6 from=screen kind=point -> 1,2.4,3.2

//! @when from == tangent and kind == normal
fn transform_to_world(vector: vec3f) -> vec3f {
    return mat3x3f(surface.tangent, surface.bitangent, surface.normal) * unit_or_z(vector);
}

//! @when from == tangent and kind == direction
fn transform_to_world(vector: vec3f) -> vec3f {
    return mat3x3f(surface.tangent, surface.bitangent, surface.normal) * vector;
}

//! @when from == tangent and kind == point
fn transform_to_world(vector: vec3f) -> vec3f {
    return surface.position + mat3x3f(surface.tangent, surface.bitangent, surface.normal) * vector;
}

//! @when from == view and kind == normal
fn transform_to_world(vector: vec3f) -> vec3f {
    return (host.world_from_view * vec4f(unit_or_z(vector), 0.0)).xyz;
}

//! @when from == view and kind == direction
fn transform_to_world(vector: vec3f) -> vec3f {
    return (host.world_from_view * vec4f(vector, 0.0)).xyz;
}

//! @when from == view and kind == point
fn transform_to_world(vector: vec3f) -> vec3f {
    return (host.world_from_view * vec4f(vector, 1.0)).xyz;
}

//! @when from == screen and kind == normal
fn transform_to_world(vector: vec3f) -> vec3f {
    return (host.world_from_view * vec4f(unit_or_z(vector) * vec3f(1.0, -1.0, -1.0), 0.0)).xyz;
}

//! @when from == screen and kind == direction
fn transform_to_world(vector: vec3f) -> vec3f {
    return (host.world_from_view * vec4f(vector * vec3f(1.0, -1.0, -1.0), 0.0)).xyz;
}

//! @when from == screen and kind == point
fn transform_to_world(vector: vec3f) -> vec3f {
    return (host.world_from_view * vec4f(view_from_screen(vector.xy, vector.z, host.clip_from_view), 1.0)).xyz;
}
