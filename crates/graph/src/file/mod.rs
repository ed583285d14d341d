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
