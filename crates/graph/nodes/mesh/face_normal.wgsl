//! Face Normal
//! The unit normal of the flat triangle, in object space. Reading it gives each triangle its own
//! vertices.
//! @search triangle normal, flat shading
//! @example -> 0,0,1

fn face_normal() -> vec3f {
    return mesh.face_normal;
}
