//! The vertex attributes that Bevy lacks, and adding them to a mesh.

use super::PREPARED;
use bevy::math::DVec3;
use bevy::mesh::{MeshVertexAttribute, PrimitiveTopology, VertexFormat};
use bevy::prelude::*;

/// The third UV set.
pub const UV_2: MeshVertexAttribute = attribute("Uv_2", 0, VertexFormat::Float32x2);
/// The fourth UV set.
pub const UV_3: MeshVertexAttribute = attribute("Uv_3", 1, VertexFormat::Float32x2);
/// The mean of the triangle's corners.
pub const TRIANGLE_CENTER: MeshVertexAttribute =
    attribute("Triangle_Center", 2, VertexFormat::Float32x3);
/// The triangle's unit normal.
pub const FACE_NORMAL: MeshVertexAttribute = attribute("Face_Normal", 3, VertexFormat::Float32x3);
/// The triangle's place in the mesh.
pub const TRIANGLE_INDEX: MeshVertexAttribute =
    attribute("Triangle_Index", 4, VertexFormat::Float32);
/// The low corner of the mesh's box.
pub const BOUNDS_MIN: MeshVertexAttribute = attribute("Bounds_Min", 5, VertexFormat::Float32x3);
/// The high corner of the mesh's box.
pub const BOUNDS_MAX: MeshVertexAttribute = attribute("Bounds_Max", 6, VertexFormat::Float32x3);
/// The vertex's place in the mesh, for 2D.
pub const VERTEX_INDEX: MeshVertexAttribute = attribute("Vertex_Index", 7, VertexFormat::Float32);

/// Every export has the same ids, so one mesh can serve several.
const fn attribute(name: &'static str, number: u64, format: VertexFormat) -> MeshVertexAttribute {
    MeshVertexAttribute::new(name, u64::from_be_bytes(*b"Loom\0\0\0\0") + number, format)
}

fn is_wanted(attribute: MeshVertexAttribute) -> bool {
    PREPARED.iter().any(|prepared| prepared.id == attribute.id)
}

fn vectors(mesh: &Mesh, attribute: MeshVertexAttribute) -> Vec<Vec3> {
    let values = mesh.attribute(attribute).and_then(|values| values.as_float3());
    values.unwrap_or_default().iter().copied().map(Vec3::from).collect()
}

pub(super) fn prepare(mut mesh: Mesh) -> Mesh {
    if vectors(&mesh, Mesh::ATTRIBUTE_POSITION).is_empty() {
        return mesh;
    }
    if mesh.primitive_topology() == PrimitiveTopology::TriangleList {
        add_normals_and_tangents(&mut mesh);
        if [TRIANGLE_CENTER, FACE_NORMAL, TRIANGLE_INDEX].into_iter().any(is_wanted) {
            unweld(&mut mesh);
            add_triangle_data(&mut mesh);
        }
    }

    let positions = vectors(&mesh, Mesh::ATTRIBUTE_POSITION);
    let low = positions.iter().copied().fold(Vec3::MAX, Vec3::min);
    let high = positions.iter().copied().fold(Vec3::MIN, Vec3::max);
    for (attribute, corner) in [(BOUNDS_MIN, low), (BOUNDS_MAX, high)] {
        if is_wanted(attribute) {
            mesh.insert_attribute(attribute, vec![corner; positions.len()]);
        }
    }
    if is_wanted(VERTEX_INDEX) {
        let places: Vec<f32> = (0..positions.len()).map(|place| place as f32).collect();
        mesh.insert_attribute(VERTEX_INDEX, places);
    }
    mesh
}

fn add_normals_and_tangents(mesh: &mut Mesh) {
    let lacks_tangents =
        is_wanted(Mesh::ATTRIBUTE_TANGENT) && !mesh.contains_attribute(Mesh::ATTRIBUTE_TANGENT);
    if (lacks_tangents || is_wanted(Mesh::ATTRIBUTE_NORMAL))
        && !mesh.contains_attribute(Mesh::ATTRIBUTE_NORMAL)
    {
        mesh.compute_normals();
    }
    if lacks_tangents && mesh.generate_tangents().is_err() {
        // With no UVs, any direction along the surface will do.
        let along =
            |normal: Vec3| normal.normalize_or(Vec3::Z).any_orthonormal_vector().extend(1.0);
        let tangents: Vec<Vec4> =
            vectors(mesh, Mesh::ATTRIBUTE_NORMAL).into_iter().map(along).collect();
        mesh.insert_attribute(Mesh::ATTRIBUTE_TANGENT, tangents);
    }
}

/// Gives each triangle its own vertices. Bevy does that for all but the morph targets.
fn unweld(mesh: &mut Mesh) {
    if let (Some(indices), Some(targets)) = (mesh.indices(), mesh.morph_targets()) {
        let each = targets.chunks_exact(mesh.count_vertices());
        let copied =
            each.flat_map(|target| indices.iter().map(move |index| target[index])).collect();
        mesh.set_morph_targets(copied);
    }
    mesh.duplicate_vertices();
}

fn add_triangle_data(mesh: &mut Mesh) {
    let (mut centers, mut normals, mut places) = (Vec::new(), Vec::new(), Vec::new());
    for (place, corners) in vectors(mesh, Mesh::ATTRIBUTE_POSITION).chunks(3).enumerate() {
        // Graphs hash these, so they are rounded once, as they are in the preview.
        let [a, b, c] = [0, 1, 2].map(|corner| DVec3::from(corners[corner % corners.len()]));
        for _ in corners {
            centers.push(((a + b + c) / 3.0).as_vec3());
            normals.push((b - a).cross(c - a).normalize_or_zero().as_vec3());
            places.push(place as f32);
        }
    }
    for (attribute, values) in [(TRIANGLE_CENTER, centers), (FACE_NORMAL, normals)] {
        if is_wanted(attribute) {
            mesh.insert_attribute(attribute, values);
        }
    }
    if is_wanted(TRIANGLE_INDEX) {
        mesh.insert_attribute(TRIANGLE_INDEX, places);
    }
}
