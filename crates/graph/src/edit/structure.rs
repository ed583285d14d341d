//! Makes loops and subgraphs, and takes subgraphs apart. Each edit is for the sheet that `graph` shows.

use super::fragment::{self, OutsideLinks, Selection};
use super::{Edit, Refusal, compose, missing, sharing};
use crate::analysis::{Fault, Source};
use crate::library::{InputDefault, Role, Widget};
use crate::{
    Analysis, Graph, IndexMap, Input, InputRef, Link, Node, NodeId, Point, Port, PortKind,
};
use crate::{Subgraph, SubgraphName, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// How far apart the left edges of neighbouring nodes are put.
const COLUMN: f32 = 260.0;

/// A loop at `at` that carries one value of type `ty`, with the ids of its start and its end.
pub fn new_loop(graph: &Graph, [x, y]: Point, ty: Type) -> ([NodeId; 2], Edit) {
    let ids = [Node::REPEAT_START, Node::REPEAT_END].map(|ty| graph.fresh_node_id(ty));
    let start =
        Node { ports: vec![Port::new("value".into(), ty)], ..Node::new(Node::REPEAT_START) };
    let end = Node::new(Node::REPEAT_END)
        .with_input(Node::LOOP_PORT, Link::new(&ids[0], Node::LOOP_PORT))
        .with_input("value", Link::new(&ids[0], "value"));
    let edits = vec![
        Edit::SetNode(ids[0].clone(), start.placed([x, y])),
        Edit::SetNode(ids[1].clone(), end.placed([x + 2.0 * COLUMN, y])),
    ];
    (ids, Edit::Batch(edits))
}

/// A subgraph that passes one float through, with its name.
pub fn new_subgraph(graph: &Graph) -> (SubgraphName, Edit) {
    let end = |ty, port: &str, x| Node {
        ports: vec![Port::new(port.into(), Type::Float)],
        ..Node::new(ty).placed([x, 0.0])
    };
    let output =
        end(Node::SUBGRAPH_OUTPUT, "out", 2.0 * COLUMN).with_input("out", Link::new("inputs", "x"));
    let nodes = [("inputs", end(Node::SUBGRAPH_INPUT, "x", 0.0)), ("outputs", output)];
    let nodes = nodes.into_iter().map(|(id, node)| (id.into(), Arc::new(node))).collect();
    let name = graph.fresh_subgraph_name("subgraph");
    (name.clone(), Edit::SetSubgraph(name, Some(Subgraph::inline(&Graph::default(), nodes))))
}

/// The result of [`collapse`].
#[derive(Debug)]
pub struct Collapsed {
    /// The edit.
    pub edit: Edit,
    /// The new subgraph.
    pub name: SubgraphName,
    /// The node that calls it.
    pub node: NodeId,
}

/// Moves the selection into a new subgraph, with a port for each wire that enters or leaves it.
pub fn collapse(
    graph: &Graph,
    analysis: &Analysis,
    selection: &Selection,
) -> Result<Collapsed, Refusal> {
    let selection =
        Selection { nodes: movable(graph, analysis, &selection.nodes), ..selection.clone() };
    let moved = fragment::copy(graph, &selection);
    let places = || moved.nodes.values().filter_map(|node| node.at);
    let [left, top] =
        [0, 1].map(|axis| places().map(|at| at[axis]).reduce(f32::min).unwrap_or(0.0));
    let right = places().map(|at| at[0]).fold(left, f32::max);
    if moved.nodes.is_empty() {
        return Err(Refusal::Faulty(Fault::Other("select the nodes to put in a subgraph".into())));
    }

    let (name, call) = (graph.fresh_subgraph_name("subgraph"), graph.fresh_node_id(Node::SUBGRAPH));
    let [input_id, output_id] = ["inputs", "outputs"]
        .map(|id| crate::names::numbered::<NodeId>(id, |id| moved.nodes.contains_key(id)));
    let mut input = Node::new(Node::SUBGRAPH_INPUT).placed([left - COLUMN, top]);
    let mut output = Node::new(Node::SUBGRAPH_OUTPUT).placed([right + COLUMN, top]);
    let (mut nodes, mut outside) = (moved.nodes.clone(), Vec::new());
    let mut ports = FxHashMap::default();
    for (from, to) in crossing(graph, &selection.nodes) {
        let leaves = selection.nodes.contains(&from.node);
        let end = if leaves { &mut output } else { &mut input };
        let is_new = !ports.contains_key(from);
        if is_new {
            end.ports.push(port_for(graph, analysis, from, &to, &end.ports)?);
            ports.insert(from, end.ports[end.ports.len() - 1].name.clone());
        }
        let port = &ports[from];
        if leaves {
            end.inputs.set(port.clone(), Some(from.clone().into()));
            outside.push(Edit::Link(Link::new(&call, port), to));
        } else {
            Arc::make_mut(&mut nodes[&to.node])
                .inputs
                .set(to.port, Some(Link::new(&input_id, port).into()));
            outside.extend(is_new.then(|| Edit::Link(from.clone(), InputRef::new(&call, port))));
        }
    }
    if output.ports.is_empty() {
        // Nothing reads the selection yet, so offer what its last node gives.
        let last =
            analysis.order().iter().rfind(|&&index| selection.nodes.contains(graph.at(index).0));
        let first_output = last.and_then(|&index| {
            Some(Link::new(graph.at(index).0, &analysis.node(index).def?.outputs.first()?.name))
        });
        if let Some(from) = first_output {
            output.ports.push(port_for(graph, analysis, &from, &InputRef::new(&call, "out"), &[])?);
            output.inputs.set(output.ports[0].name.clone(), Some(from.into()));
        }
    }
    nodes.extend([(input_id, Arc::new(input)), (output_id, Arc::new(output))]);

    let mut edits = vec![
        Edit::SetSubgraph(name.clone(), Some(Subgraph::inline(&moved, nodes))),
        Edit::SetNode(
            call.clone(),
            Node::calling(&name).placed([((left + right) / 2.0).round(), top]),
        ),
    ];
    edits.extend(outside.into_iter().chain([selection.removal()]));
    let edit = Edit::Batch(edits);
    refuse_faults(graph, analysis, &edit)?;
    Ok(Collapsed { edit, name, node: call })
}

/// The selected nodes that can leave their sheet: not its ends, nor textures that others read.
fn movable(graph: &Graph, analysis: &Analysis, selected: &FxHashSet<NodeId>) -> FxHashSet<NodeId> {
    let mut movable = selected.clone();
    for &index in analysis.order().iter().rev() {
        let (id, role) = (graph.at(index).0, analysis.node(index).def.map(|def| def.role));
        if role.is_some_and(|role| role.is_output() || role == Role::SubgraphInput) {
            movable.remove(id);
        }
        for from in analysis.upstream(index).filter(|_| !movable.contains(id)).collect::<Vec<_>>() {
            if analysis.output_type(from, 0).is_some_and(Type::is_texture) {
                movable.remove(graph.at(from).0);
            }
        }
    }
    movable
}

/// The wires with just one end among `inside`, from the top of the canvas down.
fn crossing<'g>(graph: &'g Graph, inside: &FxHashSet<NodeId>) -> Vec<(&'g Link, InputRef)> {
    let crosses =
        |(from, to): &(&Link, InputRef)| inside.contains(&from.node) != inside.contains(&to.node);
    let mut wires: Vec<_> = graph.links().filter(crosses).collect();
    let height =
        |link: &Link| graph.nodes.get(&link.node).and_then(|node| node.at).map_or(0.0, |at| at[1]);
    wires.sort_by(|a, b| height(a.0).total_cmp(&height(b.0)).then_with(|| a.0.node.cmp(&b.0.node)));
    wires
}

