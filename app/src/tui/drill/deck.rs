//! The questions that were missed, and when each comes back.

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context as _, Result};
use othello_core::{Game, Line};
use serde::{Deserialize, Serialize};

use super::Question;
use crate::tui::store::{self, Store};

/// The days that a card rests after each right answer in a row. One more retires it.
const RESTS: [u64; 4] = [1, 3, 7, 21];

#[derive(Default, Serialize, Deserialize)]
struct Cards {
    cards: Vec<Card>,
}

/// A question in its game's own notation.
#[derive(Serialize, Deserialize)]
struct Card {
    title: String,
    game: String,
    start: String,
    moves: String,
    expected: Option<String>,
    /// The right answers in a row.
    streak: usize,
    /// In seconds since 1970.
    due: u64,
}

impl Card {
    fn new(Question { title, line, expected }: &Question, due: u64) -> Self {
        Self {
            title: title.clone(),
            game: line.game().to_string(),
            start: line.start().to_string(),
            moves: line.transcript(),
            expected: expected.map(|mv| line.position().move_text(mv)),
            streak: 0,
            due,
        }
    }

    fn question(&self, game: Game) -> Result<Question> {
        let mut line = Line::new(game.parse_position(&self.start, None)?);
        line.play_transcript(&self.moves)?;
        line.pass_if_forced();
        let expected = self.expected.as_ref().map(|it| line.position().parse_move(it));
        Ok(Question { title: self.title.clone(), expected: expected.transpose()?, line })
    }

    /// A position has one card, however it was reached.
    fn asks(&self, line: &Line) -> bool {
        self.game == line.game().name()
            && self.question(line.game()).is_ok_and(|it| it.line.position() == line.position())
    }
}

/// One file, read anew for each change, so that two terminals can share it.
#[derive(Clone)]
pub struct Deck(pub Store);

impl Deck {
    /// The questions of `game` that are due, the longest overdue first.
    pub fn due(&self, game: Game, now: SystemTime) -> Result<Vec<Question>> {
        let (mut cards, path) = (self.cards_due(game, now)?, self.path()?);
        cards.sort_by_key(|card| card.due);
        let place = |card: &Card| format!("{}: `{}`", path.display(), card.title);
        cards.iter().map(|card| card.question(game).with_context(|| place(card))).collect()
    }

    pub fn count_due(&self, game: Game, now: SystemTime) -> Result<usize> {
        Ok(self.cards_due(game, now)?.len())
    }

    /// A miss makes a card that is due at once. A right answer rests a card that was due.
    pub fn note(&self, question: &Question, is_right: bool, now: SystemTime) -> Result<()> {
        let (mut cards, now) = (self.read()?.cards, seconds(now));
        let old = cards.iter().position(|card| card.asks(&question.line));
        match old.map(|index| cards.remove(index)) {
            _ if !is_right => cards.push(Card::new(question, now)),
            Some(card) if card.due <= now => {
                cards.extend(RESTS.get(card.streak).map(|days| Card {
                    streak: card.streak + 1,
                    due: now + days * 86_400,
                    ..card
                }))
            }
            _ => return Ok(()),
        }
        store::write(&self.path()?, &Cards { cards })
    }

    fn cards_due(&self, game: Game, now: SystemTime) -> Result<Vec<Card>> {
        let mut cards = self.read()?.cards;
        cards.retain(|card| card.game == game.name() && card.due <= seconds(now));
        Ok(cards)
    }

    fn path(&self) -> Result<PathBuf> {
        self.0.path("drills.json")
    }

    fn read(&self) -> Result<Cards> {
        match self.path()? {
            path if path.exists() => store::read(&path).context(path.display().to_string()),
            _ => Ok(Cards::default()),
        }
    }
}

fn seconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}
