//! `shadeloom mesh`

use crate::support::*;
use serde_json::Value;
use shadeloom_media::Mesh;
use shadeloom_media::mesh::{Builtin, Extras, SHAPES};

struct Glb {
    document: Value,
    buffer: Vec<u8>,
}

impl Glb {
    fn new(bytes: &[u8]) -> Self {
        let word = |at: usize| u32::from_le_bytes(bytes[at..][..4].try_into().unwrap()) as usize;
        assert_eq!((word(8), word(12) % 4), (bytes.len(), 0));
        let (text, rest) = bytes[20..].split_at(word(12));
        Self { document: serde_json::from_slice(text).unwrap(), buffer: rest[8..].into() }
    }

    fn written(arguments: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let arguments = format!("mesh {arguments} -o m.glb");
        let run = finish(program(folder.path()).args(arguments.split(' ')).envs(NO_ADAPTER));
        assert_eq!(run.status, Some(0), "{}", run.stderr);
        Self::new(&std::fs::read(folder.path().join("m.glb")).unwrap())
    }

    fn attributes(&self) -> &serde_json::Map<String, Value> {
        self.document["meshes"][0]["primitives"][0]["attributes"].as_object().unwrap()
    }

    fn names(&self) -> String {
        let mut names: Vec<_> = self.attributes().keys().cloned().collect();
        names.sort();
        names.join(" ")
    }

    fn numbers(&self, name: &str) -> Vec<f32> {
        let index = |value: &Value| value.as_u64().unwrap() as usize;
        let accessor = &self.document["accessors"][index(&self.attributes()[name])];
        let view = &self.document["bufferViews"][index(&accessor["bufferView"])];
        let bytes = &self.buffer[index(&view["byteOffset"])..][..index(&view["byteLength"])];
        bytes.as_chunks().0.iter().map(|&number| f32::from_le_bytes(number)).collect()
    }
}

#[test]
fn every_built_in_is_read_back_as_it_was() {
    let wide_indices = "plane:columns=300,rows=300".parse().unwrap();
    for builtin in SHAPES.iter().map(Builtin::new).chain([wide_indices]) {
        let mesh = builtin.generate();
        let bytes = mesh.encode_glb("m", Extras::default()).unwrap();
        let read = Mesh::decode("m.glb", &bytes, |_| unreachable!()).unwrap();
        // Reading normalises them again.
        assert!(read.normals.iter().zip(&mesh.normals).all(|(a, b)| a.abs_diff_eq(*b, 1e-6)));
        assert!(Mesh { normals: mesh.normals.clone(), ..read } == mesh, "{builtin}");
    }
}

#[test]
fn triangle_data_is_the_same_at_all_three_corners() {
    let glb = Glb::written("quad:width=6,height=6 --triangle-data");
    assert_eq!(glb.numbers("_TRIANGLE_INDEX"), [0.0, 0.0, 0.0, 1.0, 1.0, 1.0]);
    assert_eq!(glb.numbers("_FACE_NORMAL"), [0.0, 0.0, 1.0].repeat(6));
    let mean = |p: &[f32]| [0, 1, 2].map(|at| (p[at] + p[at + 3] + p[at + 6]) / 3.0).repeat(3);
    let centers: Vec<_> = glb.numbers("POSITION").chunks(9).flat_map(mean).collect();
    assert_eq!(glb.numbers("_TRIANGLE_CENTER"), centers);
}

#[test]
fn a_file_has_what_the_mesh_has_and_what_the_graph_reads() {
    assert_eq!(Glb::written("glow_stick").names(), "NORMAL POSITION TEXCOORD_0 TEXCOORD_1");
    assert_eq!(Glb::written("cube --tangents").names(), "NORMAL POSITION TANGENT TEXCOORD_0");
    assert_eq!(Glb::written("cube --for glow_stick").numbers("TEXCOORD_1"), [0.0; 48]);
    assert!(Glb::written("--for shatter").names().contains("_TRIANGLE_CENTER"));
    assert!(Glb::written("--for bricks").names().contains("TANGENT"));
}

#[test]
fn what_gltf_forbids_is_mended_or_refused() {
    let mut mesh = Builtin::default().generate();
    mesh.uvs.swap(0, 2);
    mesh.colors = vec![glam::vec4(2.0, -1.0, 0.5, 1.0); 4];
    assert!(!mesh.colors_fit_gltf());
    let glb = Glb::new(&mesh.encode_glb("m", Extras::default()).unwrap());
    assert_eq!(glb.names(), "COLOR_0 NORMAL POSITION TEXCOORD_0 TEXCOORD_1 TEXCOORD_2");
    assert_eq!(glb.numbers("COLOR_0")[..4], [1.0, 0.0, 0.5, 1.0]);
    mesh.uvs[2][1].x = f32::NAN;
    let error = mesh.encode_glb("m", Extras::default()).unwrap_err();
    assert_eq!(error.to_string(), "a value of TEXCOORD_2 is not a finite number");
}

#[test]
fn a_written_mesh_gives_the_same_picture() {
    let folder = tempfile::tempdir().unwrap();
    for graph in ["shatter", "glow_stick", "bricks"] {
        assert_eq!(run(folder.path(), &format!("mesh --for {graph} -o m.glb")).status, Some(0));
        let [own, written] = ["", "--mesh m.glb"]
            .map(|mesh| render(folder.path(), &format!("{graph} --size 96x96 --time 1 {mesh}")));
        assert!(own.iter().zip(written.iter()).all(|(a, b)| a.abs_diff(*b) <= 1), "{graph}");
    }
}

#[test]
fn faults_are_told_from_wrong_usage_and_no_input_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, status, message) in [
        ("cube -o m.glb", 0, ""),
        ("m.glb --tangents -o m.glb", 1, "choose another output"),
        ("cub -o m.glb", 1, "not a built-in mesh"),
        ("gone.obj -o m.glb", 1, "gone.obj"),
        ("cube -o m.obj", 2, "must end in .glb"),
        ("-o m.glb", 2, "<MESH>"),
    ] {
        let run = run(folder.path(), &format!("mesh {arguments}"));
        assert_eq!(run.status, Some(status), "{arguments}");
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}
