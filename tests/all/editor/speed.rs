//! What must not cost a compile, or any work at all. Timings are in the benchmarks.

use super::driver::*;
use super::values::scaled;
use crate::support::*;
use eframe::egui::epaint::Primitive;
use eframe::egui::{Event, Key, Modifiers, PointerButton, Shape, vec2};
use serde_json::json;
use shadeloom_editor::{Compiles, Start};
use shadeloom_graph::Graph;

#[test]
fn a_graph_costs_one_compile_for_its_picture_and_one_for_all_thumbnails() {
    let app = App::start(Start::Example("glow_stick".into()));
    assert_eq!(app.editor().compiles(), Compiles { pictures: 1, inspectors: 1 });
}

#[test]
fn moving_panning_selecting_probing_and_dragging_a_parameter_compile_nothing() {
    let mut app = App::editing(&EXAMPLES.open("spin").unwrap());
    let before = (app.editor().compiles(), app.graph());
    app.drag(app.head("Angle"), app.head("Angle") + vec2(0.0, 30.0));
    app.drag_with(app.spot(0.5, 0.05), app.spot(0.1, 0.2), PointerButton::Middle, Modifiers::NONE);
    app.press_with(CTRL, Key::A);
    app.drag(app.at("speed"), app.at("speed") + vec2(40.0, 0.0));
    app.press(Key::P);
    app.click("Preview");
    assert_ne!(app.graph().parameters, before.1.parameters);
    assert_ne!(app.graph().nodes["angle"].at, before.1.nodes["angle"].at);
    assert_eq!(app.editor().compiles(), before.0);
}

#[test]
fn dragging_a_constant_compiles_once_and_then_shows_in_the_same_frame() {
    let mut app = App::editing(&scaled());
    let field = app.at("Multiply b");
    app.hold(field, field + vec2(40.0, 0.0), PointerButton::Primary, Modifiers::NONE);
    app.settle();
    for step in 5..9 {
        app.send([Event::PointerMoved(field + vec2(10.0 * step as f32, 0.0))]);
        let half = app.input("sin", "b").parse::<f32>().unwrap() / 2.0;
        app.assert_shows([half, half, 0.0]);
    }
    app.release(field, PointerButton::Primary, Modifiers::NONE);
    app.press_with(CTRL, Key::Z);
    app.assert_shows([0.5, 0.5, 0.0]);
    assert_eq!(app.editor().compiles(), Compiles { pictures: 2, inspectors: 2 });
}

#[test]
fn undoing_a_rewire_compiles_nothing() {
    let mut app = App::editing(&wave());
    app.connect("UV output out", "Unlit Output input color");
    let before = app.editor().compiles();
    app.press_with(CTRL, Key::Z);
    app.assert_shows(WAVE_MIDDLE);
    assert_eq!(app.editor().compiles(), before);
}

/// Leaves the pointer where it is, until whatever that starts is done.
fn rest(app: &mut App) {
    app.step();
    app.pass_time(0.1);
    app.settle();
}

#[test]
fn a_drag_that_follows_a_rest_on_its_field_shows_from_its_first_frame() {
    let mut app = App::editing(&scaled());
    let (field, before) = (app.at("Multiply b"), app.editor().compiles());
    app.hover(field);
    app.hover(app.spot(0.5, 0.05));
    rest(&mut app);
    assert_eq!(app.editor().compiles(), before, "passing over a field should cost nothing");

    app.hover(field);
    rest(&mut app);
    let (ready, value) = (app.editor().compiles(), app.input("sin", "b"));
    app.hold(field, field, PointerButton::Primary, Modifiers::NONE);
    app.send([Event::PointerMoved(field + vec2(30.0, 0.0))]);
    assert_ne!(app.input("sin", "b"), value);
    let half = app.input("sin", "b").parse::<f32>().unwrap() / 2.0;
    app.assert_shows([half, half, 0.0]);
    app.release(field, PointerButton::Primary, Modifiers::NONE);
    assert_eq!(app.editor().compiles(), ready);
}

#[test]
fn a_wire_that_rests_on_a_socket_is_compiled_before_it_is_dropped() {
    let mut app = App::editing(&wave());
    let (from, to) = (app.at("UV output out"), app.at("Unlit Output input color"));
    app.hold(from, to, PointerButton::Primary, Modifiers::NONE);
    rest(&mut app);
    assert_eq!(app.editor().compiles().pictures, 2);
    app.assert_shows(WAVE_MIDDLE);
    app.release(to, PointerButton::Primary, Modifiers::NONE);
    app.assert_shows([0.5, 0.5, 0.0]);
    assert_eq!(app.editor().compiles().pictures, 2);
}

