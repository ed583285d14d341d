//! A document's own node definitions. Each becomes a subgraph, once for each set of the things that
//! cannot travel on our wires: texts, files, tokens and choices. One that takes or gives a shader
//! is written out in its caller's sheet.

use super::{Call, Converter, Outcome, Page};
use crate::arrange;
use crate::materialx::document::Id;
use crate::materialx::kind::Kind;
use crate::term::{Term, Wire};
use rustc_hash::FxHashSet;
use shadeloom_graph::analysis::MAX_DEPTH;
use shadeloom_graph::library::MAX_PORTS;
use shadeloom_graph::{Link, Node, Port, PortKind, PortName, Subgraph, SubgraphName, Type};
use smol_str::SmolStr;
use std::rc::Rc;
use std::sync::Arc;

pub(super) struct Callee {
    name: SubgraphName,
    /// For each of the definition's inputs that has a wire.
    inputs: Vec<PortName>,
    outputs: Vec<(SmolStr, PortName, Type)>,
}

impl Converter<'_, '_> {
    /// A definition, and those that it inherits from.
    fn lineage(&self, definition: Id) -> impl Iterator<Item = Id> {
        let parent = |&id: &Id| self.document.referred(id, "inherit", "nodedef");
        std::iter::successors(Some(definition), parent).take(MAX_DEPTH)
    }

    /// A definition's input or token.
    pub(super) fn declared(&self, definition: Id, tag: &str, name: &str) -> Option<Id> {
        self.lineage(definition).find_map(|id| self.document.child(id, tag, name))
    }

    fn all_declared(&self, definition: Id, tag: &'static str) -> Vec<Id> {
        let (document, mut seen) = (self.document, FxHashSet::default());
        let all = self.lineage(definition).flat_map(|id| document.children(id, tag));
        all.filter(|&id| seen.insert(document[id].name())).collect()
    }

    /// The document's definition that fits a node's type, inputs and version.
    pub(super) fn definition(&self, id: Id) -> Option<Id> {
        /// More overloads than any node has, which bounds the search.
        const MOST_TRIED: usize = 100;
        let (document, node) = (self.document, &self.document[id]);
        if let Some(named) = document.referred(id, "nodedef", "nodedef") {
            return Some(named);
        }
        let has_type = |definition: &Id| {
            let mut outputs =
                self.lineage(*definition).flat_map(|id| document.children(id, "output"));
            let first = outputs.next().unwrap_or(*definition);
            let is_several = node.kind() == Kind::Several && outputs.next().is_some();
            is_several || document[first].type_name() == node.type_name()
        };
        let misfits = |&definition: &Id| {
            let fits = |input: &Id| {
                let declared = self.declared(definition, "input", document[*input].name());
                declared
                    .is_some_and(|own| document[own].type_name() == document[*input].type_name())
            };
            let own = &document[definition];
            let has_version = match node.get("version") {
                None => own.get("version").is_none() || own.get("isdefaultversion") == Some("true"),
                wanted => own.get("version") == wanted,
            };
            (self.inputs(id).filter(|input| !fits(input)).count(), !has_version)
        };
        let all = document.definitions_of(&node.tag).iter().take(MOST_TRIED).copied();
        let best = all.filter(has_type).min_by_key(misfits)?;
        // It may only add an overload to a standard node.
        (misfits(&best).0 == 0 || super::BOOK.get(&node.tag).is_none()).then_some(best)
    }

    /// The node graph that implements a definition.
    pub(super) fn graph_of(&self, definition: Id) -> Option<Id> {
        let document = self.document;
        let graph = |&id: &Id| {
            let graph = document.referred(id, "nodegraph", "node").unwrap_or(id);
            (document[graph].tag == "nodegraph").then_some(graph)
        };
        self.lineage(definition).flat_map(|id| document.implementations_of(id)).find_map(graph)
    }

    /// Whether a definition's input travels on a wire, when a node gives it `term`.
    fn is_wired(&self, input: Id, term: &Term) -> bool {
        let (input, kind) = (&self.document[input], self.document[input].kind());
        let is_choice = input.get("enum").is_some() || input.get("uniform") == Some("true");
        kind.ty().is_some() && !(kind == Kind::Integer && is_choice && term.constant().is_some())
    }

