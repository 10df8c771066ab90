//! A file of openings: on each line a transcript or a position.

use std::path::Path;

use anyhow::{Result, ensure};
use othello_core::text::read_file;
use othello_core::{Game, Line, ParseError};

use crate::output;

const MOST_BYTES: u64 = 32 << 20;

/// Hands each opening to `take`. There is at least one.
pub fn read(game: Game, path: &Path, mut take: impl FnMut(&Line)) -> Result<()> {
    let (text, name) = (read_file(path, MOST_BYTES)?, output::path_text(path));
    let (mut offset, mut is_empty) = (0, true);
    for row in text.split_inclusive('\n') {
        // Around it may stand a name as in the book, a problem's answers and a comment.
        let content = row.split(['#', '%', ';']).next().unwrap_or(row).trim_end();
        let entry = content.rsplit('|').next().unwrap_or(content);
        if !content.is_empty() {
            let start = offset + content.len() - entry.len();
            let line = parse(game, entry).map_err(|ParseError { span, message, .. }| {
                output::located(&name, &text, start + span.start..start + span.end, message)
            })?;
            take(&line);
            is_empty = false;
        }
        offset += row.len();
    }
    ensure!(!is_empty, "{name} holds no opening: expected a transcript or a position on each line");
    Ok(())
}

fn parse(game: Game, entry: &str) -> Result<Line, ParseError> {
    let mut line = Line::new(game.start());
    // A position such as a row of dashes can pass for a transcript with no moves.
    let played = line.play_transcript(entry).and_then(|()| match line.moves() {
        [] => Err(ParseError::new("expected a transcript or a position", 0..0)),
        _ => Ok(()),
    });
    if let Err(as_moves) = played {
        // The reading that got further is the one that was meant.
        let start = game.parse_position(entry, None).map_err(|as_position| {
            if as_position.span.end > as_moves.span.end { as_position } else { as_moves }
        })?;
        line = Line::new(start);
    }
    match line.outcome() {
        None => Ok(line),
        Some(_) => Err(ParseError::new("the game is already over", 0..entry.len())),
    }
}
