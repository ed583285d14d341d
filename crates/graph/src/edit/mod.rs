//! Changes to a graph. [`Edit::apply`] is the one function that makes them.

pub mod compose;
pub mod formula;
pub mod fragment;
mod history;

pub use history::{History, Step};

use crate::analysis::Fault;
use crate::{Analysis, Frame, FrameId, Graph, Input, InputRef, Library, Link, Material, Node};
use crate::{NodeId, Note, NoteId, Parameter, ParameterName, Point, Preview, SettingName};
use crate::{Thumbnail, Value};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// A change to a graph.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Adds a node, or replaces the one with that id and keeps the wires that leave it.
    SetNode(NodeId, Node),
    /// Removes nodes and the wires that leave them.
    RemoveNodes(FxHashSet<NodeId>),
    /// Moves a node.
    Move(NodeId, Point),
    /// Links an output to an input, in place of whatever the input held.
    Link(Link, InputRef),
    /// Types a value into an input.
    SetValue(InputRef, Value),
    /// Returns an input to its default, which unlinks it.
    Reset(InputRef),
    /// Chooses a setting, or with `None` returns it to its default.
    SetSetting(NodeId, SettingName, Option<String>),
    /// Gives a node its own title.
    SetLabel(NodeId, String),
    /// Mutes or unmutes a node.
    SetMuted(NodeId, bool),
    /// Sizes a node's thumbnail.
    SetThumbnail(NodeId, Thumbnail),
    /// Adds or changes a parameter.
    SetParameter(ParameterName, Parameter),
    /// Renames a parameter, in the nodes that read it too.
    RenameParameter(ParameterName, ParameterName),
    /// Moves a parameter to this place among the others.
    MoveParameter(ParameterName, usize),
    /// Removes a parameter. [`compose::remove_parameter`] also deals with the nodes that read it.
    RemoveParameter(ParameterName),
    /// Adds, changes or removes a frame.
    SetFrame(FrameId, Option<Frame>),
    /// Adds, changes or removes a note.
    SetNote(NoteId, Option<Note>),
    /// Changes the render state.
    SetMaterial(Material),
    /// Changes the preview scene.
    SetPreview(Preview),
    /// Changes the graph's title.
    SetName(String),
    /// Several edits, all or none.
    Batch(Vec<Edit>),
}

/// Why an edit was not made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    /// The link would make a node read its own result.
    #[error("That would make a cycle: a node cannot read its own result")]
    Cycle,
    /// The link would bring a value to an input that cannot take it.
    #[error("The {0}")]
    Mismatch(Fault),
    /// The edit names something that the graph does not have.
    #[error("{0:?} no longer exists")]
    Missing(String),
    /// A parameter's name is empty.
    #[error("A parameter needs a name")]
    EmptyName,
    /// Another parameter has that name.
    #[error("There is already a parameter named {:?}", &**.0)]
    NameTaken(ParameterName),
    /// The graph would be too large to open again.
    #[error("A graph has at most {} nodes", crate::file::MAX_NODES)]
    TooManyNodes,
}

impl Edit {
    /// The graph with this edit made.
    pub fn apply(self, graph: &Graph, library: &Library) -> Result<Graph, Refusal> {
        let mut changed = graph.clone();
        let mut has_linked = false;
        self.change(&mut changed, &mut has_linked)?;
        if changed.nodes.len() > crate::file::MAX_NODES {
            return Err(Refusal::TooManyNodes);
        }
        if has_linked {
            refuse_new_faults(graph, &changed, library)?;
        }
        Ok(changed)
    }

