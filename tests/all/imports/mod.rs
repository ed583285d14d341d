//! Other tools' materials.

mod unity;
