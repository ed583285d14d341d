//! GLSL, HLSL and SPIR-V through Khronos's tools. Nothing here can compile MSL, so it is only read.

use crate::support::*;
use serde_json::{Value, json};
use shadeloom_export::{Error, Export, Files, Options, Target};
use shadeloom_graph::library::Role;
use shadeloom_graph::{Graph, Library, Type};
use std::collections::BTreeMap;
use std::process::Command;

fn export(graph: &Graph, options: &Options) -> Result<Files, Error> {
    let options = &Options { name: "g".parse().ok(), ..options.clone() };
    let library = Library::builtin();
    Export { graph, library, bundle: EXAMPLES, source: None, destination: None, options }.run()
}

/// A folder that holds a graph in all four targets, which the tools have accepted.
struct Translated(tempfile::TempDir);

impl Translated {
    fn new(graph: &Graph, options: Options) -> Self {
        let this = Self(tempfile::tempdir().unwrap());
        for target in [Target::Glsl, Target::Hlsl, Target::Msl, Target::Spirv] {
            let files = export(graph, &Options { target, ..options.clone() })
                .unwrap_or_else(|error| panic!("{}: {error}", graph.name));
            files
                .write(&this.0.path().join(if target == Target::Spirv { "g.spv" } else { "" }))
                .unwrap();
        }
        for command in [
            "glslangValidator -l g.vert g.frag",
            "glslangValidator -D -V -Od -S vert -e vs_main g.hlsl",
            "glslangValidator -D -V -Od -S frag -e fs_main g.hlsl",
            "spirv-val --target-env vulkan1.0 g.spv",
        ] {
            let run = this.run(command);
            assert_eq!(
                run.status,
                Some(0),
                "{}: {command}: {}{}",
                graph.name,
                run.stdout,
                run.stderr
            );
        }
        this
    }

    fn of(graph: &Graph) -> Self {
        Self::new(graph, Options::default())
    }

    fn run(&self, command: &str) -> Run {
        let mut words = command.split(' ');
        finish(Command::new(words.next().unwrap()).args(words).current_dir(self.0.path()))
    }

    fn text(&self, extension: &str) -> String {
        std::fs::read_to_string(self.0.path().join(format!("g.{extension}"))).unwrap()
    }

    #[track_caller]
    fn assert_has(&self, extension: &str, parts: &[&str]) {
        let text = self.text(extension);
        parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
    }
}

/// A graph whose colour is the sum of some outputs.
fn summing(parameters: Value, mut nodes: Value, outputs: &[impl AsRef<str>]) -> Graph {
    for name in parameters.as_object().unwrap().keys() {
        nodes[name] = json!({"type": "parameter", "settings": {"name": name}});
    }
    // Starting from a value of the mesh keeps the sums in the pixel stage.
    nodes["start"] = json!({"type": "combine", "inputs": {"x": "start uv.out"}});
    nodes["start uv"] = json!({"type": "uv"});
    let mut sum = json!("start.vec4");
    for (place, output) in outputs.iter().enumerate() {
        let id = format!("sum {place}");
        nodes[&id] = json!({"type": "add", "inputs": {"a": sum, "b": output.as_ref()}});
        sum = json!(format!("{id}.out"));
    }
    nodes["output"] = json!({"type": "unlit_output", "inputs": {"color": sum}});
    graph(json!({"parameters": parameters, "nodes": nodes}))
}

fn sample(texture: &str) -> Value {
    json!({"type": "sample_texture", "inputs": {"texture": format!("{texture}.out")}})
}

fn state(texture: &str, wrap: &str) -> Value {
    let inputs = json!({"texture": format!("{texture}.out")});
    json!({"type": "sampler_state", "settings": {"wrap": wrap}, "inputs": inputs})
}

