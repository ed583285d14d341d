//! Gives imported nodes their places.

mod skyline;
mod spots;
mod text;

pub(crate) use spots::Spot;
pub(crate) use text::{note_size, title_width};

use crate::sheet::Origin;
use rustc_hash::FxHashMap;
use shadeloom_graph::analysis::Source;
use shadeloom_graph::library::Role;
use shadeloom_graph::{Analysis, Graph, Library, NodeIndex, Point, layout};
use spots::GAP;
use std::sync::Arc;

/// The heights of a node without its rows, and of one row.
const HEADER: f32 = 50.0;
const ROW: f32 = 22.0;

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
        [WIDTH, HEADER + ROW * rows as f32]
    };
    graph.nodes.values().enumerate().map(size).collect()
}

/// Lays a sheet out from its links alone. `whole` has the parameters and subgraphs that it uses.
pub(crate) fn by_links(sheet: &mut Graph, whole: &Graph) {
    let analysis = analyse(sheet, whole);
    let sizes = sizes(sheet, &analysis);
    for (index, at) in layout::arrange(&analysis, |index| Some(sizes[index.get()])) {
        Arc::make_mut(&mut sheet.nodes[index.get()]).at = Some(at);
    }
}

/// The place of each node that is linked to `node`, and how far down `node` that input's row ends.
fn linked_rows(analysis: &Analysis, node: NodeIndex) -> impl Iterator<Item = (usize, f32)> {
    let settings = analysis.node(node).def.map_or(0, |def| def.settings.len());
    analysis.sources(node).iter().zip(settings + 1..).filter_map(|(source, rows)| match source {
        Source::Link(from, _) => Some((from.get(), HEADER + ROW * rows as f32)),
        _ => None,
    })
}

fn analyse(sheet: &Graph, whole: &Graph) -> Analysis {
    let view_of = Some(("".into(), Arc::default()));
    Analysis::new(
        &Graph { nodes: sheet.nodes.clone(), view_of, ..whole.clone() },
        Library::builtin(),
    )
}

/// Puts the nodes of each origin where `spots` has that origin, and moves everything until it fits,
/// with `frames` around the groups. A spot with no nodes keeps its size.
pub(crate) fn by_spots(
    sheet: &mut Graph,
    whole: &Graph,
    origins: &[Origin],
    spots: &mut [Spot],
    frames: &mut [Spot],
) {
    let analysis = analyse(sheet, whole);
    let sizes = sizes(sheet, &analysis);
    // A wire from a named reroute is a tag, which needs room left of the node that it goes to.
    let tags = |place: usize| {
        let sources = analysis.upstream(NodeIndex::new(place));
        let is_reroute = |from: &NodeIndex| {
            analysis.node(*from).def.is_some_and(|def| def.role == Role::Reroute)
        };
        sources
            .filter(is_reroute)
            .map(|from| text::tag_width(&sheet.at(from).1.label))
            .fold(0.0, f32::max)
    };
    let leads: Vec<f32> = (0..origins.len()).map(tags).collect();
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
    }
    let mut by_column = Vec::from_iter(0..origins.len());
    by_column.sort_by_key(|&place| columns[place]);
    for place in by_column {
        let stack = stacks.entry(origins[place]).or_default();
        let [width, height] = &mut stack[columns[place]];
        tops[place] = *height;
        (*width, *height) = (
            width.max(leads[place] + sizes[place][0] + GAP[0]),
            *height + sizes[place][1] + GAP[1],
        );
        // The columns that its wires pass start below them, or they would seem to end there.
        for (from, row_end) in linked_rows(&analysis, NodeIndex::new(place)) {
            let end = if origins[from] == origins[place] { columns[from] } else { stack.len() };
            for [_, height] in &mut stack[columns[place] + 1..end] {
                *height = height.max(tops[place] + row_end);
            }
        }
    }
    for (origin, stack) in &stacks {
        let height = stack.iter().map(|column| column[1]).fold(0.0, f32::max);
        spots[origin.0].size =
            [stack.iter().map(|column| column[0]).sum::<f32>() - GAP[0], height - GAP[1]];
    }
    let wires_to = |place: usize| {
        analysis
            .upstream(NodeIndex::new(place))
            .map(move |from| [origins[from.get()].0, origins[place].0])
    };
    spots::settle(spots, &Vec::from_iter((0..origins.len()).flat_map(wires_to)), frames);
    for (place, node) in sheet.nodes.values_mut().enumerate() {
        let (spot, stack) = (spots[origins[place].0], &stacks[&origins[place]]);
        let right: f32 = stack[columns[place]..].iter().map(|column| column[0]).sum();
        Arc::make_mut(node).at =
            Some([spot.at[0] + right - GAP[0] - sizes[place][0], spot.at[1] + tops[place]]);
    }
}
