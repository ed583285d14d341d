//! Gives each node the inputs of the node that it inherits from, where it has none of its own.

use super::document::{Document, Element, Id};
use rustc_hash::FxHashSet;
use shadeloom_graph::analysis::MAX_DEPTH;

/// The document must have its index, which is kept up.
pub(super) fn copy_inputs(document: &mut Document) -> Result<(), String> {
    let is_heir = |&id: &Id| document[id].is_node() && document[id].get("inherit").is_some();
    let heirs: Vec<Id> = document.ids().filter(is_heir).collect();
    for &heir in &heirs {
        for input in inherited_inputs(document, heir)? {
            document.add(input)?;
        }
    }
    if !heirs.is_empty() {
        document.index();
    }
    Ok(())
}

fn inherited_inputs(document: &Document, heir: Id) -> Result<Vec<Element>, String> {
    let inputs_of = |node| document.children(node, "input");
    let mut names: FxHashSet<&str> = inputs_of(heir).map(|id| document[id].name()).collect();
    let (mut inputs, mut node) = (Vec::new(), heir);
    for _ in 0..MAX_DEPTH {
        let Some(name) = document[node].get("inherit") else { return Ok(inputs) };
        node = document.find(node, document.scope(node), "node", name).ok_or_else(|| {
            format!("{}: there is no node {name:?} to inherit from", document.describe(node))
        })?;
        for id in inputs_of(node).filter(|&id| names.insert(document[id].name())) {
            let mut input =
                Element { parent: Some(heir), children: Vec::new(), ..document[id].clone() };
            for attribute in ["colorspace", "fileprefix"] {
                document
                    .inherited(id, attribute)
                    .iter()
                    .for_each(|value| input.set(attribute, value));
            }
            inputs.push(input);
        }
    }
    Err(format!(
        "{}: it inherits in a loop, or through more than {MAX_DEPTH} nodes",
        document.describe(heir)
    ))
}
