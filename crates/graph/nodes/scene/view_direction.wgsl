//! View Direction
//! The unit vector from the surface toward the camera.
//! @search camera vector, eye vector, incoming
//! @unity View Direction
//! @setting space world | object | view | tangent
//! @out out bounds=-1.001..1.001
//! @example -> 0.3154401,0.9147764,-0.2523521
//! @example space=object -> 0.2523521,0.9147764,0.3154401
//! @example space=view -> 0.3154401,0.2523521,0.9147764
//! @example space=tangent -> 0.2523521,0.9147764,0.3154401

//! @when space == tangent
fn view_direction() -> vec3f {
    return tangent_from_world(surface.view, surface.tangent, surface.bitangent, surface.normal);
}

//! @when space == world
fn view_direction() -> vec3f {
    return surface.view;
}

//! @when space == object
fn view_direction() -> vec3f {
    return unit_or_z((host.object_from_world * vec4f(surface.view, 0.0)).xyz);
}

fn view_direction() -> vec3f {
    return (host.view_from_world * vec4f(surface.view, 0.0)).xyz;
}