#[test]
fn every_bundled_graph_compiles() {
    let names = run(&in_project(""), "examples").stdout;
    assert!(names.lines().count() >= 20);
    for name in names.lines().filter_map(|line| line.split_whitespace().next()) {
        let translated = Translated::of(&EXAMPLES.open(name).unwrap());
        for extension in ["vert", "frag", "hlsl", "metal"] {
            let text = translated.text(extension);
            for unwanted in ["_group_", "Heap", "fake", "loop_bound", "BufferSizes", ", space"] {
                assert!(!text.contains(unwanted), "{name}.{extension} has {unwanted}");
            }
        }
    }
}

#[test]
fn every_node_compiles() {
    let mut categories = BTreeMap::<_, (Value, Vec<String>)>::new();
    let is_numeric = |ty: Type| ty.width().is_some();
    for def in Library::builtin().iter().filter(|def| def.role == Role::Function) {
        let (nodes, outputs) = categories.entry(&def.category).or_insert((json!({}), Vec::new()));
        let inputs = def.inputs.iter().filter(|input| is_numeric(input.ty.resolve(Type::Float)));
        let inputs: BTreeMap<_, _> =
            inputs.filter(|_| def.list.is_none()).map(|input| (&*input.name, "p.out")).collect();
        nodes[&*def.ty] = json!({"type": &*def.ty, "inputs": inputs});
        let shown = def.outputs.iter().filter(|output| is_numeric(output.ty.resolve(Type::Float)));
        outputs.extend(shown.map(|output| format!("{}.{}", def.ty, output.name)));
    }
    for (category, (nodes, outputs)) in categories {
        // There is room for only so many of the mesh's values between the stages.
        for outputs in outputs.chunks(if category == "mesh" { 8 } else { usize::MAX }) {
            let mut graph = summing(json!({"p": {"type": "vec3"}}), nodes.clone(), outputs);
            graph.name = category.to_string();
            Translated::of(&graph);
        }
    }
}

#[test]
fn each_kind_of_binding_is_at_its_documented_slot() {
    let parameters = json!({
        "a_flat": {"type": "texture"}, "b_array": {"type": "texture_array"},
        "c_volume": {"type": "texture_3d"}, "d_cube": {"type": "texture_cube"},
        "e_number": {"type": "float"},
    });
    let nodes = json!({
        "clamped": state("a_flat", "clamp"),
        "flat": sample("clamped"),
        "array": {"type": "sample_texture_array", "inputs": {"texture": "b_array.out"}},
        "volume": {"type": "sample_texture_3d", "inputs": {"texture": "c_volume.out"}},
        "cube": {"type": "sample_cubemap", "inputs": {"texture": "d_cube.out"}},
        "white": {"type": "sample_texture"},
        "depth": {"type": "scene_depth"},
        "behind": {"type": "scene_color"},
    });
    let outputs = ["flat.r", "array.r", "volume.r", "cube.out", "white.r", "e_number.out"];
    let graph = summing(parameters, nodes, &[&outputs[..], &["depth.out", "behind.out"]].concat());
    // Only SPIR-V has groups.
    let translated =
        Translated::new(&graph, Options { groups: "3,2".parse().unwrap(), ..Options::default() });
    translated.assert_has(
        "vert",
        &[
            "binding = 0) uniform b_scene { Scene u_scene;",
            "binding = 1) readonly buffer b_objects",
        ],
    );
    translated.assert_has(
        "frag",
        &[
            "binding = 2) uniform b_params",
            "binding = 3) uniform b_host_view",
            "binding = 1) uniform sampler2DArray u_b_array;",
            "binding = 2) uniform sampler3D u_c_volume;",
            "binding = 3) uniform samplerCube u_d_cube;",
            "binding = 4) uniform sampler2D u_white;",
            "binding = 17) uniform sampler2D u_host_depth_image;",
            "binding = 18) uniform sampler2D u_host_color_image;",
            "binding = 19) uniform sampler2D u_a_flat_linear_clamp;",
        ],
    );
    translated.assert_has(
        "hlsl",
        &[
            "cbuffer u_scene : register(b0)",
            "cbuffer u_params : register(b2)",
            "u_objects : register(t19);",
            "u_d_cube : register(t3);",
            "u_host_color_image : register(t18);",
            "SamplerState u_d_cube_sampler : register(s3);",
            "SamplerState u_linear_clamp : register(s5);",
            "SamplerState u_host_sampler : register(s15);",
        ],
    );
    translated.assert_has(
        "metal",
        &[
            "u_scene [[buffer(0)]]",
            "u_objects [[buffer(1)]]",
            "u_params [[buffer(2)]]",
            "u_d_cube [[texture(3)]]",
            "u_host_color_image [[texture(18)]]",
            "u_linear_clamp [[sampler(5)]]",
            "u_host_sampler [[sampler(15)]]",
        ],
    );
    let listing = translated.run("spirv-dis g.spv").stdout;
    for part in ["%scene DescriptorSet 3", "%d_cube DescriptorSet 2", "%d_cube Binding 7"] {
        assert!(listing.contains(part), "no {part:?} in:\n{listing}");
    }
}

