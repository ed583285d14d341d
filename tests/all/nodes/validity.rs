//! Every node compiles at every width, with every choice of its settings, in both stages.

use serde_json::json;
use shadeloom_codegen::Shader;
use shadeloom_graph::library::{PortType, Reach, Role};
use shadeloom_graph::*;
use std::sync::Arc;

/// The node with each combination of its choices, and with its shortest and longest list.
fn with_every_setting(def: &NodeDef) -> Vec<Node> {
    def.settings.iter().fold(vec![Node::new(def.ty.clone())], |nodes, setting| {
        let ends =
            setting.range.iter().flat_map(|range| [json!(range.start()), json!(range.end())]);
        let choices: Vec<_> =
            setting.choices.iter().map(|choice| json!(choice)).chain(ends).collect();
        let vary = |node: &Node| -> Vec<Node> {
            choices
                .iter()
                .map(|choice| node.clone().with_setting(&setting.name, choice.clone()))
                .collect()
        };
        if choices.is_empty() { nodes } else { nodes.iter().flat_map(vary).collect() }
    })
}

/// A graph that uses a node in every way: with its defaults, with zeros typed in, which is where
/// constant expressions fail, and with parameters.
fn every_use(def: &NodeDef) -> Graph {
    let mut graph = Graph::default();
    let is_generic = def.inputs.iter().any(|input| input.ty == PortType::Generic);
    let mut nodes = with_every_setting(def);
    for width in 1..=if is_generic { 4 } else { 1 } {
        let (name, zeros) =
            (ParameterName::from(&*format!("p{width}")), Value::new(&vec![0.0; width]).unwrap());
        graph.parameters.insert(
            name.clone(),
            Parameter::Value { default: zeros, is_color: false, range: None },
        );
        graph.nodes.insert((*name).into(), Arc::new(Node::reading(&name)));
        for given in [Input::from(zeros), Link::new(&name, "out").into()] {
            let numeric =
                def.inputs.iter().filter(|input| input.ty.resolve(Type::Float).width().is_some());
            let fill = |node: Node| {
                // A shorter list has fewer inputs.
                let inputs = numeric
                    .clone()
                    .filter(|input| def.list.is_none() || !input.name.ends_with(char::is_numeric));
                inputs.fold(node, |node, input| node.with_input(&input.name, given.clone()))
            };
            nodes.extend(with_every_setting(def).into_iter().map(fill));
        }
    }

    let mut add = |node: Node| {
        let id = format!("n{}", graph.nodes.len());
        graph.nodes.insert((*id).into(), Arc::new(node));
        id
    };
    let mut sum = Link::new("p1", "out");
    for id in nodes.into_iter().map(&mut add).collect::<Vec<_>>() {
        for output in &def.outputs {
            let mut value = Link::new(&id, &output.name);
            if output.ty == PortType::Fixed(Type::Mat4) {
                let reader = Node::new("code")
                    .with_setting("code", "fn corner(m: mat4x4f) -> f32 { return m[0].x; }");
                value = Link::new(&add(reader.with_input("m", value)), "out");
            }
            sum = Link::new(
                &add(Node::new("add").with_input("a", sum).with_input("b", value)),
                "out",
            );
        }
    }
    let output = Node::new("unlit_output").with_input("color", sum.clone());
    add(if def.reach(u32::MAX) == Reach::Anywhere {
        output.with_input("position", sum)
    } else {
        output
    });
    graph.material.cull = Cull::None;
    graph
}

/// For each node with code, a shader that naga has accepted, or else why there is none.
pub fn shaders() -> impl Iterator<Item = (&'static NodeDef, Result<Shader, String>)> {
    let has_code = |def: &&NodeDef| matches!(def.role, Role::Function | Role::Constant);
    super::chosen().filter(has_code).map(|def| {
        let graph = every_use(def);
        let compiled = shadeloom_codegen::compile(&graph, Library::builtin())
            .map_err(|error| error.0[0].to_string());
        let checked =
            compiled.and_then(|shader| match shadeloom_codegen::validate(&shader, &graph) {
                Ok(_) => Ok(shader),
                Err(problem) => {
                    let node = problem.node.as_ref().map(|id| json!(graph.nodes[id]));
                    Err(format!("{} in {}", problem.fault, json!(node)))
                }
            });
        (def, checked)
    })
}

#[test]
fn every_node_is_valid_in_naga() {
    let faults: Vec<_> = shaders()
        .filter_map(|(def, shader)| Some(format!("{}: {}", def.ty, shader.err()?)))
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
