//! Numbers as people type them, wherever they live.

use crate::editor::{driver::*, values::scaled};
use crate::support::*;
use eframe::egui::Key;
use serde_json::json;
use shadeloom_graph::store;
use std::fs;

#[test]
fn decimal_comma_in_a_field() {
    let mut app = App::editing(&scaled());
    app.fill("Multiply b", "0,5");
    assert_eq!(app.input("sin", "b"), "0.5");
    app.assert_shows([0.25, 0.25, 0.0]);
}

#[cfg(target_os = "linux")]
#[test]
fn decimal_comma_in_the_locale() {
    use crate::window::{Running, Screen, wait_until};
    use std::process::Command;
    const GERMAN: &str = "de_DE.UTF-8";

    // Few systems have it installed, and a missing locale is the C locale.
    let (locales, screen) = (tempfile::tempdir().unwrap(), Screen::new());
    let sources = ["-i", "de_DE", "-f", "UTF-8"];
    finish(Command::new("localedef").args(sources).arg(locales.path().join(GERMAN)));
    let under = |name: &str| {
        [("LOCPATH", locales.path().into()), ("LC_ALL", std::ffi::OsString::from(name))]
    };
    let point = finish(Command::new("locale").arg("decimal_point").envs(under(GERMAN)));
    assert_eq!(point.stdout, ",\n", "this test needs the locale's sources: Debian's `locales`");

    let by_hand = json!({"format": 1, "nodes": {
        "output": {"type": "unlit_output", "inputs": {"color": [0.25, 0.5, 0.75]}},
    }})
    .to_string();
    let [german, plain] = [GERMAN, "C"].map(|name| {
        let folder = tempfile::tempdir().unwrap();
        let saved = || fs::read_to_string(folder.path().join("g.loom.json")).unwrap();
        fs::write(folder.path().join("g.loom.json"), &by_hand).unwrap();
        let _editor =
            Running::of(screen.editor(folder.path()).envs(under(name)).arg("g.loom.json"));
        wait_until("the save", || screen.press("ctrl+s") && saved() != by_hand);
        let export =
            finish(program(folder.path()).envs(under(name)).args(["export", "g.loom.json"]));
        (saved(), export.stdout)
    });
    assert_eq!(german, plain);
    assert!(german.0.contains("[0.25, 0.5, 0.75]") && german.1.contains("0.25, 0.5, 0.75"));
}

#[test]
fn inf_or_nan_typed_in_a_field() {
    let mut app = App::editing(&scaled());
    app.fill("Multiply b", "0.75");
    let cases = [("inf", 0.75), ("-inf", 0.75), ("NaN", 0.75), ("1e39", 0.75), ("1e21", 1e21f32)];
    for (typed, held) in cases {
        app.fill("Multiply b", typed);
        assert_eq!(app.input("sin", "b").parse(), Ok(held), "{typed}");
        app.press_with(CTRL, Key::S);
        app.press_with(CTRL, Key::W);
        app.drop_file(&app.path("g.loom.json"));
        assert_eq!(app.input("sin", "b").parse(), Ok(held), "{typed}, opened again");

        let export = run(&app.path(""), "export g.loom.json");
        assert_eq!(export.status, Some(0), "{}", export.stderr);
        let saved = store::open(&app.path("g.loom.json")).unwrap();
        assert_eq!(export.stdout, compile(&saved).wgsl);
        let [u, ..] = color_of(&scaled());
        assert_near(&color_of(&saved)[..1], &[u * held]);
    }
}

#[test]
fn inf_from_dividing_constants() {
    let divide = json!({"it": {"type": "divide", "at": [300, 0], "inputs": {"a": 1, "b": 2}}});
    let mut app = App::editing(&material("it.out", divide));
    app.fill("Divide b", "0");
    app.assert_shows([0.0; 3]);
    app.press_with(CTRL, Key::S);
    assert_eq!(color_of(&store::open(&app.path("g.loom.json")).unwrap()), [0.0; 3]);
    assert_eq!(run(&app.path(""), "export g.loom.json").status, Some(0));
}
