//! A graph file: opened, saved and compiled.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use shadeloom_fuzz::{check_compiling, check_saving, mutate};
use shadeloom_graph::file;

fuzz_target!(|bytes: &[u8]| {
    match file::parse_bytes(bytes) {
        Ok(graph) => {
            check_saving(&graph);
            check_compiling(&graph, bytes.len());
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::with(mutate::graph, data, size, max_size, seed)
});
