//! Other tools' materials.

mod materialx;
mod unity;
