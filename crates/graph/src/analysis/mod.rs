//! Joins a graph with the library: links as integers, an order, types, stages and problems.
//!
//! Every step visits each node once and none recurses. A faulty graph is still analysed as far as
//! it goes, since the editor shows it.

mod infer;
mod order;
mod problem;
mod resolve;

pub use problem::{Fault, Problem};

use crate::{Graph, Library, Node, NodeDef, NodeId, Stages, Type, Value};

/// A node's place in [`Graph::nodes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeIndex(u32);

impl NodeIndex {
    /// The index of the node at `place`.
    #[inline]
    pub fn new(place: usize) -> Self {
        Self(place as u32)
    }

    /// The place as a plain number.
    #[inline]
    pub fn get(self) -> usize {
        self.0 as usize
    }
}

impl Graph {
    /// The index of the node `id`.
    #[inline]
    pub fn index_of(&self, id: &NodeId) -> Option<NodeIndex> {
        self.nodes.get_index_of(id).map(NodeIndex::new)
    }

    /// The node at `index`, with its id.
    #[inline]
    pub fn at(&self, index: NodeIndex) -> (&NodeId, &Node) {
        let (id, node) = self.nodes.get_index(index.get()).expect("an index into this graph");
        (id, node)
    }
}

/// Where an input's value comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// The port's default.
    Default,
    /// A typed-in value.
    Value(Value),
    /// The output at this place on another node.
    Link(NodeIndex, u8),
}

/// What is known of one node.
#[derive(Clone, Copy, Debug)]
pub struct NodeInfo<'lib> {
    /// Its type's definition, unless the type is unknown.
    pub def: Option<&'lib NodeDef>,
    /// What its `T` is.
    pub generic: Type,
    /// The stages that evaluate it. None does if it reaches no output.
    pub stages: Stages,
    /// Whether it, or any node that it reads, has a problem.
    pub is_broken: bool,
    first_source: u32,
}

/// What is known of a graph. It holds for as long as the graph's nodes and links stay as they are.
#[derive(Clone, Debug)]
pub struct Analysis<'lib> {
    library: &'lib Library,
    nodes: Vec<NodeInfo<'lib>>,
    sources: Vec<Source>,
    order: Vec<NodeIndex>,
    output: Option<NodeIndex>,
    problems: Vec<Problem>,
}

impl<'lib> Analysis<'lib> {
    /// Analyses `graph`.
    pub fn new(graph: &Graph, library: &'lib Library) -> Self {
        let count = graph.nodes.len();
        let mut analysis = Self {
            library,
            nodes: Vec::with_capacity(count),
            sources: Vec::with_capacity(count * 5 / 2),
            order: Vec::with_capacity(count),
            output: None,
            problems: Vec::new(),
        };
        analysis.resolve(graph);
        analysis.sort(graph);
        analysis.infer_types(graph);
        analysis.infer_stages(graph);
        analysis.spread_breakage();
        analysis
    }

    /// The library that the graph was analysed with.
    pub fn library(&self) -> &'lib Library {
        self.library
    }

    /// What is known of a node.
    #[inline]
    pub fn node(&self, index: NodeIndex) -> &NodeInfo<'lib> {
        &self.nodes[index.get()]
    }

    /// Where each of a node's inputs comes from, in the order of its definition.
    #[inline]
    pub fn sources(&self, index: NodeIndex) -> &[Source] {
        let node = self.node(index);
        &self.sources[node.first_source as usize..][..node.def.map_or(0, |def| def.inputs.len())]
    }

    /// The nodes that a node is linked to.
    #[inline]
    pub fn upstream(&self, index: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        self.sources(index).iter().filter_map(|source| match source {
            Source::Link(from, _) => Some(*from),
            _ => None,
        })
    }

    /// The type of a node's output, unless the node's type is unknown.
    #[inline]
    pub fn output_type(&self, index: NodeIndex, output: usize) -> Option<Type> {
        let node = self.node(index);
        Some(node.def?.outputs.get(output)?.ty.resolve(node.generic))
    }

    /// Every node, each after the ones it reads. The output and what it reads come first, in an
    /// order that depends on the links alone.
    pub fn order(&self) -> &[NodeIndex] {
        &self.order
    }

    /// The output node.
    pub fn output(&self) -> Option<NodeIndex> {
        self.output
    }

    /// Everything that is wrong, whether or not it reaches the output.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    fn report(&mut self, graph: &Graph, index: NodeIndex, fault: Fault) {
        self.nodes[index.get()].is_broken = true;
        self.problems.push(Problem { node: Some(graph.at(index).0.clone()), fault });
    }

    fn spread_breakage(&mut self) {
        if self.problems.is_empty() {
            return;
        }
        for at in 0..self.order.len() {
            let index = self.order[at];
            let reads_broken = self.upstream(index).any(|from| self.node(from).is_broken);
            self.nodes[index.get()].is_broken |= reads_broken;
        }
    }
}
