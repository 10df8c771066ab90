//! An engine on another thread, which answers one question after another.

use std::sync::Arc;
use std::time::{Duration, Instant};

use othello_core::{Engine, EngineSpec, Limits, Line, Move, Report, Turn};
use othello_host::{Error, Host, Result};

use super::{Crew, Job, Pool, Task, stop_at};

/// A handle on one engine.
#[derive(Clone)]
pub struct Thinker {
    pub spec: Arc<EngineSpec>,
    pub(crate) host: Host,
    pool: Arc<Pool>,
    crew: Crew,
}

impl Thinker {
    /// The engine is built on its thread, when it is first asked something.
    pub fn new(crew: &Crew, host: &Host, spec: &EngineSpec) -> Self {
        let (spec, host) = (Arc::new(spec.clone()), host.clone());
        Self { spec, host, pool: crew.pool(), crew: crew.clone() }
    }

    /// An engine that fails is dropped, so that the next question finds a fresh one.
    pub fn ask<T: Send + 'static, P: Send + 'static>(
        &self,
        work: impl FnOnce(&mut dyn Engine, &Job<T, P>) -> Result<T> + Send + 'static,
    ) -> Task<T, P> {
        let ((task, job), spec) = (self.crew.task(), Arc::clone(&self.spec));
        let host = self.host.clone();
        self.pool.ask(job.stop.clone(), move |desk| {
            job.run(&culprit(&host, &spec), |job| {
                let mut engine = match desk.take(host.game(), &spec) {
                    Some(engine) => engine,
                    None => host.engine(&spec)?,
                };
                let answer = work(&mut *engine, job)?;
                desk.keep(host.game(), spec, engine);
                Ok(answer)
            });
        });
        task
    }

    pub fn best_move(&self, line: &Line, limits: Limits, seed: u64) -> Task<Report<Move>> {
        self.search(line, limits, seed, 1)
    }

    /// Gives every legal move a score of its own, if the searcher can.
    pub(crate) fn all_moves(&self, line: &Line, limits: Limits) -> Task<Report<Move>> {
        self.search(line, limits, 0, line.position().moves().len())
    }

    /// The engine's limits, with no more time than `most`.
    pub fn limits_within(&self, most: Duration) -> Limits {
        let mut limits = self.spec.limits;
        limits.time = Some(limits.time.map_or(most, |time| time.min(most)));
        limits
    }

    fn search(&self, line: &Line, limits: Limits, seed: u64, moves: usize) -> Task<Report<Move>> {
        let (line, most) = (line.clone(), limits.clock.and(self.crew.longest_move));
        self.ask(move |engine, job| {
            let stop = stop_at(&job.stop, most.map(|most| Instant::now() + most));
            let mut turn = Turn::new(&line, limits, seed).stopped_by(&stop);
            turn.candidates = moves;
            engine.think(&turn, &mut |report| job.report(report.clone())).map_err(Error::engine)
        })
    }
}

fn culprit(host: &Host, spec: &EngineSpec) -> String {
    let evaluator = spec.evaluator_for(&host.plugins_of(spec), host.game());
    let evaluator = evaluator.ok().flatten().map(|it| format!(" or evaluator `{}`", it.name));
    format!("searcher `{}`{}", spec.searcher.name, evaluator.unwrap_or_default())
}
