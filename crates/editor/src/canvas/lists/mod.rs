//! Nodes with lists of inputs: their count, and the editors of gradients and curves.

mod curve;
mod entries;
mod gradient;
mod plot;

pub(super) use entries::Entries;
pub(super) use plot::{Asked, show};

use super::shape::ROW;
use shadeloom_graph::library::{List, ListEditor, PortType};
use shadeloom_graph::{Analysis, Edit, Graph, Library, Node, NodeDef, NodeId, Type, Value};

/// A named list of entries, each with a value for each of its inputs.
type Preset = (&'static str, Vec<Vec<Value>>);

/// The inputs of one entry, before their numbers. The first starts with the entry's x.
fn stems(editor: ListEditor) -> &'static [(&'static str, Type)] {
    match editor {
        ListEditor::Gradient => &[("at", Type::Float), ("color", Type::Vec4)],
        ListEditor::Curve => &[("point", Type::Vec2)],
    }
}

/// The editor that a node type asks for, if it has the inputs that the editor needs.
pub(super) fn editor_of(def: &NodeDef) -> Option<ListEditor> {
    let editor = def.list.as_ref()?.editor?;
    let has = |(field, (_, ty)): (usize, &(&str, Type))| {
        def.inputs.iter().any(|input| {
            entry_of(editor, &input.name) == Some((0, field)) && input.ty == PortType::Fixed(*ty)
        })
    };
    stems(editor).iter().enumerate().all(has).then_some(editor)
}

/// The place of the entry that an input belongs to, and which of that entry's inputs it is.
pub(super) fn entry_of(editor: ListEditor, input: &str) -> Option<(usize, usize)> {
    let (stem, number) = input.rsplit_once('_')?;
    Some((
        number.parse::<usize>().ok()?.checked_sub(1)?,
        stems(editor).iter().position(|(own, _)| *own == stem)?,
    ))
}

/// The room that an editor takes on a card.
pub(super) fn height(editor: ListEditor) -> f32 {
    ROW + if editor == ListEditor::Gradient { 46.0 } else { 124.0 }
}

/// The edit that changes how many entries a node has, and drops what the lost ones held.
pub(super) fn recount(graph: &Graph, library: &Library, id: &NodeId, count: u32) -> Option<Edit> {
    let mut node = Node::clone(graph.nodes.get(id)?).with_setting(List::COUNT, count);
    let mut alone = Graph::default();
    alone.nodes.insert(id.clone(), node.clone().into());
    let analysis = Analysis::new(&alone, library);
    let def = analysis.node(alone.index_of(id)?).def?;
    for (name, _) in
        alone.nodes[id].inputs.iter().filter(|(name, _)| def.input_index(name).is_none())
    {
        node.inputs.set(name.clone(), None);
    }
    let lost = graph
        .links()
        .filter(|(from, _)| from.node == *id && def.output_index(&from.port).is_none());
    Some(Edit::Batch(
        lost.map(|(_, to)| Edit::Reset(to)).chain([Edit::SetNode(id.clone(), node)]).collect(),
    ))
}

/// A value from numbers that are kept short in files.
fn rounded(numbers: &[f32], decimals: i32) -> Value {
    let scale = 10f64.powi(decimals);
    let numbers: Vec<f32> = numbers
        .iter()
        .map(|&one| ((f64::from(one) * scale).round() / scale) as f32 + 0.0)
        .collect();
    Value::new(&numbers).unwrap_or(Value::ZERO)
}
