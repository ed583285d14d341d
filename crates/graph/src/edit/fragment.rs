//! Copy and paste. A copied part of a graph is itself a graph, so it has the same text form.

use super::Edit;
use super::sharing::{self, Import};
use crate::library::Role;
use crate::{Frame, FrameId, Graph, Input, Library, Node, NodeId, Note, NoteId, Point};
use rustc_hash::{FxHashMap, FxHashSet};

/// Some of a graph's nodes, frames and notes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// The nodes.
    pub nodes: FxHashSet<NodeId>,
    /// The frames.
    pub frames: FxHashSet<FrameId>,
    /// The notes.
    pub notes: FxHashSet<NoteId>,
}

impl Selection {
    /// Everything in `graph`.
    pub fn all(graph: &Graph) -> Self {
        Self {
            nodes: graph.nodes.keys().cloned().collect(),
            frames: graph.frames.keys().cloned().collect(),
            notes: graph.notes.keys().cloned().collect(),
        }
    }

    /// One node.
    pub fn of(node: NodeId) -> Self {
        Self { nodes: [node].into_iter().collect(), ..Self::default() }
    }

    /// Whether nothing is selected.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty() && self.frames.is_empty() && self.notes.is_empty()
    }

    /// Adds everything in `other`.
    pub fn extend(&mut self, other: Self) {
        self.nodes.extend(other.nodes);
        self.frames.extend(other.frames);
        self.notes.extend(other.notes);
    }

    /// Takes away everything in `other`.
    pub fn remove(&mut self, other: &Self) {
        self.nodes.retain(|id| !other.nodes.contains(id));
        self.frames.retain(|id| !other.frames.contains(id));
        self.notes.retain(|id| !other.notes.contains(id));
    }

    /// Whether it has everything in `other`.
    pub fn includes(&self, other: &Self) -> bool {
        other.nodes.is_subset(&self.nodes)
            && other.frames.is_subset(&self.frames)
            && other.notes.is_subset(&self.notes)
    }

    /// Forgets what `graph` does not have.
    pub fn retain_existing(&mut self, graph: &Graph) {
        self.nodes.retain(|id| graph.nodes.contains_key(id));
        self.frames.retain(|id| graph.frames.contains_key(id));
        self.notes.retain(|id| graph.notes.contains_key(id));
    }

    /// The edit that removes all of it.
    pub fn removal(&self) -> Edit {
        let frames = self.frames.iter().map(|id| Edit::SetFrame(id.clone(), None));
        let notes = self.notes.iter().map(|id| Edit::SetNote(id.clone(), None));
        Edit::Batch(frames.chain(notes).chain([Edit::RemoveNodes(self.nodes.clone())]).collect())
    }

    /// The edit that puts all of it at `offset` from where `graph` has it.
    pub fn movement(&self, graph: &Graph, offset: Point) -> Edit {
        // In the graph's order, which is kinder to the processor's caches than the set's.
        let nodes = graph.nodes.iter().filter(|(id, _)| self.nodes.contains(*id));
        let nodes =
            nodes.filter_map(|(id, node)| Some(Edit::Move(id.clone(), shifted(node.at?, offset))));
        let frames = self.frames.iter().filter_map(|id| {
            let frame = graph.frames.get(id)?.clone();
            Some(Edit::SetFrame(id.clone(), Some(Frame { at: shifted(frame.at, offset), ..frame })))
        });
        let notes = self.notes.iter().filter_map(|id| {
            let note = graph.notes.get(id)?.clone();
            Some(Edit::SetNote(id.clone(), Some(Note { at: shifted(note.at, offset), ..note })))
        });
        Edit::Batch(nodes.chain(frames).chain(notes).collect())
    }
}

fn shifted(at: Point, offset: Point) -> Point {
    [(at[0] + offset[0]).round(), (at[1] + offset[1]).round()]
}

