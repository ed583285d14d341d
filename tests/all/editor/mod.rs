//! The editor, driven as a user drives it: by pointer and keyboard, finding things by their names.

mod arranging;
mod driver;
mod files;
mod lighting;
mod screens;
mod seeing;
mod speed;
mod values;
mod wiring;
