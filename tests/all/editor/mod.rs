//! The editor, driven as a user drives it: by pointer and keyboard, finding things by their names.

mod arranging;
mod code_node;
mod driver;
mod exporting;
mod files;
mod library;
mod lighting;
mod lists;
mod loops;
mod screens;
mod seeing;
mod speed;
mod subgraphs;
mod values;
mod wiring;
