//! Going into a document's subgraphs and out again.

use super::Document;
use super::trail::{self, Level, Trail};
use shadeloom_graph::edit::fragment::Selection;
use shadeloom_graph::{Edit, Graph, NodeId, Subgraph, SubgraphName};

impl Document {
    /// The subgraphs that were entered, outermost first.
    pub(crate) fn levels(&self) -> &[Level] {
        &self.trail.0
    }

    /// The subgraph on the canvas, unless the main sheet is.
    pub(crate) fn open_subgraph(&self) -> Option<&SubgraphName> {
        self.trail.open()
    }

    /// The subgraph that the only selected node calls.
    pub(crate) fn selected_subgraph(&self) -> Option<(&SubgraphName, &Subgraph)> {
        let graph = &self.sheet.graph;
        graph.subgraphs.get_key_value(graph.nodes.get(&self.single_node()?)?.subgraph()?)
    }

    /// The subgraph that could move to a file: the selected node's, or else the open one.
    pub(crate) fn subgraph_to_save(&self) -> Option<&SubgraphName> {
        match self.selected_subgraph() {
            Some((name, subgraph)) => matches!(subgraph, Subgraph::Inline(_)).then_some(name),
            None => self.open_subgraph(),
        }
    }

    /// Opens the inline subgraph that the node `call` calls.
    pub(crate) fn enter(&mut self, call: &NodeId) {
        let name = self.sheet.graph.nodes.get(call).and_then(|node| node.subgraph());
        self.trail.0.extend(name.map(|name| Level { name: name.into(), call: Some(call.clone()) }));
        self.refresh();
    }

    /// Goes out until `depth` levels are left, and selects the node that led further in.
    pub(crate) fn leave_to(&mut self, depth: usize) {
        let call = self.trail.0.get(depth).and_then(|level| level.call.clone());
        self.trail.0.truncate(depth);
        self.refresh();
        call.into_iter().for_each(|call| self.select(Selection::of(call)));
    }

    /// Opens an inline subgraph, or with `None` the main sheet.
    pub(crate) fn go_to(&mut self, name: Option<&SubgraphName>) {
        match (name, self.trail.0.iter().position(|level| Some(&level.name) == name)) {
            (Some(name), None) => self.trail = Trail::to(&self.whole(), name),
            (_, place) => self.trail.0.truncate(place.map_or(0, |place| place + 1)),
        }
        self.refresh();
    }

    pub(crate) fn rename_subgraph(&mut self, old: &SubgraphName, new: &str) {
        let (mut trail, new) = (self.trail.clone(), SubgraphName::from(new.trim()));
        trail
            .0
            .iter_mut()
            .filter(|level| level.name == *old)
            .for_each(|level| level.name = new.clone());
        if self.apply_to_whole(Edit::RenameSubgraph(old.clone(), new)) {
            self.trail = trail;
            self.refresh();
        }
    }

    /// After an undo or a redo, goes to the sheet that it changed, and selects what changed there.
    pub(super) fn show_change_from(&mut self, before: &Graph) {
        self.refresh();
        if !before.subgraphs.is_empty()
            && let Some((name, changed)) =
                trail::difference(before, &self.whole(), self.trail.open())
            && name.as_ref() != self.trail.open()
        {
            self.go_to(name.as_ref());
            self.select(changed);
            self.wants_selection_in_view = true;
        }
    }
}
