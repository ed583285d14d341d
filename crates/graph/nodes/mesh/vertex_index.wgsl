//! Vertex Index
//! The vertex's place in the mesh, from 0. A pixel gets a blend of its triangle's three.
//! @search vertex id
//! @unity Vertex ID
//! @example -> 0.5

fn vertex_index() -> f32 {
    return host.vertex_index;
}
