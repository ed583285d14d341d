//! Switches a material between its unlit and its lit output.

use crate::document::Document;
use shadeloom_graph::{Edit, Input, Node, NodeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shading {
    Unlit,
    Lit,
}

impl Shading {
    fn node_type(self) -> &'static str {
        match self {
            Self::Unlit => "unlit_output",
            Self::Lit => "lit_output",
        }
    }

    /// The inputs that give its colour, the main one first.
    fn color_inputs(self) -> &'static [&'static str] {
        match self {
            Self::Unlit => &["color"],
            Self::Lit => &["base_color", "emission"],
        }
    }
}

fn output(document: &Document) -> Option<(NodeId, Shading)> {
    let whole = document.whole();
    let (id, node) = whole.at(document.whole_analysis().output()?);
    let shading =
        [Shading::Unlit, Shading::Lit].into_iter().find(|one| one.node_type() == &*node.ty)?;
    Some((id.clone(), shading))
}

/// How the document is shaded, if it is a material.
pub(crate) fn of(document: &Document) -> Option<Shading> {
    output(document).map(|(_, shading)| shading)
}

/// Changes to the other output, which takes over the colour and the inputs that both have.
pub(crate) fn switch(document: &mut Document) {
    if let Some(edit) = switching(document) {
        document.apply_to_whole(edit);
    }
}

fn switching(document: &Document) -> Option<Edit> {
    let (id, from) = output(document)?;
    let to = if from == Shading::Lit { Shading::Unlit } else { Shading::Lit };
    let (old, def) = (document.whole().nodes[&id].clone(), document.library().get(to.node_type())?);
    let mut node = Node {
        at: old.at,
        label: old.label.clone(),
        thumbnail: old.thumbnail,
        ..Node::new(to.node_type())
    };
    for (name, input) in old.inputs.iter().filter(|(name, _)| def.input_index(name).is_some()) {
        node.inputs.set(name.clone(), Some(input.clone()));
    }
    let colors = from.color_inputs().iter().filter_map(|name| old.inputs.get(name));
    let color = colors.min_by_key(|input| matches!(input, Input::Value(_)));
    node.inputs.set(to.color_inputs()[0].into(), color.cloned());
    Some(Edit::SetNode(id, node))
}
