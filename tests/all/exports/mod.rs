//! The export targets, each in its real host.

mod manifest;
mod plain_wgpu;
mod functions;
mod options;
