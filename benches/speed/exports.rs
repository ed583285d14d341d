//! Each export target as a whole process, from a file to files.

use crate::Samples;
use crate::workload::{self, Shape};
use shadeloom_export::Target;
use shadeloom_graph::file;
use std::process::Command;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let large = file::to_text(&workload::graph(Shape::Layers, 3_000));
    std::fs::write(folder.path().join("large.loom.json"), large).unwrap();
    println!("| target | `tiles` | `rock` | `raymarch` | 3,000 nodes |\n|---|--:|--:|--:|--:|");
    for target in Target::ALL.iter().map(|target| target.name()) {
        let time = |graph: &str| {
            let mut count = 0;
            // A new path each time, since a file that would not change is not written.
            let export = || {
                count += 1;
                let mut command = Command::new(env!("CARGO_BIN_EXE_shadeloom"));
                command
                    .current_dir(folder.path())
                    .args(["export", graph, "--target", target, "-o"]);
                assert!(
                    command.arg(format!("{target}-{graph}-{count}")).status().unwrap().success()
                );
            };
            format!("{:.1}", Samples::of(export).percentile(50))
        };
        println!(
            "| `{target}` | {} |",
            ["tiles", "rock", "raymarch", "large.loom.json"].map(time).join(" | ")
        );
    }
    println!();
}
