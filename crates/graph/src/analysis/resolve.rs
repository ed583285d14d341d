//! Turns names into integers, and reports the names that mean nothing.

use super::{Analysis, Fault, NodeIndex, Problem, Source};
use crate::library::{Mask, Role, SettingDef};
use crate::{Graph, Input, Link, Node, NodeDef, PortName, Suggestion};

/// Searching for suggestions is slow, and nobody reads this many.
const MOST_SUGGESTIONS: usize = 100;

impl Analysis {
    /// Resolves the nodes of `graph`, which is a sheet of `file`.
    pub(super) fn resolve(&mut self, graph: &Graph, file: &Graph) {
        let definitions = self.definitions.clone();
        for (place, node) in graph.nodes.values().enumerate() {
            let index = NodeIndex::new(place);
            let Some(def) = definitions.get(self.nodes[place].def) else { continue };
            for (port, input) in node.inputs.iter() {
                if let Err(fault) = self.resolve_input(graph, index, def, port, input) {
                    self.report(graph, index, fault);
                }
            }
            let is_plain = def.role == Role::Function && node.settings.is_empty();
            if !is_plain && let Err(fault) = self.resolve_settings(graph, file, index, def, node) {
                self.report(graph, index, fault);
            }
        }
        let has_faulty_one = || graph.node_of_type(Node::SUBGRAPH_OUTPUT).is_some();
        if self.output.is_none() && !has_faulty_one() {
            let is_subgraph = graph.view_of.is_some() || !std::ptr::eq(graph, file);
            let fault = if is_subgraph { Fault::NoSubgraphOutput } else { Fault::NoOutput };
            self.problems.push(Problem { node: None, fault });
        }
    }

    fn resolve_input(
        &mut self,
        graph: &Graph,
        index: NodeIndex,
        def: &NodeDef,
        port: &PortName,
        input: &Input,
    ) -> Result<(), Fault> {
        let place = def.input_index(port).ok_or_else(|| {
            let known = def.inputs.iter().map(|input| &*input.name);
            Fault::UnknownInput(port.clone(), self.suggest(port, known))
        })?;
        let slot = self.nodes[index.get()].first_source as usize + place;
        self.sources[slot] = match input {
            Input::Value(value) => Source::Value(*value),
            Input::Link(link) => self.resolve_link(graph, port, link)?,
        };
        Ok(())
    }

    fn resolve_link(&self, graph: &Graph, input: &PortName, link: &Link) -> Result<Source, Fault> {
        let from = graph.index_of(&link.node).ok_or_else(|| Fault::MissingNode {
            input: input.clone(),
            from: link.node.clone(),
            suggestion: self.suggest(&link.node, graph.nodes.keys().map(|id| &**id)),
        })?;
        // An unknown node may have any output, and is reported by itself.
        let Some(def) = self.node(from).def else { return Ok(Source::Link(from, 0)) };
        let output = def.output_index(&link.port).ok_or_else(|| Fault::UnknownOutput {
            input: input.clone(),
            from: link.node.clone(),
            output: link.port.clone(),
            suggestion: self.suggest(&link.port, def.outputs.iter().map(|output| &*output.name)),
        })?;
        Ok(Source::Link(from, output as u8))
    }

    /// Checks the settings, and takes from them and the role what they say of the node.
    fn resolve_settings(
        &mut self,
        graph: &Graph,
        file: &Graph,
        index: NodeIndex,
        def: &NodeDef,
        node: &Node,
    ) -> Result<(), Fault> {
        if def.role.is_output() {
            match self.output {
                Some(first) => return Err(Fault::SecondOutput(graph.at(first).0.clone())),
                None => self.output = Some(index),
            }
        }
        if def.role == Role::SubgraphInput {
            self.input.get_or_insert(index);
        }
        for (name, value) in &node.settings {
            let Some(setting) = def.settings.iter().find(|setting| setting.name == *name) else {
                let known = def.settings.iter().map(|setting| &*setting.name);
                return Err(Fault::UnknownSetting(name.clone(), self.suggest(name, known)));
            };
            if setting.range.is_some() {
                whole_number(setting, node)?;
                continue;
            }
            let choices = || setting.choices.iter().map(|choice| choice.as_str());
            let allowed = |text| setting.choices.is_empty() || choices().any(|one| one == text);
            if !value.as_str().is_some_and(allowed) {
                let suggestion = self.suggest(value.as_str().unwrap_or_default(), choices());
                let (setting, value) = (name.clone(), value.to_string());
                return Err(Fault::UnknownChoice { setting, value, suggestion });
            }
        }
        let text = def.settings.first().map_or("", |setting| setting.value(node));
        self.nodes[index.get()].generic = match def.role {
            Role::Swizzle => Mask::parse(text).ok_or_else(|| Fault::BadMask(text.into()))?.ty(),
            Role::Parameter => match file.parameters.get(text) {
                Some(parameter) => parameter.kind().ty(),
                None => {
                    let known = file.parameters.keys().map(|name| &**name);
                    return Err(Fault::UnknownParameter(text.into(), self.suggest(text, known)));
                }
            },
            _ => return Ok(()),
        };
        Ok(())
    }

    pub(super) fn suggest<'a>(
        &self,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Suggestion {
        let count = if self.problems.len() < MOST_SUGGESTIONS { usize::MAX } else { 0 };
        Suggestion::new(name, known.take(count))
    }
}

/// The value on `node` of a setting that has a range.
pub(super) fn whole_number(setting: &SettingDef, node: &Node) -> Result<u32, Fault> {
    setting.number(node).ok_or_else(|| Fault::OutOfRange {
        setting: setting.name.clone(),
        range: setting.range.clone().unwrap_or(0..=0),
    })
}
