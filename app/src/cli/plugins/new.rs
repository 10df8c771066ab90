//! `othello plugins new`.

use std::path::{Component, PathBuf};

use clap::ValueEnum;
use othello_core::text::path_text;
use othello_host::Result;
use othello_lab::authoring::{Language, Project, ProjectKind};
use othello_system::words;
use serde_json::json;

use crate::output;

const EXAMPLES: &str = "\
Examples:
  othello plugins new my-eval
  othello plugins new my-model --lang python
  othello plugins new my-search --lang c --kind searcher";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A new or empty folder, whose last part names the plugin
    dir: PathBuf,
    /// The language
    #[arg(long, value_enum, ignore_case = true, default_value_t = Lang::Rust)]
    lang: Lang,
    /// What the plugin does: judge positions, or choose moves
    #[arg(long, value_enum, ignore_case = true, default_value_t = Kind::Evaluator)]
    kind: Kind,
}

#[derive(Clone, Copy, ValueEnum)]
enum Lang {
    Rust,
    C,
    Python,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Evaluator,
    Searcher,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let language = match self.lang {
            Lang::Rust => Language::Rust,
            Lang::C => Language::C,
            Lang::Python => Language::Python,
        };
        let kind = match self.kind {
            Kind::Evaluator => ProjectKind::Evaluator,
            Kind::Searcher => ProjectKind::Searcher,
        };
        let Project { name, source, library, commands } =
            Project::create(&self.dir, language, kind)?;
        Ok(if output::is_json() {
            output::line(json!({ "name": name, "source": source, "library": library }))
        } else {
            let (folder, steps) = (path_text(&self.dir), commands.join("\n  "));
            output::line(format_args!("Wrote `{name}`, with its code in {source}. Next:"))?;
            // In cmd, `cd` stays on its drive.
            let has_drive = matches!(self.dir.components().next(), Some(Component::Prefix(_)));
            let enter = if has_drive { "pushd" } else { "cd" };
            output::line(format_args!("  {enter} {}\n  {steps}", words::quote(&folder)))
        }?)
    }
}
