//! The integration tests, in one binary to save linking time.

mod command_line;
mod compiler;
mod editor;
mod edits;
mod effects;
mod file_format;
mod meshes;
mod nodes;
mod pictures;
mod random;
mod support;
#[cfg(target_os = "linux")]
mod window;
