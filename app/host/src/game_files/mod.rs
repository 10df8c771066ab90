//! Games in and out. Every command, paste and page reads through [`Input`] or [`GameFile`], which
//! ask the registry's importers and account for all that they do not use.

mod export;
mod file;
mod folder;
mod input;
pub mod logs;
mod tally;
mod unpack;

pub use self::export::{LeftOut, exchange_formats, export, exporter};
pub use self::file::GameFile;
pub use self::input::Input;
pub use self::tally::Tally;
