//! Two evaluators' views of the position on the screen.

use othello_core::{Explanation, Position};
use othello_host::Context as _;

use crate::work::{News, Task, Thinker};

pub struct Opinion {
    pub evaluator: String,
    /// The evaluator's terms, or why it gave none, once it has answered.
    pub answer: Option<Result<Explanation, String>>,
    task: Option<Task<Explanation, ()>>,
}

impl Opinion {
    pub(super) fn ask(thinker: &Thinker, position: Position) -> Self {
        let evaluator = thinker.spec.evaluator.as_ref().map(|it| it.name.clone());
        let task = thinker.ask(move |engine, _| engine.explain(&position)?.context("no evaluator"));
        Self { evaluator: evaluator.unwrap_or_default(), answer: None, task: Some(task) }
    }

    pub(super) fn hear(&mut self) {
        match Task::hear(&mut self.task) {
            Some(News::Done(explanation)) => self.answer = Some(Ok(explanation)),
            Some(News::Failed(cause)) => self.answer = Some(Err(cause)),
            _ => {}
        }
    }
}
