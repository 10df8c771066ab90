//! Every first answer to a drill's question.

use std::time::{Duration, SystemTime};

use othello_core::{Game, Position};
use othello_host::Result;
use rusqlite::{Transaction, params};

use super::{Store, seconds};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Answer {
    /// None in a game that does not fill its board.
    pub empties: Option<u32>,
    pub is_right: bool,
    pub took: Option<Duration>,
}

impl Store {
    /// The answers in `game`, oldest first.
    pub fn answers(&self, game: Game) -> Result<Vec<Answer>> {
        self.read(|db| {
            let sql =
                "SELECT empties, is_right, milliseconds FROM answers WHERE game = ? ORDER BY time";
            let mut query = db.prepare(sql)?;
            let answers = query.query_and_then([game.name()], |row| {
                let (empties, is_right, millis): (_, _, u32) = row.try_into()?;
                Ok(Answer { empties, is_right, took: Some(Duration::from_millis(millis.into())) })
            });
            answers?.collect()
        })
    }
}

pub(super) fn add(
    db: &Transaction<'_>,
    position: &Position,
    kind: &str,
    is_right: bool,
    took: Duration,
    now: SystemTime,
) -> rusqlite::Result<()> {
    let (game, empties) = (position.game().name(), position.moves_left());
    let millis = u32::try_from(took.as_millis());
    let row = params![game, seconds(now), kind, empties, is_right, millis.unwrap_or(u32::MAX)];
    db.execute("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?)", row).map(drop)
}
