//! What the library costs: to load, and for each node to fill a 1080p picture.
//!
//! A node's time is the [`Timer`]'s, with no pixel written, less that of a picture of UVs.

use crate::Samples;
use crate::timer::{EXAMPLES, Load, Timer};
use shadeloom_graph::library::{InputDefault, Role};
use shadeloom_graph::{Graph, Library, Link, Node, NodeDef, Parameter, Texture, Type, Value};
use std::sync::Arc;

const MOST_SHOWN: usize = 24;

pub fn run() {
    let start = Samples::of(Library::load_builtin).percentile(50);
    let all =
        Samples::of(|| Library::load_builtin().iter().map(|def| def.inputs.len()).sum::<usize>())
            .percentile(50);
    println!("The library starts in {start:.2} ms, and reads all its files in {all:.2} ms.\n");

    let timer = Timer::new();
    let floor = time(&timer, &using(Library::builtin().get("uv").unwrap(), None));
    let has_code = |def: &&NodeDef| def.role == Role::Function || &*def.ty == "lit_output";
    let mut rows = Vec::new();
    for def in Library::builtin().iter().filter(has_code) {
        let octaves = def.input_index(&"octaves".into()).map(|_| 4);
        for octaves in [None].into_iter().chain(octaves.map(Some)) {
            let note = octaves.map_or(String::new(), |count| format!(", {count} octaves"));
            rows.push((time(&timer, &using(def, octaves)) - floor, format!("`{}`{note}", def.ty)));
        }
    }
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!(
        "Beyond the {floor:.3} ms of a picture of UVs, the median node takes {:.3} ms.\n",
        rows[rows.len() / 2].0
    );
    println!("| node | ms at 1920×1080 |\n|---|--:|");
    let is_notable =
        |name: &str| ["triplanar", "lit_output"].iter().any(|word| name.contains(word));
    for (_, (cost, name)) in
        rows.iter().enumerate().filter(|(at, row)| *at < MOST_SHOWN || is_notable(&row.1))
    {
        println!("| {name} | {cost:.3} |");
    }
    println!();
}

/// A graph that reads all the outputs of a node whose first input changes from pixel to pixel.
fn using(def: &NodeDef, octaves: Option<u32>) -> Graph {
    let (mut graph, mut node) = (Graph::default(), Node::new(def.ty.clone()));
    let mut nodes = vec![("uv".to_owned(), Node::new("uv"))];
    for input in &def.inputs {
        if let Some(texture) = Texture::white(input.ty.resolve(Type::Float)) {
            let image = EXAMPLES.open("river").unwrap().assets().next().cloned();
            let path = image.filter(|_| texture.kind.ty() == Type::Texture);
            graph
                .parameters
                .insert((*input.name).into(), Parameter::Texture(Texture { path, ..texture }));
            nodes.push((input.name.to_string(), Node::reading(&(*input.name).into())));
            node = node.with_input(&input.name, Link::new(&input.name, "out"));
        }
    }
    let first = def
        .inputs
        .iter()
        .find(|input| input.stage.is_none() && input.ty.resolve(Type::Float).width().is_some());
    if let Some(input) = first.filter(|input| matches!(input.default, InputDefault::Value(_))) {
        node = node.with_input(&input.name, Link::new("uv", "out"));
    }
    if let Some(count) = octaves {
        node = node.with_input("octaves", Value::whole(count));
    }
    nodes.push(("it".into(), node));

    let mut sum = Link::new("uv", "out");
    for output in
        def.outputs.iter().filter(|output| output.ty.resolve(Type::Float).width().is_some())
    {
        // A dot product keeps every component in use.
        let (dot, add) = (format!("dot {}", output.name), format!("add {}", output.name));
        let value = Link::new("it", &output.name);
        nodes.push((
            dot.clone(),
            Node::new("dot").with_input("a", value.clone()).with_input("b", value),
        ));
        nodes.push((
            add.clone(),
            Node::new("add").with_input("a", sum).with_input("b", Link::new(&dot, "out")),
        ));
        sum = Link::new(&add, "out");
    }
    if def.role != Role::Output {
        nodes.push(("output".into(), Node::new("unlit_output").with_input("color", sum)));
    }
    graph.nodes.extend(nodes.into_iter().map(|(id, node)| (id.as_str().into(), Arc::new(node))));
    graph
}

/// The GPU's time for 1080p. A software driver draws a quarter of that, to finish sooner.
fn time(timer: &Timer, graph: &Graph) -> f64 {
    // A few passes of one layer overstate cheap nodes on a real GPU.
    let (share, layers, seconds) =
        if timer.renderer.is_software() { (2, 1, 0.0) } else { (1, 2, 0.05) };
    let load = Load { layers, seconds, ..Load::flat([1920 / share, 1080 / share]).unwritten() };
    let shader = shadeloom_codegen::compile(graph, Library::builtin()).unwrap();
    timer.compare(graph, &[&shader], &load)[0].ms * f64::from(share * share)
}
