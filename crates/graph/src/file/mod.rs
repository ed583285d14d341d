//! The `.loom.json` format: text to [`Graph`](crate::Graph) and back.

mod input;
mod lines;
pub mod merge;
mod parameter;
mod read;
pub(crate) mod schema;
pub(crate) mod settings;
mod unique;
mod write;

pub use lines::lines_of;
pub use read::{ParseError, parse, parse_bytes};
pub use schema::json_schema;
pub use write::to_text;

/// The version of the format that this release writes, and the newest that it reads.
pub const FORMAT: u32 = 1;
/// How graph files' names end.
pub const EXTENSION: &str = ".loom.json";
/// The most nodes that a graph may have, on all its sheets together.
pub const MAX_NODES: usize = 100_000;
/// The most named things in a file. It bounds the memory that a file of short names takes.
pub const MAX_ENTRIES: usize = 10 * MAX_NODES;

pub(crate) fn too_many_entries() -> String {
    format!("more than {MAX_ENTRIES} nodes, inputs, settings and other entries, which is the limit")
}

/// What counts toward [`MAX_ENTRIES`].
pub(crate) fn count_entries(graph: &crate::Graph) -> usize {
    let of_node = |node: &crate::Node| 1 + node.inputs.iter().count() + node.settings.len();
    let beside_nodes = graph.sheets().map(|sheet| sheet.frames.len() + sheet.notes.len());
    graph.parameters.len()
        + graph.subgraphs.len()
        + beside_nodes.chain(graph.all_nodes().map(of_node)).sum::<usize>()
}
