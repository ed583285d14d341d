//! Unity's Shader Graphs. `docs/unity.md` says what carries over.

mod convert;
mod model;
mod output;
pub(crate) mod project;
mod read;
mod target;
mod textures;
mod values;

pub use project::Project;

use crate::Imported;
use std::path::Path;

/// How the files' names end.
pub const EXTENSIONS: &[&str] = &["shadergraph", "shadersubgraph"];

/// Converts the `bytes` of the graph or subgraph at `path`, whose assets are in `project`.
pub fn import(bytes: &[u8], path: &Path, project: &Project) -> Result<Imported, String> {
    convert::file(read::read(bytes)?, path, project)
}