#[test]
fn parameters_have_the_manifests_offsets() {
    let types = ["float", "vec2", "float", "vec3", "bool", "vec2", "vec3", "color", "float"];
    let names = ["a", "b", "c", "d", "e", "f", "g", "h", "i"];
    let parameters = names.into_iter().zip(types).map(|(name, ty)| (name, json!({"type": ty})));
    let outputs = names.map(|name| format!("{name}.out"));
    let graph = summing(parameters.collect(), json!({}), &outputs);
    let manifest = export(&graph, &Options { target: Target::Manifest, ..Options::default() });
    let manifest: Value = serde_json::from_slice(manifest.unwrap().as_one().unwrap()).unwrap();

    let translated = Translated::of(&graph);
    let reflections = ["-l -q g.vert g.frag", "-D -V -q -S frag -e fs_main g.hlsl"]
        .map(|arguments| translated.run(&format!("glslangValidator {arguments}")).stdout);
    let spirv = translated.run("spirv-dis g.spv").stdout;
    for (place, name) in names.iter().enumerate() {
        let offset = &manifest["parameters"][place]["offset"];
        for listing in &reflections {
            assert!(listing.contains(&format!("u_params.{name}: offset {offset},")), "{listing}");
        }
        assert!(spirv.contains(&format!("%Parameters {place} Offset {offset}\n")), "{spirv}");
    }
}

#[test]
fn glsl_allows_for_rows_that_count_upward() {
    let nodes = json!({
        "depth": {"type": "scene_depth"},
        "behind": {"type": "scene_color"},
        "slope": {"type": "ddy", "inputs": {"x": "behind.out"}},
    });
    let translated = Translated::of(&summing(json!({}), nodes, &["depth.out", "slope.out"]));
    translated.assert_has("frag", &["-dFdy(", "(1.0 - from_top.y)", "(1.0 - from_top_1.y)"]);
    assert!(!translated.text("vert").contains("gl_Position.y"));
}

#[test]
fn glsl_keeps_the_sign_of_a_remainder() {
    let code = "fn cell(x: f32) -> f32 { let i = i32(x); return f32((i + 1) % -3); }";
    let nodes = json!({"cell": {"type": "code", "settings": {"code": code}, "inputs": {"x": "uv.out"}}, "uv": {"type": "uv"}});
    Translated::of(&summing(json!({}), nodes, &["cell.out"]))
        .assert_has("frag", &["((i + 1) - (i + 1) / -3 * -3)"]);
}

