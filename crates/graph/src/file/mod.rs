//! The `.loom.json` format: text to [`Graph`](crate::Graph) and back.

mod input;
mod parameter;
mod read;
pub(crate) mod unique;
mod write;

pub use read::{ParseError, parse, parse_bytes};
pub use write::to_text;

/// The version of the format that this release writes, and the newest that it reads.
pub const FORMAT: u32 = 1;
/// How graph files' names end.
pub const EXTENSION: &str = ".loom.json";
/// The most nodes that a graph may have.
pub const MAX_NODES: usize = 100_000;
