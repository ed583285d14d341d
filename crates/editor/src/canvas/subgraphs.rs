//! Makes subgraphs of nodes and nodes of subgraphs, and finds those that a sheet can call.

use super::sheet::Sheet;
use super::{Canvas, Renaming, State, palette, placement};
use crate::document::Document;
use rustc_hash::FxHashSet;
use shadeloom_graph::analysis::Fault;
use shadeloom_graph::edit::fragment::Selection;
use shadeloom_graph::edit::{Step, sharing, structure};
use shadeloom_graph::{
    Analysis, AssetPath, Graph, Library, Node, NodeDef, NodeIndex, Subgraph, SubgraphName, store,
};
use std::path::Path;

pub(super) fn collapse(
    sheet: &Sheet,
    state: &mut State,
    document: &mut Document,
    selection: Selection,
) {
    match structure::collapse(&sheet.graph, &sheet.analysis, &selection) {
        Ok(collapsed) if document.apply(collapsed.edit.clone()) => {
            document.select(Selection::of(collapsed.node.clone()));
            state.renaming = Some(Renaming::Node(collapsed.node));
        }
        Ok(_) => {}
        Err(refusal) => document.refusal = Some(refusal),
    }
}

pub(super) fn expand(sheet: &Sheet, document: &mut Document) {
    let Some(id) = document.single_node() else { return };
    match structure::expand(&sheet.graph, &sheet.analysis, &id) {
        Ok((edit, nodes)) if document.apply_as(edit.clone(), Step::Gesture) => {
            placement::spread_around(
                document,
                &nodes,
                sheet.graph.index_of(&id).map(|index| sheet.board.node(index).rect),
            );
            document.end_gesture();
            document.select(nodes);
            document.wants_selection_in_view = true;
        }
        Ok(_) => {}
        Err(refusal) => document.refusal = Some(refusal),
    }
}

impl Canvas {
    /// Adds a node that calls the subgraph file at `path`.
    pub(crate) fn add_linked(&mut self, document: &mut Document, path: AssetPath) {
        palette::add_linked(document, path, self.state.viewport.in_graph(self.state.spot()));
        document.wants_selection_in_view = true;
    }
}

/// Whether the subgraph file `from` is the file at `to`, or links it however indirectly.
pub(crate) fn leads_to(library: &Library, from: &AssetPath, to: &Path) -> bool {
    let (mut waiting, mut seen) = (vec![from], FxHashSet::default());
    let is_target = |path: &Path| path == to || store::real_path(path).is_ok_and(|real| real == to);
    while let Some(file) = waiting.pop() {
        if file.on_disk().is_some_and(is_target) {
            return true;
        } else if let (true, Some(Ok(linked))) = (seen.insert(file), library.linked(file)) {
            waiting.extend(linked.graph.linked_files());
        }
    }
    false
}

/// A subgraph that the open sheet could call.
pub(super) struct Callable {
    pub(super) name: SubgraphName,
    /// Where it is, unless it is in the graph's own file.
    pub(super) file: Option<AssetPath>,
    pub(super) def: Result<NodeDef, Fault>,
}

/// The graph's own subgraphs and those in its folder of nodes, but for any that contain the sheet.
pub(super) fn callable(document: &Document) -> Vec<Callable> {
    let (graph, library, open) = (document.graph(), document.library(), document.open_subgraph());
    let mut calls = Graph { nodes: Default::default(), ..Graph::clone(&graph) };
    for path in library.subgraph_files() {
        let (name, _) = sharing::link_file(&calls, path);
        calls.subgraphs.insert(name, Subgraph::File(path.clone()));
    }
    let contains_sheet = |name: &SubgraphName, subgraph: &Subgraph| match subgraph {
        Subgraph::Inline(sheet) => open
            .is_some_and(|open| open == name || sharing::called_from(&graph, sheet).contains(open)),
        Subgraph::File(file) => {
            document.path.as_deref().is_some_and(|own| leads_to(library, file, own))
        }
    };
    let offered: Vec<_> = calls
        .subgraphs
        .clone()
        .into_iter()
        .filter(|(name, subgraph)| !contains_sheet(name, subgraph))
        .collect();
    calls
        .nodes
        .extend(offered.iter().map(|(name, _)| ((**name).into(), Node::calling(name).into())));
    let analysis = Analysis::new(&calls, library);
    let describe = |(place, (name, subgraph)): (usize, (SubgraphName, Subgraph))| {
        let fault =
            || analysis.problems().iter().find(|problem| problem.node.as_deref() == Some(&*name));
        let def = analysis.node(NodeIndex::new(place)).def.cloned();
        let def = def.ok_or_else(|| {
            fault().map_or(Fault::NoSubgraphOutput, |problem| problem.fault.clone())
        });
        Callable {
            name,
            file: if let Subgraph::File(path) = subgraph { Some(path) } else { None },
            def,
        }
    };
    offered.into_iter().enumerate().map(describe).collect()
}
