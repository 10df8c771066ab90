//! The book plugin `openings`: named Othello openings, read from a text file that people edit.

mod book;
mod canonical;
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
        .option(OptionSpec::float(
            "max_loss",
            0.0..=GREATEST_LOSS,
            GREATEST_LOSS,
            "Leave a line before it loses more than this many discs, as `book measure` found",
        ))
        .book(Game::of::<Othello>(), build)
);

fn build(options: &Options) -> Result<OpeningBook> {
    let max_loss = options.float("max_loss")?;
    Ok(match options.text("file")? {
        "" => OpeningBook::read("the built-in book", EMBEDDED, max_loss),
        file => {
            let contents = text::read_file(Path::new(file), LARGEST_FILE)?;
            OpeningBook::read(&text::printable(file, 200), &contents, max_loss)
        }
    })
}
