//! Files that are not graphs, and nodes that are not known.

use crate::editor::driver::*;
use crate::support::*;
use eframe::egui::{Key, vec2};
use serde_json::json;
use shadeloom_graph::file;
use std::fs;

#[test]
fn empty_or_damaged_file() {
    let mut app = App::editing(&wave());
    app.select("Sine");
    app.press(Key::M);
    let (work, png) = (app.text(), fs::read(in_project("graphs/textures/water.png")).unwrap());
    for (name, bytes, fault) in [
        ("empty.loom.json", &b""[..], "empty"),
        ("braces.loom.json", b"{}", "format"),
        ("half.loom.json", &work.as_bytes()[..work.len() / 2], "line"),
        ("picture.loom.json", &png, "not text"),
        ("picture.png", &png, "not text"),
    ] {
        let names_the_fault =
            |message: &str| message.split_once(name).is_some_and(|(_, why)| why.contains(fault));
        fs::write(app.path(name), bytes).unwrap();
        app.will_choose(&app.path(name));
        app.press_with(CTRL, Key::O);
        assert!(names_the_fault(&app.labels(name)[0]), "{:?}", app.labels(name));
        app.click("OK");
        assert!(app.text() == work && app.has("g tab, unsaved"));

        for command in ["", "check", "export", "render -o out.png"] {
            let run = run(&app.path(""), &format!("{command} {name}"));
            assert_eq!(run.status, Some(1), "{command} {name}");
            assert!(
                names_the_fault(&run.stderr) && !run.stderr.contains("panic"),
                "{}",
                run.stderr
            );
        }
        assert_eq!(fs::read(app.path(name)).unwrap(), bytes);
    }
}

#[test]
fn unknown_node() {
    let future = |x| {
        let settings = json!({"mode": [1, {"a": true}]});
        with(
            wave(),
            json!({"sin": {"type": "from_the_future", "at": [x, 0], "settings": settings, "inputs": {"x": "uv.out"}}}),
        )
    };
    let mut app = App::editing(&future(300));
    assert!(app.has("from_the_future input x") && app.has("from_the_future output out"));
    assert!(app.has("Problems (1)"));
    let texts = app.harness.output().shapes.iter().filter_map(|one| match &one.shape {
        eframe::egui::Shape::Text(text) => Some(text.galley.text()),
        _ => None,
    });
    assert_eq!(texts.filter(|text| *text == "unknown node").count(), 1);

    app.select("from_the_future");
    app.drag(app.head("from_the_future"), app.head("from_the_future") + vec2(30.0, 0.0));
    app.press_with(CTRL, Key::S);
    assert_eq!(fs::read_to_string(app.path("g.loom.json")).unwrap(), file::to_text(&future(330)));

    app.press_with(CTRL, Key::E);
    let by_command = run(&app.path(""), "export g.loom.json").stderr;
    let cause = "there is no node type \"from_the_future\"";
    // The editor calls a node by its title, as the canvas does.
    assert!(app.labels("cannot be exported")[0].contains(&format!("from_the_future: {cause}")));
    assert!(by_command.contains(&format!("node \"sin\": {cause}")), "{by_command}");
}
