//! Bevy binds its lights and its pictures of the scene for the main pass's pixels alone.

use crate::ir::{Code, Id, Op};
use crate::program::Program;
use shadeloom_graph::analysis::Fault;
use shadeloom_graph::{HostInput, Problem};

fn reads_scene(program: &Program, op: Op) -> bool {
    match op {
        Op::Host(input) => matches!(input, HostInput::LightDirection | HostInput::LightColor),
        Op::Code(Code(template), _) => template.uses.host_functions != 0,
        Op::Call(place) => program.subroutines[place as usize].work.host_functions != 0,
        _ => false,
    }
}

/// Refuses a graph whose vertices read the light or the scene.
pub(super) fn check_vertex_stage(program: &Program) -> Result<(), Problem> {
    let (stage, function) = (&program.vertex, &program.vertex.function);
    let Some(culprit) = stage.live().find(|&id| reads_scene(program, function[id].op)) else {
        return Ok(());
    };
    let is_near = |&id: &Id| id == culprit || function.arguments(id).contains(&culprit);
    let owner = stage.live().filter(is_near).find_map(|id| function[id].owner);
    let node = owner.map(|owner| owner.node).or(stage.sheet.analysis.output());
    let message = "Bevy gives its lights, fog, scene depth and scene colour to pixels only, \
                   and this reads one for vertices; use a parameter in its place";
    Err(Problem {
        node: node.map(|index| program.graph.at(index).0.clone()),
        fault: Fault::Other(message.into()),
    })
}

/// Whether the alpha test depends on the light or the scene.
pub(super) fn clips_by_scene(program: &Program) -> bool {
    let function = &program.pixel.function;
    let mut is_needed = vec![false; function.len()];
    for id in program.clip.into_iter().flat_map(<[Id; 2]>::from) {
        is_needed[id.get()] = true;
    }
    function.ids().rev().any(|id| {
        if is_needed[id.get()] {
            function.arguments(id).iter().for_each(|argument| is_needed[argument.get()] = true);
        }
        is_needed[id.get()] && reads_scene(program, function[id].op)
    })
}
