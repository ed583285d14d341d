//! The library: every worked example on the GPU, every width in naga, and the node file syntax.

use crate::support::*;
use serde_json::json;
use shadeloom_graph::library::{Example, PortType, Role};
use shadeloom_graph::*;
use std::sync::Arc;

/// The example's node as `it`, with its values typed in or read from parameters.
fn example_graph(example: &Example, as_parameters: bool) -> Graph {
    let (mut graph, mut node) = (Graph::default(), example.node.clone());
    for (port, input) in example.node.inputs.iter() {
        match input {
            Input::Link(link) => {
                drop(graph.nodes.insert(link.node.clone(), Arc::new(Node::new(&*link.node))))
            }
            &Input::Value(default) if as_parameters => {
                let name = ParameterName::from(&**port);
                // A typed-in vector is widened to the widest, where a linked one would narrow the rest.
                let widest = example.expected[0].1.ty();
                let is_generic = |def: &NodeDef| {
                    def.inputs[def.input_index(port).unwrap()].ty == PortType::Generic
                        && def.outputs[0].ty == PortType::Generic
                };
                let widens = default.ty().is_vector()
                    && widest > default.ty()
                    && is_generic(Library::builtin().get(&node.ty).unwrap());
                let default = if widens { default.convert(widest) } else { default };
                graph.parameters.insert(
                    name.clone(),
                    Parameter::Value { default, is_color: false, range: None },
                );
                graph.nodes.insert((**port).into(), Arc::new(Node::reading(&name)));
                node = node.with_input(port, Link::new(port, "out"));
            }
            Input::Value(_) => {}
        }
    }
    graph.nodes.insert("it".into(), Arc::new(node));
    graph
}

fn failures(example: &Example, as_parameters: bool) -> Vec<String> {
    let graph = example_graph(example, as_parameters);
    let shader = shadeloom_codegen::compile_inspector(
        &graph,
        &Analysis::new(&graph, Library::builtin()),
        &[],
    )
    .unwrap();
    let check = |(port, expected): &(PortName, Value)| {
        let shown = shader
            .interface
            .inspectable
            .iter()
            .find(|shown| shown.link == Link::new("it", port))
            .expect("a sound node");
        let actual = evaluate(&shader, &graph, shown.instance(false));
        let actual = &actual[..shown.ty.width().unwrap()];
        // WGSL promises sine and its relatives only to 2^-11, and filtering has 8 bits.
        let tolerance = match &*Library::builtin().get(&example.node.ty).unwrap().category {
            "trigonometry" => 5e-4,
            "texture" => 1.0 / 255.0,
            _ => 5e-5,
        };
        let is_right = shown.ty == expected.ty() && is_near(actual, expected.numbers(), tolerance);
        (!is_right).then(|| format!("{} {}: {port} is {actual:?}", example.node.ty, example.text))
    };
    example.expected.iter().filter_map(check).collect()
}

