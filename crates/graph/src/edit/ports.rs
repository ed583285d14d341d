//! Changes the ports of a subgraph or a loop, and keeps what is linked to them in step.

use super::{Refusal, change_sheets, missing, node_mut, sheet_mut};
use crate::analysis::Fault;
use crate::{Graph, Input, Library, Node, NodeId, Port, PortName, SubgraphName};
use std::sync::Arc;

/// A port's new name, or `None` if it goes.
type Renaming<'a> = &'a dyn Fn(&PortName) -> Option<PortName>;

pub(super) fn set(
    graph: &mut Graph,
    on: Option<&SubgraphName>,
    id: &NodeId,
    ports: Vec<Port>,
) -> Result<(), Refusal> {
    let (id, old) = replace(sheet_mut(graph, on)?, id, |_| ports.clone())?;
    let stays = |old: &Port| {
        ports.iter().any(|new| new.name == old.name && old.kind.ty().converts_to(new.kind.ty()))
    };
    follow(graph, on, &id, &|name| {
        old.iter().find(|port| port.name == *name).is_none_or(stays).then(|| name.clone())
    })
}

pub(super) fn rename(
    graph: &mut Graph,
    on: Option<&SubgraphName>,
    id: &NodeId,
    old: &PortName,
    new: PortName,
) -> Result<(), Refusal> {
    let renamed = |name: &PortName| if name == old { new.clone() } else { name.clone() };
    let rename = |port: &Port| Port { name: renamed(&port.name), ..port.clone() };
    let (id, before) =
        replace(sheet_mut(graph, on)?, id, |ports| ports.iter().map(rename).collect())?;
    before.iter().find(|port| port.name == *old).ok_or_else(|| missing(old))?;
    follow(graph, on, &id, &|name| Some(renamed(name)))
}

/// Changes the list, and returns the node that holds it with the list that it had.
fn replace(
    sheet: &mut Graph,
    id: &NodeId,
    change: impl FnOnce(&[Port]) -> Vec<Port>,
) -> Result<(NodeId, Vec<Port>), Refusal> {
    let id = sheet.nodes.get(id).and_then(|node| node.loop_start()).unwrap_or(id).clone();
    let node = node_mut(sheet, &id)?;
    let ports = change(&node.ports);
    let def = Library::builtin().get(&node.ty).filter(|def| def.role.has_own_ports());
    let checked =
        def.map_or(Err("this node's ports are fixed".into()), |def| def.check_ports(&ports));
    checked.map_err(|message| Refusal::Faulty(Fault::Other(message)))?;
    Ok((id, std::mem::replace(&mut node.ports, ports)))
}

fn follow(
    graph: &mut Graph,
    on: Option<&SubgraphName>,
    id: &NodeId,
    rename: Renaming,
) -> Result<(), Refusal> {
    let sheet = sheet_mut(graph, on)?;
    let is_own = |other: &NodeId, node: &Node| other == id || node.loop_start() == Some(id);
    rename_inputs(sheet, is_own, rename);
    rename_outputs(sheet, is_own, rename);
    let ty = sheet.nodes[id].ty.clone();
    let calls = |node: &Node| on.is_some_and(|name| node.subgraph() == Some(name));
    change_sheets(graph, calls, |sheet| match &*ty {
        Node::SUBGRAPH_INPUT => rename_inputs(sheet, |_, node| calls(node), rename),
        Node::SUBGRAPH_OUTPUT => rename_outputs(sheet, |_, node| calls(node), rename),
        _ => {}
    });
    Ok(())
}

fn rename_inputs(sheet: &mut Graph, is_wanted: impl Fn(&NodeId, &Node) -> bool, rename: Renaming) {
    for (_, node) in sheet.nodes.iter_mut().filter(|(id, node)| is_wanted(id, node)) {
        Arc::make_mut(node).inputs.rename(rename);
    }
}

fn rename_outputs(sheet: &mut Graph, is_wanted: impl Fn(&NodeId, &Node) -> bool, rename: Renaming) {
    let wanted = sheet.nodes.iter().filter(|(id, node)| is_wanted(id, node));
    let ids: rustc_hash::FxHashSet<NodeId> = wanted.map(|(id, _)| id.clone()).collect();
    for node in sheet
        .nodes
        .values_mut()
        .filter(|node| node.inputs.links().any(|(_, link)| ids.contains(&link.node)))
    {
        Arc::make_mut(node).inputs.retain(|input| match input {
            Input::Link(link) if ids.contains(&link.node) => {
                rename(&link.port).map(|name| link.port = name).is_some()
            }
            _ => true,
        });
    }
}
