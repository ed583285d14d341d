//! What must hold of every graph, and mutations that get further than changed bytes do.

pub mod mutate;

use shadeloom_codegen::{self as codegen, PreviewOptions};
use shadeloom_graph::{Analysis, Graph, Library, Link, file, library};

/// Saves the graph and opens it again, which must change nothing.
pub fn check_saving(graph: &Graph) {
    let text = file::to_text(graph);
    let again = file::parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert!(again == *graph, "saving changed the graph:\n{text}");
    assert_eq!(file::to_text(&again), text);
}

/// Whether a user's code can load and yet be wrong in some use: at another width, or written in place.
fn can_fail_in_use(code: &str) -> bool {
    code.contains("@scalar")
        || code.contains("@inline")
        || library::tokenize(code).iter().any(|(_, token)| *token == "T")
}

/// Compiles the graph for export, and in one of the other ways, which `choice` picks. Each gives
/// problems or valid WGSL. Only a user's own code may be invalid, and then a node takes the blame.
pub fn check_compiling(graph: &Graph, choice: usize) {
    check_compiling_with(graph, Library::builtin(), "", choice);
}

/// [`check_compiling`], with a library to which `node_file` has been added.
pub fn check_compiling_with(graph: &Graph, library: &Library, node_file: &str, choice: usize) {
    let codes = graph.all_nodes().filter_map(|node| node.settings.get("code")?.as_str());
    let may_be_invalid = codes.chain([node_file]).any(can_fail_in_use);
    let check = |way: &str, compiled: Result<codegen::Shader, codegen::Error>| match compiled {
        Err(error) => assert!(!error.to_string().is_empty()),
        Ok(shader) => {
            if let Err(problem) = codegen::validate(&shader, graph) {
                // Plain functions have no source map.
                let is_excused = may_be_invalid && (problem.node.is_some() || way == "functions");
                assert!(is_excused, "{way}: {problem}\n{}\n{}", shader.wgsl, file::to_text(graph));
            }
        }
    };
    check("export", codegen::compile(graph, library));

    let analysis = Analysis::new(graph, library);
    let live: Vec<_> = graph.nodes.keys().skip(choice % 7).take(3).cloned().collect();
    let solo = live.first().and_then(|id| {
        let def = analysis.node(graph.index_of(id)?).def?;
        Some(Link::new(id, &def.outputs.last()?.name))
    });
    match choice % 6 {
        0 => check("unoptimised", codegen::compile_unoptimized(graph, library)),
        1 => check("functions", codegen::compile_functions(graph, library, &"f".parse().unwrap())),
        2 => drop(codegen::compile_bevy(graph, library)),
        3 => {
            let options = PreviewOptions { solo, live };
            check("preview", codegen::compile_preview(graph, &analysis, &options));
        }
        _ => check("inspector", codegen::compile_inspector(graph, &analysis, &live)),
    }
}

/// A graph that uses parameters, a subgraph and a loop, for things to be added to.
pub fn host() -> Graph {
    file::parse(include_str!("host.loom.json")).unwrap()
}
