//! What must not cost a compile, or any work at all. Timings are in the benchmarks.

use super::driver::*;
use super::values::scaled;
use crate::support::*;
use eframe::egui::{Event, Key, Modifiers, PointerButton, vec2};
use shadeloom_editor::{Compiles, Start};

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
