//! The ways in which the editor could put a subgraph's file inside itself.

use crate::editor::driver::*;
use eframe::egui::{Event, Key};
use serde_json::json;
use shadeloom_graph::store;
use std::fs;

/// Writes the subgraph file `name`, which passes on the output of the file `inner`, if there is one.
fn write(app: &App, name: &str, inner: Option<&str>) {
    let ports = json!([{"name": "out", "type": "float"}]);
    let mut file = json!({"format": 1, "nodes": {
        "outputs": {"type": "subgraph_output", "at": [300, 0], "ports": ports},
    }});
    if let Some(inner) = inner {
        file["subgraphs"] = json!({inner: {"file": format!("{inner}.loom.json")}});
        file["nodes"]["call"] =
            json!({"type": "subgraph", "at": [0, 0], "settings": {"name": inner}});
        file["nodes"]["outputs"]["inputs"] = json!({"out": "call.out"});
    }
    fs::write(app.path(&format!("{name}.loom.json")), file.to_string()).unwrap();
}

fn link(app: &mut App, name: &str) {
    app.will_choose(&app.path(&format!("{name}.loom.json")));
    app.menu("Subgraph", "Link a subgraph file…");
}

/// An editor on a graph that calls `used`, beside A and a B that contains A.
fn using(used: &str) -> App {
    let mut app = App::editing(&wave());
    write(&app, "A", None);
    write(&app, "B", Some("A"));
    link(&mut app, used);
    app
}

/// Checks that `attempt` gives the message, and changes neither the graph nor A's file.
#[track_caller]
fn assert_refused(app: &mut App, message: &str, attempt: impl FnOnce(&mut App)) {
    let state = |app: &App| (app.text(), fs::read(app.path("A.loom.json")).unwrap());
    let before = state(app);
    attempt(app);
    assert_eq!(app.labels(message).len(), 1, "{:?}", app.labels(""));
    assert_eq!(state(app), before);
    app.press(Key::Escape);
}

const REFUSAL: &str = "A.loom.json would contain itself";

#[test]
fn a_subgraph_linked_or_pasted_inside_itself() {
    for used in ["A", "B"] {
        let mut app = using(used);
        app.send([Event::Copy]);
        app.drop_file(&app.path("A.loom.json"));
        assert_refused(&mut app, "would contain itself", |app| link(app, used));
        assert_refused(&mut app, "cannot be put inside itself", |app| {
            app.send([Event::Paste(app.clipboard.clone())]);
            app.settle();
        });
    }
}

#[test]
fn a_graph_saved_over_a_subgraph_that_it_uses() {
    for used in ["A", "B"] {
        assert_refused(&mut using(used), REFUSAL, |app| {
            app.will_choose(&app.path("A.loom.json"));
            app.press_with(CTRL | SHIFT, Key::S);
        });
    }
}

#[test]
fn a_collapsed_subgraph_saved_over_a_file_that_it_uses() {
    for used in ["A", "B"] {
        let mut app = using(used);
        app.connect(&format!("{used} output out"), "Unlit Output input alpha");
        app.select(used);
        app.press_with(CTRL | SHIFT, Key::G);
        app.enter("Wrapper");
        assert_refused(&mut app, REFUSAL, |app| {
            app.will_choose(&app.path("A.loom.json"));
            app.menu("Subgraph", "Save to its own file…");
        });
    }
}

#[test]
fn a_loop_closed_by_two_saves() {
    let mut app = App::editing(&wave());
    ["A", "B"].into_iter().for_each(|name| write(&app, name, None));
    app.drop_file(&app.path("A.loom.json"));
    link(&mut app, "B");
    app.drop_file(&app.path("B.loom.json"));
    link(&mut app, "A");
    app.press_with(CTRL, Key::S);
    assert_eq!(store::open(&app.path("B.loom.json")).unwrap().subgraphs.len(), 1);
    app.click("A tab, unsaved");
    assert_refused(&mut app, REFUSAL, |app| app.press_with(CTRL, Key::S));
}

#[cfg(unix)]
#[test]
fn a_loop_through_a_symlink() {
    let mut app = using("A");
    std::os::unix::fs::symlink("A.loom.json", app.path("alias.loom.json")).unwrap();
    write(&app, "B", Some("alias"));
    app.drop_file(&app.path("A.loom.json"));
    assert_refused(&mut app, "would contain itself", |app| link(app, "B"));
}
