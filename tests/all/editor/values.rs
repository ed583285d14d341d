//! Fields, parameters and material settings.

use super::driver::*;
use crate::support::*;
use eframe::egui::{Key, Modifiers, PointerButton, vec2};
use serde_json::json;
use shadeloom_graph::{Blend, Cull, Parameter, Wrap};

pub fn scaled() -> shadeloom_graph::Graph {
    with(
        wave(),
        json!({"sin": {"type": "multiply", "at": [300, 0], "inputs": {"a": "uv.out", "b": 1}}}),
    )
}

#[test]
fn a_number_is_typed_as_people_type_it() {
    let mut app = App::editing(&scaled());
    for (typed, held) in [("pi/2", "1.5707964"), ("0.5, 2", "0.5, 2")] {
        app.fill("Multiply b", typed);
        assert_eq!(app.input("sin", "b"), held);
    }
    app.assert_shows([0.25, 1.0, 0.0]);
    app.click("Multiply b x");
    app.write("3");
    app.press(Key::Tab);
    app.enter("4");
    assert_eq!(app.input("sin", "b"), "3, 4");
}

#[test]
fn tab_moves_left_to_right_and_a_covered_field_takes_no_click() {
    let mut app = App::editing(&with(
        wave(),
        json!({
            "z": {"type": "float", "label": "First", "at": [0, 150]},
            "a": {"type": "float", "label": "Second", "at": [300, 150]},
        }),
    ));
    app.click("First value");
    app.press(Key::Tab);
    app.enter("7");
    assert_eq!(app.input("a", "value"), "7");

    let hidden = app.at("Second value");
    app.drag(app.head("First"), hidden);
    app.drag(hidden, hidden + vec2(0.0, 40.0));
    assert_eq!(app.input("a", "value"), "7");
    assert!(app.head("First").distance(hidden + vec2(0.0, 40.0)) < 2.0);
}

#[test]
fn a_drag_keeps_to_its_range_and_is_one_step() {
    let mut app = App::editing(&wave());
    let (before, field) = (app.text(), app.at("Unlit Output alpha"));
    app.drag(field, field - vec2(400.0, 0.0));
    assert_eq!(app.input("output", "alpha"), "0");
    app.assert_one_step_from(&before);

    app.hold(field, field + vec2(60.0, 0.0), PointerButton::Primary, Modifiers::NONE);
    assert_ne!(app.input("output", "alpha"), "0");
    app.press(Key::Escape);
    app.hover(field + vec2(90.0, 0.0));
    app.release(field, PointerButton::Primary, Modifiers::NONE);
    assert_eq!(app.input("output", "alpha"), "0");
}

#[test]
fn angles_are_in_degrees_and_settings_in_menus() {
    let mut app =
        App::editing(&with(wave(), json!({"turn": {"type": "rotate_2d", "at": [300, 120]}})));
    app.fill("Rotate 2D angle", "90");
    assert_eq!(app.input("turn", "angle"), "1.5707964");
    app.menu("UV set", "UV1");
    assert_eq!(app.graph().nodes["uv"].settings["set"], "uv1");
    app.hover(app.head("UV"));
    assert!(app.has("The preview's mesh has no uv1, so it reads as zero"));
}

#[test]
fn a_picked_colour_is_the_same_typed_in_as_a_parameter_and_as_a_constant() {
    let mut app =
        App::editing(&with(wave(), json!({"output": {"type": "unlit_output", "at": [640, 0]}})));
    app.click("Unlit Output color");
    app.fill("Hex", "#8040c0");
    app.press(Key::Escape);
    let shown = |app: &mut App| app.color_at(app.at("Preview"));
    assert_eq!(
        (app.input("output", "color").as_str(), shown(&mut app)),
        ("0.21586, 0.05127, 0.52712", [0x80, 0x40, 0xc0])
    );
    let typed_in = app.text();

    app.right_click(app.at("Unlit Output color"));
    app.click("Make it a parameter");
    app.enter("tint");
    assert!(matches!(app.graph().parameters["tint"], Parameter::Value { is_color: true, .. }));
    assert_eq!(shown(&mut app), [0x80, 0x40, 0xc0]);
    for ty in ["color.out", "parameter.out"] {
        app.press_with(SHIFT, Key::P);
        assert_eq!(
            (app.input("output", "color").as_str(), shown(&mut app)),
            (ty, [0x80, 0x40, 0xc0])
        );
    }
    app.right_click(app.at("Unlit Output input color"));
    app.click("Take the parameter's value");
    assert_eq!(app.text(), typed_in.replace("0.52712]", "0.52712, 1]"));
}

