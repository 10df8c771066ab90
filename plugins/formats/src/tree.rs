//! Builds a record from moves in brackets, as PGN, PDN and SGF nest them.

use std::collections::BTreeMap;
use std::ops::Range;

use othello_core::{Annotation, Line, Move, Position, Record, Skipped};

use crate::{end_line, fault, notes};

/// The most side lines of one game.
pub const MOST_VARIATIONS: usize = 10_000;
/// The most moves in all lines together. Each line and each annotation counts from the start.
const MOST_MOVES: usize = 1_000_000;

pub struct Tree {
    /// The line that is being read.
    pub line: Line,
    /// What was said in a variation before its first move.
    pub preface: String,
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
        let (preface, variations, annotations) = Default::default();
        Self { line: Line::new(start), preface, variations, annotations, moves_kept: 0 }
    }

    /// The annotation of the last move, or of the start.
    pub fn annotation(&mut self) -> &mut Annotation {
        self.annotations.entry(self.line.moves().to_vec()).or_insert_with_key(|path| {
            self.moves_kept += path.len();
            Annotation::default()
        })
    }

    /// Gives the preface to the last move.
    pub fn place_preface(&mut self) {
        if !self.preface.is_empty() {
            let preface = std::mem::take(&mut self.preface);
            notes::append(&mut self.annotation().preface, &preface);
        }
    }

    /// Keeps a place for a side line that begins here.
    pub fn reserve(&mut self) -> Slot {
        self.variations.push(Vec::new());
        Slot(self.variations.len() - 1)
    }

    /// Keeps the present line as a side line.
    pub fn keep(&mut self, Slot(slot): Slot) {
        end_line(&mut self.line);
        self.moves_kept += self.line.moves().len();
        self.variations[slot] = self.line.moves().to_vec();
    }

    /// Refuses, at `span`, a tree that has outgrown its limits.
    pub fn check_size(&self, span: Range<usize>) -> Result<(), Skipped> {
        if self.variations.len() > MOST_VARIATIONS || self.moves_kept > MOST_MOVES {
            let what = format!("variations, or {MOST_MOVES} moves in all its lines");
            return Err(fault::over_limit(MOST_VARIATIONS, &what, span));
        }
        Ok(())
    }

    /// The record whose main line is the present line.
    pub fn record(mut self) -> Record {
        end_line(&mut self.line);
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
