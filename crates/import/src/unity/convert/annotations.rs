//! Places the nodes where Unity had them, with its groups and notes.

use crate::arrange::{self, Spot};
use crate::sheet::Finished;
use crate::unity::model::{Node, ShaderGraph, group_of, point};
use rustc_hash::FxHashMap;
use shadeloom_graph::{Frame, Graph, Note, Tint};

/// About the width of Unity's narrowest nodes.
const NODE_WIDTH: f32 = 100.0;

pub(super) fn placed(finished: Finished, source: &ShaderGraph, whole: &Graph) -> Graph {
    let Finished { graph: mut sheet, origins } = finished;
    let groups: FxHashMap<&str, usize> =
        source.groups.iter().enumerate().map(|(place, group)| (&*group.id, place)).collect();
    let group = |id: &str| groups.get(id).copied().filter(|_| !id.is_empty());
    let of_node = |at, group| Spot { at, group, old_width: NODE_WIDTH, ..Spot::default() };

    // The spots are the nodes', then that of a subgraph's inputs, and then the notes'.
    let mut spots: Vec<Spot> =
        source.nodes.iter().map(|node| of_node(node.at(), group(&node.group))).collect();
    let shown = source.nodes.iter().filter(|node| !node.class().is_empty()).map(Node::at);
    let [left, top] = shown.min_by(|a, b| a[0].total_cmp(&b[0])).unwrap_or_default();
    spots.push(of_node([left - NODE_WIDTH, top], None));
    let mut texts = Vec::new();
    for note in &source.notes {
        let text = [note.text("m_Title").trim(), note.text("m_Content").trim()].join("\n\n");
        let text = text.trim().replace("\r\n", "\n");
        let [at, [width, _]] =
            [["x", "y"], ["width", "height"]].map(|names| point(&note.fields["m_Position"], names));
        let size = arrange::note_size(&text, width);
        let old_width = width.clamp(NODE_WIDTH, size[0]);
        spots.push(Spot { at, size, old_width, group: group(&group_of(note)) });
        texts.push(text);
    }
    let titles = || source.groups.iter().map(|group| group.text("m_Title"));
    let mut frames: Vec<Spot> = titles()
        .map(|title| Spot { size: [arrange::title_width(title), 0.0], ..Spot::default() })
        .collect();
    arrange::by_spots(&mut sheet, whole, &origins, &mut spots, &mut frames);

    for (number, (title, Spot { at, size, .. })) in titles().zip(frames).enumerate() {
        let frame = Frame { title: title.into(), at, size, tint: Tint::Gray };
        sheet
            .frames
            .extend((size[0] > 0.0).then(|| ((*format!("frame_{number:04}")).into(), frame)));
    }
    let of_notes = &spots[source.nodes.len() + 1..];
    for (number, (text, &Spot { at, size, .. })) in texts.into_iter().zip(of_notes).enumerate() {
        sheet.notes.insert((*format!("note_{number:04}")).into(), Note { at, size, text });
    }
    sheet
}
