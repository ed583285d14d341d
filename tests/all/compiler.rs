//! Graph to WGSL: the text, the types, the stages, the guards and the errors.

use crate::random;
use crate::support::*;
use serde_json::json;
use shadeloom_codegen::PreviewOptions;
use shadeloom_graph::{Analysis, Attribute, Graph, Library, file};

fn errors(graph: &Graph) -> String {
    shadeloom_codegen::compile(graph, Library::builtin()).unwrap_err().to_string()
}

/// The first component of a formula's value.
fn formula(text: &str) -> f32 {
    let made =
        shadeloom_graph::edit::formula::build(text, &Graph::default(), Library::builtin()).unwrap();
    let mut graph = showing(&made.result.to_string(), json!({}));
    graph.nodes.extend(made.fragment.nodes);
    color_of(&graph)[0]
}

/// A chain of `length` nodes of type `ty`, each with `ports` linked to the one before.
pub fn chain(ty: &str, ports: &[&str], length: usize) -> Graph {
    let id = |place: usize| format!("{ty}_{:04}{}", place % 10_000, "x".repeat(place / 10_000));
    let mut nodes = json!({id(0): {"type": "uv"}});
    for place in 1..=length {
        let inputs: serde_json::Map<_, _> =
            ports.iter().map(|&port| (port.into(), json!(id(place - 1) + ".out"))).collect();
        nodes[id(place)] = json!({"type": ty, "inputs": inputs});
    }
    showing(&(id(length) + ".out"), nodes)
}

#[test]
fn bundled_graphs_compile_to_their_snapshots() {
    for name in EXAMPLES.names() {
        insta::with_settings!({snapshot_path => "../snapshots/wgsl", prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(name, compile(&EXAMPLES.open(name).unwrap()).wgsl);
        });
    }
}

#[test]
fn random_graphs_give_valid_wgsl_for_every_purpose() {
    for seed in 0..300 {
        let graph = random::graph(seed, 40);
        compile(&graph);
        let (analysis, live) = (
            Analysis::new(&graph, Library::builtin()),
            graph.nodes.keys().step_by(3).cloned().collect::<Vec<_>>(),
        );
        let inspector = shadeloom_codegen::compile_inspector(&graph, &analysis, &live).unwrap();
        let solo = Some(inspector.interface.inspectable[seed as usize % 20].link.clone())
            .filter(|link| &*graph.nodes[&link.node].ty != "unlit_output");
        let preview =
            shadeloom_codegen::compile_preview(&graph, &analysis, &PreviewOptions { solo, live })
                .unwrap();
        for shader in [inspector, preview] {
            shadeloom_codegen::validate(&shader, &graph)
                .unwrap_or_else(|problem| panic!("seed {seed}: {problem}\n{}", shader.wgsl));
        }
    }
}

#[test]
fn the_order_of_nodes_does_not_change_the_shader() {
    for seed in 0..20 {
        let mut graph = random::graph(seed, 60);
        let before = compile(&graph).wgsl;
        graph.nodes.reverse();
        assert_eq!(compile(&graph).wgsl, before);
        assert_eq!(compile(&file::parse(&file::to_text(&graph)).unwrap()).wgsl, before);
    }
}

#[test]
fn links_convert_as_promised() {
    let sum = |a: serde_json::Value, b: serde_json::Value| {
        color_of(&showing(
            "sum.out",
            json!({
                "uv": {"type": "uv"}, "time": {"type": "time"},
                "four": {"type": "combine", "inputs": {"x": 1, "y": "time.out", "z": 3, "w": 4}},
                "yes": {"type": "compare", "inputs": {"a": "time.out"}},
                "sum": {"type": "add", "inputs": {"a": a, "b": b}},
            }),
        ))
    };
    assert_near(&sum(json!("time.out"), json!(1)), &[3.0, 3.0, 3.0]);
    assert_near(&sum(json!("uv.out"), json!("four.vec4")), &[1.3, 2.1, 0.0]);
    assert_near(&sum(json!("four.vec3"), json!([10, 20])), &[11.0, 22.0, 3.0]);
    assert_near(&sum(json!("time.out"), json!([10, 20])), &[12.0, 22.0, 0.0]);
    assert_near(&sum(json!("yes.out"), json!("four.vec3")), &[2.0, 3.0, 4.0]);
}

#[test]
fn operators_keep_their_grouping_when_inlined() {
    let cases = [
        ("9 - (time - 5)", 12.0),
        ("(time + 1) * 3", 9.0),
        ("12 / (exp(time * 0) + 1) / 3", 2.0),
        ("negate(time - 7)", 5.0),
        ("negate(negate(time))", 2.0),
        ("time - -3", 5.0),
        ("(uv + 1).y + uv1.x", 1.1),
        ("-time ^ 2", -4.0),
        ("mix(1, 3, fract(time + 0.25)) % 1", 0.5),
        ("lerp(1, t=0.25, b=time)", 1.25),
        ("blend(time / 4, 0.25, mode=screen)", 0.625),
    ];
    for (text, expected) in cases {
        assert_near(&[formula(text)], &[expected]);
    }
}

