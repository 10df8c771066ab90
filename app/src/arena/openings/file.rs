//! A file of openings: on each line a transcript or a position.

use std::path::Path;

use anyhow::{Result, bail};
use othello_core::text::{read_file, span_of};
use othello_core::{Error, Game, Line};
use othello_formats::transcript;

use crate::output;

const MOST_BYTES: u64 = 32 << 20;
const MOST_OPENINGS: usize = 1_000_000;

/// Hands each opening to `take`. There is at least one.
pub fn read(game: Game, path: &Path, mut take: impl FnMut(&Line)) -> Result<()> {
    let (text, name) = (read_file(path, MOST_BYTES)?, output::path_text(path));
    let entries = text.lines().filter_map(|row| entry(game, row));
    match entries.clone().take(MOST_OPENINGS + 1).count() {
        0 => bail!("{name} holds no opening: expected a transcript or a position on each line"),
        1..=MOST_OPENINGS => {}
        _ => bail!("{name} is over the limit of {MOST_OPENINGS} openings"),
    }
    for entry in entries {
        let (span, message) = match transcript::read(game, &text, entry).map_err(Error::from) {
            Ok(line) if line.outcome().is_none() => {
                take(&line);
                continue;
            }
            Ok(_) => (span_of(&text, entry), "the game is already over".to_owned()),
            Err(Error::Parse(fault)) => (fault.span, fault.message),
            Err(cause) => (span_of(&text, entry), cause.to_string()),
        };
        return Err(output::located(&name, &text, span, message));
    }
    Ok(())
}

/// `row` without a problem's answers, a comment, or the name and losses of a line of the book.
fn entry(game: Game, row: &str) -> Option<&str> {
    let content = row.split(['#', '%', ';']).next()?.trim();
    match content.split_once('|') {
        Some((name, rest)) if game.parse_position(name, None).is_err() => rest.split('|').next(),
        _ => Some(content).filter(|it| !it.is_empty()),
    }
}

#[cfg(test)]
mod tests {
    use othello_board::Othello;

    use super::*;

    #[test]
    fn lines_of_the_book_and_of_logs_are_openings() {
        let after_f5 = "---------------------------OX------XXX-------------------------- O";
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, format!("Tiger|f5d6c3|0 0 0\n{after_f5} | d6\n")).unwrap();
        let mut found = Vec::new();
        let take = |line: &Line| found.push((line.has_standard_start(), line.transcript()));
        read(Game::of::<Othello>(), file.path(), take).unwrap();
        assert_eq!(found, [(true, "f5d6c3".to_owned()), (false, "d6".to_owned())]);
    }
}
