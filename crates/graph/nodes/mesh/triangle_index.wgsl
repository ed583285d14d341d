//! Triangle Index
//! The triangle's place in the mesh, from 0. Reading it gives each triangle its own vertices.
//! @search primitive id, face index
//! @out out bounds=0..inf
//! @example -> 1

fn triangle_index() -> f32 {
    return mesh.triangle_index;
}
