//! The questions that were missed, and when each comes back.

use std::time::SystemTime;

use othello_core::{Game, Line, Move, Position};
use othello_host::{Context as _, Result};
use rusqlite::{OptionalExtension, Transaction, params};
use serde::{Deserialize, Serialize};

use super::{Store, since_1970};

/// The days that a card rests after each right answer in a row. One more retires it.
const RESTS: [i64; 4] = [1, 3, 7, 21];
const DAY: i64 = 86_400;

#[derive(Clone, Debug)]
pub struct Question {
    pub title: String,
    /// The moves that lead to the position.
    pub line: Line,
    /// The one right move. Without it, any move is right that the analyst finds best.
    pub expected: Option<Move>,
}

/// A question in its game's own notation. A position has one card for each expected move,
/// however it was reached.
#[derive(Clone, Serialize, Deserialize)]
pub struct Card {
    pub title: String,
    pub game: String,
    /// Version 1's files lack it.
    #[serde(skip)]
    position: String,
    start: String,
    moves: String,
    expected: Option<String>,
    /// The right answers in a row.
    streak: u32,
    /// In seconds since 1970.
    due: i64,
}

impl Card {
    fn new(Question { title, line, expected }: &Question, due: i64) -> Self {
        Self {
            title: title.clone(),
            game: line.game().to_string(),
            position: line.position().to_string(),
            start: line.start().to_string(),
            moves: line.transcript(),
            expected: expected.map(|mv| line.position().move_text(mv)),
            streak: 0,
            due,
        }
    }

    pub(super) fn asking(self, position: &Position) -> Self {
        Self { position: position.to_string(), ..self }
    }

    pub fn question(&self, game: Game) -> Result<Question> {
        let read = || -> Result<Question> {
            let mut line = Line::new(game.parse_position(&self.start, None)?);
            line.play_transcript(&self.moves)?;
            line.pass_if_forced();
            let expected = self.expected.as_ref().map(|it| line.position().parse_move(it));
            Ok(Question { title: self.title.clone(), expected: expected.transpose()?, line })
        };
        read().with_context(|| format!("the question `{}`", self.title))
    }

    /// The days until it is due, rounded up.
    pub fn rest(&self, now: SystemTime) -> u64 {
        let left = self.due.saturating_sub(seconds(now)).max(0);
        left.unsigned_abs().div_ceil(DAY.unsigned_abs())
    }

    /// Adds the card, unless its question has one.
    pub(super) fn insert(&self, db: &Transaction<'_>) -> rusqlite::Result<()> {
        let Self { game, position, title, start, moves, expected, streak, due } = self;
        db.execute(
            "INSERT OR IGNORE INTO cards (game, position, title, start, moves, expected, streak, due)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![game, position, title, start, moves, expected, streak, due],
        )?;
        Ok(())
    }

    fn delete(&self, db: &Transaction<'_>) -> rusqlite::Result<()> {
        let key = (&self.game, &self.position, &self.expected);
        db.execute("DELETE FROM cards WHERE game = ? AND position = ? AND expected IS ?", key)?;
        Ok(())
    }
}

impl Store {
    /// The cards of `game`, the longest overdue first.
    pub fn cards(&self, game: Game) -> Result<Vec<Card>> {
        self.read(|db| {
            let mut query = db.prepare(
                "SELECT game, position, title, start, moves, expected, streak, due FROM cards
                 WHERE game = ? ORDER BY due, rowid",
            )?;
            let cards = query.query_and_then([game.name()], |row| {
                let (game, position, title, start, moves, expected, streak, due) =
                    row.try_into()?;
                Ok(Card { game, position, title, start, moves, expected, streak, due })
            });
            cards?.collect()
        })
    }

    /// The questions of `game` that are due, the longest overdue first.
    pub fn due(&self, game: Game, now: SystemTime) -> Result<Vec<Question>> {
        let cards = self.cards(game)?;
        cards.iter().filter(|card| card.rest(now) == 0).map(|card| card.question(game)).collect()
    }

    pub fn count_due(&self, game: Game, now: SystemTime) -> Result<u32> {
        let sql = "SELECT count(*) FROM cards WHERE game = ? AND due <= ?";
        self.read(|db| Ok(db.query_one(sql, (game.name(), seconds(now)), |row| row.get(0))?))
    }

    /// A miss makes a card that is due at once. A right answer rests a card that was due.
    pub fn answer(&self, question: &Question, is_right: bool, now: SystemTime) -> Result<()> {
        let now = seconds(now);
        let card = Card::new(question, now);
        self.write(|db| {
            if !is_right {
                card.delete(db)?;
                return Ok(card.insert(db)?);
            }
            let sql = "SELECT rowid, streak FROM cards
                       WHERE game = ? AND position = ? AND expected IS ? AND due <= ?";
            let key = (&card.game, &card.position, &card.expected, now);
            let due = db.query_one(sql, key, |row| row.try_into());
            let Some((row, streak)): Option<(i64, u32)> = due.optional()? else { return Ok(()) };
            let Some(days) = RESTS.get(streak as usize) else { return Ok(card.delete(db)?) };
            let sql = "UPDATE cards SET streak = streak + 1, due = ? WHERE rowid = ?";
            db.execute(sql, [now + days * DAY, row])?;
            Ok(())
        })
    }

    pub(super) fn discard(&self, card: &Card) -> Result<()> {
        self.write(|db| Ok(card.delete(db)?))
    }
}

fn seconds(time: SystemTime) -> i64 {
    since_1970(time).as_secs().cast_signed()
}
