//! Checks a shader with naga, and puts any complaint on a node.

use crate::Shader;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use shadeloom_graph::analysis::Fault;
use shadeloom_graph::{Graph, Problem};
use std::error::Error;

/// Parses and validates a shader that was compiled from `graph`.
pub fn validate(shader: &Shader, graph: &Graph) -> Result<naga::Module, Problem> {
    let problem = |message: String, mut spans: &mut dyn Iterator<Item = naga::Span>| {
        let node = (&mut spans).find_map(|span| shader.source_map.node_at(span.to_range()?.start));
        Problem {
            node: node.map(|index| graph.at(index).0.clone()),
            fault: Fault::Other(format!("the WGSL is not valid: {message}")),
        }
    };
    let module = naga::front::wgsl::parse_str(&shader.wgsl).map_err(|error| {
        problem(error.message().into(), &mut error.labels().map(|label| label.0))
    })?;
    match Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module) {
        Ok(_) => Ok(module),
        Err(error) => {
            let first: &dyn Error = error.as_inner();
            let root = std::iter::successors(Some(first), |&error| error.source()).last();
            let spans: Vec<_> = error.spans().map(|context| context.0).collect();
            Err(problem(root.unwrap_or(first).to_string(), &mut spans.into_iter().rev()))
        }
    }
}