    fn change(self, graph: &mut Graph, has_linked: &mut bool) -> Result<(), Refusal> {
        let missing = |name: &str| Refusal::Missing(name.into());
        match self {
            Self::SetNode(id, node) => drop(graph.nodes.insert(id, Arc::new(node))),
            Self::RemoveNodes(ids) => remove_nodes(graph, &ids),
            Self::Move(id, at) => node_mut(graph, &id)?.at = Some(at),
            Self::Link(from, to) => {
                *has_linked = true;
                graph.nodes.get(&from.node).ok_or_else(|| missing(&from.node))?;
                set_input(graph, to, Some(from.into()))?;
            }
            Self::SetValue(at, value) => set_input(graph, at, Some(value.into()))?,
            Self::Reset(at) => set_input(graph, at, None)?,
            Self::SetSetting(id, name, Some(value)) => {
                node_mut(graph, &id)?.settings.insert(name, value.into());
            }
            Self::SetSetting(id, name, None) => drop(node_mut(graph, &id)?.settings.remove(&name)),
            Self::SetLabel(id, label) => node_mut(graph, &id)?.label = label,
            Self::SetMuted(id, muted) => node_mut(graph, &id)?.muted = muted,
            Self::SetThumbnail(id, size) => node_mut(graph, &id)?.thumbnail = size,
            Self::SetParameter(name, _) if name.is_empty() => return Err(Refusal::EmptyName),
            Self::SetParameter(name, parameter) => drop(graph.parameters.insert(name, parameter)),
            Self::RenameParameter(old, new) => rename_parameter(graph, &old, new)?,
            Self::MoveParameter(name, to) => {
                let from = graph.parameters.get_index_of(&name).ok_or_else(|| missing(&name))?;
                graph.parameters.move_index(from, to.min(graph.parameters.len() - 1));
            }
            Self::RemoveParameter(name) => drop(graph.parameters.shift_remove(&name)),
            Self::SetFrame(id, Some(frame)) => drop(graph.frames.insert(id, frame)),
            Self::SetFrame(id, None) => drop(graph.frames.remove(&id)),
            Self::SetNote(id, Some(note)) => drop(graph.notes.insert(id, note)),
            Self::SetNote(id, None) => drop(graph.notes.remove(&id)),
            Self::SetMaterial(material) => graph.material = material,
            Self::SetPreview(preview) => graph.preview = preview,
            Self::SetName(name) => graph.name = name,
            Self::Batch(edits) => {
                edits.into_iter().try_for_each(|edit| edit.change(graph, has_linked))?;
            }
        }
        Ok(())
    }

    /// Whether the edit can change the graph's [`Analysis`] or its shader.
    pub fn changes_code(&self, graph: &Graph) -> bool {
        match self {
            Self::Move(..) | Self::SetThumbnail(..) | Self::SetFrame(..) | Self::SetNote(..) => {
                false
            }
            Self::SetPreview(_) => false,
            Self::SetParameter(name, new) => {
                graph.parameters.get(name).is_none_or(|old| old.kind() != new.kind())
            }
            Self::Batch(edits) => edits.iter().any(|edit| edit.changes_code(graph)),
            _ => true,
        }
    }
}

fn node_mut<'g>(graph: &'g mut Graph, id: &NodeId) -> Result<&'g mut Node, Refusal> {
    graph.nodes.get_mut(id).map(Arc::make_mut).ok_or_else(|| Refusal::Missing(id.to_string()))
}

fn set_input(graph: &mut Graph, at: InputRef, input: Option<Input>) -> Result<(), Refusal> {
    node_mut(graph, &at.node)?.inputs.set(at.port, input);
    Ok(())
}

fn remove_nodes(graph: &mut Graph, ids: &FxHashSet<NodeId>) {
    graph.nodes.retain(|id, node| {
        if node.inputs.links().any(|(_, link)| ids.contains(&link.node)) {
            let stays =
                |input: &mut Input| input.link().is_none_or(|link| !ids.contains(&link.node));
            Arc::make_mut(node).inputs.retain(stays);
        }
        !ids.contains(id)
    });
}

fn rename_parameter(graph: &mut Graph, old: &str, new: ParameterName) -> Result<(), Refusal> {
    if new.trim().is_empty() {
        return Err(Refusal::EmptyName);
    }
    let place = graph.parameters.get_index_of(old).ok_or_else(|| Refusal::Missing(old.into()))?;
    graph
        .parameters
        .replace_index(place, new.clone())
        .map_err(|_| Refusal::NameTaken(new.clone()))?;
    for node in graph.nodes.values_mut().filter(|node| node.parameter() == Some(old)) {
        Arc::make_mut(node).settings.insert(Node::NAME_SETTING.into(), (*new).into());
    }
    Ok(())
}

/// Faults that a file came with must not stop its repair, so only added ones count.
fn refuse_new_faults(before: &Graph, after: &Graph, library: &Library) -> Result<(), Refusal> {
    let refusals = |graph| -> Vec<Refusal> {
        let analysis = Analysis::new(graph, library);
        let refusals = analysis.problems().iter().filter_map(|problem| match &problem.fault {
            Fault::Cycle(_) => Some(Refusal::Cycle),
            fault @ Fault::Mismatch { .. } => Some(Refusal::Mismatch(fault.clone())),
            _ => None,
        });
        refusals.collect()
    };
    let mut found = refusals(after);
    if !found.is_empty() {
        for old in refusals(before) {
            if let Some(place) = found.iter().position(|new| *new == old) {
                found.remove(place);
            }
        }
    }
    found.into_iter().next().map_or(Ok(()), Err)
}