#[test]
fn a_texture_gets_a_unit_for_each_sampler_even_in_subgraphs_loops_and_code() {
    let code = "fn twice(image: texture_2d<f32>, image_sampler: sampler) -> vec4f {
        var sum = vec4f(0.0);
        for (var i = 0; i < 2; i++) { sum += textureGather(1, image, image_sampler, sum.xy); }
        return sum;
    }";
    let graph = graph(json!({
        "parameters": {"image": {"type": "texture"}},
        "subgraphs": {"both": {"nodes": {
            "in": {"type": "subgraph_input", "ports": [{"name": "out", "type": "texture"}]},
            "out": {"type": "subgraph_output", "ports": [{"name": "x", "type": "vec4"}], "inputs": {"x": "end.x"}},
            "mirrored": state("in", "mirror"),
            "plain": sample("in"),
            "start": {"type": "repeat_start", "ports": [{"name": "x", "type": "vec4"}], "inputs": {"count": 3, "x": "plain.rgba"}},
            "again": {"type": "sample_texture", "inputs": {"texture": "mirrored.out", "uv": "start.x"}},
            "end": {"type": "repeat_end", "inputs": {"loop": "start.loop", "x": "again.rgba"}},
        }}},
        "nodes": {
            "image": {"type": "parameter", "settings": {"name": "image"}},
            "clamped": state("image", "clamp"),
            "call": {"type": "subgraph", "settings": {"name": "both"}, "inputs": {"out": "image.out"}},
            "code": {"type": "code", "settings": {"code": code}, "inputs": {"image": "clamped.out"}},
            "output": {"type": "unlit_output", "inputs": {"color": "call.x", "position": "code.out"}},
        },
    }));
    let translated = Translated::of(&graph);
    translated.assert_has(
        "vert",
        &["binding = 19) uniform sampler2D u_image_linear_clamp;", "(u_image_linear_clamp, mesh"],
    );
    translated.assert_has(
        "frag",
        &[
            "binding = 0) uniform sampler2D u_image;",
            "binding = 20) uniform sampler2D u_image_linear_mirror;",
            "material_pixel(u_image, u_image_linear_mirror, ",
        ],
    );
}

#[test]
fn glsl_refuses_more_texture_units_than_a_stage_has() {
    let (mut parameters, mut nodes, mut outputs) = (json!({}), json!({}), Vec::new());
    for texture in ["a", "b", "c", "d", "e", "f"] {
        parameters[texture] = json!({"type": "texture"});
        for wrap in ["repeat", "clamp", "mirror"] {
            nodes[format!("{texture}_{wrap}")] = state(texture, wrap);
            nodes[format!("read_{texture}_{wrap}")] = sample(&format!("{texture}_{wrap}"));
            outputs.push(format!("read_{texture}_{wrap}.r"));
        }
    }
    let graph = summing(parameters, nodes, &outputs);
    let to = |target| export(&graph, &Options { target, ..Options::default() });
    let message = to(Target::Glsl).unwrap_err().to_string();
    assert!(message.contains("read_f_clamp") && message.contains("GLSL"), "{message}");
    assert!(to(Target::Hlsl).is_ok());
}

#[test]
fn names_stay_text() {
    let hostile = "*/ \"x\"\n#error a\r#error b\u{2028}#error é ??/ \\";
    let numbers = [
        hostile,
        "float4",
        "cbuffer",
        "kernel",
        "texture",
        "Texture",
        "main",
        "gl_Position",
        "a-b",
        "a b",
        "a__b",
        "GL_core_profile",
        "u_scene",
        "b_params",
        "v_uv0",
        "frag_color",
        "dFdy",
        "input",
        "half",
        "metal",
        "samplerCUBE",
        "length",
        "日本語",
        "../up",
    ];
    let mut parameters: Value =
        numbers.iter().map(|name| (*name, json!({"type": "float"}))).collect();
    let (mut nodes, mut outputs) = (json!({}), numbers.map(|name| format!("{name}.out")).to_vec());
    for name in ["sampler2D", "scene", "host_first_instance", "nagaSamplerHeap", "image 1\\"] {
        parameters[name] = json!({"type": "texture"});
        nodes[format!("u {name}")] = sample(name);
        outputs.push(format!("u {name}.r"));
    }
    let mut graph = summing(parameters, nodes, &outputs);
    graph.name = hostile.into();
    let translated = Translated::of(&graph);
    translated
        .assert_has("frag", &["uniform b_params { Parameters u_params; }", "vec4 frag_color;"]);
    for extension in ["vert", "frag", "hlsl", "metal"] {
        for line in translated.text(extension).split(['\n', '\r', '\u{2028}']) {
            assert!(line.starts_with("//") || !line.contains("#error"), "{line}");
            assert!(!line.ends_with('\\') && !line.ends_with("??/"), "{line}");
        }
    }
}
