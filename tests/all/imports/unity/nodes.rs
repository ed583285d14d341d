//! Each of Unity's nodes against its definition, on the GPU.

use super::writer::*;
use crate::support::*;
use serde_json::{Value, json};
use shadeloom_graph::{Analysis, Library, Node};

/// The class of slot for a type in `nodes.txt`.
fn class_of(ty: &str) -> &'static str {
    const CLASSES: &str = "dyn:DynamicVector dynval:DynamicValue dynmat:DynamicMatrix bool:Boolean float:Vector1 \
        vec2:Vector2 vec3:Vector3 vec4:Vector4 rgb:ColorRGB mat2:Matrix2 mat3:Matrix3 mat4:Matrix4 uv:UV \
        screen:ScreenPosition position:Position normal:Normal viewdirection:ViewDirection sampler:SamplerState \
        gradient:GradientInput tex2d:Texture2DInput tex3d:Texture3DInput tex2darray:Texture2DArrayInput cube:CubemapInput";
    CLASSES.split(' ').find_map(|pair| pair.strip_prefix(ty)?.strip_prefix(':')).unwrap()
}

fn numbers(text: &str) -> Vec<f64> {
    text.trim_matches(['[', ']']).split(',').filter_map(|number| number.parse().ok()).collect()
}

fn own_value(ty: &str, numbers: &[f64]) -> Value {
    let four: Vec<f64> =
        (0..4).map(|at| *numbers.get(at).or(numbers.first()).unwrap_or(&0.0)).collect();
    match ty {
        "float" => json!({"m_Value": four[0]}),
        "bool" => json!({"m_Value": four[0] != 0.0}),
        "dynval" => {
            json!({"m_Value": {"e00": four[0], "e01": four[1], "e02": four[2], "e03": four[3], "e10": 9}})
        }
        "gradient" => json!({"m_Value": {
            "key0": {"r": 1, "g": 0, "b": 0, "a": 1}, "key1": {"r": 0, "g": 0, "b": 1, "a": 0}, "m_Mode": four[0],
            "ctime0": 13107, "ctime1": 39321, "atime0": 0, "atime1": 65535, "m_NumColorKeys": 2, "m_NumAlphaKeys": 2,
        }}),
        "uv" | "screen" | "position" | "normal" | "viewdirection" => json!({"m_Space": four[0]}),
        _ => json!({"m_Value": vector(&four)}),
    }
}

/// A node that gives what follows a `<`.
fn source(graph: &mut ShaderGraph, ty: &str, text: &str) -> End {
    let numbers = numbers(text);
    let (class, fields, kind) = match ty {
        _ if text == "uv" => ("UVNode".into(), json!({}), "Vector4".into()),
        _ if text.starts_with('[') => {
            let size = numbers.len().isqrt();
            let rows = numbers
                .chunks(size)
                .enumerate()
                .map(|(at, row)| (format!("m_Row{at}"), vector(row)));
            (format!("Matrix{size}Node"), rows.collect(), format!("Matrix{size}"))
        }
        "sampler" => (
            "SamplerStateNode".into(),
            json!({"m_filter": numbers[0], "m_wrap": numbers[1]}),
            "SamplerState".into(),
        ),
        "gradient" => {
            let colors = [vector(&[1.0, 0.0, 0.0, 0.2]), vector(&[0.0, 0.0, 1.0, 0.6])];
            let alphas = [vector(&[1.0, 0.0]), vector(&[0.0, 1.0])];
            let fields = json!({"m_SerializableColorKeys": colors, "m_SerializableAlphaKeys": alphas, "m_SerializableMode": numbers[0]});
            ("GradientNode".into(), fields, "Gradient".into())
        }
        _ => return graph.constant(&numbers),
    };
    (graph.node(&class, fields, vec![output(0, &kind)]), 0)
}