#[test]
fn equal_work_is_done_once_and_unread_work_not_at_all() {
    let shader = compile(&showing(
        "sum.out",
        json!({
            "t1": {"type": "uv"}, "t2": {"type": "uv"},
            "a": {"type": "sin", "inputs": {"x": "t1.out"}}, "b": {"type": "sin", "inputs": {"x": "t2.out"}},
            "sum": {"type": "add", "inputs": {"a": "a.out", "b": "b.out"}},
            "unread": {"type": "voronoi"}, "normal": {"type": "normal"},
        }),
    ));
    assert_eq!(shader.wgsl.matches("sin(").count(), 1);
    assert!(!shader.wgsl.contains("voronoi"));
    assert_eq!((shader.cost.pixel_operations, shader.cost.varyings), (2, 1));
    assert_eq!(shader.interface.attributes, [Attribute::Position, Attribute::Uv0]);
}

#[test]
fn diamonds_and_deep_chains_stay_linear() {
    assert_eq!(compile(&chain("add", &["a", "b"], 40)).cost.pixel_operations, 40);
    // Nesting is capped, or naga would refuse this.
    assert_eq!(compile(&chain("sin", &["x"], 1000)).cost.pixel_operations, 1000);
}

#[test]
fn guards_go_only_where_they_cannot_trigger() {
    let line = |ty: &str, inputs: serde_json::Value| {
        let wgsl = compile(&showing("it.out", json!({
            "t": {"type": "time"}, "size": {"type": "abs", "inputs": {"x": "t.out"}}, "wave": {"type": "sin", "inputs": {"x": "t.out"}},
            "positive": {"type": "add", "inputs": {"a": "size.out", "b": 1}}, "lifted": {"type": "add", "inputs": {"a": "wave.out", "b": 1}},
            "it": {"type": ty, "inputs": inputs},
        }))).wgsl;
        wgsl.lines().find_map(|line| line.trim().strip_prefix("let it = ")).unwrap().to_owned()
    };
    assert_eq!(line("divide", json!({"a": "t.out", "b": "positive.out"})), "host.time / positive;");
    assert_eq!(
        line("divide", json!({"a": "t.out", "b": "size.out"})),
        "divide_float(host.time, size);"
    );
    assert_eq!(line("sqrt", json!({"x": "size.out"})), "sqrt(size);");
    // A GPU's sine can fall a little below -1.
    assert_eq!(line("sqrt", json!({"x": "lifted.out"})), "sqrt(max(lifted, 0.0));");
    assert_eq!(line("smoothstep", json!({"x": "t.out"})), "smoothstep(0.0, 1.0, host.time);");
    assert_eq!(line("power", json!({"a": "positive.out", "b": 2.2})), "pow(positive, 2.2);");
}

#[test]
fn rounding_cannot_slip_past_a_dropped_guard() {
    // Exactly, this divisor is above 0. In f32 it is 0.
    assert_eq!(formula("1 / (min(1 - saturate(time) * 0.1, 0.95) - 0.9)"), 0.0);
}

#[test]
fn whole_powers_of_whole_numbers_are_exact() {
    let cases =
        [("10 ^ time", 100.0), ("(time + 3) ^ (time + 1)", 125.0), ("(time - 5) ^ 5", -243.0)];
    assert_eq!(cases.map(|(text, _)| formula(text)), cases.map(|(_, expected)| expected));
}

#[test]
fn a_long_chain_of_muted_conversions_does_not_nest() {
    let mut graph = chain("abs", &["x"], 1000);
    for (place, node) in graph.nodes.values_mut().enumerate().filter(|(_, node)| &*node.ty == "abs")
    {
        let node = std::sync::Arc::make_mut(node);
        (node.ty, node.muted) = (["abs", "not"][place % 2].into(), true);
    }
    compile(&graph);
}

#[test]
fn huge_constants_overflow_at_run_time_and_not_in_the_compiler() {
    let graph = showing(
        "small.out",
        json!({
            "big": {"type": "multiply", "inputs": {"a": 1e21, "b": 1e21}},
            "small": {"type": "min", "inputs": {"a": "big.out", "b": 7}},
        }),
    );
    assert_near(&color_of(&graph), &[7.0; 3]);
}

#[test]
fn a_node_runs_in_each_stage_that_reads_it() {
    let nodes = |color: &str| {
        graph(json!({"nodes": {
            "uv": {"type": "uv"}, "square": {"type": "multiply", "inputs": {"a": "uv.out", "b": "uv.out"}},
            "coarse": {"type": "interpolate", "inputs": {"x": "square.out"}},
            "own": {"type": "position"}, "moved": {"type": "displaced_position"},
            "depth": {"type": "combine", "inputs": {"z": "square.out"}}, "lifted": {"type": "add", "inputs": {"a": "own.out", "b": "depth.vec3"}},
            "output": {"type": "unlit_output", "inputs": {"position": "lifted.out", "color": color}},
        }}))
    };
    assert_near(&color_of(&nodes("square.out")), &[0.09, 0.01, 0.0]);
    assert_near(&color_of(&nodes("coarse.out")), &[0.3, 0.1, 0.0]);
    assert_near(&color_of(&nodes("own.out")), &[-0.2, 0.4, 0.0]);
    assert_near(&color_of(&nodes("moved.out")), &[-0.2, 0.4, 0.3]);
}

