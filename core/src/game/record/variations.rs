//! Side lines. A place in a record's tree of moves is named by the moves that lead to it.

use super::{Note, Record};
use crate::{Error, Line, Move, Result};

impl Record {
    /// The side lines, each with all its moves from the start. None is the beginning of another,
    /// or of the main line.
    pub fn variations(&self) -> &[Vec<Move>] {
        &self.variations
    }

    /// Keeps `line` as a side line, unless the record holds it already.
    ///
    /// # Errors
    /// If it starts from another position.
    pub fn add_variation(&mut self, line: &Line) -> Result<()> {
        self.ensure_same_start(line)?;
        self.keep(line.moves().to_vec());
        Ok(())
    }

    /// Forgets every side line that begins with `path`. What led up to its last move stays.
    pub fn remove_variation(&mut self, path: &[Move]) {
        let count = self.variations.len();
        self.variations.retain(|moves| !moves.starts_with(path));
        if let Some((_, before)) = path.split_last().filter(|_| self.variations.len() < count) {
            self.keep(before.to_vec());
        }
    }

    /// The moves that have been tried after `path`: the main line's first, then the oldest.
    pub fn continuations(&self, path: &[Move]) -> Vec<Move> {
        let mut tried = Vec::new();
        for &mv in self.paths().filter_map(|moves| moves.strip_prefix(path)?.first()) {
            if !tried.contains(&mv) {
                tried.push(mv);
            }
        }
        tried
    }

    /// The line that plays `path`, and then the first continuation for as long as there is one.
    ///
    /// # Errors
    /// If a move of `path` is not legal.
    pub fn line_through(&self, path: &[Move]) -> Result<Line> {
        let whole = self.paths().find(|moves| moves.starts_with(path)).unwrap_or(path);
        Line::replay(*self.line.start(), whole)
    }

    /// Makes `line` the main line, and the old main line a side line.
    ///
    /// # Errors
    /// If it starts from another position.
    pub fn promote(&mut self, line: &Line) -> Result<()> {
        self.ensure_same_start(line)?;
        if *line == self.line {
            return Ok(());
        }
        let old = self.line.moves().to_vec();
        self.truncate(old.iter().zip(line.moves()).take_while(|(a, b)| a == b).count());
        self.line = line.clone();
        self.notes.resize(line.moves().len(), Note::default());
        self.drop_covered_variations();
        self.keep(old);
        Ok(())
    }

    pub(super) fn drop_covered_variations(&mut self) {
        self.variations.retain(|moves| !self.line.moves().starts_with(moves));
    }

    fn paths(&self) -> impl Iterator<Item = &[Move]> {
        std::iter::once(self.line.moves()).chain(self.variations.iter().map(Vec::as_slice))
    }

    fn keep(&mut self, path: Vec<Move>) {
        if self.paths().any(|moves| moves.starts_with(&path)) {
            return;
        }
        match self.variations.iter_mut().find(|moves| path.starts_with(moves)) {
            Some(shorter) => *shorter = path,
            None => self.variations.push(path),
        }
    }

    fn ensure_same_start(&self, line: &Line) -> Result<()> {
        if line.start() == self.line.start() {
            return Ok(());
        }
        Err(Error::new("a variation must start where its game does"))
    }
}
