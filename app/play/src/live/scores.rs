//! The analyst's scores for every move of the position on the screen.

use std::collections::HashMap;

use othello_core::{Book, Candidate, Line, Move, Report, Score, ScoreKind, Setup};

use crate::work::{News, Task, Thinker};

/// The most positions that are remembered.
const MOST_KNOWN: usize = 1000;

#[derive(Default)]
pub struct Scores {
    pub fault: Option<String>,
    /// Each position's deepest report, and whether its search ran to the end.
    known: HashMap<Setup, (Report<Move>, bool)>,
    position: Option<Setup>,
    book_moves: Vec<Move>,
    task: Option<Task<Report<Move>>>,
}

impl Scores {
    /// Turns to the end of `line`, and searches it if it is not yet known and `may_search`.
    pub fn look_at(
        &mut self,
        analyst: &Thinker,
        book: Option<&dyn Book>,
        line: &Line,
        may_search: bool,
    ) {
        let position = line.position();
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        (self.task, self.fault) = (None, None);
        self.position = line.outcome().is_none().then_some(*position.setup());
        let book_moves = book.and_then(|book| book.moves(position).ok());
        self.book_moves = book_moves.unwrap_or_default();
        let is_open = |setup| self.known.get(&setup).is_none_or(|(_, is_final)| !is_final);
        if may_search && self.position.is_some_and(is_open) {
            self.task = Some(analyst.all_moves(line, analyst.spec.limits));
        }
    }

    pub fn stop(&mut self) {
        self.task = None;
    }

    pub fn is_searching(&self) -> bool {
        self.task.is_some()
    }

    pub fn report(&self) -> Option<&Report<Move>> {
        Some(&self.known.get(&self.position?)?.0)
    }

    /// The kind of `candidate`'s score. The estimate of a book move counts as the book's, unless it
    /// is in an evaluator's points, which could be mistaken for the book's discs.
    pub fn kind(&self, candidate: &Candidate<Move>) -> ScoreKind {
        let is_book =
            self.book_moves.contains(&candidate.mv) && !matches!(candidate.score, Score::Points(_));
        match self.report().map_or(ScoreKind::Heuristic, |report| report.kind_of(candidate)) {
            ScoreKind::Heuristic if is_book => ScoreKind::Book,
            kind => kind,
        }
    }

    pub fn hear(&mut self) {
        while let Some((news, position)) = Task::hear(&mut self.task).zip(self.position) {
            match news {
                News::Failed(cause) => self.fault = Some(cause),
                // A search that starts over must not show less than the one before it found.
                News::Progress(new) if self.report().is_some_and(|old| old.depth > new.depth) => {}
                News::Progress(mut report) | News::Done(mut report) => {
                    if report.candidates.is_empty() {
                        let mut only = Candidate::new(report.best, report.score);
                        only.continuation.clone_from(&report.continuation);
                        report.candidates.push(only);
                    }
                    self.known.insert(position, (report, self.task.is_none()));
                }
            }
        }
    }
}
