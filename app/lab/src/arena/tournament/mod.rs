//! Round robins and gauntlets, of engines from a list, a grid or a TOML file.

mod entries;
mod file;
mod grid;

pub use self::entries::Tournament;
pub use self::file::read_file;
pub use self::grid::{Axis, Grid};
