//! What a value is called, after the node that it comes from.

use crate::ir::{Owner, Part};
use crate::routine::Sheet;
use shadeloom_graph::library::Role;
use smol_str::SmolStr;
use std::borrow::Cow;

/// Whether someone chose a name for the node, so that its value is worth a line of its own.
#[inline]
pub(crate) fn is_named(sheet: Sheet, owner: Owner) -> bool {
    let (id, node) = sheet.graph.at(owner.node);
    let is_result =
        || sheet.analysis.node(owner.node).def.is_some_and(|def| def.role == Role::Output);
    !matches!(owner.part, Part::Surface(..) | Part::Lifted(_))
        && (!node.label.is_empty() || id.stem() != &*node.ty)
        && !is_result()
}

/// The name that a value would like: its node's label or id, and its output where there are several.
#[inline]
pub(crate) fn value_name<'a>(sheet: Sheet<'a>, lifted: &[SmolStr], owner: Owner) -> Cow<'a, str> {
    let (id, node) = sheet.graph.at(owner.node);
    let name = match (&*node.label, owner.part) {
        (_, Part::Lifted(place)) => return lifted[usize::from(place)].to_string().into(),
        (_, Part::Surface(value, step)) => {
            let steps = &sheet.analysis.library().surface(value).steps;
            let step = step.map(|step| steps[usize::from(step)].name.as_str());
            return step.map_or_else(|| format!("surface_{}", value.name()).into(), Cow::from);
        }
        ("", _) => node.subgraph().filter(|_| id.stem() == &*node.ty).unwrap_or(id.stem()).into(),
        (label, _) => Cow::from(label.to_lowercase()),
    };
    match (owner.part, sheet.analysis.node(owner.node).def) {
        (Part::Step { body, step }, Some(def)) => {
            let steps = &def.bodies[usize::from(body)].steps;
            match &*steps[usize::from(step)].name {
                step if !is_named(sheet, owner) => step.into(),
                step if steps.len() > 1 => format!("{name}_{step}").into(),
                _ => name,
            }
        }
        (Part::Output(place), Some(def)) => {
            match &*def.outputs[usize::from(place)].name {
                // These say only what the type already does.
                "vec2" | "vec3" | "vec4" => name,
                port if is_named(sheet, owner) => format!("{name}_{port}").into(),
                port => port.to_owned().into(),
            }
        }
        _ => name,
    }
}
