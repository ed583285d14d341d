//! Pictures of the main screens. `UPDATE_SNAPSHOTS=1 scripts/test screens` renews them after a
//! deliberate change; look at them before committing.

use super::driver::*;
use crate::support::*;
use eframe::egui::{Event, Key};
use egui_kittest::SnapshotOptions;
use serde_json::json;
use shadeloom_editor::Start;

#[track_caller]
fn snapshot(app: &mut App, name: &str) {
    app.send([Event::PointerGone]);
    app.pass_time(1.0);
    app.settle();
    // The software driver's rounding varies a little with the CPU.
    let options = SnapshotOptions::new()
        .output_path(in_project("tests/snapshots/screens"))
        .threshold(1.0)
        .max_failed_pixels(60);
    app.harness.snapshot_options(name, &options);
}

fn paused(example: &str, pixels_per_point: f32) -> App {
    let mut app = App::on(App::new_desktop(), Start::Example(example.into()), pixels_per_point);
    app.press(Key::K);
    app
}

#[test]
fn gallery() {
    snapshot(&mut App::start(Start::Gallery), "gallery");
}

#[test]
fn overview() {
    snapshot(&mut paused("river", 1.0), "overview");
}

#[test]
fn light_theme_on_a_dense_screen() {
    let mut app = paused("spin", 2.0);
    app.menu("View", "Light theme");
    app.select("Angle");
    snapshot(&mut app, "light");
}

#[test]
fn palette() {
    let mut app = App::editing(&wave());
    app.drag(app.at("UV output out"), app.spot(0.3, 0.62));
    app.write("noi");
    snapshot(&mut app, "palette");
}

#[test]
fn ports_of_every_type_with_the_probe_and_a_problem() {
    let mut app = App::editing(&graph(json!({
        "parameters": {"image": {"type": "texture", "default": "example:textures/balloon.png"}},
        "preview": {"camera": [0, 0, 1.3]},
        "nodes": {
            "image": {"type": "parameter", "at": [0, 0], "settings": {"name": "image"}},
            "uv": {"type": "uv", "at": [0, 60]},
            "stray": {"type": "from_the_future", "at": [0, 270], "inputs": {"x": 1}},
            "sample": {"type": "sample_texture", "at": [240, 0], "inputs": {"texture": "image.out", "uv": "uv.out"}},
            "test": {"type": "compare", "at": [240, 200], "inputs": {"a": "uv.out", "b": 0.4}},
            "pick": {"type": "branch", "at": [500, 100], "inputs": {"condition": "test.out", "if_true": "sample.rgba", "if_false": [0, 0.1, 0.3, 1]}},
            "output": {"type": "unlit_output", "at": [750, 20], "thumbnail": "large", "inputs": {"color": "pick.out", "alpha": "sample.a"}},
        },
    })));
    app.press(Key::P);
    app.click("Preview");
    app.click("Problems (1)");
    snapshot(&mut app, "probe");
}

#[test]
fn a_curve_and_a_gradient() {
    let mut app = App::editing(&material(
        "ramp.out",
        json!({
            "noise": {"type": "gradient_noise", "at": [-110, 0], "inputs": {"scale": 3, "octaves": 5}},
            "curve": {"type": "curve", "at": [140, 0], "inputs": {"x": "noise.out"}},
            "sand": {"type": "color", "label": "Sand", "at": [140, 280], "inputs": {"value": [0.8, 0.6, 0.3, 1]}},
            "ramp": {"type": "gradient", "at": [390, 0], "inputs": {"x": "curve.out"}},
        }),
    ));
    app.menu("Curve presets", "Ease in and out");
    app.menu("Gradient presets", "Terrain");
    app.click("Gradient stop 3");
    app.connect("Sand output out", "Gradient input color_3");
    app.click("Gradient stop 5");
    snapshot(&mut app, "lists");
}

#[test]
fn faulty_code() {
    let mut app = App::editing(&wave());
    app.add(app.spot(0.06, 0.64), "code");
    app.connect("rings output out", "Sine input x");
    app.click("Code");
    [Key::ArrowUp, Key::ArrowUp, Key::ArrowUp, Key::End, Key::Enter]
        .into_iter()
        .for_each(|key| app.press(key));
    app.write("let fade = exp(-radios);");
    app.press(Key::Escape);
    snapshot(&mut app, "code");
}

#[test]
fn a_subgraph_with_a_port_being_edited() {
    let mut app = App::editing(&super::subgraphs::scaled_twice());
    app.click("Open First");
    app.fill("Subgraph description", "Makes a value smaller.");
    app.connect("Multiply input b", "Subgraph Input output spare");
    app.click("Subgraph Input port b");
    app.write("factor");
    app.click("Has a range");
    snapshot(&mut app, "subgraph");
}

#[test]
fn a_loop() {
    snapshot(&mut App::editing(&super::loops::counting()), "loop");
}

#[test]
fn help_lists_what_the_menus_do() {
    let mut app = paused("spin", 1.0);
    app.click("Edit");
    assert!(app.has("Dissolve, keeping the chain"));
    snapshot(&mut app, "menu");
    app.press(Key::Escape);
    assert!(!app.has("Dissolve, keeping the chain"));
    app.press(Key::F1);
    assert!(app.has("Dissolve, keeping the chain") && app.has("Ctrl+Delete"));
    snapshot(&mut app, "help");
}
