//! Code nodes, and users' node files.

use super::*;
use shadeloom_graph::store;

fn result_of(text: &str, port: &str, inputs: Value) -> [f32; 3] {
    color_of(&showing(&format!("it.{port}"), json!({"it": code(text, inputs)})))
}

#[test]
fn the_ports_follow_the_signature() {
    let text = "
        /* The order of declarations does not matter. */
        fn shade(tint: vec3<f32>, steps: u32, cell: vec2i, on: bool) -> Result {
            return Result(tint * scaled(SCALE), i32(steps) + cell.y + i32(on));
        }
        fn scaled(x: f32) -> f32 { let scaled = x * host.ambient(vec3f(1.0, 0.0, 0.0)).r; return scaled; }
        const SCALE = 4.0;
        struct Result { color: vec3f, total: i32 };";
    let inputs = json!({"tint": [1, 2, 3], "steps": 5.9, "cell": [0, -2], "on": true});
    assert!(is_near(&result_of(text, "color", inputs.clone()), &[2.0, 4.0, 6.0], 1e-3));
    assert_eq!(result_of(text, "total", inputs), [4.0; 3]);
    assert_eq!(
        result_of("fn twice(x: T) -> T { return 2.0 * x; }", "out", json!({"x": [1, 2]})),
        [2.0, 4.0, 0.0]
    );
    assert_eq!(
        result_of("fn f(m: mat4x4<f32>) -> vec4f { return m[1]; }", "out", json!({})),
        [0.0, 1.0, 0.0]
    );
    compile(&showing("it.out", json!({"it": Library::builtin().starter("code")})));
}

#[test]
fn users_names_do_not_disturb_ours_or_each_other() {
    let with_helper = |number: f32| {
        format!(
            "struct Mesh {{ x: f32 }}\nfn host_shade() -> f32 {{ return {number:?}; }}\n\
         fn vs_main(params: f32) -> f32 {{ let surface = Mesh(params); return surface.x + host_shade() + host.time; }}"
        )
    };
    let graph = showing(
        "second.out",
        json!({
            "first": code(&with_helper(10.0), json!({"params": 1})),
            "second": code(&with_helper(100.0), json!({"params": "first.out"})),
        }),
    );
    assert_eq!(color_of(&graph)[0], 115.0);
}

#[test]
fn names_keep_their_meaning_when_others_are_changed_or_added() {
    let cases = [
        ("const PI = 4.0; fn f() -> f32 { let PI_2 = PI / 2.0; return PI_2 / PI; }", 0.5),
        ("const _Gain = 3.0; fn f(Gain: f32) -> f32 { return _Gain + Gain; }", 3.0),
        (
            "const scale = 3.0; fn f() -> f32 { var sum = scale; { let scale = scale * 2.0; sum += scale; } return sum + scale; }",
            12.0,
        ),
        (
            "fn f() -> f32 { let host_time = 5.0; let passes_left = 1.0; for (var i = 0; i < 2; i++) {} return host.time + host_time + passes_left; }",
            8.0,
        ),
        (
            "fn g(surface: f32) -> f32 { return surface; } fn f() -> f32 { let surface_normal = surface.normal; return g(surface_normal.x); }",
            1.0,
        ),
        (
            "const A = 1; const T = 2; fn f() -> f32 { switch 2 { case A, T: { return 7.0; } default: { return 0.0; } } }",
            7.0,
        ),
        (
            "\u{feff}/* a /* nested */ note */\n\n  //! @in x default=4\nconst_assert 1 < 2;\n@must_use fn f(x: f32) -> f32 { return x; }",
            4.0,
        ),
        (
            "fn f(t: texture_2d<f32>) -> f32 { loop { return textureSample(t, t_sampler, vec2f(0.25), vec2i(1, 0)).g; } return 0.0; }",
            1.0,
        ),
    ];
    for (text, expected) in cases {
        let first = code("const PI = 3.0; fn f() -> f32 { return PI - 3.0; }", json!({}));
        let nodes = json!({"first": first, "it": code(text, json!({})), "sum": node("add", json!({"a": "first.out", "b": "it.out"}))});
        assert_eq!(color_of(&showing("sum.out", nodes))[0], expected, "{text}");
    }
}

#[test]
fn an_endless_loop_ends() {
    let text = "fn forever() -> f32 { var n = 0.0; while true { n += 1.0; } loop { } for (;;) { } return n; }";
    let wgsl = compile(&showing("it.out", json!({"it": code(text, json!({}))}))).wgsl;
    assert_eq!(wgsl.matches("if passes_left < 0 { break; }").count(), 3, "{wgsl}");
    assert_eq!(result_of(text, "out", json!({}))[0], 65_535.0);
}

