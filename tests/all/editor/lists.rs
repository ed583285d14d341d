//! Gradients, curves, other lists, and the fields of unusual inputs.

use super::driver::*;
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use serde_json::json;
use shadeloom_graph::{Parameter, TextureKind};

fn gradient(settings: serde_json::Value, inputs: serde_json::Value) -> App {
    App::editing(&material(
        "ramp.out",
        json!({
            "tint": {"type": "color", "at": [0, 120], "inputs": {"value": [1, 0, 0, 1]}},
            "ramp": {"type": "gradient", "at": [300, 0], "settings": settings, "inputs": inputs},
        }),
    ))
}

/// The point of the bar at `x`.
fn on_bar(app: &App, x: f32) -> Pos2 {
    app.rect("Gradient bar").shrink2(vec2(2.0, 0.0)).lerp_inside(vec2(x, 0.25))
}

fn numbers(app: &App, node: &str, port: &str) -> Vec<f32> {
    app.input(node, port).split(", ").map(|number| number.parse().unwrap()).collect()
}

#[test]
fn the_bar_shows_what_the_shader_gives_in_every_blend() {
    for blend in ["linear", "smooth", "oklab", "steps"] {
        let inputs = json!({"x": 0.62, "color_1": [1, 0, 0, 1], "at_2": 0.3, "color_2": [0.1, 0.2, 1, 1], "color_3": [1, 0.8, 0.1, 1]});
        let mut app = gradient(json!({"blend": blend, "count": 3}), inputs);
        let [drawn, shaded] = [on_bar(&app, 0.62), app.at("Preview")].map(|at| app.color_at(at));
        assert!(
            (0..3).all(|at| drawn[at].abs_diff(shaded[at]) <= 3),
            "{blend}: {drawn:?} and {shaded:?}"
        );
    }
}

#[test]
fn clicking_adds_one_stop_that_keeps_the_picture_and_delete_removes_it() {
    let mut app = gradient(json!({}), json!({"x": 0.5}));
    assert!(app.has("Gradient at_1") && !app.has("Gradient at_2"));
    let before = app.text();
    app.double_click(on_bar(&app, 0.25));
    let at = numbers(&app, "ramp", "at_2")[0];
    assert!((at - 0.25).abs() < 0.01);
    assert_eq!(numbers(&app, "ramp", "color_2"), [at, at, at, 1.0]);
    app.assert_shows([0.5; 3]);
    assert!(app.has("Gradient at_2") && !app.has("Gradient at_1"));
    app.assert_one_step_from(&before);

    app.double_click(app.at("Gradient stop 2"));
    app.fill("Hex", "f00");
    assert_eq!(app.input("ramp", "color_2"), "1, 0, 0, 1");
    app.press(Key::Escape);
    app.click("Gradient stop 2");
    app.press(Key::Delete);
    assert_eq!(
        (app.input("ramp", "at_2"), app.input("ramp", "at_3")),
        ("1".into(), "default".into())
    );
    app.press(Key::Delete);
    assert!(app.has("Gradient stop 2"), "two stops are the fewest");
}

#[test]
fn a_stop_dragged_past_another_takes_its_wire_along() {
    let mut app = gradient(json!({"count": 3}), json!({"x": 0.9, "color_1": "tint.out"}));
    let before = app.text();
    app.drag(app.at("Gradient stop 1"), on_bar(&app, 0.75));
    assert_eq!(
        (app.input("ramp", "at_1"), app.input("ramp", "color_1")),
        ("0.5".into(), "0.5, 0.5, 0.5, 1".into())
    );
    assert_eq!(app.input("ramp", "color_2"), "color.out");
    app.assert_one_step_from(&before);

    app.fill("Gradient at_2", "0.1");
    assert_eq!(
        (app.input("ramp", "at_1"), app.input("ramp", "color_1")),
        ("0.1".into(), "color.out".into())
    );
    app.right_click(app.at("Gradient at_1"));
    app.click("Make it a parameter");
    app.press(Key::Enter);
    let held = app.text();
    app.drag(app.at("Gradient stop 1"), on_bar(&app, 0.3));
    assert_eq!(app.text(), held);
}

#[test]
fn dragging_a_stop_compiles_once() {
    let mut app = gradient(json!({}), json!({"x": 0.25}));
    app.hold(app.at("Gradient stop 2"), on_bar(&app, 0.9), PointerButton::Primary, Modifiers::NONE);
    app.settle();
    let compiles = app.editor().compiles();
    for x in [0.8, 0.6, 0.4] {
        app.send([Event::PointerMoved(on_bar(&app, x))]);
        app.assert_shows([0.25 / numbers(&app, "ramp", "at_2")[0]; 3]);
    }
    app.release(on_bar(&app, 0.4), PointerButton::Primary, Modifiers::NONE);
    assert_eq!(app.editor().compiles(), compiles);
}

