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
fn a_coat_and_a_sheen_show_in_the_fixed_light() {
    let output = json!({"type": "lit_output", "inputs": {"coat": 1}});
    let pasted = functions(&graph(json!({"nodes": {"output": output}})), "fx");
    assert_eq!(crate::browser::complaints(&[("layers".into(), pasted.clone())]), [""; 0]);
    let [plain, coated, velvety] = [(0, 0), (1, 0), (0, 1)].map(|(coat, sheen)| {
        let body = format!(
            "let up = vec3f(0, 1, 0); let black = vec3f(0); \
             return vec4f(fx_host_shade_layers(black, up, vec3f(0.8, 0.6, 0), vec3f(0.1), 0, 1, black, 1, \
             {coat}, 0.3, up, up * {sheen}, 0.5), 1);"
        );
        pasted_color(&pasted, &body)
    });
    assert!(coated[0] > plain[0] + 0.005, "{coated:?} against {plain:?}");
    assert!(
        velvety[1] > plain[1] + 0.005 && velvety[1] > velvety[0],
        "{velvety:?} against {plain:?}"
    );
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