/// A port for a wire, named after whichever end says more.
fn port_for(
    graph: &Graph,
    analysis: &Analysis,
    from: &Link,
    to: &InputRef,
    others: &[Port],
) -> Result<Port, Refusal> {
    let unknown = || {
        Refusal::Faulty(Fault::Other(format!(
            "the type of {from} is not known; fix that node first"
        )))
    };
    let ty = compose::wire_type(graph, analysis, from).ok_or_else(unknown)?;
    if ty == Type::Loop {
        return Err(Refusal::Faulty(Fault::Other("select both ends of a loop, or neither".into())));
    }
    let source = &graph.nodes[&from.node];
    let chosen = source.parameter().or(Some(&*source.label).filter(|label| !label.is_empty()));
    let own =
        Some(from.node.stem()).filter(|stem| *stem != &*source.ty || source.inputs.is_empty());
    let wanted = match &*from.port {
        "out" => chosen.or(own).unwrap_or(&to.port),
        port => port,
    };
    let is_color = source
        .parameter()
        .and_then(|name| graph.parameters.get(name))
        .is_some_and(|one| one.kind() == crate::ParameterKind::Color);
    let kind = if is_color { PortKind::Color } else { PortKind::Plain(ty) };
    Ok(Port { kind, ..Port::new(Port::fresh_name(wanted, others), ty) })
}

