//! Undo that loses nodes or links.

use crate::editor::driver::*;
use crate::support::*;
use eframe::egui::Key;
use serde_json::json;
use shadeloom_graph::Graph;

/// The parameter A feeds B, which feeds C and D. Their sum is 0.75.
fn fork() -> Graph {
    let mut fork = material(
        "sum.out",
        json!({
            "a": {"type": "parameter", "at": [-300, 0], "settings": {"name": "A"}},
            "b": {"type": "multiply", "label": "B", "at": [-80, 0], "inputs": {"a": "a.out", "b": 0.5}},
            "c": {"type": "multiply", "label": "C", "at": [150, 0], "inputs": {"a": "b.out", "b": 2}},
            "d": {"type": "abs", "label": "D", "at": [150, 200], "inputs": {"x": "b.out"}},
            "sum": {"type": "add", "at": [400, 0], "inputs": {"a": "c.out", "b": "d.out"}},
        }),
    );
    let parameters = json!({"A": {"type": "float", "default": 0.5}});
    fork.parameters = graph(json!({"parameters": parameters, "nodes": {}})).parameters;
    fork
}

/// The saved file, its WGSL, and the colour in the preview.
fn state(app: &mut App) -> (String, String, [u8; 3]) {
    app.press_with(CTRL, Key::S);
    let file = std::fs::read_to_string(app.path("g.loom.json")).unwrap();
    (file, run(&app.path(""), "export g.loom.json").stdout, app.color_at(app.at("Preview")))
}

/// Edits, undoes, redoes and undoes. Returns whether the edit changed the picture.
fn undo_redo_undo(edit: impl FnOnce(&mut App)) -> bool {
    let mut app = App::editing(&fork());
    app.assert_shows([0.75; 3]);
    let original = state(&mut app);
    edit(&mut app);
    let edited = state(&mut app);
    assert!(edited.0 != original.0 && edited.1 != original.1 && edited.1.contains("fn "));
    for (key, expected) in [(Key::Z, &original), (Key::Y, &edited), (Key::Z, &original)] {
        app.press_with(CTRL, key);
        assert_eq!(state(&mut app), *expected);
    }
    edited.2 != original.2
}

#[test]
fn undo_of_deleting_a_linked_node() {
    assert!(undo_redo_undo(|app| {
        app.select("B");
        app.press(Key::Delete);
        assert_eq!([app.input("c", "a"), app.input("d", "x")], ["default"; 2]);
    }));
}

#[test]
fn undo_of_a_link_dropped_on_an_occupied_input() {
    assert!(undo_redo_undo(|app| {
        app.connect("A output out", "D input x");
        assert_eq!(app.input("d", "x"), "parameter.out");
    }));
}

#[test]
fn undo_of_deleting_a_parameter_in_use() {
    let has_changed_picture = undo_redo_undo(|app| {
        app.click("Settings of A");
        app.click("Delete");
        assert!(app.graph().parameters.is_empty());
    });
    assert!(!has_changed_picture, "its node becomes a constant of the same value");
}
