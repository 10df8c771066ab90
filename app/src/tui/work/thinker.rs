//! An engine on a thread of its own, which answers one question after another.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use anyhow::Result;
use othello_core::{Engine, EngineSpec, Limits, Line, Move, Report, Turn};

use super::{Crew, Job, Task};
use crate::context::Context;
use crate::isolation;

type Question = Box<dyn FnOnce(&mut Desk) + Send>;

/// A handle on one engine. Its thread ends when the last handle is dropped.
#[derive(Clone)]
pub struct Thinker {
    pub spec: Arc<EngineSpec>,
    questions: Sender<Question>,
    crew: Crew,
}

struct Desk {
    /// Comes before the crew, so that it is dropped before the farewell.
    engine: Option<Box<dyn Engine>>,
    context: Context,
    _crew: Crew,
}

impl Thinker {
    /// The engine is built on its thread, when it is first asked something.
    pub fn new(crew: &Crew, context: &Context, spec: &EngineSpec) -> Self {
        let (questions, inbox) = mpsc::channel::<Question>();
        let mut desk = Desk { engine: None, context: context.clone(), _crew: crew.clone() };
        std::thread::spawn(move || inbox.iter().for_each(|question| question(&mut desk)));
        Self { spec: Arc::new(spec.clone()), questions, crew: crew.clone() }
    }

    /// An engine that fails is dropped, so that the next question finds a fresh one.
    pub fn ask<T: Send + 'static, P: Send + 'static>(
        &self,
        work: impl FnOnce(&mut dyn Engine, &Job<T, P>) -> Result<T> + Send + 'static,
    ) -> Task<T, P> {
        let ((task, job), spec) = (self.crew.task(), Arc::clone(&self.spec));
        // The thread catches every panic, so it is there for as long as `self` is.
        let _ = self.questions.send(Box::new(move |desk| {
            job.run(&culprit(&desk.context, &spec), |job| {
                let mut engine = match desk.engine.take() {
                    Some(engine) => engine,
                    None => isolation::engine(&desk.context, &spec)?,
                };
                let answer = work(&mut *engine, job)?;
                desk.engine = Some(engine);
                Ok(answer)
            });
        }));
        task
    }

    pub fn best_move(&self, line: &Line, limits: Limits, seed: u64) -> Task<Report<Move>> {
        self.search(line, limits, seed, 1)
    }

    /// Gives every legal move a score of its own, if the searcher can.
    pub fn all_moves(&self, line: &Line, limits: Limits) -> Task<Report<Move>> {
        self.search(line, limits, 0, line.position().moves().len())
    }

    /// The engine's limits, with no more time than `most`.
    pub fn limits_within(&self, most: std::time::Duration) -> Limits {
        let mut limits = self.spec.limits;
        limits.time = Some(limits.time.map_or(most, |time| time.min(most)));
        limits
    }

    fn search(&self, line: &Line, limits: Limits, seed: u64, moves: usize) -> Task<Report<Move>> {
        let line = line.clone();
        self.ask(move |engine, job| {
            let mut turn = Turn::new(&line, limits, seed).stopped_by(&job.stop);
            turn.candidates = moves;
            Ok(engine.think(&turn, &mut |report| job.report(report.clone()))?)
        })
    }
}

fn culprit(context: &Context, spec: &EngineSpec) -> String {
    let evaluator = spec.evaluator_for(&context.registry, context.game);
    let evaluator = evaluator.ok().flatten().map(|it| format!(" or evaluator `{}`", it.name));
    format!("searcher `{}`{}", spec.searcher.name, evaluator.unwrap_or_default())
}
