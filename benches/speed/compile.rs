//! Graph in memory to WGSL text, with reading and writing the file beside it.

use crate::Samples;
use crate::workload::{self, Shape};
use shadeloom_graph::{Graph, Library, file, store};

/// Times the given graph files, or else generated graphs.
pub fn run(files: &[&String]) {
    println!(
        "| graph | nodes | to WGSL, ms | µs a node | parse, ms | write, ms |\n|---|--:|--:|--:|--:|--:|"
    );
    for path in files {
        row(path, &store::open(path.as_ref()).unwrap());
    }
    for shape in
        [Shape::Layers, Shape::Deep, Shape::Tangled].into_iter().filter(|_| files.is_empty())
    {
        for size in [30, 300, 3_000, 30_000] {
            row(&format!("{shape:?}").to_lowercase(), &workload::graph(shape, size));
        }
    }
    println!();
}

fn row(name: &str, graph: &Graph) {
    let (text, nodes) = (file::to_text(graph), graph.nodes.len());
    // Read back, so that the nodes are in a file's order and not in the order that they run in.
    let graph = &file::parse(&text).unwrap();
    let compile = Samples::of(|| shadeloom_codegen::compile(graph, Library::builtin()).unwrap())
        .percentile(50);
    let parse = Samples::of(|| file::parse(&text).unwrap()).percentile(50);
    let write = Samples::of(|| file::to_text(graph)).percentile(50);
    println!(
        "| {name} | {nodes} | {compile:.3} | {:.2} | {parse:.3} | {write:.3} |",
        compile * 1e3 / nodes as f64
    );
}
