//! Subgraphs, in the same file and in their own.

use super::*;
use shadeloom_graph::{file, store};

/// `x * gain`, where the gain is 3 unless it is given.
pub(super) fn amplifier() -> Value {
    let product = json!({"product": node("multiply", json!({"a": "in.x", "b": "in.gain"}))});
    subgraph(
        ("x:float gain:float", json!({"gain": 3})),
        ("y:float", json!({"y": "product.out"})),
        product,
    )
}

#[test]
fn a_subgraph_is_one_function_however_often_it_is_called() {
    let nodes = json!({
        "time": {"type": "time"},
        "first": call("Amplify it!", json!({"x": "time.out"})),
        "carried": node("interpolate", json!({"x": "first.y"})),
        "second": call("Amplify it!", json!({"x": "carried.out", "gain": [10, 99]})),
    });
    let graph = calling("second.y", nodes, json!({"Amplify it!": amplifier()}));
    assert_near(&color_of(&graph), &[60.0; 3]);
    let wgsl = compile(&graph).wgsl;
    assert_eq!(wgsl.matches("fn amplify_it").count(), 1, "{wgsl}");
    assert!(wgsl.contains("fn amplify_it(x: f32, gain: f32) -> f32 {"), "{wgsl}");
}

#[test]
fn it_reads_the_mesh_the_host_parameters_and_textures_through_any_depth() {
    let inner = subgraph(
        ("image:texture", json!({})),
        ("all:vec3", json!({"all": "all.vec3"})),
        json!({
            "uv": {"type": "uv"},
            "time": {"type": "time"},
            "gain": {"type": "parameter", "settings": {"name": "gain"}},
            "clock": node("multiply", json!({"a": "time.out", "b": "gain.out"})),
            "texel": node("sample_texture", json!({"texture": "in.image", "uv": [1.25, 0.25]})),
            "all": node("combine", json!({"x": "uv.out", "y": "clock.out", "z": "texel.g"})),
        }),
    );
    let outer = subgraph(
        ("image:texture", json!({})),
        ("all:vec3", json!({"all": "inner.all"})),
        json!({
            "clamped": {"type": "sampler_state", "settings": {"wrap": "clamp"}, "inputs": {"texture": "in.image"}},
            "inner": call("inner", json!({"image": "clamped.out"})),
        }),
    );
    let graph = graph(json!({
        "parameters": {"gain": {"type": "float", "default": 5}},
        "nodes": {"it": call("outer", json!({})), "output": node("unlit_output", json!({"color": "it.all"}))},
        "subgraphs": {"inner": inner, "outer": outer},
    }));
    assert_near(&color_of(&graph), &[0.3, 10.0, 1.0]);
    assert!(compile(&graph).interface.reads_time);

    let unfolded = graph.unfolded(&["it".into(), "inner".into()]).unwrap();
    assert_near(&inspected(&unfolded, ["clock.out", "texel.g", "output.out"]), &[10.0, 1.0, 0.3]);
}

#[test]
fn a_link_inside_is_the_default_for_callers_that_give_nothing() {
    let pass = subgraph(
        ("x:float", json!({"x": "time.out"})),
        ("x:float", json!({"x": "in.x"})),
        json!({"time": {"type": "time"}}),
    );
    let nodes = json!({"a": call("pass", json!({})), "b": call("pass", json!({"x": 7})), "both": node("combine", json!({"x": "a.x", "y": "b.x"}))});
    assert_eq!(color_of(&calling("both.vec3", nodes, json!({"pass": pass}))), [2.0, 7.0, 0.0]);
}

#[test]
fn each_output_is_computed_only_in_the_stages_that_read_it() {
    let two = subgraph(
        ("p:vec3 c:float", json!({})),
        (
            "moved:vec3 slope:float kept:float",
            json!({"moved": "in.p", "slope": "d.out", "kept": "in.c"}),
        ),
        json!({"uv": {"type": "uv"}, "d": node("ddx", json!({"x": "uv.out"}))}),
    );
    let with = |position: &str| {
        graph(json!({"subgraphs": {"two": two}, "nodes": {
            "p": {"type": "position"},
            "uv": {"type": "uv"},
            "edge": node("ddx", json!({"x": "uv.out"})),
            "it": call("two", json!({"p": "p.out", "c": "edge.out"})),
            "sum": node("add", json!({"a": "it.slope", "b": "it.kept"})),
            "output": node("unlit_output", json!({"position": position, "color": "sum.out"})),
        }}))
    };
    assert_near(&color_of(&with("it.moved")), &[0.4; 3]);
    assert!(problem(&with("it.slope")).starts_with("node \"it\": two works only per pixel"));
    assert!(problem(&with("it.kept")).starts_with("node \"edge\": DDX works only per pixel"));
}

