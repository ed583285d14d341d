//! Users' node files, browsing the palette, and the two outputs.

use super::driver::*;
use eframe::egui::Key;
use serde_json::json;
use std::fs;

fn level(value: f32) -> String {
    format!("//! Level\n//! A fixed grey.\nfn level() -> f32 {{ return {value:?}; }}\n")
}

#[test]
fn node_files_are_followed_as_they_appear_change_and_vanish() {
    let mut app =
        App::editing(&material("own.out", json!({"own": {"type": "level", "at": [300, 0]}})));
    assert!(app.has("Problems (1)"));
    let file = app.path("nodes/mine/level.wgsl");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, level(0.25)).unwrap();
    app.wait_to_show([0.25; 3]);
    fs::write(&file, level(0.625)).unwrap();
    app.wait_to_show([0.625; 3]);
    assert!(app.has("Level node") && app.has("g tab"));

    fs::write(app.path("nodes/mine/unused.wgsl"), "fn unused() -> f32 {\n    return oops;\n}")
        .unwrap();
    app.wait_until("the fault", |app| app.has("Problems (1)"));
    app.click("Problems (1)");
    assert!(app.labels("unused.wgsl: line 2").len() == 1);
    fs::remove_file(&file).unwrap();
    app.wait_until("the node to be missed", |app| app.has("Problems (2)"));
}

#[test]
fn exports_pictures_and_save_as_have_the_users_nodes() {
    let mut app =
        App::editing(&material("own.out", json!({"own": {"type": "level", "at": [300, 0]}})));
    fs::create_dir(app.path("nodes")).unwrap();
    fs::write(app.path("nodes/level.wgsl"), level(0.625)).unwrap();
    app.wait_to_show([0.625; 3]);
    app.will_choose(&app.path("g.wgsl"));
    app.press_with(CTRL, Key::E);
    app.press(Key::Enter);
    assert!(fs::read_to_string(app.path("g.wgsl")).unwrap().contains("0.625"));
    app.will_choose(&app.path("g.png"));
    app.menu("File", "Save a picture…");
    app.press(Key::Enter);
    assert!(app.path("g.png").exists());

    fs::create_dir(app.path("other")).unwrap();
    app.will_choose(&app.path("other/copy.loom.json"));
    app.press_with(CTRL | SHIFT, Key::S);
    assert_eq!(fs::read_to_string(app.path("other/nodes/level.wgsl")).unwrap(), level(0.625));
    fs::write(app.path("other/nodes/level.wgsl"), level(0.25)).unwrap();
    app.wait_to_show([0.25; 3]);
}

#[test]
fn the_palette_browses_by_category_and_knows_unitys_names() {
    let mut app = App::editing(&wave());
    app.right_click(app.spot(0.3, 0.1));
    assert!(app.has("Easing") && !app.has("Curve"));
    app.click("Easing");
    assert!(app.has("Curve") && !app.has("Channel"));
    app.press(Key::ArrowLeft);
    assert!(app.has("Channel") && !app.has("Curve"));
    app.press(Key::ArrowRight);
    app.click("Curve");
    app.only("curve");

    app.add(app.spot(0.6, 0.7), "sample gradient");
    app.only("gradient");
}

#[test]
fn switching_the_output_keeps_the_wires_that_both_have() {
    let mut app = App::editing(&wave());
    app.connect("UV output out", "Unlit Output input alpha");
    let unlit = app.text();
    app.menu("Shading", "Lit");
    assert_eq!(
        [app.input("output", "base_color"), app.input("output", "alpha")],
        ["sin.out", "uv.out"]
    );
    assert!(app.has("Lit Output node") && app.has("Problems"));
    app.assert_one_step_from(&unlit);
    app.fill("Lit Output metallic", "1");
    app.press_with(SHIFT, Key::L);
    assert_eq!(app.text(), unlit);
}
