//! Vertex Color
//! The colour painted on the mesh, or white if it has none.
//! @search vertex colour, paint, geomcolor
//! @unity Vertex Color
//! @example -> 1,1,1,1

fn vertex_color() -> vec4f {
    return mesh.color;
}
