//! The graph as plain data. It holds whatever a file held, sound or not, so that nothing is lost.

mod annotation;
mod asset;
mod lighting;
mod material;
mod node;
mod parameter;
mod port;
mod subgraph;

pub use annotation::{Frame, Note, Tint};
pub use asset::{AssetPath, MeshSource};
pub use lighting::{Environment, Lighting, Sun, ToneMapping};
pub use material::{Blend, Cull, Material, Preview};
pub use node::{Input, InputRef, Inputs, Link, Node, Thumbnail};
pub use parameter::{
    ColorSpace, Filter, Parameter, ParameterKind, Sampler, Texture, TextureKind, Wrap,
};
pub use port::{Port, PortKind};
pub use subgraph::Subgraph;

use crate::{FrameId, NodeId, NoteId, ParameterName, SubgraphName, names};
use std::{collections::BTreeMap, sync::Arc};

/// A map that keeps its order and can be indexed by integers.
pub type IndexMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

/// A place or size on the canvas.
pub type Point = [f32; 2];

/// A material: nodes, the parameters they read, and how it is drawn. Clones share their nodes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    /// Where text editors find the format's JSON Schema, if the file says.
    pub schema: String,
    /// A title for people.
    pub name: String,
    /// One sentence on what the material does.
    pub description: String,
    /// The values that a host can set, in the order in which they are shown and laid out.
    pub parameters: IndexMap<ParameterName, Parameter>,
    /// Blending, culling and depth.
    pub material: Material,
    /// How the material is best shown.
    pub preview: Preview,
    /// Titled areas behind the nodes.
    pub frames: BTreeMap<FrameId, Frame>,
    /// Text on the canvas.
    pub notes: BTreeMap<NoteId, Note>,
    /// The nodes. Their order means nothing.
    pub nodes: IndexMap<NodeId, Arc<Node>>,
    /// The subgraphs that its nodes, and their nodes, can call.
    pub subgraphs: BTreeMap<SubgraphName, Subgraph>,
    /// In a view made by [`Graph::inside`], the subgraph shown and the whole graph.
    pub view_of: Option<(SubgraphName, Arc<Graph>)>,
}

impl Graph {
    /// An unused node id that starts with `stem`.
    pub fn fresh_node_id(&self, stem: &str) -> NodeId {
        names::fresh(stem, |id| self.nodes.contains_key(id))
    }

    /// An unused frame id.
    pub fn fresh_frame_id(&self) -> FrameId {
        names::fresh("frame", |id| self.frames.contains_key(id))
    }

    /// An unused note id.
    pub fn fresh_note_id(&self) -> NoteId {
        names::fresh("note", |id| self.notes.contains_key(id))
    }

    /// `wanted`, numbered if a parameter already has that name.
    pub fn fresh_parameter_name(&self, wanted: &str) -> ParameterName {
        names::numbered(wanted, |name| self.parameters.contains_key(name))
    }

    /// Every wire, as the output it leaves and the input it reaches.
    pub fn links(&self) -> impl Iterator<Item = (&Link, InputRef)> {
        self.nodes.iter().flat_map(|(id, node)| {
            let end = |port: &crate::PortName| InputRef { node: id.clone(), port: port.clone() };
            node.inputs.links().map(move |(port, link)| (link, end(port)))
        })
    }

    /// What an input holds, if it is linked or has a typed-in value.
    pub fn input(&self, at: &InputRef) -> Option<&Input> {
        self.nodes.get(&at.node)?.inputs.get(&at.port)
    }

    /// All the text that people wrote for others to read.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let on_sheets = self.sheets().flat_map(|sheet| {
            let on_nodes = sheet.nodes.values().flat_map(|node| {
                node.ports.iter().map(|port| &*port.name).chain([node.label.as_str()])
            });
            let frames = sheet.frames.values().map(|frame| frame.title.as_str());
            frames.chain(sheet.notes.values().map(|note| note.text.as_str())).chain(on_nodes)
        });
        let parameters = self.parameters.keys().map(|name| &**name);
        let subgraphs = self.subgraphs.keys().map(|name| &**name);
        [self.name.as_str()].into_iter().chain(parameters).chain(subgraphs).chain(on_sheets)
    }

    /// The texture parameters, in order.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.parameters.values().filter_map(|parameter| match parameter {
            Parameter::Texture(texture) => Some(texture),
            Parameter::Value { .. } => None,
        })
    }

    /// Every file that the graph names.
    pub fn assets(&self) -> impl Iterator<Item = &AssetPath> {
        let mesh = self.preview.mesh.as_ref().and_then(MeshSource::path);
        self.textures()
            .filter_map(|texture| texture.path.as_ref())
            .chain(mesh)
            .chain(self.preview.lighting.environment.path())
            .chain(self.linked_files())
    }

    /// Every file that the graph names, to be changed.
    pub(crate) fn assets_mut(&mut self) -> impl Iterator<Item = &mut AssetPath> {
        let mesh = match &mut self.preview.mesh {
            Some(MeshSource::File(path)) => Some(path),
            _ => None,
        };
        let environment = match &mut self.preview.lighting.environment {
            Environment::File(path) => Some(path),
            _ => None,
        };
        let textures = self.parameters.values_mut().filter_map(|parameter| match parameter {
            Parameter::Texture(texture) => texture.path.as_mut(),
            Parameter::Value { .. } => None,
        });
        let files = self.subgraphs.values_mut().filter_map(|subgraph| match subgraph {
            Subgraph::File(path) => Some(path),
            Subgraph::Inline(_) => None,
        });
        textures.chain(mesh).chain(environment).chain(files)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
