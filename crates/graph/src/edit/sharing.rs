//! Moves subgraphs between files, with the parameters and other subgraphs that they need.

use super::{Edit, change_sheets, compose, sheet_mut};
use crate::library::Linked;
use crate::{AssetPath, Graph, Input, Library, Link, Node, NodeId, Parameter, ParameterName, Port};
use crate::{PortKind, Subgraph, SubgraphName, file};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// The subgraphs of `graph` that `sheet` calls, however indirectly, each after those that it calls.
pub fn called_from(graph: &Graph, sheet: &Graph) -> Vec<SubgraphName> {
    let calls = |sheet: &Graph| -> Vec<SubgraphName> {
        sheet.nodes.values().filter_map(|node| node.subgraph().map(Into::into)).collect()
    };
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let mut stack = vec![(None, calls(sheet))];
    while let Some((name, waiting)) = stack.last_mut() {
        match waiting.pop() {
            Some(next) if graph.subgraphs.contains_key(&next) && seen.insert(next.clone()) => {
                let inner =
                    graph.inline_subgraph(&next).map_or_else(Vec::new, |sheet| calls(sheet));
                stack.push((Some(next), inner));
            }
            Some(_) => {}
            None => {
                found.extend(name.take());
                stack.pop();
            }
        }
    }
    found
}

/// Drops the subgraphs that the main sheet does not lead to, and the parameters that nothing reads.
pub(super) fn retain_used(graph: &mut Graph) {
    let called: FxHashSet<SubgraphName> = called_from(graph, graph).into_iter().collect();
    graph.subgraphs.retain(|name, _| called.contains(name));
    let read: FxHashSet<ParameterName> =
        graph.all_nodes().filter_map(|node| node.parameter().map(Into::into)).collect();
    graph.parameters.retain(|name, _| read.contains(name));
}

/// The names under which another graph's parameters and subgraphs join a graph that lacks them.
pub(super) struct Import<'a> {
    from: &'a Graph,
    parameters: FxHashMap<&'a str, ParameterName>,
    subgraphs: FxHashMap<&'a str, SubgraphName>,
}

impl<'a> Import<'a> {
    pub(super) fn new(graph: &Graph, from: &'a Graph) -> Self {
        let mut import =
            Self { from, parameters: FxHashMap::default(), subgraphs: FxHashMap::default() };
        let mut taken = graph.with_sheet(&Graph::default());
        for (name, parameter) in &from.parameters {
            if graph.parameters.get(name).is_none_or(|own| own.kind() != parameter.kind()) {
                let fresh = taken.fresh_parameter_name(name);
                taken.parameters.insert(fresh.clone(), parameter.clone());
                import.parameters.insert(name, fresh);
            }
        }
        for name in called_from(from, from) {
            let (name, subgraph) = from.subgraphs.get_key_value(&name).expect("it was found there");
            if graph.subgraphs.get(name) != Some(&import.renamed_subgraph(subgraph)) {
                let fresh = taken.fresh_subgraph_name(name);
                taken.subgraphs.insert(fresh.clone(), subgraph.clone());
                import.subgraphs.insert(name, fresh);
            }
        }
        import
    }

    /// The edits that add them.
    pub(super) fn edits(&self) -> Vec<Edit> {
        let parameters = self.from.parameters.iter().filter_map(|(name, parameter)| {
            Some(Edit::SetParameter(self.parameters.get(&**name)?.clone(), parameter.clone()))
        });
        let subgraphs = self.subgraphs.iter().map(|(name, fresh)| {
            Edit::SetSubgraph(
                fresh.clone(),
                Some(self.renamed_subgraph(&self.from.subgraphs[*name])),
            )
        });
        parameters.chain(subgraphs).collect()
    }

    /// One of the other graph's nodes, as it must be in this one.
    pub(super) fn renamed(&self, node: &Node) -> Node {
        let parameter = node.parameter().and_then(|name| Some(&**self.parameters.get(name)?));
        match parameter.or(node.subgraph().and_then(|name| Some(&**self.subgraphs.get(name)?))) {
            Some(name) => node.clone().with_setting(Node::NAME_SETTING, name),
            None => node.clone(),
        }
    }

    fn renamed_subgraph(&self, subgraph: &Subgraph) -> Subgraph {
        if let Subgraph::Inline(sheet) = subgraph {
            self.renamed_sheet(sheet)
        } else {
            subgraph.clone()
        }
    }

    fn renamed_sheet(&self, sheet: &Graph) -> Subgraph {
        let nodes = sheet.nodes.iter().map(|(id, node)| (id.clone(), Arc::new(self.renamed(node))));
        Subgraph::inline(sheet, nodes.collect())
    }
}

/// A subgraph's own file, made ready to join `graph`: its numbers become constants, as they are
/// to its callers, and its textures get names that `graph` does not use for others.
pub(super) fn detached(file: &Graph, graph: &Graph, library: &Library) -> Graph {
    let mut copy = file.clone();
    change_sheets(
        &mut copy,
        |node| node.parameter().is_some(),
        |sheet| {
            for node in sheet.nodes.values_mut() {
                compose::frozen(node, file, library)
                    .into_iter()
                    .for_each(|constant| *node = Arc::new(constant));
            }
        },
    );
    retain_used(&mut copy);
    for (name, parameter) in copy.parameters.clone() {
        if graph.parameters.get(&name).is_some_and(|own| *own != parameter) {
            let is_taken = |name: &str| {
                graph.parameters.contains_key(name) || copy.parameters.contains_key(name)
            };
            let fresh = crate::names::numbered(&name, is_taken);
            super::rename_parameter(&mut copy, &name, fresh).expect("the name is free");
        }
    }
    copy
}

