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
            self.drop_loose_annotations();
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
        self.cut(old.iter().zip(line.moves()).take_while(|(a, b)| a == b).count());
        self.line = line.clone();
        self.notes.resize(line.moves().len(), Note::default());
        self.drop_covered_variations();
        self.keep(old);
        Ok(())
    }

    /// The same game with each of its lines replaced by its `image`, such as a mirror image.
    /// Annotations follow their moves. Engines' reports are dropped.
    ///
    /// # Errors
    /// The first error of `image`, or if the images do not share a start.
    pub fn map_lines<E: From<Error>>(
        &self,
        image: impl Fn(&Line) -> Result<Line, E>,
    ) -> Result<Self, E> {
        let image_of = |moves: &[Move]| image(&Line::replay(*self.line.start(), moves)?);
        let mut record = Self {
            line: image(&self.line)?,
            variations: Vec::new(),
            notes: vec![Note::default(); self.notes.len()],
            annotations: Default::default(),
            ..self.clone()
        };
        for moves in &self.variations {
            record.add_variation(&image_of(moves)?)?;
        }
        for (path, annotation) in &self.annotations {
            record.annotate(image_of(path)?.moves(), |it| it.clone_from(annotation));
        }
        Ok(record)
    }

    /// Whether one of the record's lines begins with `path`.
    pub fn holds(&self, path: &[Move]) -> bool {
        self.paths().any(|moves| moves.starts_with(path))
    }

    pub(super) fn drop_covered_variations(&mut self) {
        self.variations.retain(|moves| !self.line.moves().starts_with(moves));
    }

    fn paths(&self) -> impl Iterator<Item = &[Move]> {
        std::iter::once(self.line.moves()).chain(self.variations.iter().map(Vec::as_slice))
    }

    fn keep(&mut self, path: Vec<Move>) {
        if self.holds(&path) {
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
