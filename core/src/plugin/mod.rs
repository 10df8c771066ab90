//! Declaring plugins, and finding them by name.

mod book;
mod declaration;
mod formats;
mod options;
mod registry;
mod source;
mod trainer;

pub use book::{Book, BookEntry, BookValue};
pub use declaration::{
    EvaluatorContext, EvaluatorUse, Origin, Plugin, PluginKind, SearcherContext,
};
pub use formats::{Exporter, Games, Importer, Purpose, Skipped};
pub use options::{OptionSpec, OptionType, Options, Role, Value};
pub use registry::{Registration, Registry};
pub use source::Source;
pub use trainer::{InternalLab, Job, Lab, ScoredGame, SelfPlay, Think, Trainer, TrainerOutput};
