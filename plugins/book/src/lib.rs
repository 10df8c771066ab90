//! The book plugin `openings`: named Othello openings, read from a text file that people edit.

mod book;
mod canonical;
mod opening;

use std::path::Path;

use othello_board::Othello;
use othello_core::{Game, OptionSpec, Options, Plugin, Result, register, text};

use crate::book::OpeningBook;
use crate::opening::GREATEST_LOSS;

const EMBEDDED: &str = include_str!("../openings.txt");
const MOST_BYTES: u64 = 1 << 20;

register!(
    Plugin::new("openings", "Plays and names known openings")
        .option(OptionSpec::path(
            "file",
            "A file of `Name|moves` lines; empty for the built-in one"
        ))
        .option(OptionSpec::float(
            "max_loss",
            0.0..=GREATEST_LOSS,
            GREATEST_LOSS,
            "Leave out moves that the file says lose more than this many discs",
        ))
        .book(Game::of::<Othello>(), build)
);

fn build(options: &Options) -> Result<OpeningBook> {
    let max_loss = options.float("max_loss")?;
    Ok(match options.text("file")? {
        "" => OpeningBook::read("the built-in book", EMBEDDED, max_loss),
        file => {
            let contents = text::read_file(Path::new(file), MOST_BYTES)?;
            OpeningBook::read(&text::printable(file, 200), &contents, max_loss)
        }
    })
}
