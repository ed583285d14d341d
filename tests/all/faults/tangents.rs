//! Normal maps that tilt the wrong way, and meshes that go dark for want of tangents.

use crate::gltf::Gltf;
use crate::support::*;
use glam::{Vec3, vec3};
use image::{ImageBuffer, Rgb};
use serde_json::{Value, json};
use shadeloom_media::Image;
use std::fs;

const FLAT: [f32; 3] = [0.5, 0.5, 1.0];
/// 0.6 of the way up the image, and 0.8 out of it.
const TILTED_UP: [f32; 3] = [0.5, 0.8, 0.9];
const TILTED_RIGHT: [f32; 3] = [0.8, 0.5, 0.9];
const SQUARE: &str = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n";

/// A normal map of one colour, read by one node, on a surface with two sides.
struct Scene(tempfile::TempDir);

impl Scene {
    /// Shows the mapped normal in world space.
    fn new(color: [f32; 3], reader: &str) -> Self {
        Self::with_output(
            color,
            reader,
            json!({"type": "unlit_output", "inputs": {"color": "world.out"}}),
        )
    }

    fn with_output(color: [f32; 3], reader: &str, output: Value) -> Self {
        let folder = folder_with(&graph(json!({
            "parameters": {"map": {"type": "texture", "default": "map.png", "color_space": "linear"}},
            "material": {"cull": "none"},
            "nodes": {
                "map": {"type": "parameter", "settings": {"name": "map"}},
                "read": {"type": reader, "inputs": {"texture": "map.out"}},
                "world": {"type": "transform_to_world", "settings": {"from": "tangent", "kind": "normal"}, "inputs": {"vector": "read.out"}},
                "output": output,
            },
        })));
        let words = color.map(|part| (part * 65535.0).round() as u16);
        ImageBuffer::from_pixel(2, 2, Rgb(words)).save(folder.path().join("map.png")).unwrap();
        Self(folder)
    }

    /// The colours of the pixels that the mesh covers.
    fn draw(&self, arguments: &str) -> Vec<Vec3> {
        let fixed = "render g.loom.json -o out.exr --size 16x16 --samples 1 --background 0,0,0,0";
        let run = run(self.0.path(), &format!("{fixed} {arguments}"));
        assert_eq!(run.status, Some(0), "{}", run.stderr);
        let image =
            Image::decode(&fs::read(self.0.path().join("out.exr")).unwrap(), false).unwrap();
        let halves = image.texels.halves();
        let pixels = halves.as_chunks::<4>().0.iter().map(|pixel| pixel.map(f32::from));
        let covered: Vec<_> = pixels.filter(|p| p[3] > 0.5).map(|p| Vec3::from_slice(&p)).collect();
        assert!(covered.len() > 20, "{arguments}");
        covered
    }

    #[track_caller]
    fn assert_normal(&self, (name, file): (&str, &str), arguments: &str, expected: Vec3) {
        fs::write(self.0.path().join(name), file).unwrap();
        for seen in self.draw(&format!("--mesh {name} --camera 0,0,5 {arguments}")) {
            assert!(seen.abs_diff_eq(expected, 2e-3), "{seen}, not {expected}: {arguments} {file}");
        }
    }
}

#[test]
fn a_flat_map_gives_the_normal_of_all_six_faces_of_a_cube() {
    for reader in ["sample_normal_map", "triplanar_normal"] {
        let scene = Scene::new(FLAT, reader);
        for side in [1.0, -1.0] {
            let seen =
                scene.draw(&format!("--mesh cube --ortho 1.7 --camera {0},{0},{0}", 3.0 * side));
            let faces = Vec3::AXES
                .map(|axis| seen.iter().filter(|one| one.abs_diff_eq(axis * side, 1e-3)).count());
            assert!(faces.iter().all(|&count| count > 20), "{reader}: {faces:?}");
            assert_eq!(faces.iter().sum::<usize>(), seen.len(), "{reader}");
        }
    }
}

