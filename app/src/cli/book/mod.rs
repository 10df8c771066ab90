//! `othello book`: what the opening book holds.

mod measure;

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use othello_core::{Book, BookEntry, Choice, Line, OptionType, PluginKind, Value};
use serde_json::json;

use super::Style;
use super::start::StartArgs;
use crate::context::Context;
use crate::output;
use crate::session::opening_text;

pub const EXAMPLES: &str = "\
Examples:
  othello book name --moves f5d6c3d3c4
  othello book dump
  othello book measure my-openings.txt --depth 16";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print each entry's position, move, source line and opening; fail if a line is faulty
    Dump {
        /// Read this file instead of the configured one
        file: Option<PathBuf>,
    },
    /// Name the opening of a position, or the last one that its moves passed through
    Name(StartArgs),
    /// Write into a book how many discs each move loses, for its `max_loss` option
    Measure(measure::Args),
}

impl Command {
    pub(super) fn run(self, context: &Context, style: Style) -> Result<()> {
        let choice = context.book_choice()?;
        let choice = choice.with_context(|| format!("{} has no book", context.game))?;
        let context = &context.of_book(&choice)?;
        let style = style.unless_json(context);
        match self {
            Self::Dump { file: None } => dump(context, &choice, style),
            Self::Dump { file: Some(file) } => {
                dump(context, &reading(context, choice, &file)?, style)
            }
            Self::Measure(args) => args.run(context),
            Self::Name(start) => {
                let line = start.read(context)?.line;
                let name = opening(context.open_book(&choice)?.as_ref(), &line);
                Ok(output::line(match style {
                    Style::Text => opening_text(name.as_deref()),
                    Style::Json => json!({ "opening": name }).to_string(),
                    Style::Legacy => format!("OPENING {}", opening_text(name.as_deref())),
                })?)
            }
        }
    }
}

/// The last named position of `line`.
pub fn opening(book: &dyn Book, line: &Line) -> Option<String> {
    line.positions().iter().rev().find_map(|position| book.name(position))
}

/// The book of `choice`, told to read `file`.
fn reading(context: &Context, mut choice: Choice, file: &Path) -> Result<Choice> {
    let plugin = context.registry.find(PluginKind::Book, &choice.name)?;
    let option = plugin.options.iter().find(|option| option.takes == OptionType::Path);
    let option = option.with_context(|| format!("{plugin} reads no file"))?;
    let path =
        file.to_str().with_context(|| format!("{} is not UTF-8", output::path_text(file)))?;
    choice.options.set(&option.name, Value::Text(path.to_owned()));
    Ok(choice)
}

fn dump(context: &Context, choice: &Choice, style: Style) -> Result<()> {
    let book = context.open_book(choice)?;
    for BookEntry { position, mv, source_line: line, opening, .. } in book.entries() {
        let mut mv = position.move_text(mv);
        if style == Style::Legacy {
            mv.make_ascii_uppercase();
        }
        output::line(if style == Style::Json {
            let position = position.to_string();
            json!({ "position": position, "move": mv, "line": line, "opening": opening })
                .to_string()
        } else {
            format!("{position}\t{mv}\tline {line}\t{}", opening_text(Some(&opening)))
        })?;
    }
    ensure!(book.warnings().is_empty(), "the book has the faults listed above");
    Ok(())
}
