//! Maths that WGSL leaves open, where a compiler's constants and a GPU's values can disagree.

use crate::support::*;
use serde_json::json;
use shadeloom_graph::Graph;

/// Graphs of one node with these inputs: typed in, and from parameters.
fn both_ways(ty: &str, ports: &[&str], numbers: &[f32]) -> [Graph; 2] {
    [false, true].map(|as_parameters| {
        let (mut parameters, mut nodes) = (json!({}), json!({"it": {"type": ty}}));
        for (port, number) in ports.iter().zip(numbers) {
            parameters[port] = json!({"type": "float", "default": number});
            nodes[port] = json!({"type": "parameter", "settings": {"name": port}});
            nodes["it"]["inputs"][port] =
                if as_parameters { json!(format!("{port}.out")) } else { json!(number) };
        }
        nodes["output"] = json!({"type": "unlit_output", "inputs": {"color": "it.out"}});
        graph(json!({"parameters": parameters, "nodes": nodes}))
    })
}

/// Checks each case on the GPU, and that a browser takes its shader.
#[track_caller]
fn check<const N: usize>(ty: &str, ports: [&str; N], cases: &[([f32; N], f32)]) {
    let mut shaders = Vec::new();
    for (numbers, expected) in cases {
        for graph in both_ways(ty, &ports, numbers) {
            let [actual, ..] = color_of(&graph);
            assert!(is_near(&[actual], &[*expected], 1e-6), "{ty}{numbers:?} is {actual}");
            shaders.push((format!("{ty}{numbers:?}"), compile(&graph).wgsl));
        }
    }
    assert_eq!(crate::browser::complaints(&shaders), [""; 0]);
}

#[test]
fn smoothstep_takes_reversed_and_equal_edges() {
    let cases = [
        ([1.0, 0.0, 0.25], 0.84375),
        ([0.5, 0.5, 0.4], 0.0),
        ([0.5, 0.5, 0.5], 1.0),
        ([0.5, 0.5, 0.6], 1.0),
    ];
    check("smoothstep", ["low", "high", "x"], &cases);
}

#[test]
fn power_takes_a_negative_base() {
    let cases = [
        ([-2.0, 2.0], 4.0),
        ([-2.0, 3.0], -8.0),
        ([-2.0, 4.0], 16.0),
        ([-2.0, 0.5], 0.0),
        ([0.0, 0.0], 1.0),
    ];
    check("power", ["a", "b"], &cases);
}

#[test]
fn modulo_of_negatives_is_the_same_for_constants_and_parameters() {
    check("modulo", ["a", "b"], &[([-1.0, 3.0], 2.0), ([1.0, -3.0], -2.0), ([1.0, 0.0], 0.0)]);
    check("remainder", ["a", "b"], &[([-1.0, 3.0], -1.0), ([1.0, -3.0], 1.0), ([1.0, 0.0], 0.0)]);
}
