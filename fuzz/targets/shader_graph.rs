//! A Unity file, which gives a message or a graph that saves and compiles.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use shadeloom_fuzz::{check_compiling, check_saving, mutate};
use shadeloom_import::unity::{Project, import};
use std::path::Path;

fuzz_target!(|bytes: &[u8]| {
    let project = Project::at(Path::new("fuzz/dictionaries"));
    if let Ok(imported) = import(bytes, Path::new("It.shadergraph"), &project) {
        check_saving(&imported.graph);
        check_compiling(&imported.graph, bytes.len());
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::with(mutate::json, data, size, max_size, seed)
});