fn check_examples(as_parameters: bool) {
    let examples = Library::builtin().iter().flat_map(|def| &def.examples);
    let wrong: Vec<_> = examples.flat_map(|example| failures(example, as_parameters)).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn worked_examples_hold_with_constants() {
    check_examples(false);
}

#[test]
fn worked_examples_hold_with_parameters() {
    check_examples(true);
}

#[test]
fn every_node_is_documented_and_has_an_example() {
    for def in Library::builtin().iter() {
        assert!(
            !def.title.is_empty() && def.summary.ends_with('.'),
            "{} needs a title and a summary",
            def.ty
        );
        let has_example = def.examples.iter().any(|example| !example.expected.is_empty());
        assert!(
            has_example || matches!(def.role, Role::Parameter | Role::Output),
            "{} needs an example",
            def.ty
        );
    }
}

#[test]
fn every_node_is_valid_at_every_width_in_both_stages() {
    for def in Library::builtin().iter().filter(|def| def.role == Role::Function) {
        for (ty, is_linked) in
            ["float", "vec2", "vec3", "vec4"].into_iter().flat_map(|ty| [(ty, false), (ty, true)])
        {
            let zeros = vec![0; ty.strip_prefix("vec").map_or(1, |width| width.parse().unwrap())];
            let generic = def.inputs.iter().filter(|input| input.ty == PortType::Generic);
            let inputs: serde_json::Map<_, _> = generic
                .map(|input| {
                    (input.name.to_string(), if is_linked { json!("p.out") } else { json!(zeros) })
                })
                .collect();
            let result = format!("it.{}", def.outputs[0].name);
            let position = if def.stage.is_none() { json!(result) } else { json!(0) };
            compile(&graph(json!({
                "parameters": {"p": {"type": ty}},
                "nodes": {
                    "p": {"type": "parameter", "settings": {"name": "p"}},
                    "it": {"type": def.ty, "inputs": inputs},
                    "output": {"type": "unlit_output", "inputs": {"color": result, "position": position}},
                },
            })));
        }
    }
}

#[test]
fn the_hash_is_spread_over_zero_to_one() {
    let folder = folder_with(&showing("hash.out", json!({"hash": {"type": "hash"}})));
    let picture = render(folder.path(), "g.loom.json --flat --size 64x64");
    let mut quarters = [0; 4];
    for pixel in picture.pixels() {
        quarters[((shadeloom_media::image::srgb_to_linear(f32::from(pixel[0]) / 255.0) * 4.0)
            as usize)
            .min(3)] += 1;
    }
    assert!(quarters.iter().all(|count| (850..1200).contains(count)), "{quarters:?}");
}

#[test]
fn a_node_is_one_file() {
    let text = "//! Wobble\n//! Test.\n//! @setting speed slow | fast\n//! @in x default=3\n\n\
        //! @when speed == fast\nfn wobble(x: T) -> T {\n    let t = host.time * mesh.uv0.x;\n    return x + t;\n}\n\n\
        fn wobble(x: T) -> T {\n    return x - 1.0;\n}\n";
    let mut library = Library::builtin().clone();
    library.add("mine", "wobble", &text.replace('\n', "\r\n")).unwrap();
    for (speed, expected) in [("slow", 2.0), ("fast", 3.6)] {
        let graph =
            showing("w.out", json!({"w": {"type": "wobble", "settings": {"speed": speed}}}));
        let shader = shadeloom_codegen::compile(&graph, &library).unwrap();
        assert_near(&evaluate(&shader, &graph, 0)[..1], &[expected]);
    }
}

#[test]
fn faults_in_a_node_file_are_named() {
    let error = |text| Library::builtin().clone().add("mine", "bad", text).unwrap_err().to_string();
    assert_eq!(error("//! Bad\nfn other() {}"), "bad.wgsl: there is no function `bad`");
    assert_eq!(
        error("//! Bad\n//! @in y\nfn bad(x: T) -> T { return x; }"),
        "bad.wgsl: `@in y`: there is no input `y`"
    );
    assert_eq!(
        error("//! Bad\nfn bad() -> f32 { return host.tim; }"),
        "bad.wgsl: there is no `host.tim`"
    );
    assert_eq!(
        error("//! Bad\nfn bad() -> f32 { return (1.0; }"),
        "bad.wgsl: a bracket is never closed"
    );
}

#[test]
fn invalid_wgsl_is_blamed_on_its_node() {
    let mut library = Library::builtin().clone();
    library.add("mine", "bad", "//! Bad\nfn bad(x: f32) -> f32 { return nonsense(x); }").unwrap();
    let graph = showing(
        "s.out",
        json!({"culprit": {"type": "bad"}, "s": {"type": "sin", "inputs": {"x": "culprit.out"}}}),
    );
    let problem =
        shadeloom_codegen::validate(&shadeloom_codegen::compile(&graph, &library).unwrap(), &graph)
            .unwrap_err();
    assert_eq!(problem.node.as_deref(), Some("culprit"), "{problem}");
}
