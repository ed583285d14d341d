//! Checks a shader with naga, and puts any complaint on a node.

use crate::Shader;
use shadeloom_graph::analysis::Fault;
use shadeloom_graph::{Graph, Problem, library};

/// Parses and validates a shader that was compiled from `graph`.
pub fn validate(shader: &Shader, graph: &Graph) -> Result<naga::Module, Problem> {
    library::validate(&shader.wgsl).map_err(|invalid| {
        let node = invalid.offsets.iter().find_map(|&offset| shader.source_map.node_at(offset));
        Problem {
            node: node.map(|index| graph.at(index).0.clone()),
            fault: Fault::Other(format!("the WGSL is not valid: {}", invalid.message)),
        }
    })
}
