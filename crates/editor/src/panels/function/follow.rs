//! Keeps a code node's wires and values with its ports while the code changes.

use rustc_hash::FxHashMap;
use shadeloom_graph::library::SyntaxError;
use shadeloom_graph::{
    Edit, Graph, Input, InputRef, Library, Link, Node, NodeDef, NodeId, PortName, Type,
};
use std::sync::Arc;

type Ports = Vec<(PortName, Type)>;

/// What a port that went was joined to.
struct Lost<T> {
    port: PortName,
    ty: Option<Type>,
    held: T,
}

#[derive(Default)]
pub(super) struct Follower {
    /// Each node's last code that had no fault.
    sound: FxHashMap<NodeId, Arc<NodeDef>>,
    /// These come back if their port does, within the same run of typing.
    lost_inputs: Vec<Lost<Input>>,
    lost_wires: Vec<Lost<InputRef>>,
}

impl Follower {
    pub(super) fn note(&mut self, id: &NodeId, parsed: &Result<Arc<NodeDef>, SyntaxError>) {
        self.sound.extend(parsed.iter().map(|def| (id.clone(), def.clone())));
    }

    pub(super) fn last_sound(&self, id: &NodeId) -> Option<&NodeDef> {
        self.sound.get(id).map(|def| &**def)
    }

    pub(super) fn forget_lost(&mut self) {
        (self.lost_inputs, self.lost_wires) = Default::default();
    }

    /// The edit that gives the node `id` this code. It replaces whole nodes, which is never refused.
    pub(super) fn edit(
        &mut self,
        graph: &Graph,
        library: &Library,
        id: &NodeId,
        text: &str,
    ) -> Option<Edit> {
        let base = library.get(&graph.nodes.get(id)?.ty)?;
        let mut node = Node::clone(&graph.nodes[id]).with_setting(&base.settings[0].name, text);
        let Ok(def) = library.of_code(base, text) else {
            return Some(Edit::SetNode(id.clone(), node));
        };
        let [old_inputs, old_outputs] =
            self.sound.insert(id.clone(), def.clone()).map(|old| ports(&old)).unwrap_or_default();
        let [inputs, outputs] = ports(&def);

        node.settings.retain(|name, _| def.setting(name).is_some());
        let before = std::mem::take(&mut node.inputs);
        let held = before.iter().map(|(port, input)| (port.clone(), input.clone()));
        for (port, input) in settle(held, &old_inputs, &inputs, &mut self.lost_inputs) {
            node.inputs.set(port, Some(input));
        }

        let wires: Vec<_> = graph
            .links()
            .filter(|(from, _)| from.node == *id)
            .map(|(from, to)| (from.port.clone(), to))
            .collect();
        let cut = wires.iter().map(|(_, to)| (to.clone(), None));
        let kept = settle(wires.iter().cloned(), &old_outputs, &outputs, &mut self.lost_wires);
        let kept = kept.into_iter().map(|(port, to)| (to, Some(Link::new(id, &port).into())));
        let mut changed = FxHashMap::from_iter([(id.clone(), node)]);
        for (to, input) in cut.chain(kept) {
            let Some(reader) = graph.nodes.get(&to.node) else { continue };
            changed
                .entry(to.node)
                .or_insert_with(|| Node::clone(reader))
                .inputs
                .set(to.port, input);
        }
        Some(Edit::Batch(changed.into_iter().map(|(id, node)| Edit::SetNode(id, node)).collect()))
    }
}

fn ports(def: &NodeDef) -> [Ports; 2] {
    [
        def.inputs.iter().map(|port| (port.name.clone(), port.ty.resolve(Type::Float))).collect(),
        def.outputs.iter().map(|port| (port.name.clone(), port.ty.resolve(Type::Float))).collect(),
    ]
}

fn type_of(ports: &Ports, name: &PortName) -> Option<Type> {
    ports.iter().find(|(own, _)| own == name).map(|(_, ty)| *ty)
}

/// What the old ports held, under the new ports' names. What has no port joins `lost`, and what in
/// `lost` has one again leaves it.
fn settle<T>(
    held: impl Iterator<Item = (PortName, T)>,
    old: &Ports,
    new: &Ports,
    lost: &mut Vec<Lost<T>>,
) -> Vec<(PortName, T)> {
    let has_port = |one: &mut Lost<T>| {
        type_of(new, &one.port).is_some_and(|now| one.ty.is_none_or(|ty| ty.converts_to(now)))
    };
    lost.extend(held.map(|(port, held)| Lost {
        ty: type_of(old, &port),
        port: renamed(&port, old, new).unwrap_or(port),
        held,
    }));
    lost.extract_if(.., has_port).map(|one| (one.port, one.held)).collect()
}

/// The new name of a port whose own has gone, if one that was not there stands in its place.
fn renamed(name: &PortName, old: &Ports, new: &Ports) -> Option<PortName> {
    let (successor, _) = new.get(old.iter().position(|(own, _)| own == name)?)?;
    let is_plain =
        old.len() == new.len() && type_of(new, name).is_none() && type_of(old, successor).is_none();
    is_plain.then(|| successor.clone())
}
