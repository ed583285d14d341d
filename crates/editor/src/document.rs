//! An open graph: its history, its analysis, its file, and what is selected in it.

use crate::canvas;
use crate::watcher::{self, Stamp};
use shadeloom_graph::edit::fragment::Selection;
use shadeloom_graph::edit::{Refusal, Step};
use shadeloom_graph::{Analysis, Edit, Graph, History, InputRef, Library, Link, Node, NodeId};
use shadeloom_graph::{Thumbnail, Value, file};
use std::path::PathBuf;
use std::sync::Arc;

/// Tells documents apart for as long as the editor runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DocumentId(u64);

impl std::fmt::Display for DocumentId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

pub(crate) struct Document {
    pub(crate) id: DocumentId,
    /// The file, as an absolute path.
    pub(crate) path: Option<PathBuf>,
    /// The file's stamp when it was last read or written.
    pub(crate) stamp: Stamp,
    pub(crate) selection: Selection,
    /// The input whose wire is selected.
    pub(crate) selected_wire: Option<InputRef>,
    /// The output shown alone in the preview.
    pub(crate) solo: Option<Link>,
    /// Nodes whose values were dragged lately, and so come from a buffer in the preview.
    pub(crate) live: Vec<NodeId>,
    /// Why the last edit was refused, until someone shows it.
    pub(crate) refusal: Option<Refusal>,
    history: History,
    analysis: Arc<Analysis>,
    analysed_version: u64,
    /// The state that needs no saving, if there is one.
    saved: Option<Arc<Graph>>,
}

impl Document {
    /// Opens `graph`, and gives a place to each node that has none.
    pub(crate) fn new(graph: Graph, path: Option<PathBuf>) -> Self {
        let analysis = Arc::new(Analysis::new(&graph, Library::builtin()));
        let history = History::new(canvas::place_missing(graph, &analysis));
        Self {
            id: DocumentId(fastrand::u64(..)),
            stamp: path.as_deref().and_then(watcher::stamp),
            path,
            selection: Selection::default(),
            selected_wire: None,
            solo: None,
            live: Vec::new(),
            refusal: None,
            analysed_version: history.code_version(),
            saved: Some(history.graph().clone()),
            history,
            analysis,
        }
    }

    /// A graph with only its output.
    pub(crate) fn empty() -> Self {
        let output =
            Node { thumbnail: Thumbnail::Large, ..Node::new("unlit_output").placed([0.0, 0.0]) };
        let mut graph = Graph::default();
        // Most effects start as a flat pattern, which is best seen square on.
        graph.preview.camera = Some([0.0, 0.0, 1.35]);
        graph.nodes.insert("output".into(), Arc::new(output));
        Self::new(graph, None)
    }

    pub(crate) fn graph(&self) -> Arc<Graph> {
        self.history.graph().clone()
    }

    pub(crate) fn analysis(&self) -> Arc<Analysis> {
        self.analysis.clone()
    }

    pub(crate) fn library(&self) -> &Library {
        self.analysis.library()
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    /// The file's name without its ending, or else the graph's title.
    pub(crate) fn title(&self) -> String {
        let file_name =
            self.path.as_ref().and_then(|path| path.file_name()).map(|name| name.to_string_lossy());
        match (file_name, self.history.graph().name.as_str()) {
            (Some(name), _) => name.trim_end_matches(file::EXTENSION).into(),
            (None, "") => "Untitled".into(),
            (None, name) => name.into(),
        }
    }

    /// A node's name for people.
    pub(crate) fn title_of(&self, id: &NodeId) -> String {
        let node = self.history.graph().nodes.get(id);
        node.map_or(&**id, |node| node.title(self.library().get(&node.ty))).into()
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.saved.as_ref().is_none_or(|saved| !Arc::ptr_eq(saved, self.history.graph()))
    }

    /// Notes that no file holds the graph as it is.
    pub(crate) fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    /// Notes that the file at `path` now holds `graph`, which is this one with its assets relocated.
    pub(crate) fn mark_saved(&mut self, graph: Graph, path: PathBuf) {
        self.history.relocate(graph);
        self.saved = Some(self.graph());
        self.stamp = watcher::stamp(&path);
        self.path = Some(path);
    }

    /// Takes the file's new contents, as a step that can be undone.
    pub(crate) fn reload(&mut self, graph: Graph, stamp: Stamp) {
        self.stamp = stamp;
        let analysis = Analysis::new(&graph, self.library());
        self.history.replace(canvas::place_missing(graph, &analysis));
        self.saved = Some(self.graph());
        self.refresh();
    }

    /// Makes an edit as a step of its own, and says whether it was allowed.
    pub(crate) fn apply(&mut self, edit: Edit) -> bool {
        self.apply_as(edit, Step::Own)
    }

    pub(crate) fn apply_as(&mut self, edit: Edit, step: Step) -> bool {
        let result = self.history.apply(edit, step, self.analysis.library());
        self.refresh();
        result.map_err(|refusal| self.refusal = Some(refusal)).is_ok()
    }

    /// Types a value into an input. Dragging one makes its node live.
    pub(crate) fn set_value(&mut self, at: InputRef, value: Value, step: Step) {
        const MOST_LIVE: usize = 6;
        if step == Step::Gesture && !self.live.contains(&at.node) {
            self.live.insert(0, at.node.clone());
            self.live.truncate(MOST_LIVE);
        }
        self.apply_as(Edit::SetValue(at, value), step);
    }

    pub(crate) fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    pub(crate) fn cancel_gesture(&mut self) {
        self.history.cancel_gesture();
        self.refresh();
    }

    pub(crate) fn undo(&mut self) {
        self.history.undo();
        self.refresh();
    }

    pub(crate) fn redo(&mut self) {
        self.history.redo();
        self.refresh();
    }

    pub(crate) fn select(&mut self, mut selection: Selection) {
        // The code of the last good graph can name nodes that are gone.
        selection.retain_existing(self.history.graph());
        (self.selection, self.selected_wire) = (selection, None);
    }

    /// The selected node, if there is exactly one.
    pub(crate) fn single_node(&self) -> Option<NodeId> {
        self.selection.nodes.iter().next().filter(|_| self.selection.nodes.len() == 1).cloned()
    }

    fn refresh(&mut self) {
        let graph = self.graph();
        if self.analysed_version != self.history.code_version() {
            self.analysed_version = self.history.code_version();
            self.analysis = Arc::new(Analysis::new(&graph, self.library()));
        }
        self.selection.retain_existing(&graph);
        self.selected_wire.take_if(|at| graph.input(at).and_then(|input| input.link()).is_none());
        self.solo.take_if(|link| !graph.nodes.contains_key(&link.node));
    }
}