/// The name under which `graph` calls the subgraph file at `path`, and the edit that adds it if
/// it is new.
pub fn link_file(graph: &Graph, path: &AssetPath) -> (SubgraphName, Edit) {
    let subgraph = Subgraph::File(path.clone());
    let known =
        graph.subgraphs.iter().find(|(_, other)| **other == subgraph).map(|(name, _)| name.clone());
    let name = known.unwrap_or_else(|| {
        graph.fresh_subgraph_name(path.file_name().trim_end_matches(file::EXTENSION))
    });
    (name.clone(), Edit::SetSubgraph(name, Some(subgraph)))
}

/// Copies the file of the subgraph `name` into the graph, which then no longer needs it.
pub fn embed(graph: &Graph, library: &Library, name: &SubgraphName) -> Option<Edit> {
    let Subgraph::File(path) = graph.subgraphs.get(name)? else { return None };
    let Linked { graph: file, .. } = library.linked(path)?.ok()?;
    let copy = detached(file, graph, library);
    let import = Import::new(graph, &copy);
    let mut edits = import.edits();
    edits.push(Edit::SetSubgraph(name.clone(), Some(import.renamed_sheet(&copy))));
    Some(Edit::Batch(edits))
}

/// The inline subgraph `name` as a graph to be saved at `path`, and the edit that links that file
/// in its place. The parameters that it reads become inputs, so that they still reach it.
pub fn extract(graph: &Graph, name: &SubgraphName, path: AssetPath) -> Option<(Graph, Edit)> {
    let mut whole = graph.whole().clone();
    let inner = called_from(&whole, whole.inline_subgraph(name)?);
    inner.iter().chain([name]).for_each(|name| lift_parameters(&mut whole, name));

    let sheet = whole.inline_subgraph(name)?;
    let mut file = Graph {
        name: name.to_string(),
        description: sheet.description.clone(),
        ..whole.with_sheet(sheet)
    };
    (file.material, file.preview) = Default::default();
    retain_used(&mut file);
    whole.subgraphs.insert(name.clone(), Subgraph::File(path));
    for moved in inner.iter().rev() {
        if whole.all_nodes().all(|node| node.subgraph() != Some(moved)) {
            whole.subgraphs.remove(moved);
        }
    }
    Some((file, Edit::Replace(whole.into())))
}

/// Gives a subgraph an input for each parameter that it reads, which its callers then link.
fn lift_parameters(graph: &mut Graph, name: &SubgraphName) {
    for (parameter_name, parameter) in graph.parameters.clone() {
        let Ok(sheet) = sheet_mut(graph, Some(name)) else { return };
        let readers: FxHashSet<NodeId> =
            compose::readers(sheet, &parameter_name).cloned().collect();
        let Some(at) = readers.iter().min().map(|id| sheet.nodes[id].at) else { continue };
        let input = sheet.node_of_type(Node::SUBGRAPH_INPUT).map(|(id, _)| id.clone());
        let input = input.unwrap_or_else(|| sheet.fresh_node_id(Node::SUBGRAPH_INPUT));
        let node = sheet
            .nodes
            .entry(input.clone())
            .or_insert_with(|| Arc::new(Node { at, ..Node::new(Node::SUBGRAPH_INPUT) }));
        let node = Arc::make_mut(node);
        let mut port =
            Port::new(Port::fresh_name(&parameter_name, &node.ports), parameter.kind().ty());
        if let Parameter::Value { default, is_color, range } = parameter {
            (port.kind, port.range) = (if is_color { PortKind::Color } else { port.kind }, range);
            node.inputs.set(port.name.clone(), Some(default.into()));
        }
        node.ports.push(port.clone());

        sheet.nodes.retain(|id, node| {
            Arc::make_mut(node).inputs.retain(|given| {
                if given.link().is_some_and(|link| readers.contains(&link.node)) {
                    *given = Input::Link(Link::new(&input, &port.name));
                }
                true
            });
            !readers.contains(id)
        });
        let calls = |node: &Node| node.subgraph() == Some(name);
        change_sheets(graph, calls, |sheet| {
            for place in 0..sheet.nodes.len() {
                let call = sheet.nodes[place].clone();
                if calls(&call) {
                    let (id, row) =
                        (sheet.fresh_node_id(Node::PARAMETER), call.inputs.iter().count() as f32);
                    let at = call.at.map(|[x, y]| [x - 170.0, y + 30.0 * (row + 1.0)]);
                    sheet.nodes[place] =
                        Arc::new(Node::clone(&call).with_input(&port.name, Link::new(&id, "out")));
                    sheet.nodes.insert(id, Arc::new(Node { at, ..Node::reading(&parameter_name) }));
                }
            }
        });
    }
}
