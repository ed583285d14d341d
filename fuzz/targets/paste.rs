//! The clipboard's text: laid out, pasted into a graph and into its subgraph, and compiled.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use shadeloom_fuzz::{check_compiling, check_saving, host, mutate};
use shadeloom_graph::edit::fragment::{OutsideLinks, paste};
use shadeloom_graph::{Analysis, Edit, Library, file, layout};
use std::sync::Arc;

fuzz_target!(|text: &str| {
    let Ok(fragment) = file::parse(text) else { return };
    let (library, mut graph) = (Library::builtin(), host());
    layout::arrange(&Analysis::new(&fragment, library), |_| Some([160.0, 80.0]));

    let pasting = |onto: &_| paste(onto, library, &fragment, [40.0; 2], OutsideLinks::Drop).edit;
    graph = pasting(&graph).apply(&graph, library).unwrap_or(graph);
    if text.len() % 2 == 0 {
        let sheet = Arc::new(graph.clone()).inside("inner").unwrap();
        let edit = Edit::Inside("inner".into(), pasting(&sheet).into());
        graph = edit.apply(&graph, library).unwrap_or(graph);
    }
    check_saving(&graph);
    check_compiling(&graph, text.len() / 2);
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::with(mutate::graph, data, size, max_size, seed)
});
