//! For a plugin's author: a project to start from, and checks of a library or an outside program.

mod examiner;
mod exporter;
mod finding;
mod library;
mod program;
mod project;
mod sdk;

pub use self::examiner::serve_check;
pub use self::finding::{Fault, Finding, Subject};
pub use self::library::LibraryCheck;
pub use self::program::check_program;
pub use self::project::{Language, Project, ProjectKind};
