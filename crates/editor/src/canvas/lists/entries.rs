//! A gradient's stops or a curve's points, read from a node's inputs and written back to them.

use super::{curve, editor_of, gradient, rounded, stems};
use crate::document::{Analysed, Document};
use shadeloom_graph::analysis::Source;
use shadeloom_graph::edit::Step;
use shadeloom_graph::library::{InputDefault, List, ListEditor, Role};
use shadeloom_graph::{
    Analysis, Edit, Graph, Input, Node, NodeId, NodeIndex, Parameter, PortName, Value,
};
use std::ops::RangeInclusive;

/// A stop or a point.
#[derive(Clone)]
pub(super) struct Entry {
    /// What its inputs hold. Defaults depend on the count, so they are written out.
    inputs: Vec<Input>,
    /// Their values, or their defaults where a wire brings something that varies.
    pub(super) values: Vec<Value>,
}

pub(in crate::canvas) struct Entries {
    id: NodeId,
    node: Node,
    pub(super) editor: ListEditor,
    /// The choice of how to go from one entry to the next.
    pub(super) style: String,
    counts: RangeInclusive<usize>,
    pub(super) all: Vec<Entry>,
    pub(super) chosen: usize,
}

impl Entry {
    fn new(values: Vec<Value>) -> Self {
        Self { inputs: values.iter().map(|&value| value.into()).collect(), values }
    }

    pub(super) fn x(&self) -> f32 {
        self.values[0].numbers()[0]
    }

    /// Whether a wire says where it is, so that it cannot be dragged.
    pub(super) fn is_held(&self) -> bool {
        self.inputs[0].link().is_some()
    }

    pub(super) fn is_linked(&self) -> bool {
        self.inputs.iter().any(|input| input.link().is_some())
    }

    fn set(&mut self, field: usize, value: Value) {
        (self.inputs[field], self.values[field]) = (value.into(), value);
    }

    fn set_x(&mut self, x: f32) {
        let mut numbers = self.values[0].numbers().to_vec();
        numbers[0] = x;
        self.set(0, rounded(&numbers, 4));
    }
}

/// What reaches an input, if it is typed in, or comes from a constant or a parameter.
fn known_value(
    graph: &Graph,
    analysis: &Analysis,
    mut index: NodeIndex,
    mut place: usize,
) -> Option<Value> {
    // Bounded, since a faulty graph can have a cycle.
    for _ in 0..graph.nodes.len() {
        match (analysis.sources(index)[place], analysis.node(index).def?.inputs[place].default) {
            (Source::Value(value), _) | (Source::Default, InputDefault::Value(value)) => {
                return Some(value);
            }
            (Source::Default, _) => return None,
            (Source::Link(from, output), _) => match analysis.node(from).def?.role {
                Role::Constant | Role::Reroute | Role::SubgraphInput => {
                    (index, place) = (from, output.into())
                }
                _ => match graph.parameters.get(graph.at(from).1.parameter()?)? {
                    Parameter::Value { default, .. } => return Some(*default),
                    Parameter::Texture(_) => return None,
                },
            },
        }
    }
    None
}

fn input_name(stem: &str, place: usize) -> PortName {
    format!("{stem}_{}", place + 1).as_str().into()
}

impl Entries {
    pub(in crate::canvas) fn of(document: &Document, id: &NodeId) -> Option<Self> {
        // In a subgraph, wires bring what the call that was entered gives them.
        let (sheet, Analysed { graph, analysis }) = (document.graph(), document.shown());
        let (node, index) = (&**sheet.nodes.get(id)?, graph.index_of(id)?);
        let def = analysis.node(index).def?;
        let (editor, count) = (editor_of(def)?, def.setting(List::COUNT)?);
        let entry = |place: usize| {
            let field = |&(stem, ty): &(&str, _)| {
                let name = input_name(stem, place);
                let at = def.input_index(&name)?;
                let default = if let InputDefault::Value(value) = def.inputs[at].default {
                    value
                } else {
                    Value::ZERO
                };
                let value = known_value(graph, analysis, index, at).unwrap_or(default).convert(ty);
                Some((node.inputs.get(&name).cloned().unwrap_or(value.into()), value))
            };
            let (inputs, values) = stems(editor).iter().map(field).collect::<Option<_>>()?;
            Some(Entry { inputs, values })
        };
        let all: Vec<Entry> =
            (0..count.number(node)? as usize).map(entry).collect::<Option<_>>()?;
        let (counts, style) =
            (count.range.clone()?, def.settings.iter().find(|setting| !setting.choices.is_empty()));
        Some(Self {
            id: id.clone(),
            node: node.clone(),
            editor,
            style: style.map_or("linear", |setting| setting.value(node)).into(),
            counts: (*counts.start() as usize).max(1)..=*counts.end() as usize,
            chosen: document
                .chosen_entries
                .get(id)
                .copied()
                .unwrap_or(0)
                .min(all.len().checked_sub(1)?),
            all,
        })
    }

