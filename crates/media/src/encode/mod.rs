//! Encoders that take linear pixels a row at a time, so that no picture is ever whole in memory.

mod coding;
mod exr;
mod gif;
mod palette;
mod png;
mod rows;

pub use self::exr::exr;
pub use self::gif::gif;
pub use self::png::{Depth, png};
pub use coding::Coding;
pub use rows::{Bands, Rows, Sheet};
