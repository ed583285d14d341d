//! Which text came from which node.

use shadeloom_graph::NodeIndex;
use std::ops::Range;

/// Ties ranges of a shader's bytes to the nodes of the graph it was compiled from.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// A span comes after the spans inside it.
    pub(crate) spans: Vec<(Range<u32>, NodeIndex)>,
    /// Functions and structs, each with the first node that needs it.
    pub(crate) definitions: Vec<(Range<u32>, NodeIndex)>,
    /// Nodes whose value another node had already computed, with that node.
    pub(crate) merged: Vec<(NodeIndex, NodeIndex)>,
}

impl SourceMap {
    /// The node with the smallest span that holds the byte at `offset`.
    pub fn node_at(&self, offset: usize) -> Option<NodeIndex> {
        let offset = offset as u32;
        let mut all = self.spans.iter().chain(&self.definitions);
        all.find(|(span, _)| span.contains(&offset)).map(|(_, node)| *node)
    }

    /// Where the first node's text starts.
    pub fn first_offset(&self) -> Option<usize> {
        self.spans.first().map(|(span, _)| span.start as usize)
    }

    /// The text of the nodes for which `is_wanted` holds.
    pub fn spans(&self, is_wanted: impl Fn(NodeIndex) -> bool) -> Vec<Range<usize>> {
        let stand_ins: rustc_hash::FxHashSet<NodeIndex> = self
            .merged
            .iter()
            .filter(|(node, _)| is_wanted(*node))
            .map(|(_, first)| *first)
            .collect();
        let wanted =
            self.spans.iter().filter(|(_, node)| is_wanted(*node) || stand_ins.contains(node));
        wanted.map(|(span, _)| span.start as usize..span.end as usize).collect()
    }
}
