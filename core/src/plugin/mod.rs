//! Declaring plugins, and finding them by name.

mod book;
mod declaration;
mod formats;
mod options;
mod registry;
mod source;

pub use book::{Book, BookEntry};
pub use declaration::{
    EvaluatorContext, EvaluatorUse, Origin, Plugin, PluginKind, SearcherContext,
};
pub use formats::{Exporter, Games, Importer, Skipped};
pub use options::{OptionSpec, OptionType, Options, Value};
pub use registry::{Registration, Registry};
pub use source::Source;
