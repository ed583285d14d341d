//! As much of a glTF's JSON as holds its shape.
//!
//! The `gltf` crate refuses a whole file for what it does not know in a material or an animation,
//! and knows nothing of instancing. Here nothing else is looked at, so nothing else can be at fault.

use super::Error;
use serde::Deserialize;
use std::borrow::Cow;

/// The most bytes of JSON, with any buffers that are embedded in it.
const MAX_BYTES: u64 = 256 << 20;
/// The most objects in it, and the most values. Each takes far more room in memory than as text.
const MAX_OBJECTS: usize = 1_000_000;
const MAX_VALUES: usize = 10_000_000;

/// An index, a count or a code. The specification lets these be written as `1.0` or `1e3`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Whole(u32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        match number >= 0.0 && number.fract() == 0.0 {
            // One that is too large is still past every limit, and beyond every list and buffer.
            true => Ok(Self(number as u32)),
            false => Err(format!("{number} is not a whole number from 0 up")),
        }
    }
}

impl Whole {
    pub fn get(self) -> usize {
        self.0 as usize
    }

    /// The item of `list` that this names.
    pub fn of<'a, T>(self, list: &'a [T], kind: &str) -> Result<&'a T, Error> {
        list.get(self.get()).ok_or_else(|| invalid(format!("{kind} {} does not exist", self.0)))
    }
}

pub(super) fn invalid(cause: impl std::fmt::Display) -> Error {
    Error(format!("not valid glTF: {cause}"))
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document<'a> {
    asset: Asset,
    extensions_used: Vec<Compression>,
    extensions_required: Vec<Compression>,
    pub scene: Option<Whole>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub skins: Vec<Skin>,
    pub meshes: Vec<Mesh>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<View>,
    #[serde(borrow)]
    pub buffers: Vec<Buffer<'a>>,
}

#[derive(Default, Deserialize)]
struct Asset {
    version: Option<String>,
}

/// An extension's name, if it compresses meshes. The others concern materials and textures, or are
/// read anyway, as quantization is.
#[derive(Deserialize)]
#[serde(from = "String")]
struct Compression(Option<Box<str>>);

impl From<String> for Compression {
    fn from(name: String) -> Self {
        Self(name.ends_with("_compression").then(|| name.into()))
    }
}

#[derive(Deserialize)]
pub(super) struct Scene {
    #[serde(default)]
    pub nodes: Vec<Whole>,
}

#[derive(Deserialize)]
pub(super) struct Node {
    #[serde(default)]
    pub children: Box<[Whole]>,
    pub mesh: Option<Whole>,
    pub skin: Option<Whole>,
    pub matrix: Option<Box<[f32; 16]>>,
    pub translation: Option<[f32; 3]>,
    pub rotation: Option<[f32; 4]>,
    pub scale: Option<[f32; 3]>,
    extensions: Option<NodeExtensions>,
}

#[derive(Deserialize)]
struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    instancing: Option<Instancing>,
}

#[derive(Deserialize)]
struct Instancing {
    attributes: Instances,
}

/// Accessors with an element for each copy of a node's mesh.
#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) struct Instances {
    pub translation: Option<Whole>,
    pub rotation: Option<Whole>,
    pub scale: Option<Whole>,
}

impl Node {
    pub fn instances(&self) -> Option<&Instances> {
        Some(&self.extensions.as_ref()?.instancing.as_ref()?.attributes)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Skin {
    pub joints: Vec<Whole>,
    pub inverse_bind_matrices: Option<Whole>,
}

#[derive(Deserialize)]
pub(super) struct Mesh {
    #[serde(default)]
    pub primitives: Vec<Primitive>,
}

#[derive(Deserialize)]
pub(super) struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<Whole>,
    pub mode: Option<Whole>,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) struct Attributes {
    pub position: Option<Whole>,
    pub normal: Option<Whole>,
    pub tangent: Option<Whole>,
    pub color_0: Option<Whole>,
    pub texcoord_0: Option<Whole>,
    pub texcoord_1: Option<Whole>,
    pub texcoord_2: Option<Whole>,
    pub texcoord_3: Option<Whole>,
    pub joints_0: Option<Whole>,
    pub weights_0: Option<Whole>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accessor {
    pub buffer_view: Option<Whole>,
    #[serde(default)]
    pub byte_offset: Whole,
    pub component_type: Whole,
    #[serde(default)]
    pub normalized: bool,
    pub count: Whole,
    pub r#type: Shape,
    pub sparse: Option<Box<Sparse>>,
}

/// Each is its number of components.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum Shape {
    Scalar = 1,
    Vec2 = 2,
    Vec3 = 3,
    #[serde(alias = "MAT2")]
    Vec4 = 4,
    Mat3 = 9,
    Mat4 = 16,
}

#[derive(Deserialize)]
pub(super) struct Sparse {
    pub count: Whole,
    pub indices: SparseList,
    pub values: SparseList,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseList {
    pub buffer_view: Whole,
    #[serde(default)]
    pub byte_offset: Whole,
    /// Only indices have one.
    #[serde(default)]
    pub component_type: Whole,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    pub buffer: Whole,
    #[serde(default)]
    pub byte_offset: Whole,
    pub byte_length: Whole,
    /// 0 if the elements are packed.
    #[serde(default)]
    pub byte_stride: Whole,
}

#[derive(Deserialize)]
pub(super) struct Buffer<'a> {
    #[serde(default, borrow)]
    pub uri: Cow<'a, str>,
    #[serde(default, rename = "byteLength")]
    pub byte_length: Whole,
}

pub(super) fn check_length(bytes: u64) -> Result<(), Error> {
    match bytes {
        0..=MAX_BYTES => Ok(()),
        _ => Err(Error(format!(
            "its JSON is past the limit of {} MiB; export it as GLB",
            MAX_BYTES >> 20
        ))),
    }
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        check_length(text.len() as u64)?;
        let count = |mark| text.bytes().filter(|&byte| byte == mark).count();
        if count(b'{') > MAX_OBJECTS || count(b',') > MAX_VALUES {
            let [objects, values] = [MAX_OBJECTS, MAX_VALUES].map(|most| most / 1_000_000);
            return Err(Error(format!(
                "its JSON is past the limit of {objects} million objects and {values} million values"
            )));
        }
        // Some writers pad a GLB's JSON with zeros.
        let text = text.trim_end_matches('\0');
        let document: Self = serde_json::from_str(text).map_err(|error| {
            #[derive(Deserialize)]
            struct OfAnyVersion {
                asset: Asset,
            }
            let file = serde_json::from_str::<OfAnyVersion>(text).ok();
            file.and_then(|file| file.asset.check().err()).unwrap_or_else(|| invalid(error))
        })?;
        document.asset.check()?;
        compression(&document.extensions_required).map_or(Ok(document), Err)
    }

    /// The fault of a file that compresses its meshes, for when their plain data is not there.
    pub fn compression(&self) -> Option<Error> {
        compression(&self.extensions_used)
    }
}

fn compression(extensions: &[Compression]) -> Option<Error> {
    let name = extensions.iter().find_map(|extension| extension.0.as_ref())?;
    Some(Error(format!("it uses {name}, which cannot be read; export it without compression")))
}

impl Asset {
    fn check(&self) -> Result<(), Error> {
        match &self.version {
            Some(version) if version.split('.').next() == Some("2") => Ok(()),
            Some(version) => Err(Error(format!("it is glTF {version}, and only 2 can be read"))),
            None => Err(invalid("it has no asset.version")),
        }
    }
}
