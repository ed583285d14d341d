//! Position
//! The point on the mesh as it was modelled, before the graph moves it.
//! @search vertex, point, local
//! @unity Position -- for pixels, displaced_position unless the source is Predisplacement; in Tangent it is 0
//! @setting space object | world | view
//! @example -> -0.2,0.4,0
//! @example space=world -> 1,2.4,3.2
//! @example space=view -> -4,-3.2,-11.6

//! @when space == object
fn position() -> vec3f {
    return mesh.position;
}

//! @when space == view
fn position() -> vec3f {
    return (host.view_from_world * vec4f(surface.rest_position, 1.0)).xyz;
}

fn position() -> vec3f {
    return surface.rest_position;
}
