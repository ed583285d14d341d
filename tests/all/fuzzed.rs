//! What fuzzing has found, cut down.

use crate::support::*;
use serde_json::json;
use shadeloom_graph::Library;

/// Why a node file with this header line and this input is refused.
fn refusal(tag: &str, input: &str) -> String {
    let text = format!("//! Own\n//! {tag}\n\nfn own({input}) -> f32 {{ return 1.0; }}");
    let error = Library::builtin().clone().add("custom", "own", &text);
    error.expect_err(&text).to_string()
}

#[test]
fn a_default_must_suit_its_input() {
    for (default, ty, name) in [
        ("white", "f32", "float"),
        ("host.world_from_object", "vec3f", "vec3"),
        ("1", "mat4x4f", "mat4"),
        ("mesh.uv0", "texture_2d<f32>", "texture"),
        ("host.world_from_object", "texture_2d<f32>", "texture"),
    ] {
        let message = refusal(&format!("@in x default={default}"), &format!("x: {ty}"));
        assert!(message.ends_with(&format!("of `x` does not suit a {name}")), "{message}");
    }
}

#[test]
fn only_numbers_are_computed_for_vertices() {
    for ty in ["texture_2d<f32>", "mat4x4f"] {
        let message = refusal("@in x stage=vertex", &format!("x: {ty}"));
        assert!(message.contains("cannot pass from vertices to pixels"), "{message}");
    }
}

/// Used for vertices, such a node read a value that had been left for the pixels.
#[test]
fn a_users_input_cannot_be_for_pixels() {
    let message = refusal("@in x stage=pixel", "x: f32");
    assert!(message.contains("write `@stage pixel`"), "{message}");
}

#[test]
fn a_scalar_input_is_widened_for_a_call() {
    let code = "//! @scalar gain\nfn amplify(x: T, gain: T) -> T { return x * gain; }";
    let inputs = json!({"x": [1, 2], "gain": 3});
    let node = json!({"type": "code", "settings": {"code": code}, "inputs": inputs});
    assert_eq!(color_of(&showing("it.out", json!({"it": node}))), [3.0, 6.0, 0.0]);
}
