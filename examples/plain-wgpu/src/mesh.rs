//! Reads a GLB file into the vertices that a shader wants.

use crate::manifest::Vertex;
use anyhow::{Context, Result, bail, ensure};
use glam::Vec3;
use gltf::json::validation::Checked;
use std::path::Path;

pub struct Mesh {
    /// The shader's attributes, interleaved.
    pub vertices: Vec<f32>,
    pub indices: Vec<u32>,
    /// The lowest and the highest corner of its box.
    pub bounds: [Vec3; 2],
}

impl Mesh {
    pub fn open(path: &Path, wanted: &Vertex) -> Result<Self> {
        let file = gltf::Gltf::from_slice_without_validation(&std::fs::read(path)?)?;
        // The gltf crate refuses attributes that the specification leaves to applications.
        let mut json = file.document.into_json();
        for primitive in json.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
            primitive.attributes.remove(&Checked::Invalid);
        }
        let document = gltf::Document::from_json(json)?;
        let mut primitives = document.meshes().flat_map(|mesh| mesh.primitives());
        let primitive = primitives.next().context("it has no mesh")?;
        ensure!(primitive.mode() == gltf::mesh::Mode::Triangles, "it is not a list of triangles");
        let reader = primitive.reader(|_| file.blob.as_deref());

        let positions = reader.read_positions().context("it holds no positions")?;
        let positions: Vec<Vec3> = positions.map(Vec3::from).collect();
        let count = positions.len();
        let corners: Vec<u32> = match reader.read_indices() {
            Some(indices) => indices.into_u32().collect(),
            None => (0..count as u32).collect(),
        };
        let is_sound =
            corners.len().is_multiple_of(3) && corners.iter().all(|&at| at < count as u32);
        ensure!(is_sound && !corners.is_empty(), "its indices do not make triangles");

        // For each vertex that is drawn, which of the file's it is.
        let (sources, indices) = match wanted.unshared_vertices {
            true => (corners.clone(), (0..corners.len() as u32).collect()),
            false => ((0..count as u32).collect(), corners.clone()),
        };
        // Graphs hash a triangle's centre, so it is rounded only once, as in the preview.
        let corner = |at: u32| positions[at as usize].as_dvec3();
        let triangles = || corners.as_chunks::<3>().0.iter().map(|one| one.map(corner));
        let column = |name: &str| match name {
            "position" => per_vertex(&sources, positions.iter().map(Vec3::to_array)),
            "normal" => per_vertex(&sources, reader.read_normals()?),
            "tangent" => per_vertex(&sources, reader.read_tangents()?),
            "color" => match reader.read_colors(0) {
                Some(colors) => per_vertex(&sources, colors.into_rgba_f32()),
                None => Some(vec![1.0; 4 * sources.len()]),
            },
            "uv0" | "uv1" | "uv2" | "uv3" => {
                match reader.read_tex_coords(name[2..].parse().ok()?) {
                    Some(uvs) => per_vertex(&sources, uvs.into_f32()),
                    None => Some(vec![0.0; 2 * sources.len()]),
                }
            }
            "triangle_center" => {
                per_triangle::<3>(triangles().map(|[a, b, c]| ((a + b + c) / 3.0).as_vec3().into()))
            }
            "face_normal" => per_triangle::<3>(
                triangles()
                    .map(|[a, b, c]| (b - a).cross(c - a).normalize_or_zero().as_vec3().into()),
            ),
            "triangle_index" => per_triangle((0..corners.len() / 3).map(|index| [index as f32])),
            _ => None,
        };

        let stride = wanted.array_stride as usize / 4;
        let mut vertices = vec![0.0; stride * sources.len()];
        for attribute in &wanted.attributes {
            let Some(column) = column(&attribute.name) else {
                bail!("it has no {}; `shadeloom mesh --for GRAPH` adds that", attribute.name);
            };
            let wgpu::VertexAttribute { offset, format, .. } = attribute.into();
            let values = column.chunks(format.size() as usize / 4);
            for (vertex, value) in vertices.chunks_mut(stride).zip(values) {
                vertex[offset as usize / 4..][..value.len()].copy_from_slice(value);
            }
        }
        let bounds =
            [Vec3::min, Vec3::max].map(|pick| positions.iter().copied().fold(positions[0], pick));
        Ok(Self { vertices, indices, bounds })
    }
}

fn per_vertex<const N: usize>(
    sources: &[u32],
    values: impl Iterator<Item = [f32; N]>,
) -> Option<Vec<f32>> {
    let values: Vec<_> = values.collect();
    let picked: Option<Vec<_>> =
        sources.iter().map(|&at| values.get(at as usize).copied()).collect();
    picked.map(Vec::into_flattened)
}

fn per_triangle<const N: usize>(values: impl Iterator<Item = [f32; N]>) -> Option<Vec<f32>> {
    Some(values.flat_map(|value| [value; 3]).flatten().collect())
}
