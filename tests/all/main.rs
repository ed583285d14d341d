//! The integration tests, in one binary to save linking time.

mod animations;
mod bakes;
mod browser;
mod calls;
mod command_line;
mod compiler;
mod corpus_media;
mod editor;
mod edits;
mod effects;
mod exports;
mod faults;
mod file_format;
mod frozen;
mod fuzzed;
mod glb;
mod gltf;
mod host;
mod images;
mod lighting;
mod limits;
mod media_limits;
mod merging;
mod meshes;
mod nodes;
mod optimizations;
mod pictures;
mod properties;
mod random;
mod structure;
mod support;
mod tangents;
mod textures;
#[cfg(target_os = "linux")]
mod window;
mod writing;
