//! The merge driver, under real git.

use crate::support::*;
use serde_json::{Value, json};
use shadeloom_graph::{Graph, file};
use std::{fs, path::Path, process::Command};

fn base() -> Value {
    json!({
        "parameters": {"speed": {"type": "float", "order": 0}, "gain": {"type": "float", "order": 1}},
        "nodes": {
            "a": {"type": "uv", "at": [0, 0]},
            "b": {"type": "multiply", "at": [200, 0], "inputs": {"a": "a.out", "b": 2}},
            "c": {"type": "sin", "at": [400, 0], "inputs": {"x": "b.out"}},
            "d": {"type": "cos", "at": [400, 200]},
            "e": {"type": "abs", "at": [400, 400]},
            "output": {"type": "unlit_output", "at": [600, 0], "inputs": {"color": "c.out"}},
        },
        "subgraphs": {"part": {"nodes": {
            "end": {"type": "subgraph_output", "ports": [{"name": "x", "type": "float"}]},
        }}},
    })
}

type Change = fn(&mut Value);

fn changed(changes: &[Change]) -> Graph {
    let mut fields = base();
    changes.iter().for_each(|change| change(&mut fields));
    graph(fields)
}

fn git(folder: &Path, arguments: &[&str]) -> Run {
    let mut command = Command::new("git");
    command.env("GIT_CONFIG_GLOBAL", folder.join("none")).env("GIT_CONFIG_NOSYSTEM", "1");
    command.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]);
    finish(command.args(arguments).current_dir(folder))
}

/// Merges two branches, with the driver set up as the docs say, and gives git's run and the file.
fn merge(ours: Change, theirs: Change, with_driver: bool) -> (Run, String) {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, path) = (scratch.path(), scratch.path().join("my graph.loom.json"));
    let commit = |changes: &[Change]| {
        fs::write(&path, file::to_text(&changed(changes))).unwrap();
        git(folder, &["add", "."]);
        assert_eq!(git(folder, &["commit", "-m", "Change"]).status, Some(0));
    };
    git(folder, &["init", "-b", "ours"]);
    if with_driver {
        fs::write(folder.join(".gitattributes"), "*.loom.json merge=shadeloom\n").unwrap();
        let driver = format!("'{}' merge %O %A %B --path %P", env!("CARGO_BIN_EXE_shadeloom"));
        git(folder, &["config", "merge.shadeloom.driver", &driver]);
    }
    commit(&[]);
    git(folder, &["switch", "-c", "theirs"]);
    commit(&[theirs]);
    git(folder, &["switch", "ours"]);
    commit(&[ours]);
    (git(folder, &["merge", "theirs", "-m", "Merge"]), fs::read_to_string(&path).unwrap())
}

fn delete(fields: &mut Value, node: &str) {
    fields["nodes"].as_object_mut().unwrap().remove(node);
}

fn add_port(fields: &mut Value, name: &str) {
    let ports = &mut fields["subgraphs"]["part"]["nodes"]["end"]["ports"];
    ports.as_array_mut().unwrap().push(json!({"name": name, "type": "vec2"}));
}

#[test]
fn branches_that_add_move_and_rewire_different_things_merge_cleanly() {
    let pairs: [[Change; 2]; 7] = [
        [
            |g| g["nodes"]["x"] = json!({"type": "time"}),
            |g| g["nodes"]["y"] = json!({"type": "uv"}),
        ],
        [|g| g["nodes"]["b"]["at"] = json!([9, 9]), |g| g["nodes"]["c"]["at"] = json!([7, 7])],
        [
            |g| g["nodes"]["c"]["at"] = json!([9, 9]),
            |g| g["nodes"]["c"]["inputs"]["x"] = json!("a.out"),
        ],
        [
            |g| g["nodes"]["b"]["inputs"]["a"] = json!("d.out"),
            |g| g["nodes"]["b"]["inputs"]["b"] = json!(3),
        ],
        [|g| delete(g, "d"), |g| g["nodes"]["e"]["label"] = json!("Size")],
        [
            |g| g["parameters"]["tint"] = json!({"type": "color", "order": 2}),
            |g| g["parameters"]["thin"] = json!({"type": "bool", "order": 3}),
        ],
        [|g| add_port(g, "y"), |g| add_port(g, "a")],
    ];
    for (place, [ours, theirs]) in pairs.into_iter().enumerate() {
        assert_eq!(merge(ours, theirs, false).0.status, Some(1), "git alone cannot merge {place}");
        let (run, text) = merge(ours, theirs, true);
        assert_eq!(run.status, Some(0), "{place}: {}", run.stderr);
        assert_eq!(text, file::to_text(&changed(&[ours, theirs])), "{place}");
    }
}

