//! Displaced Position
//! The point on the surface after the graph has moved it. Only pixels can read it.
//! @search moved, final position
//! @stage pixel
//! @setting space object | world
//! @example -> -0.2,0.4,0
//! @example space=world -> 1,2.4,3.2

//! @when space == object
fn displaced_position() -> vec3f {
    return mesh.displaced_position;
}

fn displaced_position() -> vec3f {
    return (host.world_from_object * vec4f(mesh.displaced_position, 1.0)).xyz;
}
