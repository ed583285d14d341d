//! Tangents, generated and read.

use glam::{Vec3, Vec4, vec2, vec3, vec4};
use serde_json::json;
use shadeloom_media::Mesh;
use shadeloom_media::mesh::{Builtin, SHAPES};

/// Asserts that each corner's tangent follows u, and that its bitangent points up the image.
#[track_caller]
fn assert_follows_uvs(mesh: &Mesh, name: &str) {
    for triangle in mesh.triangles.iter().map(|corners| corners.map(|at| at as usize)) {
        let [e1, e2] = [1, 2].map(|at| mesh.positions[triangle[at]] - mesh.positions[triangle[0]]);
        let [d1, d2] = [1, 2].map(|at| mesh.uvs[0][triangle[at]] - mesh.uvs[0][triangle[0]]);
        let right = ((e1 * d2.y - e2 * d1.y) / d1.perp_dot(d2)).normalize();
        let down = ((e2 * d1.x - e1 * d2.x) / d1.perp_dot(d2)).normalize();
        for (normal, tangent) in triangle.map(|at| (mesh.normals[at], mesh.tangents[at])) {
            let (along, up) = (tangent.truncate(), normal.cross(tangent.truncate()) * tangent.w);
            assert!(along.is_normalized() && along.dot(normal).abs() < 1e-4, "{name}: {tangent}");
            assert!(along.dot(right) > 0.95 && up.dot(down) < -0.8, "{name}: {tangent}");
        }
    }
}

#[test]
fn built_in_meshes_get_tangents_that_follow_their_uvs() {
    for shape in SHAPES.iter().filter(|shape| shape.name != "glow_stick") {
        assert_follows_uvs(&Builtin::new(shape).generate().with_tangents(), shape.name);
    }
    assert_eq!(
        Builtin::default().generate().with_tangents().tangents,
        [vec4(1.0, 0.0, 0.0, 1.0); 4]
    );
}

#[test]
fn vertices_are_split_where_uvs_are_mirrored() {
    let mut mesh = "quad:columns=2".parse::<Builtin>().unwrap().generate();
    mesh.uvs[0].iter_mut().for_each(|uv| uv.x = (uv.x - 0.5).abs());
    mesh.colors = mesh.positions.iter().map(|position| position.extend(1.0)).collect();
    let split = mesh.with_tangents();
    assert_follows_uvs(&split, "the mirrored quad");
    assert_eq!((split.positions.len(), &split.positions[..6]), (8, &mesh.positions[..]));
    assert_eq!(split.tangents[0], vec4(-1.0, 0.0, 0.0, -1.0));
    let corners = |mesh: &Mesh| -> Vec<Vec4> {
        mesh.triangles.as_flattened().iter().map(|&at| mesh.colors[at as usize]).collect()
    };
    assert_eq!(corners(&split), corners(&mesh));
}

#[test]
fn a_mesh_with_no_usable_uvs_gets_a_sound_frame() {
    let mut mesh = "sphere:segments=8".parse::<Builtin>().unwrap().generate();
    let count = mesh.positions.len();
    for uvs in [Vec::new(), vec![vec2(0.5, 0.5); count], vec![vec2(f32::NAN, 0.0); count]] {
        mesh.uvs[0] = uvs;
        let mesh = mesh.with_tangents();
        for (tangent, normal) in mesh.tangents.iter().zip(&mesh.normals) {
            assert!(tangent.truncate().is_normalized() && tangent.w.abs() == 1.0, "{tangent}");
            assert!(tangent.truncate().dot(*normal).abs() < 0.01, "{tangent} at {normal}");
        }
    }
}

#[test]
fn gltf_tangents_are_kept_and_move_with_their_node() {
    let positions = [Vec3::ZERO, Vec3::X, Vec3::Y].map(|position| position.extend(0.0));
    let vectors = [positions, [Vec4::Z; 3], [vec4(0.6, 0.8, 0.0, 1.0); 3]];
    let buffer: Vec<u8> = (vectors.as_flattened().iter())
        .flat_map(|vector| vector.to_array().map(f32::to_le_bytes))
        .flatten()
        .collect();
    let accessor = |place: usize, ty| {
        json!({"bufferView": 0, "byteOffset": 48 * place, "componentType": 5126, "count": 3, "type": ty,
            "min": [0, 0, 0], "max": [1, 1, 0]})
    };
    let file = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0, "scale": [-4, 4, 1]}, {"mesh": 1}],
        "meshes": [
            {"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TANGENT": 2}}]},
            {"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 3}}]},
        ],
        "accessors": [accessor(0, "VEC3"), accessor(1, "VEC3"), accessor(2, "VEC4"), accessor(0, "VEC2")],
        "bufferViews": [{"buffer": 0, "byteLength": 144, "byteStride": 16}],
        "buffers": [{"uri": "data.bin", "byteLength": 144}],
    });
    let mesh = Mesh::decode("m.gltf", file.to_string().as_bytes(), |_| Ok(buffer.clone())).unwrap();
    let tangents = &mesh.with_tangents().tangents;
    assert!(tangents[0].abs_diff_eq(vec3(-0.6, 0.8, 0.0).extend(-1.0), 1e-6), "{tangents:?}");
    // The second has none of its own, and its v runs along +Y.
    assert_eq!(tangents[3..], [vec4(1.0, 0.0, 0.0, -1.0); 3]);
}