#[test]
fn undo_and_redo_compile_nothing_after_drags_of_several_nodes() {
    let mut app = App::editing(&material(
        "add.out",
        json!({
            "uv": {"type": "uv", "at": [0, 0]},
            "multiply": {"type": "multiply", "at": [200, 150], "inputs": {"a": "uv.out", "b": 0.5}},
            "add": {"type": "add", "at": [420, 0], "inputs": {"a": "multiply.out", "b": 0.1}},
        }),
    ));
    let shown = |app: &mut App| (app.text(), app.color_at(app.at("Preview")));
    let mut states = vec![shown(&mut app)];
    for (field, source) in [("Multiply b", "UV output out"), ("Add b", "Multiply output out")] {
        app.drag(app.at(field), app.at(field) + vec2(20.0, 60.0));
        states.push(shown(&mut app));
        app.connect(source, "Add input a");
        states.push(shown(&mut app));
    }
    let before = app.editor().compiles();
    let (back, forth) = (states.iter().rev().skip(1), states.iter().skip(1));
    for (key, state) in back.map(|one| (Key::Z, one)).chain(forth.map(|one| (Key::Y, one))) {
        app.press_with(CTRL, key);
        assert_eq!(shown(&mut app), *state);
    }
    assert_eq!(app.editor().compiles(), before);
}

/// `count` nodes in a block, which all show the UVs.
fn block(count: usize) -> Graph {
    let node = |at: usize| json!({"type": "saturate", "at": [at % 15 * 200, 200 + at / 15 * 110], "inputs": {"x": "uv.out"}});
    with(wave(), (0..count).map(|at| (format!("n{at}"), node(at))).collect())
}

#[test]
fn a_crowded_overview_takes_a_few_draw_calls_however_many_thumbnails_it_has() {
    let app = App::editing(&block(240));
    let calls = app.harness.ctx.tessellate(app.harness.output().shapes.clone(), 1.0);
    let textured = calls.iter().filter_map(|call| match &call.primitive {
        Primitive::Mesh(mesh) if mesh.texture_id != Default::default() => {
            Some(mesh.vertices.len() / 4)
        }
        _ => None,
    });
    assert!(textured.max() >= Some(240), "the thumbnails should be one mesh");
    assert!(calls.len() < 30, "{} draw calls", calls.len());
}

#[test]
fn in_software_a_large_graph_draws_no_thumbnails_until_a_pan_is_over() {
    let mut app = App::editing(&block(240));
    app.hover(app.spot(0.5, 0.5));
    app.press(Key::Num1);
    rest(&mut app);
    let shown = |app: &App| {
        let shapes = app.harness.output().shapes.iter();
        shapes.filter(|one| matches!(&one.shape, Shape::Rect(rect) if rect.brush.is_some())).count()
    };
    let (before, from, to) = (shown(&app), app.spot(0.1, 0.5), app.spot(0.7, 0.5));
    app.hold(from, to, PointerButton::Middle, Modifiers::NONE);
    assert!((1..before * 2 / 3).contains(&shown(&app)), "{} of {before}", shown(&app));
    app.release(to, PointerButton::Middle, Modifiers::NONE);
    rest(&mut app);
    assert!(shown(&app) > before * 2 / 3);
}

#[test]
fn a_graph_too_large_for_thumbnails_has_none_when_its_nodes_are_in_a_subgraph() {
    let mut app = App::editing(&block(3100));
    app.press_with(CTRL, Key::A);
    app.press_with(CTRL | SHIFT, Key::G);
    assert_eq!(app.graph().nodes.len(), 2);
    assert_eq!(app.editor().compiles().inspectors, 0);
}

#[test]
fn textures_that_are_out_of_use_are_kept_only_up_to_a_size() {
    let mut app = App::editing(&wave());
    let (image, size) = (app.path("large.png"), 4096 * 2048 * 4 * 4 / 3);
    image::GrayImage::new(4096, 2048).save(&image).unwrap();
    for turn in 0..5 {
        let copy = app.path(&format!("{turn}.png"));
        std::fs::copy(&image, &copy).unwrap();
        app.drop_file(&copy);
        app.press_with(CTRL, Key::Z);
    }
    let spare = app.editor().kept().spare_asset_bytes;
    assert!((2 * size..4 * size).contains(&spare), "{spare} bytes");
}

#[test]
fn a_still_graph_asks_for_no_frames() {
    let wants_frames = |app: &mut App| {
        (0..3).for_each(|_| app.pass_time(1.0));
        app.harness
            .output()
            .viewport_output
            .values()
            .any(|viewport| viewport.repaint_delay < std::time::Duration::MAX)
    };
    assert!(!wants_frames(&mut App::start(Start::Example("billboard".into()))));
    let mut moving = App::start(Start::Example("spin".into()));
    assert!(wants_frames(&mut moving));
    moving.press(Key::K);
    assert!(!wants_frames(&mut moving));
}

#[test]
fn the_gallery_compiles_only_the_examples_in_view() {
    let app = App::start(Start::Gallery);
    let is_in_view = |name: &&str| app.rect(&EXAMPLES.open(name).unwrap().name).top() < 720.0;
    let in_view = EXAMPLES.names().filter(is_in_view).count();
    assert!(in_view < EXAMPLES.names().count());
    assert_eq!(app.editor().compiles(), Compiles { pictures: in_view, inspectors: 0 });
}
