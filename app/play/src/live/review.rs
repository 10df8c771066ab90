//! The review of one line, which fills in from the last move backwards.

use std::sync::Arc;

use othello_core::{Book, Line};

use crate::review::{self, Effort, Patience, Review, Verdict};
use crate::work::{News, Task, Thinker};

/// A whole review of a line, as it is kept with the game. It has the imposed moves too, since the
/// user may change which those are.
#[derive(Clone, Debug, PartialEq)]
pub struct Judged {
    pub line: Line,
    /// How many times it has been deepened.
    pub level: u32,
    pub review: Review,
}

impl Judged {
    /// Whether it tells all that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        self.level >= other.level && self.line.moves().starts_with(other.line.moves())
    }

    /// Starts to review `line` at `level`.
    pub(crate) fn ask(
        reviewer: &Thinker,
        book: Option<Arc<dyn Book>>,
        line: &Line,
        level: u32,
        patience: Option<Patience>,
    ) -> Task<Self, Verdict> {
        let effort = Effort { patience, ..Effort::new(reviewer.spec.limits).deepened(level) };
        let book = book.filter(|_| review::trusts_book(&reviewer.host, &reviewer.spec));
        let line = line.clone();
        reviewer.ask(move |engine, job| {
            let report = |verdict: &Verdict| job.report(verdict.clone());
            let review =
                review::review(&mut [engine], book.as_deref(), &line, effort, &job.stop, &report)?;
            Ok(Self { line, level, review })
        })
    }
}

pub struct Reviewed {
    pub line: Line,
    /// The verdicts to show. Those of a deeper review take the place of the old ones as they come.
    pub review: Review,
    pub fault: Option<String>,
    /// The last review that ran to its end.
    pub whole: Option<Judged>,
    /// How many moves the running review has judged.
    judged: usize,
    imposed: usize,
    task: Option<Task<Judged, Verdict>>,
}

impl Reviewed {
    /// A review of `line` that has not begun. It shows no verdict on the first `imposed` moves.
    pub(crate) fn new(line: &Line, imposed: usize) -> Self {
        let (review, fault, whole, task) = Default::default();
        Self { line: line.clone(), review, fault, whole, judged: 0, imposed, task }
    }

    pub(crate) fn of(judged: Judged, imposed: usize) -> Self {
        let review = judged.review.after(imposed);
        let blank = Self::new(&judged.line, imposed);
        Self { review, whole: Some(judged), ..blank }
    }

    pub(crate) fn run(&mut self, task: Task<Judged, Verdict>) {
        (self.task, self.fault, self.judged) = (Some(task), None, 0);
    }

    pub(crate) fn impose(&mut self, moves: usize) {
        let known = self.whole.as_ref().map_or(&self.review, |whole| &whole.review);
        (self.review, self.imposed) = (known.after(moves), moves);
    }

    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    /// How far the running review has come.
    pub fn percent(&self) -> usize {
        100 * self.judged / self.line.moves().len().max(1)
    }

    pub fn level(&self) -> Option<u32> {
        self.whole.as_ref().map(|whole| whole.level)
    }

    pub(crate) fn hear(&mut self) {
        while let Some(news) = Task::hear(&mut self.task) {
            match news {
                News::Progress(verdict) => {
                    self.judged += 1;
                    if verdict.number > self.imposed {
                        self.review.add(verdict);
                    }
                }
                News::Done(judged) => *self = Self::of(judged, self.imposed),
                News::Failed(cause) => self.fault = Some(cause),
            }
        }
    }

    /// The verdict on move `ply` of `line`, if that has followed the reviewed line so far.
    pub fn verdict(&self, line: &Line, ply: usize) -> Option<&Verdict> {
        let is_shared = line.moves().get(..=ply) == self.line.moves().get(..=ply);
        self.review.verdicts.iter().find(|verdict| verdict.ply == ply && is_shared)
    }

    pub fn mistakes(&self) -> impl DoubleEndedIterator<Item = &Verdict> {
        self.review.verdicts.iter().filter(|verdict| verdict.is_mistake())
    }
}
