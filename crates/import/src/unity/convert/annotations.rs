//! Places the nodes where Unity had them, with its groups and notes.

use crate::arrange::{self, Spot};
use crate::sheet::Finished;
use crate::unity::model::{Node, ShaderGraph, group_of, point};
use rustc_hash::FxHashMap;
use shadeloom_graph::{Frame, Graph, Note, Point, Tint};

/// Between a frame's edge and what it holds: at the sides, and for its title.
const MARGIN: f32 = 14.0;
const TITLE: f32 = 46.0;

pub(super) fn placed(finished: Finished, source: &ShaderGraph, whole: &Graph) -> Graph {
    let Finished { graph: mut sheet, origins } = finished;
    // The spots are the nodes', then that of a subgraph's inputs, and then the notes'.
    let mut spots: Vec<Spot> =
        source.nodes.iter().map(|node| Spot { at: node.at(), ..Spot::default() }).collect();
    let shown = || source.nodes.iter().filter(|node| !node.class().is_empty()).map(Node::at);
    let left = shown().map(|at| at[0]).fold(f32::MAX, f32::min);
    let top = shown().filter(|at| at[0] == left).map(|at| at[1]).fold(f32::MAX, f32::min);
    spots.push(Spot { at: [left - 300.0, top], ..Spot::default() });
    spots.extend(source.notes.iter().map(|note| {
        let ([width, height], at) = (
            point(&note.fields["m_Position"], ["width", "height"]),
            point(&note.fields["m_Position"], ["x", "y"]),
        );
        Spot { at, size: [width.max(160.0), height.max(80.0)], headroom: 0.0 }
    }));

    let of_nodes = source.nodes.iter().map(|node| node.group.clone());
    let groups = of_nodes.chain([String::new()]).chain(source.notes.iter().map(group_of));
    let mut members = FxHashMap::<String, Vec<usize>>::default();
    let has_nodes: rustc_hash::FxHashSet<usize> = origins.iter().map(|origin| origin.0).collect();
    for (place, group) in groups
        .enumerate()
        .filter(|(place, _)| has_nodes.contains(place) || *place > source.nodes.len())
    {
        members.entry(group).or_default().push(place);
    }
    for group in source.groups.iter().filter_map(|group| members.get(&group.id)) {
        let top = group.iter().map(|&place| spots[place].at[1]).fold(f32::MAX, f32::min);
        for &place in group {
            spots[place].headroom = (TITLE + MARGIN - (spots[place].at[1] - top)).max(0.0);
        }
    }
    arrange::by_spots(&mut sheet, whole, &origins, &mut spots);

    for (number, group) in source.groups.iter().enumerate() {
        let inside: Vec<Spot> = members
            .remove(&group.id)
            .unwrap_or_default()
            .iter()
            .map(|&place| spots[place])
            .collect();
        let corner = |of: fn(&Spot, usize) -> f32, best: fn(f32, f32) -> f32| -> Option<Point> {
            let along = |axis| inside.iter().map(|spot| of(spot, axis)).reduce(best);
            Some([along(0)?, along(1)?])
        };
        let Some((low, high)) = corner(|spot, axis| spot.at[axis], f32::min)
            .zip(corner(|spot, axis| spot.at[axis] + spot.size[axis], f32::max))
        else {
            continue;
        };
        let frame = Frame {
            title: group.text("m_Title").into(),
            at: [low[0] - MARGIN, low[1] - TITLE],
            size: [high[0] - low[0] + 2.0 * MARGIN, high[1] - low[1] + TITLE + MARGIN / 2.0],
            tint: Tint::Gray,
        };
        sheet.frames.insert(format!("frame_{number:04}").as_str().into(), frame);
    }
    for (number, (note, spot)) in
        source.notes.iter().zip(&spots[source.nodes.len() + 1..]).enumerate()
    {
        let text = [note.text("m_Title").trim(), note.text("m_Content").trim()]
            .join("\n\n")
            .trim()
            .replace("\r\n", "\n");
        sheet.notes.insert(
            format!("note_{number:04}").as_str().into(),
            Note { at: spot.at, size: spot.size, text },
        );
    }
    sheet
}
