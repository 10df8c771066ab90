//! What is kept of a game.

use std::time::Duration;

use othello_core::Side;
use othello_core::text::printable;
use serde::{Deserialize, Serialize};

/// A finished game, as a line of the journal holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    pub number: u64,
    pub black: String,
    pub white: String,
    /// The first position, unless it is the game's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// The moves that were given.
    pub opening: String,
    /// All the moves, those of the opening too.
    pub moves: String,
    pub winner: Option<Side>,
    /// Black's lead in discs, in a game that counts them and was played out.
    pub margin: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
    /// Black's, then White's.
    pub usage: [Usage; 2],
}

impl Played {
    /// The score of `side` in half points: 0, 1 or 2.
    pub fn half_points(&self, side: Side) -> usize {
        self.winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
    }

    /// Who forfeited the game, where and why, in one line.
    pub fn forfeit_text(&self) -> Option<String> {
        let Forfeit { side, reason, position } = self.forfeit.as_ref()?;
        let name = printable([&self.black, &self.white][side.index()], 80);
        let (reason, position) =
            (printable(reason, Forfeit::LONGEST_REASON), printable(position, 200));
        Some(format!("game {}: {name} forfeits as {side} in {position}: {reason}", self.number))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forfeit {
    pub side: Side,
    pub reason: String,
    pub position: String,
}

impl Forfeit {
    pub const LONGEST_REASON: usize = 2000;
}

/// What an engine spent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub moves: u64,
    pub nodes: u64,
    pub nanoseconds: u64,
}

impl Usage {
    pub fn add(&mut self, other: Self) {
        // An outside engine may claim any count.
        self.moves = self.moves.saturating_add(other.moves);
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.nanoseconds = self.nanoseconds.saturating_add(other.nanoseconds);
    }

    pub fn time(self) -> Duration {
        Duration::from_nanos(self.nanoseconds)
    }
}
