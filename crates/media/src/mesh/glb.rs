//! Writes a mesh as binary glTF 2.0.

use super::{Error, Mesh};
use glam::{Vec2, Vec4};
use serde_json::{Value, json};

const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// The attributes that a GLB file gets even though the mesh lacks them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// Tangents, as [`Mesh::with_tangents`] makes them.
    pub tangents: bool,
    /// `_TRIANGLE_CENTER`, `_FACE_NORMAL` and `_TRIANGLE_INDEX`, so no triangles share a vertex.
    pub triangle_data: bool,
    /// White vertex colours.
    pub colors: bool,
    /// At least this many UV sets. Those that are added are zero.
    pub uv_sets: usize,
}

impl Mesh {
    /// Whether every colour is within 0..1. [`Self::encode_glb`] clamps the others, as glTF demands.
    pub fn colors_fit_gltf(&self) -> bool {
        self.colors.iter().all(|&color| color.clamp(Vec4::ZERO, Vec4::ONE) == color)
    }

    /// A GLB file with one node, one mesh and one primitive, whose triangles are in this order.
    pub fn encode_glb(&self, name: &str, extras: Extras) -> Result<Vec<u8>, Error> {
        // A file cannot have tangents for only some of its vertices.
        let has_tangents = extras.tangents || self.tangents.iter().any(|&own| own != Vec4::ZERO);
        let completed = has_tangents.then(|| self.with_tangents());
        let mesh = completed.as_deref().unwrap_or(self);
        let in_order: Vec<u32> = match extras.triangle_data {
            true => (0..3 * mesh.triangles.len() as u32).collect(),
            false => (0..mesh.positions.len() as u32).collect(),
        };
        let (sources, indices) = match extras.triangle_data {
            true => (mesh.triangles.as_flattened(), &in_order[..]),
            false => (&in_order[..], mesh.triangles.as_flattened()),
        };
        let vertices = || sources.iter().map(|&vertex| vertex as usize);

        let mut file = File::default();
        file.attribute("POSITION", vertices().map(|at| mesh.positions[at].to_array()))?;
        file.attribute("NORMAL", vertices().map(|at| mesh.normals[at].to_array()))?;
        if has_tangents {
            file.attribute("TANGENT", vertices().map(|at| mesh.tangents[at].to_array()))?;
        }
        if extras.colors || !mesh.colors.is_empty() {
            let color = |at| mesh.colors.get(at).unwrap_or(&Vec4::ONE).to_array();
            let clamped = |at| color(at).map(|channel| channel.clamp(0.0, 1.0));
            file.attribute("COLOR_0", vertices().map(clamped))?;
        }
        // The numbers of the sets may have no gaps.
        let own_sets = mesh.uvs.iter().rposition(|uvs| !uvs.is_empty()).map_or(0, |last| last + 1);
        for (set, uvs) in mesh.uvs.iter().enumerate().take(own_sets.max(extras.uv_sets)) {
            let uv = |at| uvs.get(at).unwrap_or(&Vec2::ZERO).to_array();
            file.attribute(&format!("TEXCOORD_{set}"), vertices().map(uv))?;
        }
        if extras.triangle_data {
            let triangles = || mesh.triangles.iter().copied();
            let centers = triangles().flat_map(|one| [mesh.center(one).to_array(); 3]);
            file.attribute("_TRIANGLE_CENTER", centers)?;
            let normals = triangles().flat_map(|one| [mesh.face_normal(one).to_array(); 3]);
            file.attribute("_FACE_NORMAL", normals)?;
            let places = (0..mesh.triangles.len()).flat_map(|place| [[place as f32]; 3]);
            file.attribute("_TRIANGLE_INDEX", places)?;
        }
        let indices = file.indices(indices, sources.len());
        file.finish(name, indices)
    }
}

/// One buffer, with a view for each accessor.
#[derive(Default)]
struct File {
    buffer: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    attributes: serde_json::Map<String, Value>,
}

impl File {
    fn attribute<const WIDTH: usize>(
        &mut self,
        name: &str,
        elements: impl Iterator<Item = [f32; WIDTH]>,
    ) -> Result<(), Error> {
        let start = self.buffer.len();
        let (mut least, mut most) = ([f32::MAX; WIDTH], [f32::MIN; WIDTH]);
        for element in elements {
            for (at, number) in element.into_iter().enumerate() {
                if !number.is_finite() {
                    return Err(format!("a value of {name} is not a finite number").into());
                }
                (least[at], most[at]) = (least[at].min(number), most[at].max(number));
                self.buffer.extend(number.to_le_bytes());
            }
        }
        let accessor = json!({
            "type": (["SCALAR", "VEC2", "VEC3", "VEC4"][WIDTH - 1]),
            "componentType": FLOAT,
            "count": (self.buffer.len() - start) / size_of::<[f32; WIDTH]>(),
            "min": &least[..],
            "max": &most[..],
        });
        let index = self.accessor(start, ARRAY_BUFFER, accessor);
        self.attributes.insert(name.into(), index.into());
        Ok(())
    }

    fn indices(&mut self, indices: &[u32], vertex_count: usize) -> usize {
        // The highest number of each type is reserved.
        let (ty, size) =
            if vertex_count <= u16::MAX.into() { (UNSIGNED_SHORT, 2) } else { (UNSIGNED_INT, 4) };
        let start = self.buffer.len();
        indices.iter().for_each(|index| self.buffer.extend(&index.to_le_bytes()[..size]));
        let accessor = json!({"type": "SCALAR", "componentType": ty, "count": indices.len()});
        self.accessor(start, ELEMENT_ARRAY_BUFFER, accessor)
    }

    /// Adds an accessor of all that is in the buffer from `start`, and returns its index.
    fn accessor(&mut self, start: usize, target: u32, mut accessor: Value) -> usize {
        let length = self.buffer.len() - start;
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        accessor["bufferView"] = self.views.len().into();
        self.views.push(
            json!({"buffer": 0, "byteOffset": start, "byteLength": length, "target": target}),
        );
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn finish(self, name: &str, indices: usize) -> Result<Vec<u8>, Error> {
        let primitive = json!({"attributes": self.attributes, "indices": indices});
        let document = json!({
            "asset": {"version": "2.0", "generator": "Shadeloom"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"name": name, "mesh": 0}],
            "meshes": [{"name": name, "primitives": [primitive]}],
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{"byteLength": self.buffer.len()}],
        });
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        const VERSION: usize = 2;
        const HEADERS: usize = 12 + 2 * 8;
        let word = |number: usize| {
            u32::try_from(number)
                .map(u32::to_le_bytes)
                .map_err(|_| "a GLB file holds at most 4 GiB")
        };
        let parts: [&[u8]; _] = [
            b"glTF",
            &word(VERSION)?,
            &word(HEADERS + text.len() + self.buffer.len())?,
            &word(text.len())?,
            b"JSON",
            &text,
            &word(self.buffer.len())?,
            b"BIN\0",
            &self.buffer,
        ];
        Ok(parts.concat())
    }
}
