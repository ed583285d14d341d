//! The way from the main sheet to the subgraph that is open.

use shadeloom_graph::edit::fragment::Selection;
use shadeloom_graph::{Graph, NodeId, SubgraphName};
use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

/// A subgraph that was entered.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Level {
    pub(crate) name: SubgraphName,
    /// The node, one level out, through which it was entered. Only the first level may have none.
    pub(super) call: Option<NodeId>,
}

/// Outermost first. With no levels, the main sheet is open.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Trail(pub(super) Vec<Level>);

impl Trail {
    /// The shortest way to the inline subgraph `name`, or straight in if no call leads there.
    pub(super) fn to(whole: &Graph, name: &SubgraphName) -> Self {
        let (mut waiting, mut seen) = (VecDeque::from([(whole, Vec::new())]), BTreeSet::new());
        while let Some((sheet, levels)) = waiting.pop_front() {
            for (id, node) in &sheet.nodes {
                let Some(called) = node.subgraph().filter(|called| seen.insert(*called)) else {
                    continue;
                };
                let level = Level { name: called.into(), call: Some(id.clone()) };
                let levels = [&levels[..], &[level]].concat();
                if called == &**name {
                    return Self(levels);
                }
                waiting.extend(whole.inline_subgraph(called).map(|inner| (&**inner, levels)));
            }
        }
        Self(vec![Level { name: name.clone(), call: None }])
    }

    pub(super) fn open(&self) -> Option<&SubgraphName> {
        self.0.last().map(|level| &level.name)
    }

    /// Follows renamed subgraphs, and leaves those that can no longer be reached this way.
    pub(super) fn mend(&mut self, whole: &Graph) {
        let mut sheet = whole;
        let sound = self.0.iter_mut().map_while(|level| {
            if let Some(call) = &level.call {
                level.name = sheet.nodes.get(call)?.subgraph()?.into();
            }
            sheet = whole.inline_subgraph(&level.name)?;
            Some(())
        });
        let depth = sound.count();
        self.0.truncate(depth);
    }

    /// Whether both lead to the same place, whatever its subgraphs are called.
    pub(super) fn is_same_way(&self, other: &Self) -> bool {
        let is_same =
            |(a, b): (&Level, &Level)| a.call == b.call && (a.call.is_some() || a.name == b.name);
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(is_same)
    }

    /// The open subgraph as a graph of its own.
    pub(super) fn view(&self, whole: &Arc<Graph>) -> Option<Graph> {
        whole.inside(self.open()?)
    }

    /// The material, with the nodes of the call that was entered on its main sheet.
    pub(super) fn unfolded(&self, whole: &Arc<Graph>) -> Option<Graph> {
        let calls: Vec<NodeId> = self.0.iter().filter_map(|level| level.call.clone()).collect();
        match self.0.first().filter(|_| !calls.is_empty())? {
            Level { call: None, name } => whole.inside(name)?.unfolded(&calls),
            _ => whole.unfolded(&calls),
        }
    }
}

/// The sheet on which two states of a graph differ, `open` if it is one, with the nodes there that do.
pub(super) fn difference(
    before: &Graph,
    after: &Graph,
    open: Option<&SubgraphName>,
) -> Option<(Option<SubgraphName>, Selection)> {
    [open, None].into_iter().chain(after.subgraphs.keys().map(Some)).find_map(|name| {
        let [old, new] = [before, after].map(|graph| match name {
            Some(name) => graph.inline_subgraph(name).map(|sheet| &**sheet),
            None => Some(graph),
        });
        let (old, new) = (old?, new?);
        let changed = new.nodes.iter().filter(|(id, node)| {
            old.nodes.get(*id).is_none_or(|old| !Arc::ptr_eq(old, node) && old != *node)
        });
        let nodes =
            Selection { nodes: changed.map(|(id, _)| id.clone()).collect(), ..Default::default() };
        let is_different = !nodes.is_empty()
            || old.nodes.len() != new.nodes.len()
            || (name.is_some() && old.description != new.description)
            || (&old.frames, &old.notes) != (&new.frames, &new.notes);
        is_different.then(|| (name.cloned(), nodes))
    })
}
