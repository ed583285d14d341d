//! The preview's light and backdrop, and the settings of textures.

use super::driver::*;
use crate::support::*;
use eframe::egui::vec2;
use serde_json::json;
use shadeloom_graph::{Graph, TextureKind};

fn reading(expression: &str) -> Graph {
    let code = format!("fn read() -> vec4f {{ return vec4f({expression}); }}");
    showing(
        "read.out",
        json!({"read": {"type": "code", "label": "Read", "settings": {"code": code}}}),
    )
}

#[test]
fn the_lighting_changes_the_picture_with_no_new_shader() {
    let mut app =
        App::editing(&reading("host.ambient(vec3f(0.0, 1.0, 0.0)) + host.light_color, 1.0"));
    let (before, compiles) = (app.text(), app.editor().compiles());
    app.click("Lighting");
    app.click("White");
    app.assert_one_step_from(&before);
    app.fill("Strength", "0.25");
    app.assert_shows([0.25; 3]);

    // The picker opens over the popup, and leaves it open.
    app.fill("Sun strength", "0.5");
    app.click("Sun color");
    app.fill("Hex", "ff0000");
    app.assert_shows([0.75, 0.25, 0.25]);
    app.click("Strength");
    app.enter("0.25");

    let path = app.path("green.png");
    image::RgbImage::from_pixel(8, 4, image::Rgb([0, 255, 0])).save(&path).unwrap();
    app.will_choose(&path);
    app.click("File…");
    app.assert_shows([0.5, 0.25, 0.0]);
    assert_eq!(app.editor().compiles(), compiles);
}

#[test]
fn the_probe_reads_the_whole_screen_and_the_backdrop() {
    let mut graph = reading(
        "surface.screen_uv, host.screen_size.x, host.scene_depth(surface.screen_uv) - surface.depth",
    );
    graph.preview.mesh = Some("plane".to_owned().into());
    graph.preview.camera = Some([0.0, 1.0, 0.0]);
    let mut app = App::editing(&graph);
    let preview = app.rect("Preview");
    app.click("Probe (P)");
    app.click_at(preview.center() + vec2(0.02, 0.04) * preview.size());
    let numbers = |app: &App| -> Vec<f32> {
        let label = &app.labels("Read out is ")[0]["Read out is ".len()..];
        label.split(',').map(|number| number.trim().parse().unwrap()).collect()
    };
    let seen = numbers(&app);
    assert!(is_near(&seen, &[0.52, 0.54, preview.width(), 0.2], 0.005), "{seen:?}");

    app.click("Lighting");
    app.click("Backdrop");
    assert_eq!(app.graph().preview.backdrop, Some(false));
    assert!(is_near(&numbers(&app)[3..], &[99.0], 0.005), "{:?}", numbers(&app));
}

#[test]
fn a_texture_gets_its_kind_grid_and_anisotropy_from_the_panel() {
    let nodes = json!({"output": {"type": "unlit_output"}});
    let mut app =
        App::editing(&graph(json!({"parameters": {"t": {"type": "texture"}}, "nodes": nodes})));
    for label in ["Settings of t", "Type", "Texture array", "Has a grid"] {
        app.click(label);
    }
    app.fill("Rows", "2");
    app.fill("Anisotropy", "99");
    let texture = app.graph().textures().next().unwrap().clone();
    assert_eq!(
        (texture.kind, texture.grid, texture.anisotropy),
        (TextureKind::Array, Some([4, 2]), 16)
    );
    app.click("Type");
    app.click("Texture cube");
    assert_eq!(app.graph().textures().next().unwrap().grid, None);
}