#[test]
fn a_muted_node_passes_its_linked_input() {
    let graph = showing(
        "cut.out",
        json!({"uv": {"type": "uv"}, "cut": {"type": "step", "muted": true, "inputs": {"x": "uv.out"}}}),
    );
    assert_near(&color_of(&graph), &[0.3, 0.1, 0.0]);
    let wider = showing(
        "sum.out",
        json!({
            "uv": {"type": "uv"}, "normal": {"type": "normal"},
            "sum": {"type": "add", "muted": true, "inputs": {"a": "normal.out", "b": "uv.out"}},
        }),
    );
    assert_near(&color_of(&wider), &[0.0, 0.0, 1.0]);
}

#[test]
fn parameters_are_laid_out_as_wgsl_does() {
    let kinds = ["float", "vec3", "bool", "vec2", "float", "color", "vec2"];
    let parameters: serde_json::Map<_, _> =
        kinds.iter().enumerate().map(|(at, ty)| (format!("p{at}"), json!({"type": ty}))).collect();
    let graph =
        graph(json!({"parameters": parameters, "nodes": {"output": {"type": "unlit_output"}}}));
    let shader = compile(&graph);
    let offsets: Vec<_> = shader.interface.uniforms.iter().map(|uniform| uniform.offset).collect();
    assert_eq!(offsets, [0, 16, 28, 32, 40, 48, 64]);
}

#[test]
fn errors_name_the_node_and_say_what_to_do() {
    let with = |node: serde_json::Value| {
        let mut graph = showing(
            "it.out",
            json!({"it": node, "uv": {"type": "uv"}, "image": {"type": "parameter", "settings": {"name": "image"}}}),
        );
        graph
            .parameters
            .insert("image".into(), shadeloom_graph::Parameter::Texture(Default::default()));
        errors(&graph)
    };
    let cases = [
        (
            json!({"type": "mutliply"}),
            r#"there is no node type "mutliply"; did you mean "multiply"?"#,
        ),
        (
            json!({"type": "sin", "inputs": {"angle": 1}}),
            r#"it has no input "angle"; choose from: x"#,
        ),
        (
            json!({"type": "sin", "inputs": {"x": "uv.xy"}}),
            r#"input "x" is linked to "uv", which has no output "xy"; choose from: out"#,
        ),
        (
            json!({"type": "sin", "inputs": {"x": "imag.out"}}),
            r#"input "x" is linked to the node "imag", which does not exist; did you mean "image"?"#,
        ),
        (
            json!({"type": "sin", "inputs": {"x": "it.out"}}),
            "its links form a cycle (it → it); remove one of them",
        ),
        (
            json!({"type": "sin", "inputs": {"x": "image.out"}}),
            r#"input "x" takes a float, not a texture; read the texture with a Sample Texture node"#,
        ),
        (
            json!({"type": "uv", "settings": {"channel": 1}}),
            r#"it has no setting "channel"; choose from: set"#,
        ),
        (
            json!({"type": "uv", "settings": {"set": 1}}),
            r#"the setting "set" cannot be 1; choose from: uv0, uv1, uv2, uv3"#,
        ),
        (
            json!({"type": "parameter", "settings": {"name": "Image"}}),
            r#"the graph has no parameter "Image"; did you mean "image"?"#,
        ),
        (
            json!({"type": "swizzle", "settings": {"mask": "xq"}}),
            r#"the mask "xq" must be one to four of the letters x, y, z, w (or r, g, b, a)"#,
        ),
    ];
    for (node, message) in cases {
        assert_eq!(with(node), format!("node \"it\": {message}"));
    }
    assert_eq!(
        errors(&graph(json!({"nodes": {}}))),
        "the graph has no output; add an unlit_output or a lit_output node"
    );
    let slope = graph(
        json!({"nodes": {"slope": {"type": "ddx"}, "output": {"type": "unlit_output", "inputs": {"position": "slope.out"}}}}),
    );
    assert!(
        errors(&slope)
            .starts_with("node \"slope\": DDX works only per pixel, but here it feeds a vertex")
    );
}

#[test]
fn a_fault_that_reaches_no_output_stops_an_export_but_not_the_preview() {
    let graph =
        showing("uv.out", json!({"uv": {"type": "uv"}, "stray": {"type": "from_the_future"}}));
    assert!(errors(&graph).contains("stray"));
    let preview = shadeloom_codegen::compile_preview(
        &graph,
        &Analysis::new(&graph, Library::builtin()),
        &Default::default(),
    )
    .unwrap();
    assert_near(&evaluate(&preview, &graph, 0), &[0.3, 0.1, 0.0, 1.0]);
}
