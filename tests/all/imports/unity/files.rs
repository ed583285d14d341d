//! Files and folders as users have them, sound or not.

use super::writer::*;
use crate::support::*;
use serde_json::json;
use std::fs;

/// A graph that shows a number after `count` Negate nodes.
fn chain(count: usize) -> ShaderGraph {
    let mut source = ShaderGraph::unlit();
    let mut last = source.constant(&[0.25]);
    for place in 0..count {
        let fields = json!({"m_DrawState": {"m_Position": {"x": place * 100, "y": 0}}});
        let node = source.node(
            "NegateNode",
            fields,
            vec![input(0, "DynamicVector", json!({})), output(1, "DynamicVector")],
        );
        source.link(&last, &node, 0);
        last = (node, 1);
    }
    source.show(&last);
    source
}

#[test]
fn a_file_gives_the_same_graph_however_it_was_saved() {
    let (folder, text) = (tempfile::tempdir().unwrap(), chain(2).text());
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let graphs = [
        text.clone().into_bytes(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        utf16,
    ]
    .map(|bytes| {
        fs::write(folder.path().join("It.ShaderGraph"), bytes).unwrap();
        assert_eq!(run(folder.path(), "import It.ShaderGraph --force").stderr, "");
        fs::read_to_string(folder.path().join("It.loom.json")).unwrap()
    });
    assert!(
        graphs.iter().all(|graph| *graph == graphs[0])
            && graphs[0].matches("\"negate\"").count() == 2
    );
}

#[test]
fn a_long_chain_imports() {
    let imported = chain(10_000).import();
    assert_eq!((imported.remarks.len(), imported.graph.nodes.len()), (0, 10_002));
}

#[test]
fn a_damaged_or_foreign_file_gives_its_cause_and_no_graph() {
    let text = chain(2).text();
    let mut cycle = chain(0);
    let node = cycle.node(
        "NegateNode",
        json!({}),
        vec![input(0, "DynamicVector", json!({})), output(1, "DynamicVector")],
    );
    cycle.link(&(node.clone(), 1), &node, 0);
    let mut stray = chain(0);
    stray.node("PropertyNode", json!({"m_Property": {"m_Id": "beef"}}), vec![output(0, "Vector1")]);
    let cases = [
        (String::new(), "empty"),
        (text[..text.len() / 2].into(), "cut short"),
        (text[..text.rfind("\n{").unwrap()].into(), "which is not in the file"),
        (text.replacen("\"m_SlotId\": 1", "\"m_SlotId\": 7", 1), "a slot that is not there"),
        (text.replacen("{\n", "{\n<<<<<<< HEAD\n", 1), "line 2: an unresolved merge conflict"),
        ("%YAML 1.1\n".into(), "not a Shader Graph"),
        (r#"{"format": 1, "nodes": {}}"#.into(), "not a Shader Graph"),
        ("[".repeat(10_000), "recursion limit"),
        (format!(r#"{{"m_Nodes": [{}0]}}"#, "0,".repeat(100_000)), "more than 100000 nodes"),
        (format!(r#"{{"m_Nodes": [{}0]}}"#, "{},".repeat(500_000)), "more than 500000 objects"),
        (chain(0).old_text().replace("m_SlotType", "\\\"m_SlotType"), "damaged"),
        (cycle.text(), "cycle"),
        (stray.text(), "\"beef\", which is not in the graph"),
    ];
    for (text, cause) in cases {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("It.shadergraph"), text).unwrap();
        let run = run(folder.path(), "import It.shadergraph -o it.loom.json");
        let is_named =
            run.stderr.starts_with("error: It.shadergraph: ") && run.stderr.contains(cause);
        assert!(run.status == Some(1) && is_named, "{cause}: {}", run.stderr);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_folder_is_converted_whole_and_replaces_files_only_on_request() {
    let (folder, mut part) = (tempfile::tempdir().unwrap(), ShaderGraph::default());
    let half = part.constant(&[0.5]);
    part.give(&[("Vector1", &half)]);
    write_asset(folder.path(), "game/Assets/a/It.shadergraph", "1", chain(1).text(), "");
    write_asset(folder.path(), "game/Assets/a/It.shadersubgraph", "2", part.text(), "");
    write_asset(folder.path(), "game/Assets/Bad.shadergraph", "3", "{", "");
    write_asset(folder.path(), "game/Library/Cached.shadergraph", "4", chain(1).text(), "");
    let summary =
        |options: &str| run(folder.path(), &format!("import game -o out {options}")).stderr;
    assert!(
        summary("")
            .contains("3 files: 2 converted, 0 written with errors to deal with, 1 not written")
    );
    assert_eq!(
        run(
            folder.path(),
            "check out/Assets/a/It.loom.json out/Assets/a/It.shadersubgraph.loom.json"
        )
        .stderr,
        ""
    );

    let graph = folder.path().join("out/Assets/a/It.loom.json");
    fs::write(&graph, "edited").unwrap();
    assert!(summary("").contains("It.loom.json exists; give --force"));
    assert_eq!(fs::read_to_string(&graph).unwrap(), "edited");
    fs::remove_file(folder.path().join("game/Assets/Bad.shadergraph")).unwrap();
    assert_eq!(
        summary("--force"),
        "2 files: 2 converted, 0 written with errors to deal with, 0 not written\n"
    );
    let over_itself = run(
        folder.path(),
        "import game/Assets/a/It.shadergraph --force -o game/Assets/a/It.shadergraph",
    );
    assert!(over_itself.stderr.contains("the file itself"));
}

#[test]
fn infinities_and_newer_versions_are_read_with_a_warning() {
    let (folder, text) = (tempfile::tempdir().unwrap(), chain(2).text());
    let infinite = text.replace("0.25", "\n-Infinity\n");
    let newer = text.replacen("\"m_Edges\"", "\"m_SGVersion\": 9, \"m_Edges\"", 1);
    for (text, warning) in [(infinite, "not finite"), (newer, "newer Shader Graph")] {
        fs::write(folder.path().join("It.shadergraph"), text).unwrap();
        let run = run(folder.path(), "import It.shadergraph --force");
        assert!(run.status == Some(0) && run.stderr.contains(warning), "{}", run.stderr);
    }
}

#[test]
fn an_import_replaces_only_graphs_and_makes_a_folder_that_it_is_given() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("It.shadergraph"), chain(0).text()).unwrap();
    fs::write(folder.path().join("wood.jpg"), "mine").unwrap();
    for (arguments, cause) in [
        ("import It.shadergraph -o wood.jpg --force", "is not a graph"),
        ("import It.shadergraph --element out", "is for MaterialX"),
        ("check It.shadergraph", "shadeloom import"),
    ] {
        assert!(run(folder.path(), arguments).stderr.contains(cause), "{arguments}");
    }
    assert_eq!(fs::read(folder.path().join("wood.jpg")).unwrap(), b"mine");
    assert_eq!(run(folder.path(), "import It.shadergraph -o new/").status, Some(0));
    assert!(folder.path().join("new/It.loom.json").is_file());
}
