//! `othello book`: the named openings, and books of values.

mod build;
mod show;

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish};
use othello_core::text::path_text;
use othello_core::{Book, BookEntry, Choice, Line, OptionType, PluginKind, Value};
use othello_host::{Context as _, Host, Result, ensure};
use othello_lab::book;
use othello_play::words;
use serde_json::json;

use super::Style;
use super::start::StartArgs;
use crate::args::EngineArgs;
use crate::output;

pub const EXAMPLES: &str = "\
Examples:
  othello book show --moves f5d6c3
  othello book build tiger.book --moves f5d6c3d3c4 --positions 5000
  othello book convert book.dat edax.book
  othello book name --moves f5d6c3d3c4
  othello book dump
  othello book measure my-openings.txt --depth 16";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the values that the book has for the moves of a position
    Show(show::Args),
    /// Grow a book of values, from games and by extending its cheapest lines
    Build(Box<build::Args>),
    /// Write a book of ours, Edax's or Egaroucid's in our format, or in Edax's
    Convert {
        /// The book to read, or `built-in`
        #[arg(value_name = "IN")]
        input: PathBuf,
        /// The file to write. A name that ends in .dat gets Edax's format
        out: PathBuf,
        /// Replace OUT if it exists
        #[arg(long)]
        force: bool,
    },
    /// Join books of values, such as the shards of a build
    Merge {
        /// The books to read, or `built-in`
        #[arg(required = true, value_name = "BOOK")]
        inputs: Vec<PathBuf>,
        /// The book to write. If it exists, it keeps its positions
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Print each named entry's position, move, source line and opening; fail if a line is faulty
    Dump {
        /// Read this file instead of the configured one
        file: Option<PathBuf>,
    },
    /// Name the opening of a position, or the last one that its moves passed through
    Name(StartArgs),
    /// Write into a book how many discs each move loses, for its `max_loss` option
    Measure {
        /// The book to rewrite. It is left as it was unless every move gets its loss
        file: PathBuf,
        #[command(flatten)]
        engine: EngineArgs,
    },
}

impl Command {
    pub(super) fn run(self, host: &Host, style: Style) -> Result<()> {
        let (game, style) = (host.game(), style.unless_json());
        let named =
            || host.book_choice()?.with_context(|| format!("{game} has no book of named openings"));
        match self {
            Self::Show(args) => args.run(host),
            Self::Build(args) => args.run(host),
            Self::Convert { input, out, force } => {
                saved(&out, book::convert(game, &input, &out, force)?)
            }
            Self::Merge { inputs, out } => saved(&out, book::merge(game, &inputs, &out)?),
            Self::Dump { file } => {
                let choice = named()?;
                let host = &host.of_book(&choice)?;
                dump(
                    host,
                    &file.map_or(Ok(choice.clone()), |it| reading(host, choice, &it))?,
                    style,
                )
            }
            Self::Measure { file, engine } => named().and_then(|_| measure(host, &file, &engine)),
            Self::Name(start) => {
                let name = opening(host.open_book(&named()?)?.as_ref(), &start.read(host)?.line);
                Ok(output::line(match style {
                    Style::Text => words::opening(name.as_deref()),
                    Style::Json => json!({ "opening": name }).to_string(),
                    Style::Script => format!("OPENING {}", words::opening(name.as_deref())),
                })?)
            }
        }
    }
}

fn saved(file: &Path, positions: u64) -> Result<()> {
    let json = json!({ "file": file.to_string_lossy(), "positions": positions });
    let text = format!("Saved {}: {}", path_text(file), words::counted(positions, "position"));
    Ok(output::result(json, text)?)
}

/// The last named position of `line`.
pub fn opening(book: &dyn Book, line: &Line) -> Option<String> {
    line.positions().iter().rev().find_map(|position| book.name(position))
}

/// The book of `choice`, told to read `file`.
fn reading(host: &Host, mut choice: Choice, file: &Path) -> Result<Choice> {
    let plugin = host.registry().find(PluginKind::Book, &choice.name)?;
    let option = plugin.options.iter().find(|option| option.takes == OptionType::Path);
    let option = option.with_context(|| format!("{plugin} reads no file"))?;
    let path = file.to_str().with_context(|| format!("{} is not UTF-8", path_text(file)))?;
    choice.options.set(&option.name, Value::Text(path.to_owned()));
    Ok(choice)
}

fn dump(host: &Host, choice: &Choice, style: Style) -> Result<()> {
    let book = host.open_book(choice)?;
    for BookEntry { position, mv, source_line: line, opening, .. } in book.entries() {
        let mut mv = position.move_text(mv);
        if style == Style::Script {
            mv.make_ascii_uppercase();
        }
        output::line(if style == Style::Json {
            let position = position.to_string();
            json!({ "position": position, "move": mv, "line": line, "opening": opening })
                .to_string()
        } else {
            format!("{position}\t{mv}\tline {line}\t{}", words::opening(Some(&opening)))
        })?;
    }
    ensure!(book.warnings().is_empty(), "the book has the faults listed above");
    Ok(())
}

fn measure(host: &Host, file: &Path, engine: &EngineArgs) -> Result<()> {
    let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
    let (spec, seed) = (engine.spec(host)?, engine.seed());
    let moves = book::measure(host, file, spec, seed, move |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    })?;
    let text = format!("Wrote the losses of {moves} moves to {}", path_text(file));
    Ok(output::result(json!({ "moves": moves }), text)?)
}
