//! The review of one line, which fills in from the last move backwards.

use std::sync::Arc;

use othello_core::{Book, Line};

use crate::review::{self, Effort, Patience, Review, Verdict};
use crate::work::{News, Task, Thinker};

pub struct Reviewed {
    pub line: Line,
    pub review: Review,
    pub fault: Option<String>,
    task: Option<Task<Review, Verdict>>,
}

impl Reviewed {
    pub fn start(
        reviewer: &Thinker,
        book: Option<Arc<dyn Book>>,
        line: &Line,
        patience: Option<Patience>,
    ) -> Self {
        let effort = Effort { patience, ..Effort::new(reviewer.spec.limits) };
        let book = book.filter(|_| review::trusts_book(&reviewer.host, &reviewer.spec));
        let moves = line.clone();
        let task = reviewer.ask(move |engine, job| {
            let report = |verdict: &Verdict| job.report(verdict.clone());
            review::review(&mut [engine], book.as_deref(), &moves, effort, &job.stop, &report)
        });
        Self { line: line.clone(), review: Review::default(), fault: None, task: Some(task) }
    }

    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    pub fn hear(&mut self) {
        while let Some(news) = Task::hear(&mut self.task) {
            match news {
                News::Progress(verdict) => self.review.add(verdict),
                News::Done(review) => self.review = review,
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
