//! Builds a record from moves in brackets, as PGN, PDN and SGF nest them.

use std::collections::BTreeMap;
use std::ops::Range;

use othello_core::{Annotation, Line, Move, ParseError, Position, Record, Skipped};

/// The most side lines of one game.
pub const MOST_VARIATIONS: usize = 10_000;
/// The most moves in all lines together. Each line and each annotation counts from the start.
const MOST_MOVES: usize = 1_000_000;

pub struct Tree {
    /// The line that is being read.
    pub line: Line,
    /// Each has its place from when it begins, so that they keep the file's order.
    variations: Vec<Vec<Move>>,
    annotations: BTreeMap<Vec<Move>, Annotation>,
    moves_kept: usize,
}

/// The place that [`Tree::reserve`] keeps for a side line.
#[derive(Clone, Copy)]
pub struct Slot(usize);

impl Tree {
    pub fn new(start: Position) -> Self {
        let (variations, annotations) = Default::default();
        Self { line: Line::new(start), variations, annotations, moves_kept: 0 }
    }

    /// The annotation of the last move, or of the start.
    pub fn annotation(&mut self) -> &mut Annotation {
        self.annotations.entry(self.line.moves().to_vec()).or_insert_with_key(|path| {
            self.moves_kept += path.len();
            Annotation::default()
        })
    }

    /// Keeps a place for a side line that begins here.
    pub fn reserve(&mut self) -> Slot {
        self.variations.push(Vec::new());
        Slot(self.variations.len() - 1)
    }

    /// Plays the forced pass, if any, that files leave out after the last move of a line.
    pub fn end_line(&mut self) {
        if !self.line.moves().is_empty() {
            self.line.pass_if_forced();
        }
    }

    /// Keeps the present line as a side line.
    pub fn keep(&mut self, Slot(slot): Slot) {
        self.end_line();
        self.moves_kept += self.line.moves().len();
        self.variations[slot] = self.line.moves().to_vec();
    }

    /// Refuses, at `span`, a tree that has outgrown its limits.
    pub fn check_size(&self, span: &Range<usize>) -> Result<(), Skipped> {
        match (self.variations.len(), self.moves_kept) {
            (..=MOST_VARIATIONS, ..=MOST_MOVES) => Ok(()),
            _ => Err(over_limit(
                &format!("{MOST_VARIATIONS} variations, or {MOST_MOVES} moves in all its lines"),
                span,
            )),
        }
    }

    /// The record whose main line is the present line.
    pub fn record(mut self) -> Record {
        self.end_line();
        let start = *self.line.start();
        let mut record = Record::anonymous(self.line);
        for moves in self.variations {
            let line = Line::replay(start, &moves).expect("these moves have been played");
            record.add_variation(&line).expect("every line has the one start");
        }
        for (path, annotation) in self.annotations {
            record.annotate(&path, |it| *it = annotation);
        }
        record
    }
}

/// The fault of a game that has more than `limit`, at `span`.
pub fn over_limit(limit: &str, span: &Range<usize>) -> Skipped {
    let message = format!("a game is over the limit of {limit}");
    Skipped::new(Skipped::OVER_LIMIT, ParseError::new(message, span.clone()))
}
