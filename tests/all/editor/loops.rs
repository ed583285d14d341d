//! Loops on the canvas.

use super::driver::*;
use eframe::egui::{Event, Key, Modifiers, PointerButton, vec2};
use serde_json::json;
use shadeloom_graph::Graph;

/// Adds 0.1 to 0.2, four times.
pub fn counting() -> Graph {
    material(
        "end.sum",
        json!({
            "start": {"type": "repeat_start", "at": [-140, 0], "ports": [{"name": "sum", "type": "float"}], "inputs": {"count": 4, "sum": 0.2}},
            "add": {"type": "add", "at": [120, 130], "inputs": {"a": "start.sum", "b": 0.1}},
            "end": {"type": "repeat_end", "at": [380, 0], "inputs": {"loop": "start.loop", "sum": "add.out"}},
        }),
    )
}

#[test]
fn the_palette_adds_a_pair_that_carries_the_wire() {
    let mut app = App::editing(&wave());
    let before = app.text();
    app.right_click(app.at("Sine output out").lerp(app.at("Unlit Output input color"), 0.5));
    app.click("Insert a node…");
    app.enter("repeat");
    let (start, node) = app.only("repeat_start");
    assert_eq!(
        (node.ports[0].kind.to_string(), app.input(&start, "value")),
        ("vec2".into(), "sin.out".into())
    );
    assert_eq!(app.input("output", "color"), "repeat_end.value");
    app.assert_shows(WAVE_MIDDLE);
    app.assert_one_step_from(&before);
}

#[test]
fn a_zone_holds_the_loops_nodes_and_its_tie_cannot_be_cut() {
    let mut app = App::editing(&counting());
    let zone = app.rect("Repeat Start loop");
    assert!(
        zone.contains_rect(app.rect("Add node")) && !zone.intersects(app.rect("Unlit Output node"))
    );
    let [inside, outside] =
        [app.rect("Add node").center_top() - vec2(7.0, 77.0), app.spot(0.51, 0.97)]
            .map(|at| app.color_at(at));
    assert!(inside[0] > outside[0] + 8, "{inside:?} and {outside:?}");
    assert!(!app.has("Repeat Start output loop") && !app.has("Repeat End input loop"));

    let x = app.rect("Repeat Start node").right() + 25.0;
    app.drag_with(
        [x, zone.top() - 10.0].into(),
        [x, zone.bottom()].into(),
        PointerButton::Secondary,
        Modifiers::COMMAND,
    );
    assert_eq!(
        (app.input("add", "a"), app.input("end", "loop")),
        ("default".into(), "repeat_start.loop".into())
    );
}

#[test]
fn a_loop_within_a_loop_has_a_zone_within_its_zone() {
    let app = App::editing(&with(
        counting(),
        json!({
            "inner": {"type": "repeat_start", "label": "Inner", "at": [-140, 260], "ports": [{"name": "v", "type": "float"}], "inputs": {"v": "start.sum"}},
            "inner_end": {"type": "repeat_end", "at": [120, 260], "inputs": {"loop": "inner.loop"}},
        }),
    ));
    assert!(app.rect("Repeat Start loop").shrink(4.0).contains_rect(app.rect("Inner loop")));
}

#[test]
fn carried_values_are_edited_from_either_end() {
    let mut app = App::editing(&counting());
    app.click("Repeat End port sum");
    app.enter("total");
    assert_eq!(
        [app.input("add", "a"), app.input("output", "color")],
        ["repeat_start.total", "repeat_end.total"]
    );
    app.connect("Add input b", "Repeat Start output spare");
    assert!(app.input("start", "b") == "0.1" && app.has("Repeat End output b"));
    app.connect("Add output out", "Repeat End input spare");
    assert!(app.has("Repeat Start input add"));
    app.assert_shows([0.6; 3]);
    assert!(!app.has("Repeat Start limit"), "a typed count needs no limit");
}

#[test]
fn one_end_is_never_deleted_or_copied_alone() {
    let mut app = App::editing(&counting());
    let before = app.text();
    app.select("Repeat End");
    app.press(Key::Delete);
    assert_eq!(app.graph().nodes.len(), 2);
    app.press_with(CTRL, Key::Z);

    app.select("Repeat Start");
    app.press_with(CTRL, Key::Delete);
    app.assert_shows([0.3; 3]);
    app.assert_one_step_from(&before);
    app.press_with(CTRL, Key::Z);

    app.select("Repeat End");
    app.send([Event::Copy]);
    app.press_with(CTRL, Key::D);
    app.send([Event::Paste(app.clipboard.clone())]);
    app.settle();
    assert!(app.graph().nodes.len() == 10 && app.has("Problems"));
}
