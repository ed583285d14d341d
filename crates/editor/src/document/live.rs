//! Chooses the nodes whose typed-in values the preview reads from a buffer.
//!
//! Such values change with no compile, but each makes a compile slower, so only a few nodes are
//! live. A node becomes live when the pointer rests on one of its fields, so that its shader is
//! ready by the time that a drag starts.

use crate::rest::Rest;
use eframe::egui::Context;
use shadeloom_graph::NodeId;
use std::collections::VecDeque;

const MOST_NODES: usize = 6;
/// More states than the cache of pipelines has room for.
const MOST_STATES: usize = 128;

#[derive(Default)]
pub(crate) struct Live {
    /// The most recently wanted is first.
    nodes: Vec<NodeId>,
    /// Earlier code versions, each with the nodes that its shaders were last built with.
    states: VecDeque<(u64, Vec<NodeId>)>,
    /// The node that has a field under the pointer in this frame.
    pointed_at: Option<NodeId>,
    rest: Rest<NodeId>,
}

impl Live {
    /// In an order that does not depend on when they were wanted.
    pub(crate) fn nodes(&self) -> Vec<NodeId> {
        let mut nodes = self.nodes.clone();
        nodes.sort();
        nodes
    }

    pub(super) fn add(&mut self, node: &NodeId) {
        self.nodes.retain(|other| other != node);
        self.nodes.insert(0, node.clone());
        self.nodes.truncate(MOST_NODES);
    }

    /// Notes that the pointer is on a field of `node`.
    pub(crate) fn point_at(&mut self, node: &NodeId) {
        self.pointed_at = Some(node.clone());
    }

    /// Makes the node under the pointer live: at a press, or after a rest, once there is time to.
    pub(crate) fn end_frame(&mut self, context: &Context, can_look_ahead: bool) {
        let node = self.pointed_at.take();
        let is_wanted = self.rest.update(context, node.clone(), can_look_ahead)
            || context.input(|input| input.pointer.primary_pressed());
        node.filter(|_| is_wanted).into_iter().for_each(|node| self.add(&node));
    }

    /// Goes from one code version to another, and takes up the nodes that were live there, so that
    /// an undo asks for the very shaders that are cached.
    pub(super) fn switch(&mut self, from: u64, to: u64) {
        self.states.retain(|(version, _)| *version != from);
        self.states.push_front((from, self.nodes.clone()));
        self.states.truncate(MOST_STATES);
        if let Some((_, nodes)) = self.states.iter().find(|(version, _)| *version == to) {
            self.nodes.clone_from(nodes);
        }
    }
}
