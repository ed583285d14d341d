//! Files in which a subgraph contains itself.

use crate::support::*;
use serde_json::{Value, json};

/// A sheet that calls `name`, and ends in a node of type `end`.
fn calling(name: &str, end: &str) -> Value {
    let mut end = json!({"type": end, "inputs": {"color": "call.color"}});
    if end["type"] == "subgraph_output" {
        end["ports"] = json!([{"name": "color", "type": "vec3"}]);
    }
    json!({"nodes": {"call": {"type": "subgraph", "settings": {"name": name}}, "end": end}})
}

#[test]
fn a_loop_of_subgraphs_is_an_error_that_names_it_and_other_graphs_still_work() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("nodes")).unwrap();
    let write = |file: &str, mut sheet: Value, subgraphs: Value| {
        (sheet["format"], sheet["subgraphs"]) = (json!(1), subgraphs);
        std::fs::write(folder.path().join(format!("{file}.loom.json")), sheet.to_string()).unwrap();
    };
    let (main, inner) = (|| calling("a", "unlit_output"), |name| calling(name, "subgraph_output"));
    write("direct", main(), json!({"a": inner("a")}));
    write("indirect", main(), json!({"a": inner("b"), "b": inner("c"), "c": inner("a")}));
    write("linked", main(), json!({"a": {"file": "nodes/a.loom.json"}}));
    write("nodes/a", inner("b"), json!({"b": {"file": "b.loom.json"}}));
    write("nodes/b", inner("a"), json!({"a": {"file": "../nodes/./a.loom.json"}}));
    write("own", inner("a"), json!({"a": {"file": "own.loom.json"}}));
    write("sound", json!({"nodes": {"output": {"type": "unlit_output"}}}), json!({}));

    let loops = [
        ("direct", "a → a"),
        ("indirect", "a → b → c → a"),
        ("linked", "a → b → a"),
        ("own", "a → a"),
    ];
    for (file, path) in loops {
        let run = run(folder.path(), &format!("export {file}.loom.json"));
        let expected = format!("node \"call\": the subgraph \"a\" contains itself ({path})");
        assert!(run.status == Some(1) && run.stderr.contains(&expected), "{}", run.stderr);
    }
    assert_eq!(run(folder.path(), "check sound.loom.json").status, Some(0));
}
