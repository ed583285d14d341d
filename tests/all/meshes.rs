//! Built-in meshes and mesh files.

use glam::{Vec3, vec2, vec3};
use serde_json::json;
use shadeloom_media::Mesh;
use shadeloom_media::mesh::{Builtin, SHAPES};

fn obj(text: &str) -> Result<Mesh, String> {
    Mesh::decode("m.OBJ", text.as_bytes(), |_| unreachable!()).map_err(|error| error.to_string())
}

fn area(mesh: &Mesh) -> Vec3 {
    let corners =
        mesh.triangles.iter().map(|triangle| triangle.map(|at| mesh.positions[at as usize]));
    corners.map(|[a, b, c]| (b - a).cross(c - a).abs() / 2.0).sum()
}

#[test]
fn built_in_triangles_face_the_way_of_their_normals() {
    for shape in SHAPES.iter().filter(|shape| shape.name != "glow_stick") {
        let mesh = Builtin::new(shape).generate();
        assert_eq!(
            (mesh.normals.len(), mesh.uvs[0].len()),
            (mesh.positions.len(), mesh.positions.len())
        );
        for &triangle in &mesh.triangles {
            assert!(
                triangle
                    .iter()
                    .all(|&at| mesh.normals[at as usize].dot(mesh.face_normal(triangle)) > 0.8),
                "{}",
                shape.name
            );
        }
        let volume: f32 = mesh
            .triangles
            .iter()
            .map(|&triangle| mesh.center(triangle).dot(mesh.face_normal(triangle)))
            .sum();
        assert!(volume >= 0.0, "{} is inside out", shape.name);
    }
}

#[test]
fn options_shape_a_built_in_and_bad_ones_are_named() {
    let stick: Builtin = "glow_stick:height=0.5,radius=0.25".parse().unwrap();
    assert_eq!(stick.to_string(), "glow_stick:height=0.5,radius=0.25");
    assert_eq!(
        (stick.generate().positions[7], stick.generate().uvs[1][7]),
        (vec3(0.5, 0.5, 0.0), vec2(0.5, 0.0))
    );
    let error = |text: &str| text.parse::<Builtin>().unwrap_err().to_string();
    assert_eq!(
        error("sphere:size=1"),
        "sphere has no option \"size\"; choose from: radius, segments"
    );
    assert_eq!(
        error("sphere:segments=1e9"),
        "segments must be a whole number from 3 to 2000, not \"1e9\""
    );
}

#[test]
fn obj_keeps_its_order_and_turns_v_downward() {
    let mesh = obj("\u{feff}v 0 0 0\r\nv 1 0 0 # corner\r\nv 1 1 \\\r\n 0\r\nv 0 1 0\r\nvt 0.25 0.25\r\nusemtl gone\r\nf -4/1 -3/1 -2/1 -1\r\n").unwrap();
    assert_eq!(mesh.triangles, [[0, 1, 2], [0, 2, 3]]);
    assert_eq!((mesh.uvs[0][0], mesh.uvs[0][3]), (vec2(0.25, 0.75), vec2(0.0, 0.0)));
    assert_eq!(mesh.normals, [Vec3::Z; 4]);
}

#[test]
fn a_concave_polygon_is_filled_and_no_more() {
    let mesh = obj("v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6").unwrap();
    assert_eq!(area(&mesh), Vec3::Z * 3.0);
    assert!(mesh.triangles.iter().all(|&triangle| mesh.face_normal(triangle).z >= 0.0));
}

#[test]
fn faults_in_an_obj_name_their_line() {
    assert_eq!(obj("v 0 0 0\nv 0,5 0 0").unwrap_err(), "line 2: \"0,5\" is not a number");
    assert_eq!(
        obj("v 0 0 0\n\nf 1 1 2").unwrap_err(),
        "line 3: there is no vertex 2; the file has 1 so far"
    );
    assert_eq!(obj("hello").unwrap_err(), "the file has no triangles");
}

/// A strip of two triangles with 16-bit positions, under a node that mirrors it.
fn gltf(change: impl FnOnce(&mut serde_json::Value)) -> Result<Mesh, String> {
    let buffer: Vec<u8> = [0i16, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 2, 2, 0, 0]
        .iter()
        .flat_map(|n| n.to_le_bytes())
        .collect();
    let mut file = json!({
        "asset": {"version": "2.0"}, "extensionsRequired": ["KHR_mesh_quantization"],
        "scenes": [{"nodes": [0]}], "nodes": [{"translation": [0, 0, 5], "children": [1]}, {"scale": [-1, 1, 1], "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
        "accessors": [{"bufferView": 0, "componentType": 5122, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [2, 2, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 32, "byteStride": 8}], "buffers": [{"uri": "the%20data.bin", "byteLength": 32}],
    });
    change(&mut file);
    let read = |name: &str| {
        if name == "the data.bin" {
            Ok(buffer.clone())
        } else {
            Err(std::io::ErrorKind::NotFound.into())
        }
    };
    Mesh::decode("m.gltf", file.to_string().as_bytes(), read).map_err(|error| error.to_string())
}

#[test]
fn gltf_nodes_place_and_mirror_their_meshes() {
    let mesh = gltf(|_| {}).unwrap();
    assert_eq!(mesh.positions[3], vec3(-2.0, 2.0, 5.0));
    assert_eq!(area(&mesh), Vec3::Z * 4.0);
    assert!(mesh.triangles.iter().all(|&triangle| mesh.face_normal(triangle) == Vec3::Z));
}

#[test]
fn faults_in_a_gltf_are_named() {
    let error = |pointer: &str, value: serde_json::Value| {
        gltf(|file| *file.pointer_mut(pointer).unwrap() = value).unwrap_err()
    };
    assert!(
        error("/extensionsRequired/0", json!("KHR_draco_mesh_compression"))
            .contains("it uses KHR_draco_mesh_compression")
    );
    assert!(error("/buffers/0/uri", json!("gone.bin")).contains("its buffer \"gone.bin\""));
    assert!(error("/accessors/0/count", json!(5)).contains("accessor 0 reaches beyond its buffer"));
    assert!(
        error("/meshes/0/primitives/0/attributes/POSITION", json!(7)).contains("does not exist")
    );
    assert!(error("/nodes/0/children/0", json!(0)).contains("node 0 is in the scene twice"));
}
