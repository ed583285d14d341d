//! Position
//! The point on the mesh as it was modelled, before the graph moves it.
//! @search vertex, point, local
//! @setting space object | world
//! @example -> -0.2,0.4,0
//! @example space=world -> 1,2.4,3.2

//! @when space == object
fn position() -> vec3f {
    return mesh.position;
}

fn position() -> vec3f {
    return (host.world_from_object * vec4f(mesh.position, 1.0)).xyz;
}
