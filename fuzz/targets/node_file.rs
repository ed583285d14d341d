//! WGSL with a header: loaded as a user's node file or as a code node, and used in a graph.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use shadeloom_fuzz::{check_compiling_with, host, mutate};
use shadeloom_graph::library::{Example, tokenize};
use shadeloom_graph::{Edit, InputRef, Library, Link, Node, NodeDef};

fuzz_target!(|text: &str| {
    let (mut library, choice) = (Library::builtin().clone(), text.len() / 2);
    if text.len() % 2 == 0 {
        if let Ok(def) = library.of_code(library.get("code").unwrap(), text) {
            check_use(Node::new("code").with_setting("code", text), &def, &library, text, choice);
        }
        return;
    }
    // The file is named for its last function, but never as a built-in node is.
    let tokens = tokenize(text);
    let name = tokens.windows(2).rfind(|pair| pair[0].1 == "fn").map_or("none", |pair| pair[1].1);
    let own_name = format!("{name}_2");
    let text = text.replace(&format!("fn {name}("), &format!("fn {own_name}("));
    if library.add("custom", &own_name, &text).is_ok() {
        let def = library.get(&own_name).unwrap();
        def.examples.iter().for_each(|example| drop(Example::parse(example, def, &library, "")));
        check_use(Node::new(&*own_name), def, &library, &text, choice);
    }
});

/// Links some of the node's inputs and one of its outputs, where their types allow.
fn check_use(node: Node, def: &NodeDef, library: &Library, text: &str, choice: usize) {
    let sources = ["uv", "none", "speed", "image", "none"];
    let inputs = def.inputs.iter().zip(sources.iter().cycle().skip(choice % sources.len()));
    let inputs = inputs.map(|(to, from)| (Link::new(from, "out"), InputRef::new("own", &to.name)));
    let result = Link::new("own", &def.outputs[choice % def.outputs.len()].name);
    let to = InputRef::new("output", ["color", "position"][choice / 6 % 2]);

    let mut graph = host();
    graph.nodes.insert("own".into(), node.into());
    for (from, to) in inputs.chain([(result, to)]) {
        graph = Edit::Link(from, to).apply(&graph, library).unwrap_or(graph);
    }
    check_compiling_with(&graph, library, text, choice);
}

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::with(mutate::node_file, data, size, max_size, seed)
});