/// The text with the lines of one side of each conflict, 1 being ours and 2 theirs.
fn keeping(text: &str, side: usize) -> String {
    let mut part = 0;
    let keep = |line: &&str| {
        let is_marker =
            ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| line.starts_with(marker));
        part = (part + usize::from(is_marker)) % 3;
        !is_marker && [0, side].contains(&part)
    };
    text.split_inclusive('\n').filter(keep).collect()
}

#[test]
fn a_true_conflict_is_named_and_either_side_of_it_keeps_the_other_changes() {
    const MOVE: Change = |g| g["nodes"]["b"]["at"] = json!([1, 1]);
    const ADD: Change = |g| g["nodes"]["z"] = json!({"type": "time"});
    const THREE: Change = |g| g["nodes"]["b"]["inputs"]["b"] = json!(3);
    const LINK: Change = |g| g["nodes"]["b"]["inputs"]["b"] = json!("d.out");
    let (run, text) = merge(
        |g| [MOVE, THREE].iter().for_each(|change| change(g)),
        |g| [ADD, LINK].iter().for_each(|change| change(g)),
        true,
    );
    assert_eq!(run.status, Some(1));
    let message = "my graph.loom.json: conflict: nodes › b › inputs › b: we made it 3, and they made it \"d.out\"";
    assert!(run.stderr.contains(message), "{}", run.stderr);
    assert_eq!(text.matches("<<<<<<<").count(), 1);
    assert_eq!(keeping(&text, 1), file::to_text(&changed(&[MOVE, ADD, THREE])));
    assert_eq!(keeping(&text, 2), file::to_text(&changed(&[MOVE, ADD, LINK])));
}

#[test]
fn changes_that_cannot_both_hold_are_conflicts() {
    let cases: [(Change, Change, &str); 5] = [
        (
            |g| delete(g, "d"),
            |g| g["nodes"]["d"]["inputs"] = json!({"x": 1}),
            "we deleted it, and they changed it",
        ),
        (
            |g| delete(g, "d"),
            |g| g["nodes"]["c"]["inputs"]["x"] = json!("d.out"),
            "\"d\", which does not exist",
        ),
        (
            |g| g["nodes"]["d"]["inputs"] = json!({"x": "e.out"}),
            |g| g["nodes"]["e"]["inputs"] = json!({"x": "d.out"}),
            "cycle",
        ),
        (
            |g| g["nodes"]["x"] = json!({"type": "time"}),
            |g| g["nodes"]["x"] = json!({"type": "uv"}),
            "we added it",
        ),
        (
            |g| g["parameters"]["gain"]["type"] = json!("texture"),
            |g| g["parameters"]["gain"]["range"] = json!([0, 2]),
            "parameters › gain",
        ),
    ];
    for (ours, theirs, cause) in cases {
        let (run, text) = merge(ours, theirs, true);
        assert!(run.status == Some(1) && run.stderr.contains(cause), "{cause}: {}", run.stderr);
        [1, 2].into_iter().for_each(|side| drop(file::parse(&keeping(&text, side)).unwrap()));
    }
}

#[test]
fn a_side_that_cannot_be_read_leaves_both_between_markers() {
    let folder = folder_with(&changed(&[]));
    fs::write(folder.path().join("newer"), "{\"format\": 2}\n").unwrap();
    let run = run(folder.path(), "merge g.loom.json g.loom.json newer");
    assert!(run.status == Some(1) && run.stderr.contains("their version: the file has format 2"));
    let text = fs::read_to_string(folder.path().join("g.loom.json")).unwrap();
    assert_eq!(keeping(&text, 1), file::to_text(&changed(&[])));
    assert_eq!(keeping(&text, 2), "{\"format\": 2}\n");
}
