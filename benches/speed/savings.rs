//! What skipping untaken branches and moving steady work save, against `compile_unoptimized`.
//!
//! The graphs fill a picture that is never written, so that only the shader is timed. The last rows
//! are where the optimisations have least to gain: a branch that neighbouring pixels disagree on, and
//! a sphere of about two triangles for each of its pixels.

use crate::timer::{Load, Timer};
use serde_json::{Value, json};
use shadeloom_graph::edit::{fragment::Selection, structure};
use shadeloom_graph::{Analysis, Graph, Library, MeshSource, file};

/// A graph that grows a node at a time.
struct Nodes(serde_json::Map<String, Value>);

impl Nodes {
    fn new() -> Self {
        let mut nodes = Self(Default::default());
        nodes.0.insert("uv".into(), json!({"type": "uv"}));
        nodes.0.insert("time".into(), json!({"type": "time"}));
        nodes.0.insert("on".into(), json!({"type": "parameter", "settings": {"name": "on"}}));
        nodes
    }

    fn add(&mut self, ty: &str, inputs: Value) -> String {
        let id = format!("n{}", self.0.len());
        self.0.insert(id.clone(), json!({"type": ty, "inputs": inputs}));
        id + ".out"
    }

    /// The product of `count` noises at `uv`.
    fn noises(&mut self, uv: &str, count: usize) -> String {
        (0..count).fold(uv.to_owned(), |so_far, _| {
            let seed = self.0.len();
            let noise = self.add("gradient_noise", json!({"uv": uv, "octaves": 4, "seed": seed}));
            self.add("multiply", json!({"a": so_far, "b": noise}))
        })
    }

    /// `count` sines, each of the last.
    fn sines(&mut self, x: &str, count: usize) -> String {
        (0..count).fold(x.to_owned(), |x, _| self.add("sin", json!({"x": x})))
    }

    fn branch(&mut self, condition: &str, if_true: &str) -> String {
        self.add(
            "branch",
            json!({"condition": condition, "if_true": if_true, "if_false": "uv.out"}),
        )
    }

    fn beyond(&mut self, a: &str, b: f32) -> String {
        self.add("compare", json!({"a": a, "b": b}))
    }
}

fn graph(build: impl FnOnce(&mut Nodes) -> String) -> Graph {
    let mut nodes = Nodes::new();
    let color = build(&mut nodes);
    nodes.add("unlit_output", json!({"color": color}));
    let parameters = json!({"on": {"type": "bool", "default": false}});
    file::parse(&json!({"format": 1, "parameters": parameters, "nodes": nodes.0}).to_string())
        .unwrap()
}

/// A graph in which `work` is taken where `condition` holds.
fn branching(
    condition: impl FnOnce(&mut Nodes) -> String,
    work: impl FnOnce(&mut Nodes) -> String,
) -> Graph {
    graph(|nodes| {
        let (condition, work) = (condition(nodes), work(nodes));
        nodes.branch(&condition, &work)
    })
}

/// A graph that tints its UVs by `work`.
fn tinted(work: impl FnOnce(&mut Nodes) -> String) -> Graph {
    graph(|nodes| {
        let work = work(nodes);
        nodes.add("multiply", json!({"a": "uv.out", "b": work}))
    })
}

/// `graph` with all but its output node in a subgraph.
fn collapsed(graph: Graph) -> Graph {
    let (library, nodes) = (Library::builtin(), graph.nodes.keys().cloned().collect());
    let all = Selection { nodes, ..Selection::default() };
    let made = structure::collapse(&graph, &Analysis::new(&graph, library), &all).unwrap();
    made.edit.apply(&graph, library).unwrap()
}

pub fn run() {
    let timer = Timer::new();
    let size = if timer.renderer.is_software() { [480, 270] } else { [1920, 1080] };
    let flat = Load { layers: 4, seconds: 0.4, ..Load::flat(size).unwritten() };
    println!("| graph | unoptimised | ours | ratio |\n|---|--:|--:|--:|");
    let row = |title: &str, graph: Graph, load: &Load| {
        let plain = shadeloom_codegen::compile_unoptimized(&graph, Library::builtin()).unwrap();
        let ours = shadeloom_codegen::compile(&graph, Library::builtin()).unwrap();
        let [plain, ours] = &timer.compare(&graph, &[&plain, &ours], load)[..] else {
            unreachable!("there is a timing for each shader")
        };
        println!("| {title} | {:.3} | {:.3} | {:.2} |", plain.ms, ours.ms, ours.ratio);
        assert_eq!(ours.differing, 0.0, "the pictures differ");
    };

    let noises = |nodes: &mut Nodes| nodes.noises("uv.out", 4);
    let quarter = |nodes: &mut Nodes| nodes.beyond("uv.out", 0.75);
    let steady = |nodes: &mut Nodes| nodes.noises("time.out", 4);
    row("4 noises, switched off by a parameter", branching(|_| "on.out".into(), noises), &flat);
    row("4 noises, on a quarter of the picture", branching(quarter, noises), &flat);
    let switch = graph(|nodes| {
        let mut inputs = json!({"index": nodes.add("multiply", json!({"a": "uv.out", "b": 3}))});
        for case in ["otherwise", "case_1", "case_2"] {
            inputs[case] = json!(nodes.noises("uv.out", 2));
        }
        nodes.add("switch", inputs)
    });
    row("a switch among 3 pairs of noises", switch, &flat);
    row("4 noises of the time", tinted(steady), &flat);
    row("the same, in a subgraph", collapsed(tinted(steady)), &flat);
    for count in [1, 4, 16] {
        let sines = |nodes: &mut Nodes| nodes.sines("uv.out", count);
        row(&format!("{count} sines, on a quarter"), branching(quarter, sines), &flat);
        row(
            &format!("{count} sines of the time"),
            tinted(|nodes| nodes.sines("time.out", count)),
            &flat,
        );
    }

    let speckles = |nodes: &mut Nodes| {
        let random = nodes.add("white_noise", json!({})).replace(".out", ".value");
        nodes.beyond(&random, 0.5)
    };
    row("4 noises, on every other pixel at random", branching(speckles, noises), &flat);
    let mut dense = tinted(steady);
    dense.preview.mesh = Some(MeshSource::Builtin(format!("sphere:segments={}", size[1])));
    row("4 noises of the time, on a very dense sphere", dense, &Load::preview(size));
    println!();
}
