//! A colour that differs between a constant and a parameter.

use crate::editor::driver::*;
use crate::support::*;
use eframe::egui::{Key, vec2};
use serde_json::json;

/// Shows the colour's RGB as it is, and its alpha by blending over black.
fn editor(source: serde_json::Value) -> App {
    let mut nodes = json!({
        "over": {"type": "alpha_over", "at": [200, 0], "settings": {"alpha": "premultiplied"}, "inputs": {"base": [0, 0, 0, 0]}},
        "parts": {"type": "split", "at": [420, 160], "inputs": {"x": "over.out"}},
        "output": {"type": "unlit_output", "at": [640, 0], "inputs": {"color": "over.out", "alpha": "parts.w"}},
    });
    if !source.is_null() {
        (nodes["source"], nodes["over"]["inputs"]["layer"]) = (source, json!("source.out"));
    }
    App::editing(&graph(json!({
        "parameters": {"tint": {"type": "color", "default": [1, 0, 0, 1]}},
        "material": {"blend": "alpha"},
        "preview": {"camera": [0, 0, 1.2], "background": [0, 0, 0, 1]},
        "nodes": nodes,
    })))
}

/// Picks sRGB (0.5, 0.5, 0.5) with an alpha of 0.5.
fn pick_grey(app: &mut App, swatch: &str) {
    app.click(swatch);
    let square = app.rect("Shade");
    app.drag(square.center(), square.left_center() - vec2(30.0, 0.0));
    app.click("Opacity");
    app.press(Key::Escape);
}

/// Checks what the shader sees, and returns the preview's pixel.
#[track_caller]
fn checked_pixel(app: &mut App) -> [u8; 3] {
    let seen = evaluate(&compile(&app.graph()), &app.graph(), 0);
    assert!(is_near(&seen, &[0.21404, 0.21404, 0.21404, 0.5], 1e-5), "{seen:?}");
    app.assert_shows([0.21404 / 2.0; 3]);
    app.color_at(app.at("Preview"))
}

#[test]
fn color_constant_against_color_parameter() {
    let mut unlinked = editor(json!(null));
    pick_grey(&mut unlinked, "Alpha Over layer");
    let pixel = checked_pixel(&mut unlinked);

    let mut parameter =
        editor(json!({"type": "parameter", "at": [-60, 0], "settings": {"name": "tint"}}));
    pick_grey(&mut parameter, "tint");
    assert_eq!(checked_pixel(&mut parameter), pixel);

    let mut constant = editor(json!({"type": "color", "at": [-60, 0]}));
    pick_grey(&mut constant, "Color value");
    assert_eq!(checked_pixel(&mut constant), pixel);
    constant.select("Color");
    for source in ["parameter.out", "color.out"] {
        constant.press_with(SHIFT, Key::P);
        constant.press(Key::Enter);
        assert_eq!(constant.input("over", "layer"), source);
        assert_eq!(checked_pixel(&mut constant), pixel);
    }
}
