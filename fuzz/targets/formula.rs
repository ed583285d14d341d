//! A formula: typed into a number field, and made into nodes that feed the output.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use shadeloom_fuzz::{check_compiling, check_saving, host, mutate};
use shadeloom_graph::edit::formula;
use shadeloom_graph::edit::fragment::{OutsideLinks, paste};
use shadeloom_graph::{Edit, InputRef, Library, Link};

fuzz_target!(|text: &str| {
    assert!(formula::number(text).is_none_or(f32::is_finite));
    let (library, graph) = (Library::builtin(), host());
    let Ok(made) = formula::build(text, &graph, library) else { return };
    let pasted = paste(&graph, library, &made.fragment, [0.0; 2], OutsideLinks::Drop);
    let result = Link::new(&pasted.ids[&made.result.node], &made.result.port);
    let to = InputRef::new("output", ["color", "color", "position"][text.len() % 3]);
    let Ok(graph) = pasted.edit.apply(&graph, library) else { return };
    let graph = Edit::Link(result, to).apply(&graph, library).unwrap_or(graph);
    check_saving(&graph);
    check_compiling(&graph, text.len() / 3);
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::with(mutate::code, data, size, max_size, seed)
});
