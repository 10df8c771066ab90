//! The questions that were missed, and when each comes back.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::{Context as _, Result};
use othello_core::{Game, Line, Move, Registry, Setup};
use serde::{Deserialize, Serialize};

use super::Question;
use crate::context::Context;
use crate::tui::store::{self, Store};

/// The days that a card rests after each right answer in a row. One more retires it.
const RESTS: [u64; 4] = [1, 3, 7, 21];

#[derive(Default, Serialize, Deserialize)]
struct Cards {
    cards: Vec<Card>,
}

#[derive(Serialize, Deserialize)]
struct Card {
    title: String,
    line: StoredLine,
    /// Where the line ends. A position has one card, however it was reached.
    position: Setup,
    expected: Option<Move>,
    streak: usize,
    due: SystemTime,
}

/// A [`Line`] as it is stored.
#[derive(Serialize, Deserialize)]
struct StoredLine {
    game: String,
    start: Setup,
    moves: Vec<Move>,
}

impl StoredLine {
    fn of(line: &Line) -> Self {
        let game = line.game().name().to_owned();
        Self { game, start: *line.start().setup(), moves: line.moves().to_vec() }
    }

    fn line(&self, registry: &Registry) -> Result<Line> {
        Ok(Line::replay(registry.game(&self.game)?.position(&self.start)?, &self.moves)?)
    }
}

/// One file, read anew for each change, so that two terminals can share it.
#[derive(Clone)]
pub struct Deck(pub Store);

impl Deck {
    /// The questions of the context's game that are due, the longest overdue first.
    pub fn due(&self, context: &Context, now: SystemTime) -> Result<Vec<Question>> {
        let mut cards = self.cards_due(context.game, now)?;
        cards.sort_by_key(|card| card.due);
        let question = |Card { title, line, expected, .. }| {
            Ok(Question { title, line: line.line(&context.registry)?, expected })
        };
        cards.into_iter().map(question).collect()
    }

    pub fn count_due(&self, game: Game, now: SystemTime) -> Result<usize> {
        Ok(self.cards_due(game, now)?.len())
    }

    /// A miss makes a card that is due at once. A right answer rests a card that was due.
    pub fn note(&self, question: &Question, is_right: bool, now: SystemTime) -> Result<()> {
        let Question { title, line, expected } = question;
        let (mut cards, position) = (self.read()?.cards, *line.position().setup());
        let is_same =
            |card: &Card| card.position == position && card.line.game == line.game().name();
        let old = cards.iter().position(is_same).map(|index| cards.remove(index));
        match old.filter(|_| is_right) {
            Some(card) if card.due <= now => cards.extend(RESTS.get(card.streak).map(|days| {
                let due = now + Duration::from_secs(days * 86_400);
                Card { streak: card.streak + 1, due, ..card }
            })),
            _ if is_right => return Ok(()),
            _ => {
                let (title, line) = (title.clone(), StoredLine::of(line));
                cards.push(Card {
                    title,
                    line,
                    position,
                    expected: *expected,
                    streak: 0,
                    due: now,
                });
            }
        }
        store::write(&self.path()?, &Cards { cards })
    }

    fn cards_due(&self, game: Game, now: SystemTime) -> Result<Vec<Card>> {
        let mut cards = self.read()?.cards;
        cards.retain(|card| card.line.game == game.name() && card.due <= now);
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