#[test]
fn escape_takes_back_a_stop_that_a_drag_added() {
    let mut app = gradient(json!({}), json!({}));
    let before = app.text();
    app.hold(on_bar(&app, 0.3), on_bar(&app, 0.6), PointerButton::Primary, Modifiers::NONE);
    assert!(app.has("Gradient stop 3"));
    app.press(Key::Escape);
    app.hover(on_bar(&app, 0.8));
    app.release(on_bar(&app, 0.8), PointerButton::Primary, Modifiers::NONE);
    assert_eq!(app.text(), before);
}

#[test]
fn presets_replace_and_reverse_the_stops() {
    let mut app = gradient(json!({}), json!({"x": 0}));
    let before = app.text();
    app.menu("Gradient presets", "Fire");
    assert!(app.has("Gradient stop 5"));
    app.assert_one_step_from(&before);
    app.menu("Gradient presets", "Reverse");
    assert_eq!(app.input("ramp", "at_2"), "0.15");
    app.assert_shows([1.0, 0.965, 0.745]);
}

#[test]
fn a_point_is_added_on_the_curve_that_the_shader_computes_and_then_dragged() {
    for shape in ["smooth", "linear", "steps"] {
        let inputs = json!({"point_1": [0, 0.1], "point_2": [0.2, 0.3], "point_3": [0.8, 0.9], "point_4": [1, 0.2]});
        let curve = json!({"type": "curve", "at": [300, 0], "settings": {"count": 4, "shape": shape}, "inputs": inputs});
        let mut app = App::editing(&material("curve.out", json!({"curve": curve})));
        let shaded = app.color_at(app.at("Preview"));
        let plot = app.rect("Curve plot").shrink(7.0);
        app.click_at(plot.lerp_inside(vec2(0.5, 0.95)));
        let [x, y] = numbers(&app, "curve", "point_3")[..] else { panic!() };
        assert!(
            (x - 0.5).abs() < 0.005
                && eframe::egui::ecolor::gamma_u8_from_linear_f32(y).abs_diff(shaded[0]) <= 1,
            "{shape}: {x}, {y}"
        );

        let before = app.text();
        app.drag(plot.lerp_inside(vec2(0.35, 0.1)), plot.lerp_inside(vec2(0.9, 0.25)));
        assert_eq!(app.input("curve", "point_5"), "0.9, 0.75");
        app.assert_one_step_from(&before);
        app.right_click(app.at("Curve point 5"));
        assert_eq!(app.input("curve", "point_5"), "1, 0.2");
    }
}

#[test]
fn fewer_cases_drop_the_inputs_that_go() {
    let mut app = App::editing(&material(
        "pick.out",
        json!({
            "uv": {"type": "uv", "at": [0, 0]},
            "pick": {"type": "switch", "at": [300, 0], "inputs": {"case_1": 0.25, "case_2": "uv.out"}},
        }),
    ));
    let before = app.text();
    app.click("Decrease Switch count");
    assert!(app.input("pick", "case_2") == "default" && !app.has("Switch input case_2"));
    app.assert_shows([0.25; 3]);
    app.assert_one_step_from(&before);
    app.fill("Switch count", "99");
    assert!(app.has("Switch input case_8"));
    app.fill("Switch index", "2.6");
    assert_eq!(app.input("pick", "index"), "3");
}

#[test]
fn vectors_of_angles_are_in_degrees_and_choose_makes_the_kind_of_texture_wanted() {
    let mut app = App::editing(&with(
        wave(),
        json!({
            "turn": {"type": "rotate_euler", "at": [0, 150]},
            "sky": {"type": "sample_cubemap", "at": [500, 180]},
        }),
    ));
    app.fill("Rotate by Euler Angles angles y", "90");
    assert_eq!(numbers(&app, "turn", "angles"), [0.0, std::f32::consts::FRAC_PI_2, 0.0]);

    image::RgbaImage::new(24, 4).save(app.path("sky.png")).unwrap();
    app.will_choose(&app.path("sky.png"));
    app.click("Sample Cubemap texture");
    assert!(
        matches!(&app.graph().parameters["sky"], Parameter::Texture(texture) if texture.kind == TextureKind::Cube)
    );
    assert_eq!(app.input("sky", "texture"), "parameter.out");
}
