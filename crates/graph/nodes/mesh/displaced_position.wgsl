//! Displaced Position
//! The point on the surface after the graph has moved it. For vertices, which come before that, it
//! is the mesh's own.
//! @search moved, final position
//! @setting space object | world | view
//! @example -> -0.2,0.4,0
//! @example space=world -> 1,2.4,3.2
//! @example space=view -> -4,-3.2,-11.6

//! @when space == object
fn displaced_position() -> vec3f {
    return mesh.displaced_position;
}

//! @when space == view
fn displaced_position() -> vec3f {
    return (host.view_from_world * vec4f(surface.position, 1.0)).xyz;
}

fn displaced_position() -> vec3f {
    return surface.position;
}
