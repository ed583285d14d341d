//! Texture reads and derivatives in the places where WGSL restricts them.

use crate::optimizations::picture;
use crate::support::*;
use serde_json::{Value, json};
use shadeloom_graph::Library;

/// Nodes that lift the vertices by `offset`, and show the lifted position times it.
fn lifting(offset: &str, mut nodes: Value) -> Value {
    nodes["own"] = json!({"type": "position"});
    nodes["moved"] = json!({"type": "displaced_position"});
    nodes["lifted"] = json!({"type": "add", "inputs": {"a": "own.out", "b": offset}});
    nodes["both"] = json!({"type": "multiply", "inputs": {"a": "moved.out", "b": offset}});
    nodes["output"] =
        json!({"type": "unlit_output", "inputs": {"position": "lifted.out", "color": "both.out"}});
    nodes
}

#[test]
fn one_texture_read_serves_vertices_and_pixels() {
    // This texel's alpha is 0.2, and the next mip level's is 0.8.
    let texel = json!({"type": "sample_texture", "inputs": {"uv": [0.75, 0.75]}});
    let lift = json!({"type": "combine", "inputs": {"z": "texel.a"}});
    let end = json!({"type": "subgraph_output", "ports": [{"name": "vec3", "type": "vec3"}], "inputs": {"vec3": "lift.vec3"}});
    let inner = json!({"texel": texel, "lift": lift});
    let mut sheet = json!({"nodes": inner});
    sheet["nodes"]["end"] = end;
    let call = json!({"lift": {"type": "subgraph", "settings": {"name": "lift"}}});
    let mut shaders = Vec::new();
    for nodes in [inner, call] {
        let graph =
            graph(json!({"nodes": lifting("lift.vec3", nodes), "subgraphs": {"lift": sheet}}));
        assert_near(&color_of(&graph), &[0.0, 0.0, 0.2 * 0.2]);
        shaders.push((String::new(), compile(&graph).wgsl));
    }
    assert_eq!(crate::browser::complaints(&shaders), [""; 0]);
}

#[test]
fn a_derivative_that_feeds_a_vertex_is_an_error_on_its_node() {
    let graph = graph(json!({"nodes": lifting("slope.out", json!({"slope": {"type": "ddx"}}))}));
    let message = shadeloom_codegen::compile(&graph, Library::builtin()).unwrap_err().to_string();
    assert!(
        message.starts_with("node \"slope\": DDX works only per pixel, but here it feeds a vertex")
    );
}

#[test]
fn each_side_of_a_branch_is_as_it_would_be_alone_up_to_the_seam() {
    // The seam runs between the two pixels of a pair, and then between pairs.
    for (edge, first_taken) in [(0.45, 7), (0.5, 8)] {
        let shown = |color: &str| {
            let graph = showing(
                color,
                json!({
                    "uv": {"type": "uv"}, "u": {"type": "split", "inputs": {"x": "uv.out"}},
                    "right": {"type": "compare", "inputs": {"a": "u.x", "b": edge}},
                    "sample": {"type": "sample_texture", "inputs": {"uv": "uv.out"}},
                    "noise": {"type": "gradient_noise", "inputs": {"uv": "uv.out"}},
                    "costly": {"type": "multiply", "inputs": {"a": "sample.rgba", "b": "noise.out"}},
                    "slope": {"type": "ddx", "inputs": {"x": "u.x"}},
                    "cheap_pick": {"type": "branch", "inputs": {"condition": "right.out", "if_true": "sample.rgba", "if_false": "slope.out"}},
                    "costly_pick": {"type": "branch", "inputs": {"condition": "right.out", "if_true": "costly.out", "if_false": "slope.out"}},
                }),
            );
            let shader = compile(&graph);
            (picture(&shader, &graph), shader.wgsl)
        };
        let mut shaders = Vec::new();
        for (pick, side) in [("cheap_pick.out", "sample.rgba"), ("costly_pick.out", "costly.out")] {
            let ((both, wgsl), right, left) = (shown(pick), shown(side).0, shown("slope.out").0);
            for (place, pixel) in both.iter().enumerate() {
                assert_near(
                    pixel,
                    if place % 16 < first_taken { &left[place] } else { &right[place] },
                );
            }
            shaders.push((pick.into(), wgsl));
        }
        assert!(shaders[1].1.contains("textureSampleGrad"));
        assert_eq!(crate::browser::complaints(&shaders), [""; 0]);
    }
}