    /// Changes one input of the entry at `place`, which then moves to keep the order and is chosen.
    pub(in crate::canvas) fn set(&mut self, place: usize, field: usize, value: Value) {
        let mut entry = self.all.remove(place);
        entry.set(field, value);
        let lowest = self.all.iter().take_while(|other| other.x() < entry.x()).count();
        let highest = self.all.iter().take_while(|other| other.x() <= entry.x()).count();
        self.chosen = if field == 0 { place.clamp(lowest, highest) } else { place };
        self.all.insert(self.chosen, entry);
    }

    pub(super) fn can_add(&self) -> bool {
        self.counts.contains(&(self.all.len() + 1))
    }

    pub(in crate::canvas) fn can_remove(&self) -> bool {
        self.counts.contains(&(self.all.len() - 1))
    }

    /// Adds and chooses an entry at `x`, with the value that the node gives there.
    pub(super) fn add(&mut self, x: f32) {
        let x = rounded(&[x], 3);
        let values = match (self.editor, x.numbers()[0]) {
            (ListEditor::Gradient, at) => {
                vec![x, rounded(&gradient::Ramp::new(self).at(at).to_array(), 5)]
            }
            (ListEditor::Curve, at) => vec![rounded(&[at, curve::Spline::new(self).at(at)], 4)],
        };
        self.chosen = self.all.iter().take_while(|other| other.x() <= x.numbers()[0]).count();
        self.all.insert(self.chosen, Entry::new(values));
    }

    /// Halfway from the chosen entry to the next, or for the last, to the one before.
    pub(super) fn gap(&self) -> f32 {
        let next = (self.chosen + 1).min(self.all.len() - 1);
        self.all[next.saturating_sub(1)].x().midpoint(self.all[next].x())
    }

    pub(in crate::canvas) fn remove_chosen(&mut self) {
        self.all.remove(self.chosen);
        self.chosen = self.chosen.saturating_sub(1);
    }

    pub(super) fn can_hold(&self, count: usize) -> bool {
        self.counts.contains(&count)
    }

    pub(super) fn replace(&mut self, values: Vec<Vec<Value>>) {
        (self.all, self.chosen) = (values.into_iter().map(Entry::new).collect(), 0);
    }

    /// Mirrors the entries within 0..1, or within their span if that is wider.
    pub(super) fn reverse(&mut self) {
        let ends = self.all[0].x().min(0.0) + self.all[self.all.len() - 1].x().max(1.0);
        self.all.reverse();
        self.all.iter_mut().for_each(|entry| entry.set_x(ends - entry.x()));
        self.chosen = self.all.len() - 1 - self.chosen;
    }

    pub(super) fn space_evenly(&mut self) {
        let last = self.all.len() - 1;
        let [low, high] = [0, last].map(|place| self.all[place].x());
        for (place, entry) in self.all.iter_mut().enumerate() {
            entry.set_x(low + (high - low) * place as f32 / last.max(1) as f32);
        }
    }

    pub(in crate::canvas) fn write(&self, document: &mut Document, step: Step) {
        let mut node = self.node.clone().with_setting(List::COUNT, self.all.len());
        for place in 0..*self.counts.end() {
            for (field, (stem, _)) in stems(self.editor).iter().enumerate() {
                node.inputs.set(
                    input_name(stem, place),
                    self.all.get(place).map(|entry| entry.inputs[field].clone()),
                );
            }
        }
        document.chosen_entries.insert(self.id.clone(), self.chosen);
        document.apply_live(&self.id, Edit::SetNode(self.id.clone(), node), step);
    }
}
