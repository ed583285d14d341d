//! Graphs of any size, in several shapes.

use shadeloom_graph::{Graph, Link, Node, Value};
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// Short chains that are blended together, like the layers of a real material.
    Layers,
    /// One chain.
    Deep,
    /// Every node reads two others from anywhere before it.
    Tangled,
}

/// Types, with their inputs. The first input carries the chain.
const OPERATIONS: &[(&str, &[&str])] = &[
    ("add", &["a", "b"]),
    ("multiply", &["a", "b"]),
    ("divide", &["a", "b"]),
    ("sin", &["x"]),
    ("frac", &["x"]),
    ("smoothstep", &["x", "low"]),
    ("rotate_2d", &["point", "angle"]),
    ("lerp", &["a", "b", "t"]),
];

/// A graph of `size` nodes that all reach its output, laid out on a square grid.
pub fn graph(shape: Shape, size: usize) -> Graph {
    let (mut rng, mut graph) = (fastrand::Rng::with_seed(size as u64), Graph::default());
    let rows = (size as f32 * 1.6).sqrt() as usize;
    let mut links: Vec<Link> = Vec::new();
    let mut finished_layers: Option<Link> = None;
    for place in 0..size {
        let previous = || links[place - 1].clone();
        let node = match (place, shape) {
            (0, _) => Node::new("uv"),
            _ if place == size - 1 => Node::new("unlit_output").with_input("color", previous()),
            (_, Shape::Layers) if place % 8 == 0 || place == size - 2 => Node::new("lerp")
                .with_input("a", finished_layers.take().unwrap_or_else(previous))
                .with_input("b", previous()),
            _ => {
                let (ty, ports) = OPERATIONS[rng.usize(..OPERATIONS.len())];
                let starts_layer = matches!(shape, Shape::Layers) && place % 8 == 1;
                finished_layers = finished_layers.or_else(|| starts_layer.then(previous));
                let first = Node::new(ty)
                    .with_input(ports[0], if starts_layer { links[0].clone() } else { previous() });
                ports[1..].iter().fold(first, |node, port| match shape {
                    Shape::Tangled => node.with_input(port, links[rng.usize(..place)].clone()),
                    _ => node.with_input(port, Value::new(&[rng.f32() * 0.9 + 0.05]).unwrap()),
                })
            }
        };
        let id = graph.fresh_node_id(&node.ty);
        links.push(Link::new(&id, "out"));
        graph.nodes.insert(
            id,
            Arc::new(node.placed([(place / rows * 220) as f32, (place % rows * 140) as f32])),
        );
    }
    graph
}
