//! Faults that have been reported in other node editors, each as a test of this one.

mod colors;
mod copies;
mod damaged;
mod large;
mod maths;
mod names;
mod numbers;
mod self_containing_edits;
mod stages;
mod subgraph_loops;
mod tangents;
mod undo;
