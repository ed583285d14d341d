//! What can be wrong with a graph.

use crate::library::SyntaxError;
use crate::{NodeId, NodeType, PortName, SettingName, SubgraphName, Suggestion, Type};
use std::fmt;
use std::ops::{Deref, RangeInclusive};

/// A fault, and the node it is on.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// The node, unless the fault is the whole graph's.
    pub node: Option<NodeId>,
    /// What is wrong.
    pub fault: Fault,
}

impl Problem {
    /// Whether it is only that a placeholder reaches the output, which leaves the graph fit to draw.
    pub fn is_placeholder(&self) -> bool {
        match &self.fault {
            Fault::InSubgraph(_, inner) => inner.is_placeholder(),
            fault => matches!(fault, Fault::Unfinished(_)),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.node {
            Some(node) => write!(f, "node {:?}: {}", &**node, self.fault),
            None => self.fault.fmt(f),
        }
    }
}

impl std::error::Error for Problem {}

/// What is wrong. Each message says what to do, where that is not plain.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Fault {
    #[error("there is no node type {:?}{}", &**.0, .1)]
    UnknownType(NodeType, Suggestion),
    #[error("it has no input {:?}{}", &**.0, .1)]
    UnknownInput(PortName, Suggestion),
    #[error("it has no setting {:?}{}", &**.0, .1)]
    UnknownSetting(SettingName, Suggestion),
    #[error("the setting {:?} cannot be {value}{suggestion}", &**setting)]
    UnknownChoice { setting: SettingName, value: String, suggestion: Suggestion },
    #[error("the setting {:?} must be a whole number from {} to {}", &**setting, range.start(), range.end())]
    OutOfRange { setting: SettingName, range: RangeInclusive<u32> },
    #[error("{0}")]
    Code(SyntaxError),
    #[error("the graph has no subgraph {0:?}{1}")]
    UnknownSubgraph(String, Suggestion),
    #[error("the subgraph {:?} contains itself ({})", &*.0[0], cycle(.0))]
    ContainsItself(Vec<SubgraphName>),
    #[error("in the subgraph {:?}: {}", &**.0, .1)]
    InSubgraph(SubgraphName, Box<Problem>),
    #[error("it has no Subgraph Output node")]
    NoSubgraphOutput,
    #[error("{0}")]
    Loop(super::loops::Misuse),
    #[error("the mask {0:?} must be one to four of the letters x, y, z, w (or r, g, b, a)")]
    BadMask(String),
    #[error("the graph has no parameter {0:?}{1}")]
    UnknownParameter(String, Suggestion),
    #[error("input {:?} is linked to the node {:?}, which does not exist{suggestion}", &**input, &**from)]
    MissingNode { input: PortName, from: NodeId, suggestion: Suggestion },
    #[error("input {:?} is linked to {:?}, which has no output {:?}{suggestion}", &**input, &**from, &**output)]
    UnknownOutput { input: PortName, from: NodeId, output: PortName, suggestion: Suggestion },
    #[error("input {:?} takes a {wanted}, not a {given}; {}", &**input, advice(*given, *wanted))]
    Mismatch { input: PortName, given: Type, wanted: Type },
    #[error("its links form a cycle ({}); remove one of them", cycle(.0))]
    Cycle(Vec<NodeId>),
    #[error(
        "{0} works only per pixel, but here it feeds a vertex; keep it out of the output's position and of Interpolate"
    )]
    PixelOnly(String),
    #[error("the graph has no output; add an unlit_output or a lit_output node")]
    NoOutput,
    #[error("the graph already has the output {:?}; delete one of the two", &**.0)]
    SecondOutput(NodeId),
    /// A placeholder reaches the output. It still has a value, so it breaks nothing else.
    #[error("{0}; delete or replace the node, or write its code and delete the line `@unfinished`")]
    Unfinished(String),
    /// A fault that a later step found, such as a limit of the GPU.
    #[error("{0}")]
    Other(String),
}

impl Fault {
    /// The message with a capital letter, to stand by itself.
    pub fn sentence(&self) -> String {
        let mut text = self.to_string();
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        text
    }
}

fn advice(given: Type, wanted: Type) -> &'static str {
    match (given, wanted) {
        _ if wanted.is_texture() => "link a texture parameter of that kind to it",
        _ if given.is_texture() => "read the texture with a Sample Texture node",
        _ => "link something else to it",
    }
}

fn cycle(nodes: &[impl Deref<Target = str>]) -> String {
    const MOST_NAMED: usize = 8;
    let mut names: Vec<&str> = nodes.iter().take(MOST_NAMED).map(|id| &**id).collect();
    if nodes.len() > MOST_NAMED {
        names.push("…");
    }
    names.push(names[0]);
    names.join(" → ")
}