#[test]
fn a_map_tilts_toward_the_top_and_the_right_of_its_image_however_uvs_lie() {
    let [up, right] = [TILTED_UP, TILTED_RIGHT].map(|color| Scene::new(color, "sample_normal_map"));
    for (uvs, top, side) in [
        ("vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1", Vec3::Y, Vec3::X),
        ("vt 0 1\nvt 1 1\nvt 1 0\nvt 0 0", Vec3::NEG_Y, Vec3::X),
        ("vt 1 0\nvt 0 0\nvt 0 1\nvt 1 1", Vec3::Y, Vec3::NEG_X),
        ("vt 1 0\nvt 1 1\nvt 0 1\nvt 0 0", Vec3::X, Vec3::NEG_Y),
        // With no UVs to follow, the image stands upright.
        ("", Vec3::Y, Vec3::X),
    ] {
        let file = ("m.obj", &*format!("{SQUARE}{uvs}\nf 1/1 2/2 3/3 4/4"));
        up.assert_normal(file, "", 0.6 * top + 0.8 * Vec3::Z);
        right.assert_normal(file, "", 0.6 * side + 0.8 * Vec3::Z);
    }
    assert!(
        up.draw("--mesh quad --camera 0,0,2")
            .iter()
            .all(|one| one.abs_diff_eq(vec3(0.0, 0.6, 0.8), 2e-3))
    );
}

#[test]
fn the_tilt_turns_with_the_object_and_a_bump_is_a_dent_from_behind() {
    let scene = Scene::new(TILTED_UP, "sample_normal_map");
    let file = ("m.obj", &*format!("{SQUARE}vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4"));
    scene.assert_normal(file, "--rotate 0,0,90", vec3(-0.6, 0.0, 0.8));
    scene.assert_normal(file, "--rotate 0,180,0", vec3(0.0, -0.6, 0.8));
}

#[test]
fn a_mirrored_node_mirrors_the_tilt_whether_tangents_are_given_broken_or_absent() {
    let scene = Scene::new([0.74, 0.8, 0.82], "sample_normal_map");
    for tangent in [Some([1.0, 0.0, 0.0, 1.0]), Some([0.0; 4]), Some([0.0, 0.0, 1.0, 1.0]), None] {
        let mut file = Gltf::square();
        let normals = file.floats(&[[0.0, 0.0, 1.0]; 4]);
        let uvs = file.floats(&[[0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 0.0]]);
        file.primitive()["attributes"] =
            json!({"POSITION": 0, "NORMAL": normals, "TEXCOORD_0": uvs});
        if let Some(tangent) = tangent {
            file.primitive()["attributes"]["TANGENT"] = json!(file.floats(&[tangent; 4]));
        }
        for [x, y] in [[-1.0, 1.0], [1.0, -1.0]] {
            file.0["nodes"][0] = json!({"mesh": 0, "scale": [x, y, 1], "translation": [-x, -y, 0]});
            scene.assert_normal(("m.gltf", &file.0.to_string()), "", vec3(0.48 * x, 0.6 * y, 0.64));
        }
    }
}

#[test]
fn a_triplanar_map_tilts_up_each_wall_whatever_its_uvs() {
    let scene = Scene::new(TILTED_UP, "triplanar_normal");
    for uvs in ["vt 0 1\nvt 1 1\nvt 1 0\nvt 0 0", "vt 0 0\nvt 0 0\nvt 0 0\nvt 0 0", ""] {
        let file = ("m.obj", &*format!("{SQUARE}{uvs}\nf 1/1 2/2 3/3 4/4"));
        scene.assert_normal(file, "", vec3(0.0, 0.6, 0.8));
    }
    for wall in [Vec3::X, Vec3::NEG_X, Vec3::NEG_Z] {
        let Vec3 { x, z, .. } = wall * 2.0;
        let seen = scene.draw(&format!("--mesh cube --camera {x},0,{z}"));
        assert!(seen.iter().all(|one| one.abs_diff_eq(0.6 * Vec3::Y + 0.8 * wall, 2e-3)), "{wall}");
    }
}

#[test]
fn a_mesh_with_nothing_but_positions_is_lit_as_if_it_had_no_map() {
    let lit = |inputs: Value| {
        let scene = Scene::with_output(
            FLAT,
            "sample_normal_map",
            json!({"type": "lit_output", "inputs": inputs}),
        );
        let pyramid = "v 0 0 1\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5";
        fs::write(scene.0.path().join("m.obj"), format!("{SQUARE}{pyramid}")).unwrap();
        scene.draw("--mesh m.obj --camera 0,0,4")
    };
    let (plain, mapped) = (lit(json!({})), lit(json!({"normal": "read.out"})));
    assert!(plain.iter().all(|color| color.min_element() > 0.01));
    assert!(plain.iter().zip(&mapped).all(|(a, b)| a.abs_diff_eq(*b, 2e-3)));
}
