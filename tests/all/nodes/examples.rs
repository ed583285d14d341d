//! Every worked example on the GPU, at every width.

use crate::support::*;
use shadeloom_graph::library::{Example, InputDefault, PortType, Role};
use shadeloom_graph::*;
use std::sync::Arc;

const WIDTHS: [Type; 4] = [Type::Float, Type::Vec2, Type::Vec3, Type::Vec4];

struct Case {
    text: String,
    example: Example,
}

fn graph_of<'a>(examples: impl IntoIterator<Item = &'a Example>) -> Graph {
    let nodes = examples.into_iter().flat_map(|example| &example.nodes);
    Graph {
        nodes: nodes.map(|(id, node)| (id.clone(), Arc::new(node.clone()))).collect(),
        ..Graph::default()
    }
}

/// The `T` of an example's node.
fn width_of(example: &Example) -> Type {
    let analysis = Analysis::new(&graph_of([example]), Library::builtin());
    analysis.node(NodeIndex::new(example.subject)).generic
}

/// The example at another width, if all its generic values are numbers that can be regrouped.
fn regrouped(example: &Example, to: Type) -> Option<Example> {
    let analysis = Analysis::new(&graph_of([example]), Library::builtin());
    let info = analysis.node(NodeIndex::new(example.subject));
    let (def, mut changed) = (info.def?, example.clone());
    let regroup = |value: Value| {
        let value = value.convert(info.generic);
        let numbers: Vec<f32> = value.numbers().iter().copied().cycle().take(to.width()?).collect();
        Value::new(&numbers)
    };
    let (_, node) =
        changed.nodes.last_mut().filter(|_| example.subject + 1 == example.nodes.len())?;
    for input in def.inputs.iter().filter(|input| input.ty == PortType::Generic) {
        let ((Some(&Input::Value(value)), _) | (None, InputDefault::Value(value))) =
            (node.inputs.get(&input.name), input.default)
        else {
            return None;
        };
        node.inputs.set(input.name.clone(), Some(regroup(value)?.into()));
    }
    let is_generic = |port: &PortName| {
        def.output_index(port).is_some_and(|at| def.outputs[at].ty == PortType::Generic)
    };
    changed.expected.retain(|(port, _)| is_generic(port));
    for (_, value) in &mut changed.expected {
        *value = regroup(*value)?;
    }
    (!changed.expected.is_empty()).then_some(changed)
}

/// The examples of a node, with others made from them for the widths that they lack.
fn cases(def: &NodeDef) -> Result<Vec<Case>, String> {
    let parse = |text: &String, number: usize| {
        let parsed = Example::parse(text, def, Library::builtin(), &format!("e{number}_"));
        let sound = parsed.and_then(|one| {
            if one.expected.is_empty() { Err("it expects nothing".into()) } else { Ok(one) }
        });
        sound.map_err(|error| format!("{} {text}: {error}", def.ty))
    };
    let mut cases = Vec::new();
    for text in &def.examples {
        cases.push(Case { text: text.clone(), example: parse(text, cases.len())? });
    }
    let is_generic =
        def.role == Role::Function && def.inputs.iter().any(|input| input.ty == PortType::Generic);
    let covered: Vec<Type> = cases.iter().map(|case| width_of(&case.example)).collect();
    for width in WIDTHS.into_iter().filter(|width| is_generic && !covered.contains(width)) {
        let before = cases.len();
        for text in &def.examples {
            let example = regrouped(&parse(text, cases.len())?, width);
            cases.extend(
                example.map(|example| Case {
                    text: format!("{text} (regrouped as {width})"),
                    example,
                }),
            );
        }
        if cases.len() == before {
            return Err(format!("{} needs an example in which T is {width}", def.ty));
        }
    }
    Ok(cases)
}

/// The graph with a parameter in place of each typed-in value.
fn with_parameters(graph: &Graph) -> Graph {
    let (analysis, mut changed) = (Analysis::new(graph, Library::builtin()), graph.clone());
    for (place, (id, node)) in graph.nodes.iter().enumerate() {
        let info = analysis.node(NodeIndex::new(place));
        for input in info.def.iter().flat_map(|def| &def.inputs) {
            let Some(&Input::Value(value)) = node.inputs.get(&input.name) else { continue };
            // A typed-in vector is widened to the widest, where a linked one would narrow the rest.
            let widens = input.ty == PortType::Generic && value.ty().is_vector();
            let default = if widens { value.convert(info.generic) } else { value };
            let name = ParameterName::from(&*format!("{id}_{}", input.name));
            changed
                .parameters
                .insert(name.clone(), Parameter::Value { default, is_color: false, range: None });
            changed.nodes.insert((*name).into(), Arc::new(Node::reading(&name)));
            let link = Link::new(&name, "out");
            Arc::make_mut(&mut changed.nodes[id]).inputs.set(input.name.clone(), Some(link.into()));
        }
    }
    changed
}

fn failures(def: &NodeDef, as_parameters: bool) -> Result<Vec<String>, String> {
    let cases = cases(def)?;
    let graph = graph_of(cases.iter().map(|case| &case.example));
    let graph = if as_parameters { with_parameters(&graph) } else { graph };
    let analysis = Analysis::new(&graph, Library::builtin());
    let in_node = |error: &dyn std::fmt::Display| format!("{}: {error}", def.ty);
    if let Some(problem) = analysis.problems().iter().find(|problem| problem.node.is_some()) {
        return Err(in_node(problem));
    }
    let shader = shadeloom_codegen::compile_inspector(&graph, &analysis, &[])
        .map_err(|error| in_node(&error))?;
    shadeloom_codegen::validate(&shader, &graph).map_err(|problem| in_node(&problem))?;

    let mut checks = Vec::new();
    for case in &cases {
        let (id, _) = case.example.nodes.last().unwrap();
        for (port, expected) in &case.example.expected {
            let shown =
                shader.interface.inspectable.iter().find(|shown| shown.link == Link::new(id, port));
            checks.push((
                case,
                port,
                expected,
                shown.ok_or_else(|| {
                    in_node(&format!("{}: `{port}` is no output with numbers", case.text))
                })?,
            ));
        }
    }
    let instances: Vec<u32> = checks.iter().map(|(.., shown)| shown.instance(false)).collect();
    // WGSL promises sine and its relatives only to 2^-11, and filtering has 8 bits.
    let reads_image = shader.cost.texture_reads > 0 || !shader.interface.host_functions.is_empty();
    let tolerance = match &*def.category {
        _ if reads_image => 1.0 / 255.0,
        "trigonometry" => 5e-4,
        _ => 5e-5,
    };
    let results = checks.into_iter().zip(evaluate_all(&shader, &graph, &instances));
    let wrong = results.filter_map(|((case, port, expected, shown), actual)| {
        let actual = &actual[..shown.ty.width().unwrap()];
        let is_right = shown.ty == expected.ty() && is_near(actual, expected.numbers(), tolerance);
        (!is_right)
            .then(|| format!("{} {}: {port} is the {} {actual:?}", def.ty, case.text, shown.ty))
    });
    Ok(wrong.collect())
}

fn check_examples(as_parameters: bool) {
    let check = |def| failures(def, as_parameters).unwrap_or_else(|fault| vec![fault]);
    let wrong: Vec<_> =
        super::chosen().filter(|def| !def.examples.is_empty()).flat_map(check).collect();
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
