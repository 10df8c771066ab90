//! The scores of every move of the position on the screen: the book's, and the analyst's for the rest.

use std::collections::HashMap;

use othello_core::{Book, Candidate, Line, Move, Position, Report, Score, ScoreKind, Setup};

use crate::work::{News, Task, Thinker};
use crate::{book, words};

/// The most positions that are remembered.
const MOST_KNOWN: usize = 1000;

#[derive(Default)]
pub struct Scores {
    pub fault: Option<String>,
    /// Whether the book only names openings.
    pub ignores_values: bool,
    /// The opening that each move leads to, if it leads to one.
    pub openings: HashMap<Move, String>,
    /// Each position's deepest report, and whether its search ran to the end.
    known: HashMap<Setup, (Report<Move>, bool)>,
    position: Option<Setup>,
    from_book: Option<Report<Move>>,
    shown: Option<Report<Move>>,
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
        (self.task, self.fault, self.from_book) = (None, None, None);
        self.position = line.outcome().is_none().then_some(*position.setup());
        self.openings.clear();
        if let Some(book) = book.filter(|_| self.position.is_some()) {
            self.read(book, position);
        }
        let is_open = |setup| self.known.get(&setup).is_none_or(|(_, is_final)| !is_final);
        if may_search && self.position.is_some_and(is_open) {
            self.task = Some(analyst.all_moves(line, analyst.spec.limits));
        }
        self.show();
    }

    fn read(&mut self, book: &dyn Book, position: &Position) {
        if !self.ignores_values {
            let report = book::report(book, position);
            self.from_book = report.unwrap_or_else(|cause| {
                self.fault = Some(cause.to_string());
                None
            });
        }
        let valued = self.from_book.as_ref().map_or(&[][..], |report| &report.candidates);
        for mv in position.moves() {
            let bare = Candidate::new(mv, Score::Unknown);
            let name = book::opening_after(
                book,
                position,
                valued.iter().find(|it| it.mv == mv).unwrap_or(&bare),
            );
            self.openings.extend(name.map(|name| (mv, name)));
        }
    }

    pub fn stop(&mut self) {
        self.task = None;
    }

    pub fn is_searching(&self) -> bool {
        self.task.is_some()
    }

    /// Every move that has a score, best first.
    pub fn report(&self) -> Option<&Report<Move>> {
        self.shown.as_ref()
    }

    /// How deep the analyst has searched, unless the scores are mostly the book's.
    pub fn depth(&self) -> Option<u32> {
        let is_searched = words::common_kind(self.report()?) != ScoreKind::Book;
        self.searched().filter(|_| is_searched).map(|report| report.depth)
    }

    /// The analyst's own report.
    pub fn searched(&self) -> Option<&Report<Move>> {
        Some(&self.known.get(&self.position?)?.0)
    }

    pub fn hear(&mut self) {
        while let Some((news, position)) = Task::hear(&mut self.task).zip(self.position) {
            match news {
                News::Failed(cause) => self.fault = Some(cause),
                // A search that starts over must not show less than the one before it found.
                News::Progress(new) if self.searched().is_some_and(|old| old.depth > new.depth) => {
                }
                News::Progress(mut report) | News::Done(mut report) => {
                    if report.candidates.is_empty() {
                        let mut only = Candidate::new(report.best, report.score);
                        only.continuation.clone_from(&report.continuation);
                        report.candidates.push(only);
                    }
                    self.known.insert(position, (report, self.task.is_none()));
                    self.show();
                }
            }
        }
    }

    fn show(&mut self) {
        self.shown = match (self.searched(), &self.from_book) {
            (Some(searched), Some(book)) => Some(with_values(searched.clone(), book)),
            (searched, book) => searched.or(book.as_ref()).cloned(),
        };
    }
}

/// The `report` with the `book`'s values in place of its estimates, unless those are in another unit.
fn with_values(mut report: Report<Move>, book: &Report<Move>) -> Report<Move> {
    if report.kind != ScoreKind::Heuristic || report.score.unit_name() != book.score.unit_name() {
        return report;
    }
    for value in &book.candidates {
        match report.candidates.iter_mut().find(|it| it.mv == value.mv) {
            Some(searched) if searched.kind == Some(ScoreKind::Exact) => {}
            Some(searched) => searched.clone_from(value),
            None => report.candidates.push(value.clone()),
        }
    }
    report.candidates.sort_by(|a, b| b.score.number().total_cmp(&a.score.number()));
    let Candidate { mv, score, continuation, .. } = report.candidates[0].clone();
    (report.best, report.score, report.continuation) = (mv, score, continuation);
    report
}