/// Subgraphs `s0` to `sN`, each of which calls the next `calls` times in a row.
fn tower(depth: usize, calls: usize) -> Graph {
    let mut subgraphs = json!({format!("s{depth}"): amplifier()});
    for level in 0..depth {
        let source =
            |place: usize| if place == 0 { "in.x".into() } else { format!("c{}.y", place - 1) };
        let nodes = (0..calls).map(|place| {
            (format!("c{place}"), call(&format!("s{}", level + 1), json!({"x": source(place)})))
        });
        subgraphs[format!("s{level}")] = subgraph(
            ("x:float", json!({})),
            ("y:float", json!({"y": source(calls)})),
            nodes.collect(),
        );
    }
    calling("it.y", json!({"it": call("s0", json!({"x": 1}))}), subgraphs)
}

#[test]
fn faults_are_errors_on_the_calling_node() {
    let one = |inner: Value| {
        let own = subgraph(
            ("", json!({})),
            ("y:float", json!({"y": "inner.out"})),
            json!({"inner": inner}),
        );
        let other = subgraph(("", json!({})), ("out:float", json!({})), json!({}));
        problem(&calling(
            "it.y",
            json!({"it": call("own", json!({}))}),
            json!({"own": own, "other": other}),
        ))
    };
    let cases = [
        (
            one(call("otter", json!({}))),
            "node \"it\": in the subgraph \"own\": node \"inner\": the graph has no subgraph \"otter\"; did you mean \"other\"?",
        ),
        (
            one(node("interpolate", json!({}))),
            "node \"inner\": Interpolate passes a value from vertices to pixels",
        ),
        (
            problem(&calling(
                "it.y",
                json!({"it": call("own", json!({}))}),
                json!({"own": {"nodes": {}}}),
            )),
            "it has no Subgraph Output node",
        ),
        (
            problem(&tower(2000, 1)),
            "node \"it\": subgraphs lie within each other more than 32 deep",
        ),
        (problem(&tower(30, 2)), "comes to more than 200000 nodes"),
    ];
    for (found, expected) in cases {
        assert!(found.contains(expected), "{found}\nshould have {expected}");
    }
    assert_eq!(color_of(&tower(31, 1))[0], 3.0);
    assert_eq!(color_of(&tower(2, 2))[0], 81.0);
}

#[test]
fn a_fault_in_an_unused_subgraph_is_named_but_leaves_the_preview() {
    let mut spare = amplifier();
    spare["nodes"]["product"]["inputs"]["c"] = json!(1);
    let graph = calling("t.out", json!({"t": {"type": "time"}}), json!({"spare": spare}));
    assert!(
        problem(&graph)
            .starts_with("in the subgraph \"spare\": node \"product\": it has no input \"c\"")
    );
    assert_eq!(inspected(&graph, ["output.out"]), [2.0]);
}

#[test]
fn a_subgraph_in_its_own_file_brings_its_values_textures_and_nodes() {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &[u8]| {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    };
    let mut own = subgraph(
        ("", json!({})),
        ("rgb:vec3", json!({"rgb": "tinted.out"})),
        json!({
            "image": {"type": "parameter", "settings": {"name": "image"}},
            "gain": {"type": "parameter", "settings": {"name": "gain"}},
            "texel": node("sample_texture", json!({"texture": "image.out"})),
            "tinted": node("times", json!({"a": "texel.rgba", "b": "gain.out"})),
        }),
    );
    own["parameters"] = json!({"gain": {"type": "vec3", "default": [1, 0, 1]}, "image": {"type": "texture", "default": "cyan.png"}});
    write("lib/tint.loom.json", file::to_text(&graph(own)).as_bytes());
    write("lib/cyan.png", &shadeloom_media::image::encode_png([1, 1], &[0, 255, 255, 255]));
    write("lib/nodes/times.wgsl", b"fn times(a: T, b: T) -> T { return a * b; }");
    let mut user = calling(
        "it.rgb",
        json!({"it": call("tint", json!({}))}),
        json!({"tint": {"file": "../lib/tint.loom.json"}}),
    );
    user.parameters.insert(
        "gain".into(),
        shadeloom_graph::Parameter::new(shadeloom_graph::ParameterKind::Float),
    );
    write("work/g.loom.json", file::to_text(&user).as_bytes());

    let opened = store::open(&folder.path().join("work/g.loom.json")).unwrap();
    store::save(&opened, &folder.path().join("moved.loom.json"), EXAMPLES).unwrap();
    for path in ["work/g.loom.json", "moved.loom.json", "lib/tint.loom.json"] {
        assert_eq!(
            render(folder.path(), &format!("{path} --flat --size 1x1"))[(0, 0)].0,
            [0, 0, 255, 255],
            "{path}"
        );
    }
    let refusal = run(folder.path(), "export moved.loom.json -o lib/nodes/times.wgsl");
    assert!(refusal.stderr.contains("a file that it reads"), "{}", refusal.stderr);

    std::fs::remove_file(folder.path().join("lib/tint.loom.json")).unwrap();
    let missing = run(folder.path(), "check moved.loom.json").stderr;
    assert!(
        missing.contains("node \"it\": the subgraph cannot be opened")
            && missing.contains("tint.loom.json"),
        "{missing}"
    );
}
