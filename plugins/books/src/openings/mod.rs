//! The book plugin `openings`: named Othello openings, read from a text file that people edit.

mod book;
mod canonical;
mod lists;
mod losses;
mod opening;
mod verbatim;

use std::path::Path;

use othello_board::Othello;
use othello_core::{Game, OptionSpec, Options, Plugin, Result, register, text};

use self::book::OpeningBook;
pub use self::losses::Losses;
use self::opening::GREATEST_LOSS;

const EMBEDDED: &str = include_str!("../../openings.txt");

/// The most bytes that a book file may hold.
pub const LARGEST_FILE: u64 = 1 << 20;

register!(
    Plugin::new("openings", "Plays and names known openings")
        .rank(100)
        .option(OptionSpec::path(
            "file",
            "A file of `Name|moves` lines; empty for the built-in one"
        ))
        .option(OptionSpec::path("add", "A file of more openings, whose names come first"))
        .option(OptionSpec::float(
            "max_loss",
            0.0..=GREATEST_LOSS,
            GREATEST_LOSS,
            "Leave a line before it loses more than this many discs, as `book measure` found",
        ))
        .book(Game::of::<Othello>(), build)
);

fn build(options: &Options) -> Result<OpeningBook> {
    let read = |file: &str| -> Result<_> {
        Ok((text::printable(file, 200), text::read_file(Path::new(file), LARGEST_FILE)?))
    };
    let added = Some(options.text("add")?).filter(|file| !file.is_empty()).map(read).transpose()?;
    let main = match options.text("file")? {
        "" => ("the built-in book".to_owned(), EMBEDDED.to_owned()),
        file => read(file)?,
    };
    let sources: Vec<_> = added.into_iter().chain([main]).collect();
    Ok(OpeningBook::read(&sources, options.float("max_loss")?))
}
