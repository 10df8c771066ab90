//! A book that plays the first legal move, with one flaw at a time.

use std::sync::atomic::{AtomicUsize, Ordering};

use othello_board::Othello6;
use othello_core::{Book, BookEntry, BookValue, Game, Move, Plugin, Position, Result, Score};

use crate::{assert_fails, assert_passes};

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    IllegalMove,
    Fickle,
    FalseEntry,
    WorstFirst,
}

struct Flawed {
    flaw: Option<Flaw>,
    calls: AtomicUsize,
}

impl Book for Flawed {
    fn moves(&self, position: &Position) -> Result<Vec<Move>> {
        let calls = self.calls.fetch_add(1, Ordering::Relaxed);
        Ok(match self.flaw {
            Some(Flaw::IllegalMove) => vec![Move::from_code(0)],
            Some(Flaw::Fickle) => position.moves().into_iter().take(calls % 2).collect(),
            _ => position.moves().into_iter().take(1).collect(),
        })
    }

    fn values(&self, position: &Position) -> Result<Vec<BookValue>> {
        let step = if self.flaw == Some(Flaw::WorstFirst) { 1 } else { -1 };
        let moves = position.moves().into_iter().zip(0..);
        Ok(moves.map(|(mv, place)| BookValue::new(mv, Score::Discs(step * place), 1)).collect())
    }

    fn entries(&self) -> Vec<BookEntry> {
        let start = Game::of::<Othello6>().start();
        let mv = start.moves()[usize::from(self.flaw == Some(Flaw::FalseEntry))];
        vec![BookEntry::new(start, mv, 1, String::new())]
    }
}

fn book(flaw: Option<Flaw>) -> Plugin {
    Plugin::new("flawed", "")
        .book(Game::of::<Othello6>(), move |_| Ok(Flawed { flaw, calls: 0.into() }))
}

#[test]
fn a_sound_book_passes() {
    assert_passes::<Othello6>(book(None));
}

#[test]
fn each_flaw_is_caught() {
    for (flaw, check, words) in [
        (Flaw::IllegalMove, "legality", "is not legal"),
        (Flaw::Fickle, "repeatability", "differ from call to call"),
        (Flaw::WorstFirst, "values", "best first"),
        (Flaw::FalseEntry, "entries", "never plays it"),
    ] {
        assert_fails::<Othello6>(book(Some(flaw)), check, words);
    }
}
