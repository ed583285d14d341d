//! Edits of several parts that users think of as one.

use super::Edit;
use crate::analysis::Source;
use crate::library::{InputDefault, PortType, Role, Widget};
use crate::{Analysis, Graph, Input, InputRef, Library, Link, Node, NodeDef, NodeId, Parameter};
use crate::{ParameterName, Point, PortName, Suggestion, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// How well a port suits a wire that carries `wire`: lower is better, and `None` is not at all.
fn fit(def: &NodeDef, port: PortType, wire: Type) -> Option<u8> {
    match port {
        _ if def.role == Role::Reroute => (wire != Type::Loop).then_some(0),
        _ if def.role == Role::Sampler => wire.is_texture().then_some(0),
        PortType::Generic => wire.converts_to(Type::Float).then_some(u8::from(wire == Type::Bool)),
        PortType::Fixed(ty) if ty == wire => Some(0),
        PortType::Fixed(ty) if ty.is_vector() && wire.is_vector() => Some(1),
        PortType::Fixed(ty) => wire.converts_to(ty).then_some(2),
    }
}

/// The input of `def` that best takes a wire carrying `wire`.
pub fn best_input(def: &NodeDef, wire: Type) -> Option<&PortName> {
    // The value that a function works on is `x` by convention, wherever it stands.
    let fits = def
        .inputs
        .iter()
        .filter_map(|input| Some(((fit(def, input.ty, wire)?, &*input.name != "x"), &input.name)));
    fits.min_by_key(|(fit, _)| *fit).map(|(_, name)| name)
}

/// The output of `def` that best feeds an input of type `wanted`.
pub fn best_output(def: &NodeDef, wanted: Type) -> Option<&PortName> {
    let fits = def.outputs.iter().filter_map(|port| Some((fit(def, port.ty, wanted)?, &port.name)));
    fits.min_by_key(|(fit, _)| *fit).map(|(_, name)| name)
}

/// The type on the wire that leaves `from`.
pub fn wire_type(graph: &Graph, analysis: &Analysis, from: &Link) -> Option<Type> {
    let index = graph.index_of(&from.node)?;
    analysis.output_type(index, analysis.node(index).def?.output_index(&from.port)?)
}

/// Puts the node `id`, of type `def`, into the wire that reaches `to`.
pub fn insert(
    graph: &Graph,
    analysis: &Analysis,
    (id, def): (&NodeId, &NodeDef),
    to: &InputRef,
) -> Option<Edit> {
    let from = graph.input(to)?.link()?;
    let wire = wire_type(graph, analysis, from)?;
    Some(Edit::Batch(vec![
        Edit::Link(from.clone(), InputRef::new(id, best_input(def, wire)?)),
        Edit::Link(Link::new(id, best_output(def, wire)?), to.clone()),
    ]))
}

/// Removes nodes, and joins what fed each one to what it fed.
pub fn dissolve(graph: &Graph, analysis: &Analysis, ids: FxHashSet<NodeId>) -> Edit {
    let mut bypass: FxHashMap<&NodeId, &Link> = FxHashMap::default();
    for &index in analysis.order() {
        let (id, node) = graph.at(index);
        if ids.contains(id)
            && let Some(def) = analysis.node(index).def
            && let Some(main) = analysis.main_input(index, def)
            && let Some(Input::Link(link)) = node.inputs.get(&def.inputs[main].name)
            && let Some(source) =
                if ids.contains(&link.node) { bypass.get(&link.node).copied() } else { Some(link) }
        {
            bypass.insert(id, source);
        }
    }
    let mut edits: Vec<Edit> = graph
        .links()
        .filter(|(_, to)| !ids.contains(&to.node))
        .filter_map(|(from, to)| Some(Edit::Link((*bypass.get(&from.node)?).clone(), to)))
        .collect();
    edits.push(Edit::RemoveNodes(ids));
    Edit::Batch(edits)
}

/// A parameter that stands for what the unlinked input `at` now holds.
fn parameter_for(graph: &Graph, analysis: &Analysis, at: &InputRef) -> Option<Parameter> {
    let index = graph.index_of(&at.node)?;
    let info = analysis.node(index);
    let place = info.def?.input_index(&at.port)?;
    let input = &info.def?.inputs[place];
    let value = match (analysis.sources(index)[place], input.default) {
        (Source::Value(value), _) | (Source::Default, InputDefault::Value(value)) => value,
        (Source::Default, InputDefault::Neutral) => {
            return input.new_texture().map(Parameter::Texture);
        }
        _ => return None,
    };
    let is_color = input.widget == Widget::Color;
    let default = match input.ty {
        PortType::Generic if value.ty() == Type::Float => value,
        ty if is_color => value.convert(ty.resolve(info.generic)).convert(Type::Vec4),
        ty => value.convert(ty.resolve(info.generic)),
    };
    Some(Parameter::Value { default, is_color, range: input.range })
}

/// Turns what an unlinked input holds into a new parameter, read by a new node at `place`. A
/// constant node itself becomes that node, which is returned with the edit.
pub fn promote(
    graph: &Graph,
    analysis: &Analysis,
    at: &InputRef,
    place: Point,
) -> Option<(NodeId, Edit)> {
    let parameter = parameter_for(graph, analysis, at)?;
    let node = graph.nodes.get(&at.node)?;
    let is_constant = analysis.library().get(&node.ty)?.role == Role::Constant;
    let name = graph.fresh_parameter_name(match node.label.as_str() {
        "" if is_constant => &node.ty,
        label if is_constant => label,
        _ if at.port.len() == 1 => "amount",
        _ => &at.port,
    });
    let reader = Node::reading(&name);
    let mut edits = vec![Edit::SetParameter(name, parameter)];
    let id = if is_constant { at.node.clone() } else { graph.fresh_node_id(Node::PARAMETER) };
    edits.push(Edit::SetNode(
        id.clone(),
        reader.placed(node.at.filter(|_| is_constant).unwrap_or(place)),
    ));
    edits.extend((!is_constant).then(|| Edit::Link(Link::new(&id, "out"), at.clone())));
    Some((id, Edit::Batch(edits)))
}

/// The constant node that holds `value`.
pub fn constant(library: &Library, value: Value, is_color: bool) -> Option<Node> {
    let def = library.iter().filter(|def| def.role == Role::Constant).find(|def| {
        let input = &def.inputs[0];
        input.ty == PortType::Fixed(value.ty()) && (input.widget == Widget::Color) == is_color
    })?;
    Some(Node::new(def.ty.clone()).with_input(&def.inputs[0].name, value))
}

/// The constant that holds the default of the parameter of `graph` that `node` reads.
pub(super) fn frozen(node: &Node, graph: &Graph, library: &Library) -> Option<Node> {
    let name = node.parameter()?;
    let &Parameter::Value { default, is_color, .. } = graph.parameters.get(name)? else {
        return None;
    };
    Some(Node { at: node.at, label: name.into(), ..constant(library, default, is_color)? })
}

/// Turns a node that reads a parameter into a constant, and removes the parameter if no other
/// node reads it.
pub fn freeze_and_tidy(graph: &Graph, library: &Library, id: &NodeId) -> Option<Edit> {
    let name = graph.nodes.get(id)?.parameter()?;
    Some(Edit::Batch(
        [Edit::SetNode(id.clone(), frozen(&graph.nodes[id], graph, library)?)]
            .into_iter()
            .chain(if_last_reader(graph, name))
            .collect(),
    ))
}

/// Types a parameter's default into the input that it feeds. Its node goes if it feeds nothing
/// else, and then the parameter too if no other node reads it.
pub fn absorb(graph: &Graph, at: &InputRef) -> Option<Edit> {
    let reader = &graph.input(at)?.link()?.node;
    let name = graph.nodes.get(reader)?.parameter()?;
    let &Parameter::Value { default, .. } = graph.parameters.get(name)? else { return None };
    let mut edits = vec![Edit::SetValue(at.clone(), default)];
    if graph.links().filter(|(from, _)| from.node == *reader).count() == 1 {
        edits.push(Edit::RemoveNodes([reader.clone()].into_iter().collect()));
        edits.extend(if_last_reader(graph, name));
    }
    Some(Edit::Batch(edits))
}

fn if_last_reader(graph: &Graph, name: &str) -> Option<Edit> {
    let everywhere = graph.all_nodes().filter(|node| node.parameter() == Some(name));
    (everywhere.count() == 1).then(|| Edit::RemoveParameter(name.into()))
}

/// The nodes that read the parameter `name`.
pub fn readers<'g>(graph: &'g Graph, name: &'g str) -> impl Iterator<Item = &'g NodeId> {
    graph.nodes.iter().filter(move |(_, node)| node.parameter() == Some(name)).map(|(id, _)| id)
}

/// Removes a parameter. The nodes that read it become constants, so the picture stays the same;
/// those that read a texture are removed.
pub fn remove_parameter(graph: &Graph, library: &Library, name: &ParameterName) -> Edit {
    let on_sheet = |sheet: &Graph| {
        let (mut edits, mut removed) = (Vec::new(), FxHashSet::default());
        for id in readers(sheet, name) {
            match frozen(&sheet.nodes[id], graph, library) {
                Some(node) => edits.push(Edit::SetNode(id.clone(), node)),
                None => drop(removed.insert(id.clone())),
            }
        }
        edits.extend((!removed.is_empty()).then_some(Edit::RemoveNodes(removed)));
        Edit::Batch(edits)
    };
    let mut whole = graph.whole().clone();
    let inline =
        graph.subgraphs.keys().filter_map(|name| Some((name, graph.inline_subgraph(name)?)));
    let inside = inline.map(|(name, sheet)| Edit::Inside(name.clone(), on_sheet(sheet).into()));
    let edit = Edit::Batch(
        inside.chain([on_sheet(&whole), Edit::RemoveParameter(name.clone())]).collect(),
    );
    // Made on the whole graph, it means the same from inside any subgraph.
    edit.change(&mut whole, None, &mut Vec::new()).expect("it names what the graph has");
    Edit::Replace(whole.into())
}

/// The graph with these parameters made constants, at their defaults.
pub fn freeze_parameters(
    graph: &Graph,
    library: &Library,
    names: &[ParameterName],
) -> Result<Graph, String> {
    let mut frozen = graph.clone();
    for name in names {
        match graph.parameters.get(name) {
            Some(Parameter::Value { .. }) => {
                let edit = remove_parameter(&frozen, library, name);
                frozen = edit.apply(&frozen, library).map_err(|refusal| refusal.to_string())?;
            }
            Some(Parameter::Texture(_)) => {
                return Err(format!(
                    "the parameter {:?} is a texture, which a shader cannot hold as a constant",
                    &**name
                ));
            }
            None => {
                let suggestion = Suggestion::new(name, graph.parameters.keys().map(|name| &**name));
                return Err(format!("the graph has no parameter {:?}{suggestion}", &**name));
            }
        }
    }
    Ok(frozen)
}