/// Refuses an edit that gives a sound graph a fault.
fn refuse_faults(graph: &Graph, analysis: &Analysis, edit: &Edit) -> Result<(), Refusal> {
    let after = edit.clone().apply(graph, analysis.library()).map_err(|refusal| match refusal {
        Refusal::Cycle => Refusal::Faulty(Fault::Other(
            "a wire leaves the selection and comes back; select the nodes on its way too".into(),
        )),
        other => other,
    })?;
    let found = Analysis::new(&after, analysis.library());
    let Some(mut problem) = found.problems().first().filter(|_| analysis.problems().is_empty())
    else {
        return Ok(());
    };
    while let Fault::InSubgraph(_, inner) = &problem.fault {
        problem = inner;
    }
    Err(Refusal::Faulty(problem.fault.clone()))
}

/// Replaces the subgraph node `id` with a copy of the subgraph's nodes, which are returned. The
/// subgraph goes if nothing else calls it.
pub fn expand(
    graph: &Graph,
    analysis: &Analysis,
    id: &NodeId,
) -> Result<(Edit, Selection), Refusal> {
    let (library, index) = (analysis.library(), graph.index_of(id).ok_or_else(|| missing(id))?);
    let faulty =
        || Refusal::Faulty(Fault::Other("only a subgraph with no problems can be expanded".into()));
    let (callee, call) = (analysis.callee(index).ok_or_else(faulty)?, graph.at(index).1);
    let mut copy = match &callee.linked {
        Some(file) => sharing::detached(file, graph, library),
        None => graph.with_sheet(&callee.sheet),
    };
    sharing::retain_used(&mut copy);

    // Each port becomes a node, which keeps its conversion and its typed-in value.
    let mut stand_ins = IndexMap::<Link, NodeId>::default();
    for end in [callee.input(), callee.analysis.output()].into_iter().flatten() {
        let (end_id, node) = callee.sheet.at(end);
        let inputs =
            callee.analysis.node(end).def.iter().flat_map(|def| &def.inputs).collect::<Vec<_>>();
        copy.nodes.shift_remove(end_id);
        for (row, (input, source)) in
            (0u8..).zip(inputs.into_iter().zip(callee.analysis.sources(end)))
        {
            let given = call.inputs.get(&input.name).filter(|_| Some(end) == callee.input());
            let ty = input.ty.resolve(Type::Float);
            let default = match (source, input.default) {
                (Source::Default, InputDefault::Value(value)) => Some(Input::Value(value)),
                _ => node.inputs.get(&input.name).cloned(),
            };
            let Some(held) = given.cloned().or(default) else { continue };
            let constant =
                compose::constant(library, Value::ZERO.convert(ty), input.widget == Widget::Color);
            let mut stand_in =
                constant.filter(|_| ty.width().is_some()).unwrap_or(Node::new("reroute"));
            let port = library.get(&stand_in.ty).expect("a built-in node").inputs[0].name.clone();
            let is_outside = given.is_some_and(|given| given.link().is_some());
            stand_in.inputs.set(port, (!is_outside).then_some(held));
            stand_in.label = input.name.to_string();
            stand_in.at = node.at.map(|[x, y]| [x, y + 70.0 * f32::from(row)]);
            let fresh = copy.fresh_node_id(&stand_in.ty);
            copy.nodes.insert(fresh.clone(), Arc::new(stand_in));
            stand_ins.insert(Link::new(end_id, &input.name), fresh);
        }
    }
    for node in copy.nodes.values_mut() {
        Arc::make_mut(node).inputs.retain(|input| {
            if let Some(stand_in) = input.link().and_then(|link| stand_ins.get(link)) {
                *input = Link::new(stand_in, "out").into();
            }
            true
        });
    }

    let places: Vec<Point> = copy.nodes.values().filter_map(|node| node.at).collect();
    let middle =
        |axis: usize| places.iter().map(|at| at[axis]).sum::<f32>() / places.len().max(1) as f32;
    let offset = [0, 1].map(|axis| call.at.unwrap_or_default()[axis] - middle(axis));
    let pasted = fragment::paste(graph, library, &copy, offset, OutsideLinks::Drop);
    let stand_in = |end: Option<_>, port: &str| {
        pasted.ids.get(stand_ins.get(&Link::new(callee.sheet.at(end?).0, port))?)
    };
    let mut edits = vec![pasted.edit.clone()];
    for (port, from) in call.inputs.links() {
        let Some(node) = stand_in(callee.input(), port) else { continue };
        let is_reroute =
            compose::wire_type(graph, analysis, from).is_some_and(|ty| ty.width().is_none());
        edits.push(Edit::Link(
            from.clone(),
            InputRef::new(node, if is_reroute { "x" } else { "value" }),
        ));
    }
    for (from, to) in graph.links().filter(|(from, _)| from.node == *id) {
        edits.extend(
            stand_in(callee.analysis.output(), &from.port)
                .map(|node| Edit::Link(Link::new(node, "out"), to)),
        );
    }
    edits.push(Selection::of(id.clone()).removal());
    let name = call.subgraph().unwrap_or_default();
    if graph.all_nodes().filter(|node| node.subgraph() == Some(name)).count() == 1 {
        edits.push(Edit::SetSubgraph(name.into(), None));
    }

    let stand_ins = stand_ins.values().filter_map(|id| pasted.ids.get(id));
    let expanded = Edit::Batch(edits.clone()).apply(graph, library)?;
    let (tidying, mut selection) =
        (drop_needless(&expanded, analysis, stand_ins), pasted.selection.clone());
    selection.retain_existing(&tidying.clone().apply(&expanded, library)?);
    edits.push(tidying);
    Ok((Edit::Batch(edits), selection))
}

/// Dissolves those of `stand_ins` that convert nothing, or that nothing reads.
fn drop_needless<'a>(
    graph: &Graph,
    before: &Analysis,
    stand_ins: impl Iterator<Item = &'a NodeId>,
) -> Edit {
    let analysis = Analysis::new(graph, before.library());
    let read: FxHashSet<&NodeId> = graph.links().map(|(from, _)| &from.node).collect();
    let is_needless = |id: &&NodeId| {
        let given = graph.nodes[*id]
            .inputs
            .links()
            .next()
            .and_then(|(_, from)| compose::wire_type(graph, &analysis, from));
        !read.contains(*id) || given == compose::wire_type(graph, &analysis, &Link::new(id, "out"))
    };
    compose::dissolve(graph, &analysis, stand_ins.filter(is_needless).cloned().collect())
}
