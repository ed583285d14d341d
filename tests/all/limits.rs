//! Graphs at and past the limits, and names of things that are not files.

use crate::compiler::chain;
use crate::support::*;
use serde_json::json;
use shadeloom_graph::{Edit, Library, Node, file};
use std::fs;

#[test]
fn a_deep_chain_and_many_diamonds_export() {
    for (graph, operations) in
        [(chain("sin", &["x"], 50_000), "sin("), (chain("add", &["a", "b"], 1000), " + ")]
    {
        let run = run(folder_with(&graph).path(), "export g.loom.json");
        assert_eq!(run.status, Some(0), "{}", run.stderr);
        assert_eq!(run.stdout.matches(operations).count(), graph.nodes.len() - 2);
    }
}

#[test]
fn nodes_are_counted_over_all_sheets() {
    let sheet = |count: usize| {
        let nodes: Vec<_> = (0..count).map(|id| format!(r#""{id:06}":{{"type":"uv"}}"#)).collect();
        format!(r#""nodes":{{{}}}"#, nodes.join(","))
    };
    let parse = |main, first, second| {
        let [main, first, second] = [main, first, second].map(sheet);
        file::parse(&format!(
            r#"{{"format":1,{main},"subgraphs":{{"a":{{{first}}},"b":{{{second}}}}}}}"#
        ))
    };
    for (main, first, second) in [(100_001, 0, 0), (0, 50_001, 50_000), (99_999, 1, 1)] {
        let message = parse(main, first, second).unwrap_err().to_string();
        assert!(message.contains("more than 100000 nodes"), "{message}");
    }
    let full = parse(99_998, 1, 1).unwrap();
    assert!(
        Edit::SetNode("more".into(), Node::new("uv")).apply(&full, Library::builtin()).is_err()
    );
}

#[test]
fn a_huge_or_deeply_nested_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::File::create(folder.path().join("huge.loom.json"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    for (name, depth) in [("nested", 100_000), ("bulky", 600_000)] {
        let node = format!(
            r#"{{"type":"uv","settings":{{"set":{}{}}}}}"#,
            "[".repeat(depth),
            "]".repeat(depth)
        );
        let text = format!(r#"{{"format":1,"nodes":{{"a":{node}}}}}"#);
        fs::write(folder.path().join(format!("{name}.loom.json")), text).unwrap();
    }
    for (name, cause) in
        [("huge", "limit of 64 MiB"), ("nested", "recursion limit"), ("bulky", "limit of 1 MiB")]
    {
        let run = run(folder.path(), &format!("check {name}.loom.json"));
        assert!(run.status == Some(1) && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[cfg(unix)]
#[test]
fn only_regular_files_are_read() {
    let folder = tempfile::tempdir().unwrap();
    finish(std::process::Command::new("mkfifo").arg(folder.path().join("pipe.png")));
    fs::create_dir(folder.path().join("folder.png")).unwrap();
    for path in ["pipe.png", "folder.png"] {
        let fields = [
            json!({"parameters": {"image": {"type": "texture", "default": path}}}),
            json!({"preview": {"mesh": path}}),
            json!({"preview": {"lighting": {"environment": path}}}),
            json!({"subgraphs": {"a": {"file": path}}, "nodes": {"a": {"type": "subgraph", "settings": {"name": "a"}}}}),
        ];
        for mut fields in fields {
            fields["nodes"]["output"] = json!({"type": "unlit_output"});
            fs::write(folder.path().join("g.loom.json"), file::to_text(&graph(fields))).unwrap();
            for graph in ["g.loom.json", path] {
                let run = run(folder.path(), &format!("check {graph}"));
                assert!(run.stderr.contains("not a regular file"), "{path}: {}", run.stderr);
            }
        }
    }
}

#[test]
fn inputs_are_counted_over_all_nodes() {
    let inputs = Vec::from_iter((0..99_999).map(|port| format!(r#""{port:05}":0"#))).join(",");
    let parse = |more: &str| {
        let nodes = (0..10).map(|id| format!(r#""{id}":{{"type":"uv","inputs":{{{inputs}}}}}"#));
        file::parse(&format!(
            r#"{{"format":1,"nodes":{{{}{more}}}}}"#,
            Vec::from_iter(nodes).join(",")
        ))
    };
    let refusal = parse(r#","a":{"type":"uv"}"#).unwrap_err().to_string();
    assert!(refusal.contains("more than 1000000 nodes, inputs"), "{refusal}");
    let mut full = parse("").unwrap();
    full.nodes.insert("a".into(), Node::new("uv").into());
    let folder = tempfile::tempdir().unwrap();
    let saved = shadeloom_graph::store::save(&full, &folder.path().join("g.loom.json"), EXAMPLES);
    assert!(saved.unwrap_err().to_string().contains("more than 1000000"));
}
