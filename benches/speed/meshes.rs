//! Reading and preparing meshes of 100,000 and 1,000,000 triangles.
//!
//! Each is a torus with normals and UVs, whose vertices are moved a little at random, as a scan's
//! are. Files come from the system's cache.

use crate::growth::{header, program, row, time};
use crate::timer::EXAMPLES;
use shadeloom_graph::{Library, MeshSource};
use shadeloom_media::mesh::{Builtin, Extras, Mesh};
use shadeloom_render::{Picture, Renderer};
use std::{fmt::Write, fs, io};
use tempfile::TempDir;

/// A mesh, and a folder that has it as `mesh.glb` and `mesh.obj`.
struct Sample {
    mesh: Mesh,
    folder: TempDir,
}

pub fn run() {
    let samples = [316, 1000].map(Sample::new);
    let renderer = Renderer::headless().unwrap();
    header();
    row("decode GLB", "copying its bytes", &samples, |sample| {
        let bytes = sample.read("mesh.glb");
        [time(|| decode("mesh.glb", &bytes)), time(|| bytes.clone())]
    });
    row("decode OBJ", "parsing its numbers", &samples, |sample| {
        let text = String::from_utf8(sample.read("mesh.obj")).unwrap();
        let words = || text.split([' ', '\n', '/']);
        let sum = || words().filter_map(|word| word.parse::<f32>().ok()).sum::<f32>();
        [time(|| decode("mesh.obj", text.as_bytes())), time(sum)]
    });
    for (kind, name) in [("GLB", "mesh.glb"), ("OBJ", "mesh.obj")] {
        let job = format!("{kind} file to the GPU, with triangle data for `shatter`");
        row(&job, "reading and decoding", &samples, |sample| {
            let mut graph = EXAMPLES.open("shatter").unwrap();
            graph.preview.mesh = Some(MeshSource::File(sample.folder.path().join(name).into()));
            let picture = Picture::default();
            let load = || {
                let scene = picture.prepare(&graph, Library::builtin(), EXAMPLES).unwrap();
                let uploaded = scene.upload(&renderer).unwrap();
                renderer.finish().unwrap();
                uploaded
            };
            [time(load), time(|| decode(name, &sample.read(name)))]
        });
    }
    row("tangents", "MikkTSpace alone", &samples, |Sample { mesh, .. }| {
        [
            time(|| mesh.with_tangents()),
            time(|| bevy_mikktspace::generate_tangents(&mut Bare(mesh))),
        ]
    });
    row("`mesh --triangle-data`, the whole process", "writing its file", &samples, |sample| {
        let folder = sample.folder.path();
        let whole = program(folder, "mesh mesh.glb --triangle-data -o out.glb");
        let bytes = sample.read("out.glb");
        [whole, time(|| shadeloom_graph::store::write(&folder.join("copy.glb"), &bytes).unwrap())]
    });
    println!();
}

fn decode(name: &str, bytes: &[u8]) -> Mesh {
    Mesh::decode(name, bytes, |_| Err(io::ErrorKind::NotFound.into())).unwrap()
}

impl Sample {
    /// With the square of `segments` triangles.
    fn new(segments: u32) -> Self {
        let mut mesh = format!("torus:segments={segments}").parse::<Builtin>().unwrap().generate();
        let mut random = fastrand::Rng::with_seed(segments.into());
        for (position, normal) in mesh.positions.iter_mut().zip(&mesh.normals) {
            *position += normal * random.f32() * 0.2 / segments as f32;
        }
        let folder = tempfile::tempdir().unwrap();
        let glb = mesh.encode_glb("torus", Extras::default()).unwrap();
        fs::write(folder.path().join("mesh.glb"), glb).unwrap();
        fs::write(folder.path().join("mesh.obj"), obj(&mesh).unwrap()).unwrap();
        Self { mesh, folder }
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.folder.path().join(name)).unwrap()
    }
}

fn obj(mesh: &Mesh) -> Result<String, std::fmt::Error> {
    let mut text = String::new();
    for (word, vectors) in [("v", &mesh.positions), ("vn", &mesh.normals)] {
        for vector in vectors {
            writeln!(text, "{word} {:.6} {:.6} {:.6}", vector.x, vector.y, vector.z)?;
        }
    }
    for uv in &mesh.uvs[0] {
        writeln!(text, "vt {:.6} {:.6}", uv.x, 1.0 - uv.y)?;
    }
    for [a, b, c] in mesh.triangles.iter().map(|corners| corners.map(|at| at + 1)) {
        writeln!(text, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")?;
    }
    Ok(text)
}

/// A mesh whose tangents are thrown away.
struct Bare<'a>(&'a Mesh);

impl bevy_mikktspace::Geometry for Bare<'_> {
    fn num_faces(&self) -> usize {
        self.0.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0.positions[self.0.triangles[face][corner] as usize].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0.normals[self.0.triangles[face][corner] as usize].into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        self.0.uvs[0][self.0.triangles[face][corner] as usize].into()
    }

    fn set_tangent(&mut self, space: Option<bevy_mikktspace::TangentSpace>, _: usize, _: usize) {
        std::hint::black_box(space);
    }
}
