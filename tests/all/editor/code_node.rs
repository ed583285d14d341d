//! The code node and its editor.

use super::driver::*;
use eframe::egui::{Event, Key, vec2};
use serde_json::json;

const SCALE: &str = "fn scale(uv: vec2f, gain: f32) -> vec2f {\n    return uv * gain;\n}";

fn editing() -> App {
    let mut app = App::editing(&material(
        "code.out",
        json!({
            "uv": {"type": "uv", "at": [100, 0]},
            "code": {"type": "code", "at": [380, 0], "settings": {"code": SCALE}, "inputs": {"uv": "uv.out", "gain": 0.5}},
        }),
    ));
    app.double_click(app.head("scale"));
    app
}

fn retype(app: &mut App, text: &str) {
    app.press_with(CTRL, Key::A);
    app.send([Event::Paste(text.into())]);
    app.settle();
}

fn code(app: &App) -> String {
    app.only("code").1.settings["code"].as_str().unwrap().into()
}

#[test]
fn the_palette_adds_one_that_shows_something_and_opens_it() {
    let mut app = App::editing(&wave());
    app.drag(app.at("Unlit Output input color"), app.spot(0.5, 0.8));
    // That took the old wire off.
    app.drag(app.at("Unlit Output input color"), app.spot(0.5, 0.8));
    app.enter("custom function");
    assert_eq!(app.input("output", "color"), "code.out");
    assert!(app.has("rings node") && app.has("2 inputs, 1 output"));
    app.click("Close the code");
    assert!(!app.has("Code"));
    app.click("Open rings");
    assert!(app.has("Code"));
}

#[test]
fn half_typed_code_is_kept_and_marked_and_its_wires_follow_a_rename() {
    let mut app = editing();
    let before = app.text();
    let half = SCALE.replacen("uv", "place", 1);
    retype(&mut app, &half);
    assert_eq!(code(&app), half);
    assert!(app.has("Fault on line 2") && app.labels("Line 2: ")[0].contains("uv"));
    assert!(app.has("scale node") && app.has("scale input gain"));
    assert_eq!(app.input("code", "uv"), "uv.out");
    app.assert_color(app.rect("scale node").min + vec2(23.0, 23.0), [0.25, 0.25, 0.0], 4);
    app.assert_shows([0.25, 0.25, 0.0]);
    app.press_with(CTRL, Key::S);
    assert!(std::fs::read_to_string(app.path("g.loom.json")).unwrap().contains("place: vec2f"));
    let saved = app.text();

    retype(&mut app, &SCALE.replace("uv", "place").replace("* gain", "* gain * 3.0"));
    assert_eq!(
        [app.input("code", "place"), app.input("code", "uv"), app.input("code", "gain")],
        ["uv.out", "default", "0.5"]
    );
    app.assert_shows([0.75, 0.75, 0.0]);
    app.press(Key::Escape);
    app.assert_one_step_from(&saved);
    app.press_with(CTRL, Key::Z);
    app.assert_one_step_from(&before);
}

#[test]
fn a_port_that_goes_loses_its_wire_unless_it_comes_back() {
    let mut app = editing();
    let before = app.text();
    let parts = "struct Parts { a: f32, b: f32 }\nfn scale(gain: f32) -> Parts { return Parts(gain, 1.0); }";
    retype(&mut app, parts);
    assert_eq!([app.input("code", "uv"), app.input("output", "color")], ["default"; 2]);
    retype(&mut app, SCALE);
    assert_eq!(app.text(), before);

    retype(&mut app, parts);
    app.click_at(app.spot(0.5, 0.9));
    assert!(
        app.has("scale output b")
            && app.labels("problem").iter().all(|text| text.contains("No problems"))
    );
    app.assert_one_step_from(&before);
}

#[test]
fn the_problem_of_faulty_code_opens_it() {
    let node = json!({"type": "code", "at": [0, 200], "settings": {"code": "fn broken( {"}});
    let mut app = App::editing(&with(wave(), json!({"code": node})));
    app.click("Problems (1)");
    app.click(&app.labels("Code: line 1")[0]);
    assert!(app.has("Fault on line 1"));
}

#[test]
fn enter_keeps_the_indentation_and_shortcuts_wait() {
    let mut app = editing();
    retype(&mut app, "fn one() -> f32 {");
    app.press(Key::Enter);
    app.enter("let a = 1.0;");
    app.enter("return a;");
    app.press_with(SHIFT, Key::Tab);
    app.write("}");
    app.press(Key::Delete);
    assert_eq!(code(&app), "fn one() -> f32 {\n    let a = 1.0;\n    return a;\n}");
    app.assert_shows([1.0; 3]);
}
