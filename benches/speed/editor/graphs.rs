//! The graphs that the editor is timed on, and the nodes that its edits are made to.

use crate::workload::{self, Shape};
use shadeloom_graph::edit::fragment::{self, Selection};
use shadeloom_graph::edit::structure;
use shadeloom_graph::{Analysis, Graph, Input, Library, Link, Node, Value, file, layout, store};
use std::sync::Arc;

/// The node of [`with_rig`] that the spares can be linked to.
pub const MIXER: &str = "Mixer";

/// The graphs in `files`, or else one of `size` nodes in each shape.
pub fn chosen(files: &[&String], size: usize) -> Vec<(String, Graph)> {
    if !files.is_empty() {
        let open = |path: &&String| (path.to_string(), store::open(path.as_ref()).unwrap());
        return files.iter().map(open).collect();
    }
    let shapes = [Shape::Layers, Shape::Deep, Shape::Tangled]
        .map(|shape| (format!("{shape:?}").to_lowercase(), workload::graph(shape, size)));
    let others = [("wide".into(), wide(size)), ("subgraphs".into(), with_subgraphs(size))];
    shapes.into_iter().chain(others).collect()
}

fn number(number: f32) -> Value {
    Value::new(&[number]).unwrap()
}

/// A balanced tree, laid out automatically.
fn wide(size: usize) -> Graph {
    let (mut graph, inner) = (Graph::default(), (size - 3) / 2);
    let link = |place: usize| Link::new(&format!("n{place}"), "out");
    graph.nodes.insert("uv".into(), Node::new("uv").into());
    let output = Node::new("unlit_output").with_input("color", link(0));
    graph.nodes.insert("output".into(), output.into());
    for place in 0..size - 2 {
        let node = match place < inner {
            true => Node::new("add")
                .with_input("a", link(2 * place + 1))
                .with_input("b", link(2 * place + 2)),
            false => Node::new("multiply")
                .with_input("a", Link::new("uv", "out"))
                .with_input("b", number(1.0 / place as f32)),
        };
        graph.nodes.insert(link(place).node, node.into());
    }
    let analysis = Analysis::new(&graph, Library::builtin());
    for (index, at) in layout::arrange(&analysis, |_| Some([184.0, 94.0])) {
        Arc::make_mut(&mut graph.nodes[index.get()]).at = Some(at);
    }
    graph
}

/// Layers in which each sine is a call of a subgraph of its own.
fn with_subgraphs(size: usize) -> Graph {
    let mut graph = workload::graph(Shape::Layers, size);
    for place in 0..graph.nodes.len() {
        if &*graph.nodes[place].ty == "sin" {
            let (name, edit) = structure::new_subgraph(&graph);
            graph = edit.apply(&graph, Library::builtin()).unwrap();
            let Node { at, inputs, .. } = Node::clone(&graph.nodes[place]);
            graph.nodes[place] = Node { at, inputs, ..Node::calling(&name) }.into();
        }
    }
    graph
}

/// `graph` with nothing linked to its output, for sizes that no driver compiles in good time.
pub fn unplugged(mut graph: Graph) -> Graph {
    let output = Analysis::new(&graph, Library::builtin()).output().expect("an output");
    Arc::make_mut(&mut graph.nodes[output.get()]).inputs = Default::default();
    graph
}

/// The clipboard's text for the first `count` nodes.
pub fn copied(graph: &Graph, count: usize) -> String {
    let nodes = graph.nodes.keys().take(count).cloned().collect();
    file::to_text(&fragment::copy(graph, &Selection { nodes, ..Default::default() }))
}

/// The title of a node of [`with_rig`].
pub fn spare(place: usize) -> String {
    format!("Spare {place}")
}

/// `graph` with its colour passed through the first of some spares, and then the [`MIXER`], in a
/// gap in its middle. Each has a random number, so no cache has seen any of these shaders.
pub fn with_rig(mut graph: Graph, spares: usize) -> Graph {
    let output = Analysis::new(&graph, Library::builtin()).output().expect("an output").get();
    let inputs = &graph.nodes[output].inputs;
    let linked = |port: &&str| inputs.get(port).is_some_and(|input| input.link().is_some());
    let port = ["base_color", "emission"].into_iter().find(linked).unwrap_or("color");
    let color = inputs.get(port).cloned().unwrap_or(Input::Value(number(0.5)));
    let [x, y] = [0, 1].map(|axis| {
        let mut all: Vec<f32> =
            graph.nodes.values().filter_map(|node| Some(node.at?[axis])).collect();
        all.sort_by(f32::total_cmp);
        all.get(all.len() / 2).copied().unwrap_or(0.0)
    });
    for at in graph.nodes.values_mut().filter_map(|node| Arc::make_mut(node).at.as_mut()) {
        at[0] += if at[0] > x { 700.0 } else { 0.0 };
    }
    let mut add = |label: &str, input: Input, at| {
        let node = Node { label: label.into(), ..Node::new("multiply").placed(at) }
            .with_input("a", input)
            .with_input("b", number(0.5 + fastrand::f32() / 2.0));
        graph.nodes.insert(label.into(), node.into());
    };
    for place in 0..spares {
        let top = y + (place as f32 - spares as f32 / 2.0) * 100.0;
        add(&spare(place), color.clone(), [x + 300.0, top]);
    }
    add(MIXER, Link::new(&spare(0), "out").into(), [x + 600.0, y]);
    let mixed = Some(Link::new(MIXER, "out").into());
    Arc::make_mut(&mut graph.nodes[output]).inputs.set(port.into(), mixed);
    graph
}
