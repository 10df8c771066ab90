//! Reading pasted text as a game.

use anyhow::{Result, ensure};
use othello_core::{Line, text};

use crate::context::Context;
use crate::games::GameFile;

const LONGEST: usize = 100_000;

/// Reads a position, a transcript from the start, moves that go on from `current`, or a game in
/// any importer's format.
pub fn read(context: &Context, pasted: &str, current: Option<&Line>) -> Result<Line> {
    ensure!(pasted.len() <= LONGEST, "the paste is over the limit of {LONGEST} bytes");
    let (text, game) = (text::decode(pasted.as_bytes()), context.game);
    ensure!(!text.trim().is_empty(), "the paste is empty");

    let as_position = match game.parse_position(&text, None) {
        Ok(position) => return Ok(Line::new(position)),
        Err(error) => error,
    };
    let played_on = |mut line: Line| line.play_transcript(&text).map(|()| line);
    let continued = current.and_then(|line| played_on(line.clone()).ok());
    let is_one_move = current.is_some_and(|line| line.position().parse_move(&text).is_ok());
    let as_moves = match (played_on(Line::new(game.start())), continued) {
        (Ok(line), _) if !is_one_move && !line.moves().is_empty() => return Ok(line),
        (_, Some(line)) if Some(&line) != current => return Ok(line),
        (result, _) => result.err(),
    };
    let file = GameFile::of_text(context, "the paste", &text)?.plain_errors();
    match file.game(0) {
        Ok(record) => return Ok(record.line().clone()),
        Err(cause) if !file.is_bare() => return Err(cause),
        Err(_) => {}
    }
    // The reader that got further knows best what the text was meant to be.
    let seems_moves = |at: usize| {
        at > as_position.span.start || as_position.span.start == 0 && !text.contains(['/', ':'])
    };
    Err(as_moves.filter(|error| seems_moves(error.span.start)).unwrap_or(as_position).into())
}
