//! Large graphs that are slow. These tests count work; the benchmarks time it.

use crate::editor::driver::*;
use crate::support::*;
use eframe::egui::{Key, vec2};
use serde_json::json;
use shadeloom_editor::Compiles;

#[test]
fn slow_chain_of_shared_inputs() {
    let add = |at: usize| {
        let before = format!("n{}.out", at - 1);
        (format!("n{at}"), json!({"type": "add", "inputs": {"a": before, "b": before}}))
    };
    let mut nodes: serde_json::Value = (1..=40).map(add).collect();
    nodes["n0"] = json!({"type": "uv"});
    let (chain, bare) = (showing("n40.out", nodes.clone()), showing("n0.out", nodes));
    let additions = |graph| compile(graph).wgsl.matches(" + ").count();
    assert_eq!(additions(&chain) - additions(&bare), 40);
    assert_eq!(App::editing(&chain).editor().compiles(), Compiles { pictures: 1, inspectors: 1 });
}

#[test]
fn slow_thousand_nodes_with_previews() {
    // Each adds the parameter to the one before, so all are in the shader.
    let add = |at: usize| {
        let place = [at % 25 * 220, 300 + at / 25 * 140];
        let inputs = json!({"a": format!("n{}.out", at - 1), "b": "step.out"});
        (format!("n{at}"), json!({"type": "add", "at": place, "inputs": inputs}))
    };
    let mut nodes: serde_json::Value = (1..=997).map(add).collect();
    nodes["n0"] = json!({"type": "uv", "at": [0, 0]});
    nodes["step"] = json!({"type": "parameter", "at": [300, 0], "settings": {"name": "step"}});
    nodes["n500"]["label"] = json!("Needle");
    let mut large = material("n997.out", nodes);
    let parameters = json!({"step": {"type": "float", "default": 0}});
    large.parameters = graph(json!({"parameters": parameters, "nodes": {}})).parameters;
    assert_eq!(large.nodes.len(), 1000);

    let mut app = App::editing(&large);
    let opened = Compiles { pictures: 1, inspectors: 1 };
    assert_eq!(app.editor().compiles(), opened, "one shader draws all the thumbnails");
    app.assert_shows([0.5, 0.5, 0.0]);
    app.press_with(CTRL, Key::F);
    app.enter("Needle");
    app.drag(app.head("Needle"), app.head("Needle") + vec2(15.0, 15.0));
    assert_ne!(app.graph().nodes["n500"].at, large.nodes["n500"].at);
    app.fill("step", "0.25/997");
    app.assert_shows([0.75, 0.75, 0.0]);
    app.drag(app.at("step"), app.at("step") + vec2(40.0, 0.0));
    app.assert_shows([1.0, 1.0, 0.0]);
    assert_eq!(app.editor().compiles(), opened);
}
