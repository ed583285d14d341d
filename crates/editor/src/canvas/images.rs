//! Brings a chosen or dropped image into the graph.

use super::shape::NODE_WIDTH;
use super::{Canvas, placement};
use crate::app::TextureUse;
use crate::document::Document;
use eframe::egui::vec2;
use shadeloom_graph::edit::fragment::Selection;
use shadeloom_graph::{
    AssetPath, Edit, Graph, InputRef, Link, Node, Parameter, ParameterName, Texture,
};
use std::path::Path;

/// A new texture for the input, if it takes one.
fn texture_for(document: &Document, at: &InputRef) -> Option<Texture> {
    let analysis = document.analysis();
    let def = analysis.node(document.graph().index_of(&at.node)?).def?;
    def.inputs[def.input_index(&at.port)?].new_texture()
}

fn texture_read_by<'g>(graph: &'g Graph, node: &Node) -> Option<(ParameterName, &'g Texture)> {
    match graph.parameters.get_key_value(node.parameter()?)? {
        (name, Parameter::Texture(texture)) => Some((name.clone(), texture)),
        _ => None,
    }
}

impl Canvas {
    pub(crate) fn use_image(&mut self, document: &mut Document, path: &Path, usage: &TextureUse) {
        let graph = document.graph();
        let (sheet, state) = self.sheet(document);
        let under = state
            .pointer
            .and_then(|at| sheet.input_at(at))
            .map(|port| sheet.board.input(&graph, port));
        let node = state.pointer.and_then(|at| sheet.node_at(state.viewport.in_graph(at)));
        let node = node.map(|index| graph.at(index).1);
        let empty = || {
            let link =
                graph.nodes[&under.as_ref()?.node].inputs.get(&under.as_ref()?.port)?.link()?;
            let (name, texture) = texture_read_by(&graph, graph.nodes.get(&link.node)?)?;
            texture.path.as_ref().and_then(AssetPath::on_disk).is_none().then_some(name)
        };
        let filled =
            node.and_then(|node| texture_read_by(&graph, node)).map(|one| one.0).or_else(empty);
        let usage = &match (usage, under) {
            (TextureUse::NewNode, _) if let Some(name) = filled => TextureUse::Parameter(name),
            (TextureUse::NewNode, Some(at)) if texture_for(document, &at).is_some() => {
                TextureUse::Input(at)
            }
            _ => usage.clone(),
        };
        let name = match usage {
            TextureUse::Parameter(name) => name.clone(),
            _ => {
                graph.fresh_parameter_name(&path.file_stem().unwrap_or_default().to_string_lossy())
            }
        };
        let settings = match (graph.parameters.get(&name), usage) {
            (Some(Parameter::Texture(texture)), _) => texture.clone(),
            (_, TextureUse::Input(at)) => texture_for(document, at).unwrap_or_default(),
            _ => Texture::default(),
        };
        let mut edits = vec![Edit::SetParameter(
            name.clone(),
            Parameter::Texture(Texture { path: Some(path.into()), ..settings }),
        )];

        let reading = match usage {
            TextureUse::Parameter(_) => None,
            TextureUse::Input(at) => {
                placement::beside(&self.sheet(document).0, at).map(|corner| (at.clone(), corner))
            }
            TextureUse::NewNode => {
                let (node, at) = (
                    Node::new("sample_texture"),
                    self.state.viewport.in_graph(self.state.spot()).round(),
                );
                let id = graph.fresh_node_id(&node.ty);
                edits.push(Edit::SetNode(id.clone(), node.placed(at.into())));
                Some((InputRef::new(&id, "texture"), at + vec2(-NODE_WIDTH - 40.0, 42.0)))
            }
        };
        if let Some((input, corner)) = &reading {
            let id = graph.fresh_node_id(Node::PARAMETER);
            edits.push(Edit::SetNode(id.clone(), Node::reading(&name).placed((*corner).into())));
            edits.push(Edit::Link(Link::new(&id, "out"), input.clone()));
        }
        if let (true, Some((input, _))) = (document.apply(Edit::Batch(edits)), reading) {
            document.select(Selection::of(input.node));
        }
    }
}
