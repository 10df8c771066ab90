//! The review of one line, which fills in from the last move backwards.

use anyhow::Result;
use othello_core::{Line, Side};

use crate::isolation;
use crate::review::{self, Review, Verdict};
use crate::tui::drill::Question;
use crate::tui::kit::Kit;
use crate::tui::words;
use crate::tui::work::{News, Task};

pub struct Reviewed {
    pub line: Line,
    pub review: Review,
    pub fault: Option<String>,
    task: Option<Task<Review, Verdict>>,
}

impl Reviewed {
    pub fn start(kit: &Kit, line: &Line) -> Result<Self> {
        let (context, moves) = (kit.context.clone(), line.clone());
        let spec = review::spec(&context)?;
        let task = kit.crew.spawn(move |job| {
            let mut engine = isolation::engine(&context, &spec)?;
            let mut report = |verdict: &Verdict| job.report(verdict.clone());
            review::review(&mut *engine, &moves, spec.limits, &job.stop, &mut report)
        });
        let review = Review { verdicts: Vec::new() };
        Ok(Self { line: line.clone(), review, fault: None, task: Some(task) })
    }

    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    pub fn hear(&mut self) {
        while let Some(news) = Task::hear(&mut self.task) {
            match news {
                News::Progress(verdict) => self.review.verdicts.insert(0, verdict),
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

    /// A question for each mistake that one of `sides` made.
    pub fn questions(&self, sides: &[Side]) -> Vec<Question> {
        let question = |verdict: &Verdict| {
            let mut line = self.line.clone();
            line.truncate(verdict.ply);
            let title = format!("Move {} lost {}", verdict.number, words::amount(verdict.loss));
            Question { title, line, expected: None }
        };
        self.mistakes().filter(|verdict| sides.contains(&verdict.side)).map(question).collect()
    }
}
