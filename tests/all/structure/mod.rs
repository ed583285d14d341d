//! Loops, subgraphs, code nodes and users' node files.

mod code;
mod edits;
mod loops;
mod subgraphs;

use crate::support::*;
use serde_json::{Value, json};
use shadeloom_graph::{Analysis, Graph, Library, Link};

/// A node of type `ty` with these inputs.
fn node(ty: &str, inputs: Value) -> Value {
    json!({"type": ty, "inputs": inputs})
}

/// A node with ports of its own, written as `a:float b:vec2`.
fn with_ports(ty: &str, ports: &str, inputs: Value) -> Value {
    let port =
        |text: &str| text.split_once(':').map(|(name, ty)| json!({"name": name, "type": ty}));
    json!({"type": ty, "ports": ports.split_whitespace().map(port).collect::<Vec<_>>(), "inputs": inputs})
}

fn call(name: &str, inputs: Value) -> Value {
    json!({"type": "subgraph", "settings": {"name": name}, "inputs": inputs})
}

fn code(text: &str, inputs: Value) -> Value {
    json!({"type": "code", "settings": {"code": text}, "inputs": inputs})
}

/// A subgraph whose ends are `in` and `out`.
fn subgraph(inputs: (&str, Value), outputs: (&str, Value), mut nodes: Value) -> Value {
    nodes["in"] = with_ports("subgraph_input", inputs.0, inputs.1);
    nodes["out"] = with_ports("subgraph_output", outputs.0, outputs.1);
    json!({"nodes": nodes})
}

/// [`showing`], with subgraphs.
fn calling(color: &str, mut nodes: Value, subgraphs: Value) -> Graph {
    nodes["output"] = node("unlit_output", json!({"color": color}));
    graph(json!({"nodes": nodes, "subgraphs": subgraphs}))
}

/// The first problem that stops the graph from compiling.
fn problem(graph: &Graph) -> String {
    shadeloom_codegen::compile(graph, Library::builtin()).unwrap_err().0[0].to_string()
}

/// The first component of each of `links`, as the editor's probe would show it.
fn inspected<const N: usize>(graph: &Graph, links: [&str; N]) -> [f32; N] {
    let shader =
        shadeloom_codegen::compile_inspector(graph, &Analysis::new(graph, Library::builtin()), &[])
            .unwrap();
    let instances = links.map(|text| {
        let (node, port) = text.rsplit_once('.').unwrap();
        let shown =
            shader.interface.inspectable.iter().find(|shown| shown.link == Link::new(node, port));
        shown.unwrap_or_else(|| panic!("{text} is not shown")).instance(false)
    });
    let values = evaluate_all(&shader, graph, &instances);
    std::array::from_fn(|place| values[place][0])
}

#[test]
fn the_examples_in_the_docs_do_what_they_say() {
    let page = std::fs::read_to_string(in_project("docs/structure.md")).unwrap();
    let blocks = |language: &str| -> Vec<String> {
        page.split("```")
            .filter_map(|block| Some(block.strip_prefix(language)?.trim_start().into()))
            .collect()
    };
    let [stripes, doubling] = &blocks("json")[..] else { panic!("there are two graphs") };
    let [stripes, doubling] = [stripes, doubling].map(|text| {
        let graph = shadeloom_graph::file::parse(text).unwrap();
        let saved = shadeloom_graph::file::to_text(&graph);
        let without_material: Vec<_> =
            saved.lines().filter(|line| !line.contains("\"material\"")).collect();
        assert_eq!(without_material, text.lines().collect::<Vec<_>>());
        graph
    });
    assert_near(&color_of(&stripes), &[0.6; 3]);
    assert_eq!(inspected(&doubling, ["end.x", "end.passes", "end.stopped"]), [128.0, 7.0, 1.0]);
    let rings = showing("rings.out", json!({"rings": code(&blocks("wgsl")[0], json!({}))}));
    let expected = 0.5 + 0.5 * (0.2f32.hypot(0.4) * 8.0 * std::f32::consts::TAU - 2.0).cos();
    assert!(is_near(&color_of(&rings), &[expected; 3], 5e-4));
}

/// A texture read in each of the places where WGSL forbids the plain kind, all adding up to 8 reds.
fn awkward_reads() -> Graph {
    let sample = |uv: &str| node("sample_texture", json!({"uv": uv}));
    let under_branch = "fn peek(t: texture_2d<f32>, s: sampler, uv: vec2f) -> f32 { return textureSample(t, s, uv).r; }
        fn reads(image: texture_2d<f32>, uv: vec2f) -> f32 {
            var sum = textureSample(image, image_sampler, uv,).r;
            if mesh.uv0.x > 0.1 { sum += textureSampleBias(image, image_sampler, uv, 0.0).r + peek(image, image_sampler, uv); }
            if mesh.uv0.x > 0.9 && textureSample(image, image_sampler, uv).r > 0.5 { return 0.0; }
            return sum + textureSample(image, image_sampler, uv).r;
        }";
    let nodes = json!({
        "corner": node("vector2", json!({"value": [0.25, 0.25]})),
        "uv": {"type": "uv"},
        "start": with_ports("repeat_start", "at:vec2 sum:float", json!({"at": "corner.out", "count": 1})),
        "direct": sample("start.at"),
        "called": call("peek", json!({"uv": "start.at"})),
        "coded": code(under_branch, json!({"uv": "corner.out"})),
        "both": node("add", json!({"a": "direct.r", "b": "called.red"})),
        "end": node("repeat_end", json!({"loop": "start.loop", "sum": "both.out", "stop": "uv.out"})),
        "plain": call("peek", json!({"uv": "corner.out"})),
        "at_vertex": node("interpolate", json!({"x": "plain.red"})),
        "a": node("add", json!({"a": "end.sum", "b": "coded.out"})),
        "b": node("add", json!({"a": "plain.red", "b": "at_vertex.out"})),
        "all": node("add", json!({"a": "a.out", "b": "b.out"})),
    });
    let peek = subgraph(
        ("uv:vec2", json!({})),
        ("red:float", json!({"red": "s.r"})),
        json!({"s": sample("in.uv")}),
    );
    calling("all.out", nodes, json!({"peek": peek}))
}

#[test]
fn a_texture_can_be_read_anywhere_in_browsers_too() {
    let graph = awkward_reads();
    assert_near(&color_of(&graph), &[8.0; 3]);
    let mut shaders = vec![
        ("reads".to_owned(), compile(&graph).wgsl),
        ("blur".into(), compile(&loops::blur()).wgsl),
    ];
    shaders.extend(
        EXAMPLES.names().map(|name| (name.to_owned(), compile(&EXAMPLES.open(name).unwrap()).wgsl)),
    );
    assert_eq!(crate::browser::complaints(&shaders), [""; 0]);
}