#[test]
fn faults_name_their_line() {
    let cases = [
        ("fn f(x: f32) -> f32 {\n    let y = x\n    return y;\n}", "line 3: expected `;`"),
        (
            "//! @in x default=1\n\nfn f(x: f32) -> f32 {\n    return nonsense(x);\n}",
            "line 4: no definition in scope for identifier: `nonsense`",
        ),
        (
            "fn f(x: vec2f) -> f32 {\n\n    return x;\n}",
            "line 3: The `return` expression does not match the declared return type",
        ),
        (
            "fn f(x: vec2f, y: vec3f) -> vec2f {\n    return x * y;\n}",
            "line 2: Multiply does not work on vec2<f32> and vec3<f32>",
        ),
        (
            "fn f() -> f32 {\n    return host.tim;\n}",
            "line 2: there is no `host.tim`; did you mean \"time\"?",
        ),
        (
            "fn g() -> f32 {\n    return host.time;\n}\nfn f() -> f32 { return g(); }",
            "line 2: `g` is a helper, so pass `host.time` to it",
        ),
        (
            "fn f(x: f32) -> f32 {\n    if x > 0.0 {\n        return dpdx(x);\n    }\n    return x;\n}",
            "line 3: `dpdx` compares neighbouring pixels",
        ),
        (
            "\nfn f(m: mat2x2f) -> f32 { return 1.0; }",
            "line 2: a port cannot have the type `mat2x2f`",
        ),
        (
            "\nvar<private> x: f32;\nfn f() -> f32 { return x; }",
            "line 2: expected a function, a struct or a constant",
        ),
        (
            "//! Title\n//! @in y\nfn f(x: f32) -> f32 { return x; }",
            "line 2: `@in y`: there is no input `y`",
        ),
        ("fn f(x: f32) {}", "line 1: the function must return a value"),
        ("fn f(x: f32) -> f32 { return f(x); }", "line 1: "),
        ("", "write a function"),
        (
            "fn f(x: f32) -> bool {\n    return x > 0.0 && fwidth(x) > 1.0;\n}",
            "line 2: `fwidth` compares",
        ),
        ("fn f(a: bool) -> bool {\n    return a && a || a;\n}", "line 2: WGSL needs brackets"),
        (
            &format!("fn f(x: f32) -> f32 {{\n    return x{};\n}}", "+x".repeat(20_000)),
            "line 2: the expression is too long",
        ),
        (
            &format!(
                "fn f(a: bool) -> f32 {{ if a {{}}{} return 1.0; }}",
                " else if a {}".repeat(9000)
            ),
            "line 1: blocks and `else`",
        ),
        (
            &(0..28)
                .map(|n| format!("fn f{n}() -> f32 {{ return f{0}() + f{0}(); }}\n", n + 1))
                .chain(["fn f28() -> f32 { return 1.0; }".into()])
                .collect::<String>(),
            "with each call written out",
        ),
    ];
    for (text, expected) in cases {
        let found = problem(&showing("it.out", json!({"it": code(text, json!({}))})));
        assert!(
            found.starts_with(&format!("node \"it\": {expected}")),
            "{found}\nshould have {expected}"
        );
    }
}

#[test]
fn faulty_code_breaks_only_what_reads_it() {
    let graph = showing(
        "time.out",
        json!({"time": {"type": "time"}, "bad": code("fn f() -> f32 { return }", json!({}))}),
    );
    assert_eq!(inspected(&graph, ["output.out"]), [2.0]);
}

#[test]
fn a_fault_at_one_width_is_blamed_on_its_node() {
    let graph = showing(
        "sin.out",
        json!({
            "culprit": code("fn f(x: T) -> f32 { return x.z; }", json!({"x": [1, 2]})),
            "sin": node("sin", json!({"x": "culprit.out"})),
        }),
    );
    let shader = shadeloom_codegen::compile(&graph, Library::builtin()).unwrap();
    assert_eq!(
        shadeloom_codegen::validate(&shader, &graph).unwrap_err().node.as_deref(),
        Some("culprit")
    );
}

/// Code passes through every such state while it is being typed.
#[test]
fn any_part_of_some_code_is_refused_or_valid() {
    let text = "//! @in x default=2\n//! @setting mode a | b\nstruct R { a: f32, b: vec2u }\nconst K = 2;\n//! @when mode == a\n\
        fn f(x: T, t: texture_2d<f32>, s: sampler) -> R { for (var i = 0; i < K; i++) { } \
        return R(textureSample(t, s, mesh.uv0).r + length(x), vec2u(1)); }";
    let cuts = (0..text.len()).flat_map(|at| {
        [text[..at].to_owned(), text[at..].into(), [&text[..at], &text[at + 1..]].concat()]
    });
    let mut sound = 0;
    for cut in cuts {
        let graph = showing("it.a", json!({"it": code(&cut, json!({}))}));
        if let Ok(shader) = shadeloom_codegen::compile(&graph, Library::builtin()) {
            sound += 1;
            shadeloom_codegen::validate(&shader, &graph)
                .unwrap_or_else(|problem| panic!("{problem}\n{cut}"));
        }
    }
    assert!(sound > 20);
}

