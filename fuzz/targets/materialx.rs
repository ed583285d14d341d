//! A MaterialX document, which gives a message or a graph that saves and compiles.
#![no_main]

use libfuzzer_sys::fuzz_target;
use shadeloom_fuzz::{check_compiling, check_saving};
use shadeloom_import::materialx::import;
use std::path::Path;

fuzz_target!(|bytes: &[u8]| {
    let attempt = |element: Option<&str>| import(bytes, Path::new("fuzz/it.mtlx"), element, None);
    let imported = attempt(None).or_else(|error| match error.choices.len() {
        0 => Err(error),
        count => attempt(Some(&error.choices[bytes.len() % count])),
    });
    if let Ok(imported) = imported {
        check_saving(&imported.graph);
        check_compiling(&imported.graph, bytes.len());
    }
});