/// Adds a line's node, and gives its outputs with their right values.
fn add_case(graph: &mut ShaderGraph, line: &str) -> Vec<(End, Vec<f64>)> {
    let [class, fields, inputs, outputs] = line.split('|').map(str::trim).collect::<Vec<_>>()[..]
    else {
        panic!("{line}")
    };
    fn parts(word: &str) -> (i64, &str, &str) {
        let (id, rest) = word.split_once(':').unwrap();
        let (ty, value) = rest.split_at(rest.find(['=', '<']).unwrap_or(rest.len()));
        (id.parse().unwrap(), ty, value)
    }
    let (inputs, outputs) =
        (inputs.split_whitespace().map(parts), outputs.split_whitespace().map(parts));
    let typed = inputs.clone().map(|(id, ty, value)| {
        input(id, class_of(ty), own_value(ty, &numbers(value.trim_start_matches('='))))
    });
    let slots = typed.chain(outputs.clone().map(|(id, ty, _)| output(id, class_of(ty)))).collect();
    let node = graph.node(class, fields.parse().unwrap_or(json!({})), slots);
    for (id, ty, value) in inputs {
        if let Some(text) = value.strip_prefix('<') {
            let from = source(graph, ty, text);
            graph.link(&from, &node, id);
        }
    }
    let result = |(id, ty, value): (i64, &str, &str)| {
        let mut end = (node.clone(), id);
        if ty.contains("mat") {
            let column = input(1, "DynamicValue", own_value("dynval", &[1.0, 2.0, 3.0, 4.0]));
            let product = graph.node(
                "MultiplyNode",
                json!({}),
                vec![input(0, "DynamicValue", json!({})), column, output(2, "DynamicValue")],
            );
            graph.link(&end, &product, 0);
            end = (product, 2);
        }
        (end, numbers(&value[1..]))
    };
    outputs.map(result).collect()
}

/// What is wrong with some lines' results.
fn faults(lines: &[&str]) -> Vec<String> {
    let (mut source, mut wanted) = (ShaderGraph::default(), Vec::new());
    for &line in lines {
        wanted.extend(
            add_case(&mut source, line).into_iter().map(|(end, numbers)| (line, end, numbers)),
        );
    }
    // A vec4 tells a scalar, which repeats, from each width of vector, which is filled.
    source.give(&wanted.iter().map(|(_, end, _)| ("Vector4", end)).collect::<Vec<_>>());
    let imported = source.import();
    assert_eq!(imported.remarks, [], "{lines:#?}");
    let mut graph = imported.graph;
    let (_, end) = graph.node_of_type(Node::SUBGRAPH_OUTPUT).unwrap();
    let shown = |port: &shadeloom_graph::Port| {
        Node::new("vector4").with_input("value", end.inputs.get(&port.name).unwrap().clone())
    };
    let shown: Vec<_> = end.ports.iter().map(shown).collect();
    graph.nodes.extend(
        (0..)
            .zip(shown)
            .map(|(place, node)| (format!("shown{place}").as_str().into(), node.into())),
    );

    let shader = shadeloom_codegen::compile_inspector(
        &graph,
        &Analysis::new(&graph, Library::builtin()),
        &[],
    )
    .unwrap();
    let instance = |place| {
        shader
            .interface
            .inspectable
            .iter()
            .find(|one| *one.link.node == format!("shown{place}"))
            .unwrap()
            .instance(false)
    };
    let values =
        evaluate_all(&shader, &graph, &(0..wanted.len()).map(instance).collect::<Vec<_>>());
    let fault = |((line, (_, slot), numbers), actual): ((&str, End, Vec<f64>), [f32; 4])| {
        let expected = shadeloom_graph::Value::new(
            &numbers.iter().map(|&number| number as f32).collect::<Vec<_>>(),
        )
        .unwrap();
        // A texture's texels have 8 bits.
        let tolerance = if ["tex", "cube", "Ambient", "Baked", "Probe"]
            .iter()
            .any(|word| line.contains(word))
        {
            5e-3
        } else {
            3e-4
        };
        (!is_near(&actual, &expected.to_vec4(), tolerance))
            .then(|| format!("{line}\n    slot {slot} is {actual:?}"))
    };
    wanted.into_iter().zip(values).filter_map(fault).collect()
}

#[test]
fn each_node_gives_what_its_definition_says() {
    let text = std::fs::read_to_string(in_project("tests/data/unity/nodes.txt")).unwrap();
    let lines: Vec<&str> =
        text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let faults: Vec<String> = lines.chunks(8).flat_map(faults).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
