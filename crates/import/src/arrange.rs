//! Gives imported nodes their places.

use crate::sheet::Origin;
use rustc_hash::FxHashMap;
use shadeloom_graph::library::Role;
use shadeloom_graph::{Analysis, Graph, Library, NodeIndex, Point, layout};
use std::sync::Arc;

const GAP: Point = [40.0, 16.0];
/// The bands in which [`spread`] remembers how far the boxes so far reach.
const BAND: f32 = 8.0;
/// Places and sizes beyond these come only from damaged files.
const FARTHEST: f32 = 1e6;
const LARGEST: f32 = 20_000.0;

/// For each node, a size that the editor's does not exceed.
fn sizes(graph: &Graph, analysis: &Analysis) -> Vec<Point> {
    const WIDTH: f32 = 184.0;
    let size = |(place, node): (usize, &Arc<shadeloom_graph::Node>)| {
        let def = analysis.node(NodeIndex::new(place)).def;
        let rows = match def {
            Some(def) if def.role == Role::Reroute && node.label.is_empty() => return [22.0; 2],
            Some(def) if matches!(def.role, Role::Reroute | Role::Parameter) => {
                return [WIDTH, 30.0];
            }
            Some(def) if def.list.as_ref().is_some_and(|list| list.editor.is_some()) => {
                10 + node.inputs.links().count()
            }
            Some(def) => {
                let outputs = if def.outputs.len() > 1 { def.outputs.len() } else { 0 };
                def.settings.len()
                    + def.inputs.len().max(outputs)
                    + usize::from(def.role.has_own_ports())
            }
            None => 1 + node.inputs.iter().count(),
        };
        [WIDTH, 50.0 + 22.0 * rows as f32]
    };
    graph.nodes.values().enumerate().map(size).collect()
}

/// Lays a sheet out from its links alone. `whole` has the parameters and subgraphs that it uses.
#[allow(dead_code)]
pub(crate) fn by_links(sheet: &mut Graph, whole: &Graph) {
    let analysis = analyse(sheet, whole);
    let sizes = sizes(sheet, &analysis);
    for (index, at) in layout::arrange(&analysis, |index| Some(sizes[index.get()])) {
        Arc::make_mut(&mut sheet.nodes[index.get()]).at = Some(at);
    }
}

fn analyse(sheet: &Graph, whole: &Graph) -> Analysis {
    let view_of = Some(("".into(), Arc::default()));
    Analysis::new(
        &Graph { nodes: sheet.nodes.clone(), view_of, ..whole.clone() },
        Library::builtin(),
    )
}

/// A box on the other tool's canvas, and then on ours.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub(crate) at: Point,
    pub(crate) size: Point,
    /// Room to leave above it, as for a frame's title.
    pub(crate) headroom: f32,
}

/// Puts the nodes of each origin where `spots` has that origin, and moves everything apart as far as
/// is needed, keeping its order. A spot with no nodes keeps its size, and the others get theirs.
pub(crate) fn by_spots(sheet: &mut Graph, whole: &Graph, origins: &[Origin], spots: &mut [Spot]) {
    let analysis = analyse(sheet, whole);
    let sizes = sizes(sheet, &analysis);
    // Each origin's nodes go in columns, counted from its results.
    let mut columns = vec![0; origins.len()];
    let mut stacks = FxHashMap::<Origin, Vec<Point>>::default();
    let mut tops = vec![0.0; origins.len()];
    for place in (0..origins.len()).rev() {
        for from in analysis
            .upstream(NodeIndex::new(place))
            .filter(|from| origins[from.get()] == origins[place])
        {
            columns[from.get()] = columns[from.get()].max(columns[place] + 1);
        }
    }
    for (place, &origin) in origins.iter().enumerate() {
        let stack = stacks.entry(origin).or_default();
        stack.resize(stack.len().max(columns[place] + 1), [0.0; 2]);
        let [width, height] = &mut stack[columns[place]];
        tops[place] = *height;
        (*width, *height) =
            (width.max(sizes[place][0] + GAP[0]), *height + sizes[place][1] + GAP[1]);
    }
    for (origin, stack) in &stacks {
        let height = stack.iter().map(|column| column[1]).fold(0.0, f32::max);
        spots[origin.0].size =
            [stack.iter().map(|column| column[0]).sum::<f32>() - GAP[0], height - GAP[1]];
    }
    for spot in spots.iter_mut() {
        spot.at = spot.at.map(|x| x.clamp(-FARTHEST, FARTHEST).round());
        spot.size = spot.size.map(|x| x.clamp(0.0, LARGEST).round());
    }
    spread(spots, 1);
    spread(spots, 0);
    for (place, node) in sheet.nodes.values_mut().enumerate() {
        let (spot, stack) = (spots[origins[place].0], &stacks[&origins[place]]);
        let left: f32 = stack[columns[place] + 1..].iter().map(|column| column[0]).sum();
        Arc::make_mut(node).at = Some([spot.at[0] + left, spot.at[1] + tops[place]]);
    }
}

/// Inserts space along an axis wherever a box would touch an earlier one. Going down, only boxes
/// that start near each other count, since the pass across then parts the rest.
fn spread(spots: &mut [Spot], axis: usize) {
    const SAME_COLUMN: f32 = 110.0;
    let mut order: Vec<usize> = (0..spots.len()).filter(|&at| spots[at].size[0] > 0.0).collect();
    order.sort_by(|&a, &b| spots[a].at[axis].total_cmp(&spots[b].at[axis]));
    let (mut reach, mut shift) = (FxHashMap::<i64, f32>::default(), 0.0_f32);
    for place in order {
        let spot = &mut spots[place];
        let (start, length, room) = match axis {
            0 => (spot.at[1], spot.size[1], 0.0),
            _ => (spot.at[0], SAME_COLUMN.min(spot.size[0]), spot.headroom),
        };
        let bands = (start / BAND).floor() as i64..=((start + length) / BAND).floor() as i64;
        let needed =
            bands.clone().filter_map(|band| reach.get(&band)).fold(f32::MIN, |a, &b| a.max(b));
        shift = shift.max(needed + room - spot.at[axis]);
        spot.at[axis] += shift;
        reach.extend(bands.map(|band| (band, spot.at[axis] + spot.size[axis] + GAP[axis])));
    }
}