#[test]
fn the_picker_is_dragged_in_srgb_and_undone_while_it_is_open() {
    let mut app =
        App::editing(&with(wave(), json!({"output": {"type": "unlit_output", "at": [640, 0]}})));
    app.click("Unlit Output color");
    app.click_at(app.rect("Hue").lerp_inside(vec2(1.0 / 3.0, 0.5)));
    let (before, square) = (app.text(), app.rect("Shade"));
    app.drag(square.center(), square.right_center() + vec2(30.0, 0.0));
    app.assert_shows([0.0, 0.214, 0.0]);
    app.assert_one_step_from(&before);
}

#[test]
fn the_panel_adds_renames_reorders_and_deletes_parameters() {
    let mut app = App::editing(&scaled());
    for (kind, name) in [("Float", "gain"), ("Color", "tint")] {
        app.menu("Add a parameter", kind);
        app.enter(name);
    }
    app.connect("tint parameter", "gain parameter");
    assert!(app.graph().parameters.keys().map(|name| &**name).eq(["tint", "gain"]));
    app.drag(app.at("tint parameter"), app.spot(0.2, 0.9));
    assert!(app.has("tint node"));
    app.connect("gain parameter", "Multiply b");
    app.fill("gain", "1.5");
    app.assert_shows([0.75, 0.75, 0.0]);

    app.double_click(app.at("gain parameter"));
    app.enter("tint");
    assert_eq!(app.labels("already a parameter named").len(), 1);
    app.double_click(app.at("gain parameter"));
    app.enter("level");
    assert!(app.has("level node"));
    app.click("Settings of level");
    app.click("Has a range");
    app.fill("Range y", "4");
    assert!(
        app.text()
            .contains(r#""level": {"type": "float", "default": 1.5, "range": [0, 4], "order": 1}"#),
        "{}",
        app.text()
    );

    let before = app.text();
    app.click("Delete");
    assert_eq!(app.input("sin", "b"), "float.out");
    app.assert_shows([0.75, 0.75, 0.0]);
    app.assert_one_step_from(&before);
}

#[test]
fn a_texture_is_chosen_on_its_node_and_shown_in_the_panel() {
    let mut app = App::editing(&with(
        wave(),
        json!({
            "sin": {"type": "sample_texture", "at": [300, 0]},
            "output": {"type": "unlit_output", "at": [640, 0], "inputs": {"color": "sin.rgba"}},
        }),
    ));
    image::RgbImage::from_pixel(2, 2, image::Rgb([255, 0, 0])).save(app.path("brick.png")).unwrap();
    app.will_choose(&app.path("brick.png"));
    app.click("Sample Texture texture");
    app.assert_shows([1.0, 0.0, 0.0]);
    app.assert_color(app.rect("brick").left_center() + vec2(11.0, 0.0), [1.0, 0.0, 0.0], 0);
    app.click("Settings of brick");
    app.menu("Wrap", "Mirror");
    assert_eq!(app.graph().textures().next().unwrap().wrap, Wrap::Mirror);
}

#[test]
fn material_settings_reach_the_preview() {
    let mut app = App::editing(&graph(json!({
        "preview": {"camera": [0, 0, 1.2], "background": [0, 0, 1, 1]},
        "nodes": {"output": {"type": "unlit_output", "inputs": {"color": [1, 0, 0], "alpha": 0.25}}},
    })));
    app.menu("Blend", "Alpha");
    app.assert_shows([0.25, 0.0, 0.75]);
    app.fill("Alpha clip", "0.3");
    app.assert_shows([0.0, 0.0, 1.0]);
    app.menu("Cull", "None");
    app.click("Depth test");
    let material = app.graph().material;
    assert_eq!(
        (material.blend, material.cull, material.depth_write, material.depth_test),
        (Blend::Alpha, Cull::None, false, false)
    );
}
