//! What an inspector can show, and what each such value depends on.

use crate::Inspectable;
use crate::ir::{Function, Id, Op};
use crate::lower::Lowering;
use crate::program::Program;
use shadeloom_graph::{Attribute, HostInput, Link, NodeIndex, Stage, Type};

/// Makes a node's outputs inspectable. The output node shows `color`.
pub(crate) fn add_cases(
    lowering: &mut Lowering,
    (index, stage): (NodeIndex, Stage),
    color: Id,
    cases: &mut Vec<(u32, Id)>,
) {
    let Some(def) = lowering.analysis.node(index).def else { return };
    let mut shown: Vec<(&str, Id)> = def
        .outputs
        .iter()
        .enumerate()
        .filter(|(_, output)| output.ty.resolve(Type::Float) != Type::Loop)
        .map(|(place, output)| (&*output.name, lowering.output(stage, index, place)))
        .collect();
    if def.role.is_output() {
        shown.push(("out", color));
    }
    for (port, value) in shown {
        let function = lowering.function(stage);
        let Some(ty) = function[value].ty.filter(|ty| ty.width().is_some()) else { continue };
        let value = function.convert(value, Type::Vec4);
        let selector = lowering.module.interface.inspectable.len() as u32;
        cases.push((selector, value));
        let link = Link::new(lowering.graph.at(index).0, port);
        let is_result = def.role.is_output();
        lowering.module.interface.inspectable.push(Inspectable {
            link,
            ty,
            is_flat: !is_result,
            is_result,
            is_animated: false,
            selector,
        });
    }
}

/// Notes which values a square can show, and which of them move.
pub(crate) fn describe_cases(program: &mut Program) {
    let at_vertex = dependence(&program.vertex.function, &[]);
    let at_pixel = dependence(&program.pixel.function, &at_vertex);
    for (cases, found) in program.cases.iter().zip([&at_vertex, &at_pixel]) {
        for &(selector, value) in cases {
            let shown = &mut program.interface.inspectable[selector as usize];
            shown.is_flat &= !found[value.get()].on_shape;
            let moves = shown.is_result && at_vertex[program.position.get()].on_time;
            shown.is_animated = moves || found[value.get()].on_time;
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Dependence {
    /// On more than a square with UVs can show.
    on_shape: bool,
    on_time: bool,
}

/// What each value depends on. `at_vertex` is the vertex stage's answer, when this is the pixel's.
fn dependence(function: &Function, at_vertex: &[Dependence]) -> Vec<Dependence> {
    let is_vertex_stage = at_vertex.is_empty();
    let mut found: Vec<Dependence> = Vec::with_capacity(function.len());
    for id in function.ids() {
        let mut own = match function[id].op {
            Op::Attribute(attribute) => {
                Dependence { on_shape: attribute != Attribute::Uv0, on_time: false }
            }
            Op::Host(input) => Dependence { on_shape: false, on_time: input == HostInput::Time },
            Op::Varying(from) => at_vertex[from.get()],
            _ => Dependence::default(),
        };
        for argument in function.arguments(id) {
            // A square's four corners say little of what is computed from UVs at each vertex.
            let needs_vertices =
                is_vertex_stage && matches!(function[*argument].op, Op::Attribute(_));
            own.on_shape |= found[argument.get()].on_shape || needs_vertices;
            own.on_time |= found[argument.get()].on_time;
        }
        found.push(own);
    }
    found
}
