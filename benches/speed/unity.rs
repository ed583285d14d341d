//! Importing Unity's Shader Graphs, each as a whole process that finds its project and writes a file.
//!
//! The baseline only starts the program and lists its examples. `SHADELOOM_CORPUS` names a folder
//! whose `unity` has real graphs, which are timed too.

use crate::Samples;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/all/imports/unity/writer.rs"]
mod writer;

use serde_json::json;
use std::path::Path;
use std::process::Command;
use writer::{ShaderGraph, asset, input, output, write_asset};

/// Texture reads, each at the result of the one before.
fn reads(count: usize) -> String {
    let mut graph = ShaderGraph::unlit();
    let mut last = graph.constant(&[0.5, 0.5]);
    for place in 0..count {
        let image =
            input(1, "Texture2DInput", json!({"m_Texture": {"m_SerializedTexture": asset("0")}}));
        let fields =
            json!({"m_DrawState": {"m_Position": {"x": place / 30 * 300, "y": place % 30 * 200}}});
        let node = graph.node(
            "SampleTexture2DNode",
            fields,
            vec![image, input(2, "UV", json!({})), output(0, "Vector4")],
        );
        graph.link(&last, &node, 2);
        last = (node, 0);
    }
    graph.show(&last);
    graph.text()
}

pub fn run() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let program = || Command::new(env!("CARGO_BIN_EXE_shadeloom"));
    let import = |file: &Path| {
        let run = program()
            .arg("import")
            .arg(file)
            .arg("--force")
            .arg("-o")
            .arg(folder.join("out.loom.json"))
            .output();
        assert!(run.unwrap().status.code().is_some_and(|code| code <= 1));
    };
    let row = |job: &str, ms: f64| println!("| {job} | {ms:.1} |");
    println!("| job | ms |\n|---|--:|");
    row(
        "start and list the examples",
        Samples::of(|| program().arg("examples").output()).percentile(50),
    );
    if let Some(corpus) = std::env::var_os("SHADELOOM_CORPUS") {
        let mut medians = Samples(Vec::new());
        for file in shadeloom_import::files_in(&Path::new(&corpus).join("unity")) {
            let mut runs = Samples(Vec::new());
            (0..3).for_each(|_| runs.time(|| import(&file)));
            medians.0.push(runs.percentile(50));
        }
        row(&format!("the median of {} real files", medians.0.len()), medians.percentile(50));
        row("the slowest of them", medians.percentile(100));
    }
    let graph = |count: usize| {
        write_asset(folder, &format!("Assets/{count}.shadergraph"), "g", reads(count), "")
    };
    for count in [100, 1_000, 10_000] {
        let file = graph(count);
        row(&format!("{count} texture reads"), Samples::of(|| import(&file)).percentile(50));
    }
    let (file, mut made) = (graph(10), 0);
    for count in [5_000, 50_000] {
        for number in std::mem::replace(&mut made, count)..count {
            write_asset(
                folder,
                &format!("Assets/{}/{number}.png", number / 100),
                &format!("{number:x}"),
                "",
                "",
            );
        }
        row(
            &format!("a small graph among {count} images"),
            Samples::of(|| import(&file)).percentile(50),
        );
    }
    println!();
}