    /// The outputs of the node `id`, which `graph` implements.
    pub(super) fn defined(&mut self, id: Id, definition: Id, graph: Id) -> Outcome {
        let document = self.document;
        if self.import.open.contains(&definition) {
            return Err(self.about(id, "its definition uses itself, in a loop"));
        } else if self.import.open.len() == MAX_DEPTH {
            let cause = format!("definitions lie more than {MAX_DEPTH} deep, which is the limit");
            return Err(self.about(id, cause));
        }
        let (declared, tokens) =
            (self.all_declared(definition, "input"), self.all_declared(definition, "token"));
        self.spend(declared.len() + tokens.len() + document[graph].children.len())?;
        let mut inputs = Vec::new();
        for input in declared {
            let term = match document.child(id, "input", document[input].name()) {
                Some(own) if self.done[&own] == Term::Nothing => self.value(input, Some(input))?,
                Some(own) if document[own].is_linked() => self.done[&own].clone(),
                Some(own) if document[input].get("defaultgeomprop").is_none() => {
                    self.value(own, document[own].get("unit").map(|_| input))?
                }
                _ => self.value(input, Some(input))?,
            };
            inputs.push((input, self.typed(id, document[input].kind(), term)?));
        }
        let token = |token: Id| {
            let name = document[token].name();
            let given = document.child(id, "token", name).and_then(|_| self.token(id, name));
            (name.into(), given.unwrap_or(document[token].get("value").unwrap_or_default().into()))
        };
        let tokens = tokens.into_iter().map(token).collect();
        let named =
            inputs.iter().map(|(input, term)| (document[*input].name().into(), term.clone()));
        let call = Call { graph: Some(graph), inputs: named.collect(), tokens };

        let outputs: Vec<Id> = document.children(graph, "output").collect();
        let is_plain = |&(input, _): &(Id, Term)| {
            let kind = document[input].kind();
            kind.ty().is_some() || matches!(kind, Kind::Text | Kind::File)
        };
        let can_be_subgraph = inputs.iter().all(is_plain)
            && outputs.iter().all(|&output| document[output].kind().ty().is_some())
            && (1..=MAX_PORTS).contains(&outputs.len())
            && inputs.len() <= MAX_PORTS;
        self.import.open.push(definition);
        let result = match can_be_subgraph {
            true => self.subgraph_call(definition, call, inputs, &outputs),
            false => Converter::new(self.import, self.page, call).outputs(&outputs),
        };
        self.import.open.pop();
        result.map(|outputs| Term::Record(outputs.into()))
    }

    fn outputs(&mut self, outputs: &[Id]) -> Outcome<Vec<(SmolStr, Term)>> {
        outputs
            .iter()
            .map(|&id| Ok((self.document[id].name().into(), self.evaluate(id)?)))
            .collect()
    }

    fn subgraph_call(
        &mut self,
        definition: Id,
        call: Call,
        inputs: Vec<(Id, Term)>,
        outputs: &[Id],
    ) -> Outcome<Vec<(SmolStr, Term)>> {
        let (wired, fixed): (Vec<_>, Vec<_>) =
            inputs.into_iter().partition(|(input, term)| self.is_wired(*input, term));
        let key = (definition, format!("{fixed:?} {:?}", call.tokens));
        if !self.import.subgraphs.contains_key(&key) {
            let wired: Vec<Id> = wired.iter().map(|(input, _)| *input).collect();
            let callee = self.subgraph(definition, call, &wired, outputs)?;
            self.import.subgraphs.insert(key.clone(), Rc::new(callee));
        }
        let callee = self.import.subgraphs[&key].clone();
        let mut node = Node::calling(&callee.name);
        for (port, (_, term)) in callee.inputs.iter().zip(&wired) {
            node.inputs.set(port.clone(), term.wire().map(|wire| wire.input.clone()));
        }
        let id = self.page.sheet.add(node);
        let output = |(name, port, ty): &(SmolStr, PortName, Type)| {
            (name.clone(), Wire::linked(Link::new(&id, port), *ty).into())
        };
        Ok(callee.outputs.iter().map(output).collect())
    }

    fn subgraph(
        &mut self,
        definition: Id,
        mut call: Call,
        inputs: &[Id],
        outputs: &[Id],
    ) -> Outcome<Callee> {
        let document = self.document;
        let title = document[definition].get("node").unwrap_or("Subgraph");
        let name = self.import.graph.fresh_subgraph_name(title);
        self.import.graph.subgraphs.insert(name.clone(), Subgraph::Inline(Arc::default()));
        let mut page = Page { name: Some(name.clone()), ..Page::default() };
        let add_port = |node: &mut Node, id: Id, value: &Term| {
            let name = Port::fresh_name(document[id].name(), &node.ports);
            let kind = match document[id].kind() {
                Kind::Color(4) => PortKind::Color,
                kind => PortKind::Plain(kind.ty().unwrap_or(Type::Float)),
            };
            node.ports.push(Port { name: name.clone(), kind, range: None });
            node.inputs.set(name.clone(), value.wire().map(|wire| wire.input.clone()));
            (name, kind.ty())
        };

        let (mut start, mut ports) = (Node::new(Node::SUBGRAPH_INPUT), Vec::new());
        for &input in inputs {
            let default =
                self.value(input, Some(input))?.constant().map_or(Term::Nothing, Term::from);
            ports.push(add_port(&mut start, input, &default));
        }
        if !ports.is_empty() {
            let start = page.sheet.add(start);
            for (&input, (port, ty)) in inputs.iter().zip(&ports) {
                let wire = Wire::linked(Link::new(&start, port), *ty);
                call.inputs.insert(document[input].name().into(), wire.into());
            }
            page.sheet.keep(start);
        }
        let results = Converter::new(self.import, &mut page, call).outputs(outputs)?;
        let mut end = Node::new(Node::SUBGRAPH_OUTPUT);
        let add_output = |(&id, (name, term)): (&Id, (SmolStr, Term))| {
            let (port, ty) = add_port(&mut end, id, &term);
            (name, port, ty)
        };
        let outputs = outputs.iter().zip(results).map(add_output).collect();
        let end = page.sheet.add(end);
        page.sheet.keep(end);

        let mut sheet = page.sheet.finish().graph;
        arrange::by_links(&mut sheet, &self.import.graph);
        self.import.graph.subgraphs.insert(name.clone(), Subgraph::Inline(Arc::new(sheet)));
        Ok(Callee { name, inputs: ports.into_iter().map(|(name, _)| name).collect(), outputs })
    }
}
