//! The importer of Unity's Shader Graphs.

mod corpus;
mod files;
mod materials;
mod nodes;
mod subgraphs;
mod writer;