#[test]
fn node_files_beside_a_graph_load_like_built_in_ones() {
    let folder = folder_with(&showing(
        "sum.out",
        json!({
            "red": {"type": "my_red"},
            "sum": {"type": "total", "settings": {"count": 2}, "inputs": {"x_1": "red.out", "x_2": [0, 0, 1]}},
        }),
    ));
    let write = |path: &str, text: &str| {
        let path = folder.path().join("nodes").join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    };
    write("shared/colors.wgsl", "const RED = vec3f(FULL, 0.0, 0.0);");
    write("shared/numbers.wgsl", "const FULL = 1.0;");
    write(
        "paint/my_red.WGSL",
        "\u{feff}//! My Red\r\n//! It is red.\r\n\r\nfn my_red() -> vec3f {\r\n    return RED;\r\n}\r\n",
    );
    write(
        "total.wgsl",
        "//! @count 2..8 default=3\nfn total(\n x_#: T,\n) -> T {\n var sum = T(0.0);\n sum += x_#;\n return sum;\n}",
    );
    write("unused.wgsl", "fn unused( {");
    let color = |path: &str| render(folder.path(), &format!("{path} --flat --size 1x1"))[(0, 0)].0;
    assert_eq!(color("g.loom.json"), [255, 0, 255, 255]);
    let listed = run(folder.path(), "nodes nodes");
    assert!(
        listed
            .stdout
            .lines()
            .any(|line| line.split_whitespace().eq(["my_red", "paint", "It", "is", "red."]))
    );
    assert!(
        listed.status == Some(1) && listed.stderr.contains("unused.wgsl: line 1: "),
        "{}",
        listed.stderr
    );

    let (path, elsewhere) =
        (folder.path().join("g.loom.json"), folder.path().join("copy/g.loom.json"));
    let graph = store::open(&path).unwrap();
    std::fs::create_dir(folder.path().join("copy")).unwrap();
    store::copy_node_files(&graph, &Library::for_graph(&graph, Some(&path)), &elsewhere).unwrap();
    store::save(&graph, &elsewhere, EXAMPLES).unwrap();
    assert_eq!(color("copy/g.loom.json"), [255, 0, 255, 255]);
    assert!(!folder.path().join("copy/nodes/unused.wgsl").exists());

    write("paint/my_red.WGSL", "fn my_red() -> vec3f {\n    return BLUE;\n}");
    let fault = run(folder.path(), "check g.loom.json").stderr;
    assert!(
        fault.contains("node \"red\": its file cannot be used")
            && fault.contains("my_red.WGSL: line 2: "),
        "{fault}"
    );
    let clash =
        store::copy_node_files(&graph, &Library::for_graph(&graph, Some(&path)), &elsewhere)
            .unwrap_err();
    assert!(clash.to_string().contains("a different node file has this name"));
}

#[test]
fn too_many_textures_or_varyings_is_an_error_on_a_node() {
    let chain = |count: usize, make: &dyn Fn(usize) -> Value| {
        let mut nodes = json!({"sum0": {"type": "time"}, "uv": {"type": "uv"}});
        for place in 1..=count {
            nodes[format!("from{place}")] = make(place);
            nodes[format!("value{place}")] =
                match nodes[format!("from{place}")]["type"] == "parameter" {
                    true => code(
                        "fn f(t: texture_2d<f32>) -> f32 { return textureLoad(t, vec2i(), 0).r; }",
                        json!({"t": format!("from{place}.out")}),
                    ),
                    false => node("interpolate", json!({"x": format!("from{place}.out")})),
                };
            nodes[format!("sum{place}")] = node(
                "add",
                json!({"a": format!("sum{}.out", place - 1), "b": format!("value{place}.out")}),
            );
        }
        showing(&format!("sum{count}.out"), nodes)
    };
    let varyings =
        |count| chain(count, &|place| node("multiply", json!({"a": "uv.out", "b": place})));
    compile(&varyings(14));
    assert!(
        problem(&varyings(15))
            .starts_with("node \"value15\": 15 values pass from vertices to pixels")
    );
    let textures = |count| {
        let mut graph = chain(
            count,
            &|place| json!({"type": "parameter", "settings": {"name": place.to_string()}}),
        );
        let texture = shadeloom_graph::Parameter::Texture(Default::default());
        graph
            .parameters
            .extend((1..=count).map(|place| (place.to_string().as_str().into(), texture.clone())));
        graph
    };
    compile(&textures(16));
    assert!(problem(&textures(17)).starts_with("node \"from17\": the graph has 17 textures"));
}
