//! The questions that were missed, and when each comes back.

use std::time::{Duration, SystemTime};

use othello_core::{Game, Line, Move, Position, Side};
use othello_host::{Context as _, Result};
use rusqlite::{OptionalExtension, Transaction, params};
use serde::{Deserialize, Serialize};

use super::{Store, history, seconds};

/// The days that a card rests after each right answer in a row. One more retires it.
const RESTS: [i64; 4] = [1, 3, 7, 21];
const DAY: i64 = 86_400;

/// What a question asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// A move that the analyst, or the question's file, finds best.
    #[default]
    Best,
    /// The next move of a named line.
    Opening,
    /// The only move that wins.
    Winning,
    /// Any move of the user's repertoire.
    Repertoire,
}

impl Kind {
    const ALL: [Self; 4] = [Self::Best, Self::Opening, Self::Winning, Self::Repertoire];

    /// As it is stored.
    pub(super) fn name(self) -> &'static str {
        ["best", "opening", "winning", "repertoire"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Question {
    pub kind: Kind,
    pub title: String,
    /// The moves that lead to the position.
    pub line: Line,
    /// The right moves, if they are known without a search.
    pub expected: Vec<Move>,
    /// The exact result of each move, if the question's file gives them all.
    pub results: Vec<(Move, i32)>,
}

impl Question {
    pub fn new(kind: Kind, title: impl Into<String>, line: Line) -> Self {
        Self { kind, title: title.into(), line, expected: Vec::new(), results: Vec::new() }
    }
}

/// A question in its game's own notation. A position has one card for each kind and answer,
/// however it was reached.
#[derive(Clone, Serialize, Deserialize)]
pub struct Card {
    pub title: String,
    pub game: String,
    /// Version 1's files lack these two.
    #[serde(skip)]
    position: String,
    #[serde(skip)]
    pub(super) kind: Kind,
    start: String,
    moves: String,
    expected: Option<String>,
    /// The right answers in a row.
    streak: u32,
    /// In seconds since 1970.
    due: i64,
}

impl Card {
    fn new(Question { kind, title, line, expected, .. }: &Question, due: i64) -> Self {
        // A repertoire's answers are looked up when the question is put, since they may change.
        let expected = expected.iter().filter(|_| *kind != Kind::Repertoire);
        let expected = expected.map(|&mv| line.position().move_text(mv));
        Self {
            kind: *kind,
            title: title.clone(),
            game: line.game().to_string(),
            position: line.position().to_string(),
            start: line.start().to_string(),
            moves: line.transcript(),
            expected: expected.reduce(|all, text| format!("{all} {text}")),
            streak: 0,
            due,
        }
    }

    pub(super) fn asking(self, position: &Position) -> Self {
        let kind = if self.expected.is_some() { Kind::Opening } else { Kind::Best };
        Self { position: position.to_string(), kind, ..self }
    }

    pub fn question(&self, game: Game) -> Result<Question> {
        let read = || -> Result<Question> {
            let mut line = Line::new(game.parse_position(&self.start, None)?);
            line.play_transcript(&self.moves)?;
            line.pass_if_forced();
            let expected = self.expected.iter().flat_map(|all| all.split(' '));
            let expected = expected.map(|it| Ok(line.position().parse_move(it)?));
            let expected = expected.collect::<Result<_>>()?;
            Ok(Question { expected, ..Question::new(self.kind, &self.title, line) })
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
        let Self { game, position, kind, title, start, moves, expected, streak, due } = self;
        db.execute(
            "INSERT OR IGNORE INTO cards
             (game, position, kind, title, start, moves, expected, streak, due)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![game, position, kind.name(), title, start, moves, expected, streak, due],
        )?;
        Ok(())
    }

    pub(super) fn delete(&self, db: &Transaction<'_>) -> rusqlite::Result<()> {
        let key = (&self.game, &self.position, self.kind.name(), &self.expected);
        let sql =
            "DELETE FROM cards WHERE game = ? AND position = ? AND kind = ? AND expected IS ?";
        db.execute(sql, key).map(drop)
    }
}

pub(super) fn all(db: &Transaction<'_>, game: Game) -> rusqlite::Result<Vec<Card>> {
    let mut query = db.prepare(
        "SELECT game, position, kind, title, start, moves, expected, streak, due FROM cards
         WHERE game = ? ORDER BY due, rowid",
    )?;
    let cards = query.query_and_then([game.name()], |row| {
        let (game, position, kind, title, start, moves, expected, streak, due) = row.try_into()?;
        let kind: String = kind;
        let kind = Kind::ALL.into_iter().find(|it| it.name() == kind).unwrap_or_default();
        Ok(Card { game, position, kind, title, start, moves, expected, streak, due })
    });
    cards?.collect()
}

impl Store {
    /// The cards of `game`, the longest overdue first.
    pub fn cards(&self, game: Game) -> Result<Vec<Card>> {
        self.read(|db| Ok(all(db, game)?))
    }

    /// The questions of these `cards`, with the answers that the repertoires now give.
    pub fn questions(&self, game: Game, cards: &[Card]) -> Result<Vec<Question>> {
        let [black, white] = Side::BOTH.map(|side| self.repertoire(game, side));
        let repertoires = [black?, white?];
        let question = |card: &Card| {
            let mut question = card.question(game)?;
            let position = question.line.position();
            if card.kind == Kind::Repertoire {
                question.expected = repertoires[position.side().index()].moves(position);
            }
            Ok(question)
        };
        cards.iter().map(question).collect()
    }

    /// The questions of `game` that are due, the longest overdue first.
    pub fn due(&self, game: Game, now: SystemTime) -> Result<Vec<Question>> {
        let mut cards = self.cards(game)?;
        cards.retain(|card| card.rest(now) == 0);
        self.questions(game, &cards)
    }

    pub fn count_due(&self, game: Game, now: SystemTime) -> Result<u32> {
        let sql = "SELECT count(*) FROM cards WHERE game = ? AND due <= ?";
        self.read(|db| Ok(db.query_one(sql, (game.name(), seconds(now)), |row| row.get(0))?))
    }

    /// Notes an answer that `took` so long. A miss makes a card that is due at once, and a right
    /// answer rests a card that was due.
    pub fn answer(
        &self,
        question: &Question,
        is_right: bool,
        took: Duration,
        time: SystemTime,
    ) -> Result<()> {
        let now = seconds(time);
        let card = Card::new(question, now);
        self.write(|db| {
            history::add(db, question.line.position(), question.kind.name(), is_right, took, time)?;
            if !is_right {
                card.delete(db)?;
                return Ok(card.insert(db)?);
            }
            let sql = "SELECT rowid, streak FROM cards
                       WHERE game = ? AND position = ? AND kind = ? AND expected IS ? AND due <= ?";
            let key = (&card.game, &card.position, card.kind.name(), &card.expected, now);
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