/// The selection with the parameters it reads and the subgraphs it calls. Wires from nodes outside it are kept.
pub fn copy(graph: &Graph, selection: &Selection) -> Graph {
    let mut fragment = Graph { material: Default::default(), view_of: None, ..graph.clone() };
    (fragment.schema, fragment.name, fragment.description, fragment.preview) = Default::default();
    fragment.nodes.retain(|id, _| selection.nodes.contains(id));
    fragment.frames.retain(|id, _| selection.frames.contains(id));
    fragment.notes.retain(|id, _| selection.notes.contains(id));
    sharing::retain_used(&mut fragment);
    fragment
}

/// What to do with a fragment's wires from nodes that are not in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutsideLinks {
    /// Drop them: the fragment may come from another graph.
    Drop,
    /// Keep them: the fragment was taken from this graph just now.
    Keep,
}

/// The result of [`paste`].
#[derive(Debug)]
pub struct Pasted {
    /// The edit that adds the copies.
    pub edit: Edit,
    /// The copies.
    pub selection: Selection,
    /// The id of each node's copy.
    pub ids: FxHashMap<NodeId, NodeId>,
}

/// Adds a copy of `fragment` under new ids. A parameter of the same name and kind is reused, and so
/// is an equal subgraph. A second output node is left out, unless the graph has nothing but its own, which it then replaces.
pub fn paste(
    graph: &Graph,
    library: &Library,
    fragment: &Graph,
    offset: Point,
    outside: OutsideLinks,
) -> Pasted {
    let import = Import::new(graph, fragment);
    let mut edits = import.edits();
    // Holds the names taken so far.
    let mut taken = graph.clone();

    let role = |node: &Node| library.get(&node.ty).map(|def| def.role);
    let own = |is_wanted: fn(Role) -> bool| {
        graph.nodes.iter().find(|(_, node)| role(node).is_some_and(is_wanted)).map(|(id, _)| id)
    };
    let (output, input) = (own(Role::is_output), own(|role| role == Role::SubgraphInput));
    let mut ids = FxHashMap::default();
    for (id, node) in &fragment.nodes {
        let fresh = match (role(node), output) {
            (Some(role), Some(own))
                if role.is_output() && graph.nodes.len() == 1 && graph.view_of.is_none() =>
            {
                own.clone()
            }
            (Some(role), Some(_)) if role.is_output() => continue,
            (Some(Role::SubgraphInput), _) if input.is_some() => continue,
            _ => taken.fresh_node_id(id.stem()),
        };
        taken.nodes.insert(fresh.clone(), node.clone());
        ids.insert(id.clone(), fresh);
    }
    for (id, node) in &fragment.nodes {
        let Some(fresh) = ids.get(id) else { continue };
        let mut node = import.renamed(node).placed(shifted(node.at.unwrap_or_default(), offset));
        node.inputs.retain(|input| match input {
            Input::Link(link) => match ids.get(&link.node) {
                Some(copy) => {
                    link.node = copy.clone();
                    true
                }
                None => outside == OutsideLinks::Keep,
            },
            Input::Value(_) => true,
        });
        edits.push(Edit::SetNode(fresh.clone(), node));
    }

    let mut selection = Selection { nodes: ids.values().cloned().collect(), ..Default::default() };
    for frame in fragment.frames.values() {
        let (id, copy) =
            (taken.fresh_frame_id(), Frame { at: shifted(frame.at, offset), ..frame.clone() });
        taken.frames.insert(id.clone(), copy.clone());
        selection.frames.insert(id.clone());
        edits.push(Edit::SetFrame(id, Some(copy)));
    }
    for note in fragment.notes.values() {
        let (id, copy) =
            (taken.fresh_note_id(), Note { at: shifted(note.at, offset), ..note.clone() });
        taken.notes.insert(id.clone(), copy.clone());
        selection.notes.insert(id.clone());
        edits.push(Edit::SetNote(id, Some(copy)));
    }
    Pasted { edit: Edit::Batch(edits), selection, ids }
}
