//! Subgraphs, and the views through which they are edited and previewed.
//!
//! A *sheet* is one canvas of nodes, frames and notes: the graph's own, or an inline subgraph's.
//! All the sheets of a file share its parameters and its subgraphs.

use super::{AssetPath, Graph, IndexMap, Input, Node};
use crate::{NodeId, SubgraphName, names};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Nodes that other nodes call as one.
#[derive(Clone, Debug, PartialEq)]
pub enum Subgraph {
    /// A sheet of the same file. Only its description, nodes, frames and notes count.
    Inline(Arc<Graph>),
    /// Another graph file, which a [`Library`](crate::Library) loads.
    File(AssetPath),
}

impl Subgraph {
    /// A subgraph of `nodes`, with the description, frames and notes of `sheet`.
    pub fn inline(sheet: &Graph, nodes: IndexMap<NodeId, Arc<Node>>) -> Self {
        let (description, frames, notes) =
            (sheet.description.clone(), sheet.frames.clone(), sheet.notes.clone());
        Self::Inline(Arc::new(Graph { description, frames, notes, nodes, ..Graph::default() }))
    }
}

impl Graph {
    /// The sheet of the subgraph `name`, if it is in this file.
    pub fn inline_subgraph(&self, name: &str) -> Option<&Arc<Self>> {
        match self.subgraphs.get(name)? {
            Subgraph::Inline(sheet) => Some(sheet),
            Subgraph::File(_) => None,
        }
    }

    /// The files of the subgraphs that have their own.
    pub fn linked_files(&self) -> impl Iterator<Item = &AssetPath> {
        self.subgraphs.values().filter_map(|subgraph| match subgraph {
            Subgraph::File(path) => Some(path),
            Subgraph::Inline(_) => None,
        })
    }

    /// `wanted`, numbered if a subgraph already has that name.
    pub fn fresh_subgraph_name(&self, wanted: &str) -> SubgraphName {
        names::numbered(wanted, |name| self.subgraphs.contains_key(name))
    }

    /// The graph that this is a view of, or else itself.
    pub fn whole(&self) -> &Self {
        self.view_of.as_ref().map_or(self, |(_, whole)| whole)
    }

    /// Every sheet of the whole graph.
    pub fn sheets(&self) -> impl Iterator<Item = &Self> {
        let whole = self.whole();
        let inline = whole.subgraphs.keys().filter_map(|name| whole.inline_subgraph(name));
        [whole].into_iter().chain(inline.map(|sheet| &**sheet))
    }

    /// Every node on every sheet.
    pub fn all_nodes(&self) -> impl Iterator<Item = &Node> {
        self.sheets().flat_map(|sheet| sheet.nodes.values()).map(|node| &**node)
    }

    /// How many nodes there are on all the sheets.
    pub fn node_count(&self) -> usize {
        self.sheets().map(|sheet| sheet.nodes.len()).sum()
    }

    /// The first node of type `ty`.
    pub fn node_of_type(&self, ty: &str) -> Option<(&NodeId, &Node)> {
        self.nodes.iter().find(|(_, node)| &*node.ty == ty).map(|(id, node)| (id, &**node))
    }

    /// This graph with an inline subgraph's sheet in place of its own. The view can be shown and
    /// analysed as any graph is, and edits made for it go into an
    /// [`Edit::Inside`](crate::Edit::Inside).
    pub fn inside(self: &Arc<Self>, name: &str) -> Option<Self> {
        let sheet = self.inline_subgraph(name)?;
        Some(Self { view_of: Some((name.into(), self.clone())), ..self.with_sheet(sheet) })
    }

    /// The nodes, frames and notes of `sheet`, with everything else from this graph.
    pub(crate) fn with_sheet(&self, sheet: &Self) -> Self {
        Self {
            schema: self.schema.clone(),
            name: self.name.clone(),
            description: self.description.clone(),
            parameters: self.parameters.clone(),
            material: self.material,
            preview: self.preview.clone(),
            frames: sheet.frames.clone(),
            notes: sheet.notes.clone(),
            nodes: sheet.nodes.clone(),
            subgraphs: self.subgraphs.clone(),
            view_of: None,
        }
    }

    /// A graph with the same picture, in which the nodes of the last subgraph on `path` stand on
    /// the main sheet under their own ids. `path` holds a subgraph node of this sheet, then one
    /// inside that, and so on. This lets the editor inspect the values of one call.
    pub fn unfolded(&self, path: &[NodeId]) -> Option<Self> {
        let mut flat = self.clone();
        for call in path {
            flat.unfold(call)?;
        }
        Some(flat)
    }

    fn unfold(&mut self, call_id: &NodeId) -> Option<()> {
        let sheet = self.inline_subgraph(self.nodes.get(call_id)?.subgraph()?)?.clone();
        let (output_id, _) = sheet.node_of_type(Node::SUBGRAPH_OUTPUT)?;
        let is_taken = |id: &str| self.nodes.contains_key(id) || sheet.nodes.contains_key(id);
        // Numbered rather than random, so that the same graph gives the same shader.
        let clashing = self.nodes.keys().filter(|id| sheet.nodes.contains_key(*id));
        let mut renamed: FxHashMap<NodeId, NodeId> =
            clashing.map(|id| (id.clone(), names::numbered(&format!("{id}."), is_taken))).collect();
        renamed.insert(call_id.clone(), output_id.clone());

        let outer = std::mem::replace(&mut self.nodes, sheet.nodes.clone());
        // Outside a subgraph, an input node just passes its values on.
        Arc::make_mut(&mut self.nodes[output_id]).ty = Node::SUBGRAPH_INPUT.into();
        for (id, mut node) in outer {
            if node.inputs.links().any(|(_, link)| renamed.contains_key(&link.node)) {
                Arc::make_mut(&mut node).inputs.retain(|input| {
                    if let Input::Link(link) = input {
                        link.node = renamed.get(&link.node).unwrap_or(&link.node).clone();
                    }
                    true
                });
            }
            if id != *call_id {
                self.nodes.insert(renamed.get(&id).cloned().unwrap_or(id), node);
            } else if let Some((input_id, _)) = sheet.node_of_type(Node::SUBGRAPH_INPUT) {
                let inputs = &mut Arc::make_mut(&mut self.nodes[input_id]).inputs;
                node.inputs
                    .iter()
                    .for_each(|(port, given)| inputs.set(port.clone(), Some(given.clone())));
            }
        }
        Some(())
    }
}
