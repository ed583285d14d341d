//! Triangle Center
//! The middle of the triangle, in object space. Reading it gives each triangle its own vertices.
//! @search centre, centroid, face
//! @example -> -0.1666667,0.1666667,0

fn triangle_center() -> vec3f {
    return mesh.triangle_center;
}
