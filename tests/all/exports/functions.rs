//! The `function` target.

use crate::support::*;
use serde_json::json;
use shadeloom_codegen::{Name, compile_functions};
use shadeloom_graph::{Graph, Library};

fn functions(graph: &Graph, prefix: &str) -> String {
    compile_functions(graph, Library::builtin(), &Name::near(prefix)).unwrap().wgsl
}

#[test]
fn all_the_bundled_graphs_fit_in_one_shader_with_no_bindings() {
    let all: String =
        EXAMPLES.names().map(|name| functions(&EXAMPLES.open(name).unwrap(), name)).collect();
    assert!(!all.contains('@'), "there is an attribute");
    shadeloom_graph::library::validate(&all).unwrap();
    assert_eq!(crate::browser::complaints(&[("all".into(), all)]), [""; 0]);
}

/// The colour of a shader in which `body` gives each pixel, with `pasted` above it.
fn pasted_color(pasted: &str, body: &str) -> [f32; 4] {
    let graph = showing("uv.out", json!({"uv": {"type": "uv"}}));
    let mut shader = compile(&graph);
    assert!(shader.wgsl.contains("return material_pixel(in);"));
    shader.wgsl = pasted.to_owned() + &shader.wgsl.replace("return material_pixel(in);", body);
    evaluate(&shader, &graph, 0)
}

#[test]
fn pasted_as_the_docs_say_it_gives_the_graphs_own_colour() {
    let page = std::fs::read_to_string(in_project("docs/exporting.md")).unwrap();
    let caller = page.split("```").find_map(|block| block.strip_prefix("wgsl")).unwrap();
    let fractal = EXAMPLES.open("fractal").unwrap();
    let expected = evaluate(&compile(&fractal), &fractal, 0);
    assert_near(
        &pasted_color(
            &(functions(&fractal, "fractal") + caller),
            "return fractal_at(in.uv0, 2.0);",
        ),
        &expected,
    );
    assert!(expected[..3].iter().any(|&part| part > 0.0));
}

#[test]
fn awkward_names_stay_text_and_keep_their_meaning() {
    const AWKWARD: &str = "*/ </script> \"q\" \\ \n fn x() {} \u{2028} é";
    let code = "struct vertex { pixel: f32 }\nconst defaults = 2.0;\nfn pixel(fx_pixel: f32) -> f32 { var v = vertex(fx_pixel); while v.pixel < 1.0 { v.pixel += defaults; } return v.pixel; }";
    let graph = graph(json!({
        "name": AWKWARD,
        "parameters": {AWKWARD: {"type": "float", "default": 0.5}, "struct": {"type": "bool", "default": true}},
        "nodes": {
            "p": {"type": "parameter", "settings": {"name": AWKWARD}},
            "it": {"type": "code", "label": AWKWARD, "settings": {"code": code}, "inputs": {"fx_pixel": "p.out"}},
            "output": {"type": "unlit_output", "inputs": {"color": "it.out"}},
        },
    }));
    assert_eq!(
        pasted_color(&functions(&graph, "fx"), "return fx_pixel(FxVaryings(), fx_defaults());")[0],
        2.5
    );
}
