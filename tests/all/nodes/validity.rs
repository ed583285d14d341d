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

    // Constants beside one value that is not, which is where parts of an expression are constant.
    let numeric = def.inputs.iter().filter(|input| input.ty.resolve(Type::Float).width().is_some());
    for (input, number) in numeric.clone().flat_map(|input| [(input, 0.0), (input, -1.0)]) {
        let value = Value::new(&[number]).unwrap();
        let fill = |node: Node| {
            numeric.clone().fold(node, |node, other| node.with_input(&other.name, value))
        };
        let choices = with_every_setting(def).into_iter().filter(|_| def.list.is_none());
        nodes
            .extend(choices.map(|node| fill(node).with_input(&input.name, Link::new("p1", "out"))));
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
fn shaders() -> impl Iterator<Item = (&'static NodeDef, Result<Shader, String>)> {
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
fn every_node_is_valid_in_naga_and_in_chromium() {
    let (mut faults, mut sound) = (Vec::new(), Vec::new());
    for (def, shader) in shaders() {
        match shader {
            Ok(shader) => sound.push((def.ty.to_string(), shader.wgsl)),
            Err(fault) => faults.push(format!("{}: {fault}", def.ty)),
        }
    }
    faults.extend(crate::browser::complaints(&sound));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
