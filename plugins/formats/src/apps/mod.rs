//! What other Othello programs save and share. These formats are only read.

mod droidzebra;
mod egaroucid;
mod quest;
mod sensei;

use othello_board::Othello;
use othello_core::{Game, Games, Record, Skipped};

/// The one board that most of these programs have.
fn full_size() -> [Game; 1] {
    [Game::of::<Othello>()]
}

/// Each game after the doubts about it.
fn with_doubts<'a>(
    games: impl Iterator<Item = (Option<Skipped>, Result<Record, Skipped>)> + Send + 'a,
) -> Games<'a> {
    Box::new(games.flat_map(|(doubt, record)| doubt.map(Err).into_iter().chain([record])))
}
