//! The book plugin `values`: searched positions of any game, with their values backed up by negamax.
//!
//! Each position has *links*, the moves that stay in the book, and a *leaf*, the best of the others.
//! The method is Michael Buro's, from "Toward Opening Book Learning".
//!
//! | Module | Holds |
//! |---|---|
//! | `key`, `entry`, `scale` | what is stored for a position |
//! | `lookup` | the values of its moves |
//! | `table`, `record` | a finished book, and its file |
//! | `tree`, `ancestors`, `frontier` | a book that grows: negamax, and what to search next |
//! | `files`, `foreign`, `edax`, `egaroucid` | telling and reading the formats |
//! | `book`, `layers` | the plugin, with the user's own book over the built-in one |

mod ancestors;
mod book;
mod edax;
mod egaroucid;
mod entry;
mod files;
mod foreign;
mod frontier;
mod key;
mod layers;
mod lookup;
mod record;
mod scale;
mod table;
mod tree;

pub use self::book::{NAME, ValueBook, plugin, values};
pub use self::edax::write as write_for_edax;
pub use self::entry::{Entry, Leaf, Value};
pub use self::key::Key;
pub use self::layers::Layers;
pub use self::lookup::Lookup;
pub use self::scale::Scale;
pub use self::table::Table;
pub use self::tree::{Job, Tree};
