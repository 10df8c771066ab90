//! Several books as one, and a book's values as a report.

use std::sync::Arc;

use super::composed::ensure_legal;
use crate::{
    Book, BookEntry, BookValue, Candidate, Line, Move, Position, Report, Result, ScoreKind,
};

/// The most replies that are looked up for a move's line.
const LONGEST_CONTINUATION: usize = 11;

/// Books in order, each with the words by which errors name it. The first to have an answer gives it.
#[doc(hidden)]
#[derive(Default)]
pub struct Books(pub Vec<(String, Arc<dyn Book>)>);

impl Books {
    fn first<T>(
        &self,
        position: &Position,
        ask: impl Fn(&dyn Book) -> Result<Vec<T>>,
        move_of: fn(&T) -> Move,
    ) -> Result<Vec<T>> {
        for (label, book) in &self.0 {
            let answer = ask(&**book).map_err(|cause| cause.within(label))?;
            if !answer.is_empty() {
                answer.iter().try_for_each(|it| ensure_legal(position, move_of(it), label))?;
                return Ok(answer);
            }
        }
        Ok(Vec::new())
    }
}

impl Book for Books {
    fn moves(&self, position: &Position) -> Result<Vec<Move>> {
        self.first(position, |book| book.moves(position), |&mv| mv)
    }

    fn moves_after(&self, line: &Line) -> Result<Vec<Move>> {
        self.first(line.position(), |book| book.moves_after(line), |&mv| mv)
    }

    fn values(&self, position: &Position) -> Result<Vec<BookValue>> {
        self.first(position, |book| book.values(position), |value| value.mv)
    }

    fn name(&self, position: &Position) -> Option<String> {
        self.0.iter().find_map(|(_, book)| book.name(position))
    }

    fn entries(&self) -> Vec<BookEntry> {
        self.0.iter().flat_map(|(_, book)| book.entries()).collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.iter().flat_map(|(_, book)| book.warnings()).collect()
    }
}

impl Report<Move> {
    /// A report that plays the first of some `values` of `position`, with the line that `book`
    /// expects after each. There is none without a value.
    #[doc(hidden)]
    pub fn of_book(
        book: &dyn Book,
        position: &Position,
        values: &[BookValue],
    ) -> Result<Option<Self>> {
        let candidate = |value: &BookValue| {
            let mut candidate = Candidate::new(value.mv, value.score);
            (candidate.kind, candidate.depth) = (Some(ScoreKind::Book), Some(value.depth));
            let mut next = position.play(value.mv);
            while let Some(here) =
                next.filter(|_| candidate.continuation.len() < LONGEST_CONTINUATION)
                && let Some(best) = book.values(&here)?.first()
            {
                candidate.continuation.push(best.mv);
                next = here.play(best.mv);
            }
            Ok(candidate)
        };
        let candidates: Vec<_> = values.iter().map(candidate).collect::<Result<_>>()?;
        let Some(&BookValue { mv, score, depth }) = values.first() else { return Ok(None) };
        let (continuation, kind) = (candidates[0].continuation.clone(), ScoreKind::Book);
        Ok(Some(Self { continuation, score, kind, depth, candidates, ..Self::new(mv) }))
    }
}
