//! Engines on threads of their own, so that the screen never waits for one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::{Result, anyhow};
use othello_core::{Engine, EngineSpec, Line, Move, Report, Stop, Turn};

use crate::context::Context;
use crate::isolation;
use crate::tui::event::Event;
use crate::tui::terminal::panic_message;

/// News of the search that was given `ticket`.
pub struct Thought {
    pub ticket: u64,
    pub news: News,
}

pub enum News {
    Progress(Report<Move>),
    Done(Report<Move>),
    Failed(String),
}

/// A claim on a search's thoughts. Dropping it stops the search.
pub struct Ticket {
    pub number: u64,
    stop: Stop,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

/// Starts engine threads and ties them to the loop.
#[derive(Clone)]
pub struct Crew {
    events: Sender<Event>,
    /// Never sent on: it disconnects when every holder is gone.
    _alive: Sender<()>,
}

/// Tells when a [`Crew`] and all its threads are gone.
pub struct Farewell(Receiver<()>);

impl Farewell {
    /// Gives the engines a moment to end their child processes. One that hangs is left behind.
    pub fn wait(self) {
        let _ = self.0.recv_timeout(Duration::from_secs(1));
    }
}

impl Crew {
    pub fn new(events: Sender<Event>) -> (Self, Farewell) {
        let (alive, gone) = mpsc::channel();
        (Self { events, _alive: alive }, Farewell(gone))
    }

    /// The engine is built on its thread, when it is first asked to think.
    pub fn hire(&self, context: &Context, spec: &EngineSpec) -> Thinker {
        let (jobs, inbox) = mpsc::channel();
        let mut worker = Worker {
            engine: None,
            context: context.clone(),
            spec: spec.clone(),
            crew: self.clone(),
        };
        std::thread::spawn(move || inbox.iter().for_each(|job| worker.answer(&job)));
        Thinker { jobs }
    }
}

/// One engine. Its thread ends when this is dropped.
pub struct Thinker {
    jobs: Sender<Job>,
}

impl Thinker {
    pub fn think(&self, line: &Line, seed: u64) -> Ticket {
        static TICKETS: AtomicU64 = AtomicU64::new(0);
        let (number, stop) = (TICKETS.fetch_add(1, Ordering::Relaxed), Stop::default());
        // The worker catches every panic, so it is there for as long as `self` is.
        let _ =
            self.jobs.send(Job { ticket: number, line: line.clone(), seed, stop: stop.clone() });
        Ticket { number, stop }
    }
}

struct Job {
    ticket: u64,
    line: Line,
    seed: u64,
    stop: Stop,
}

struct Worker {
    /// Comes before `crew`, so that it is dropped before the farewell.
    engine: Option<Box<dyn Engine>>,
    context: Context,
    spec: EngineSpec,
    crew: Crew,
}

impl Worker {
    fn answer(&mut self, job: &Job) {
        if job.stop.is_raised() {
            return;
        }
        let events = self.crew.events.clone();
        let tell = |news| drop(events.send(Event::Engine(Thought { ticket: job.ticket, news })));
        let found = catch_unwind(AssertUnwindSafe(|| self.think(job, &tell)))
            .unwrap_or_else(|panic| Err(self.blame(panic_message(&*panic))));
        tell(found.map_or_else(|error| News::Failed(format!("{error:#}")), News::Done));
    }

    /// An engine that fails is dropped, so that the next try starts afresh.
    fn think(&mut self, job: &Job, tell: &dyn Fn(News)) -> Result<Report<Move>> {
        let mut engine = match self.engine.take() {
            Some(engine) => engine,
            None => isolation::engine(&self.context, &self.spec)?,
        };
        let turn = Turn::new(&job.line, self.spec.limits, job.seed).stopped_by(&job.stop);
        let report = engine.think(&turn, &mut |report| tell(News::Progress(report.clone())))?;
        self.engine = Some(engine);
        Ok(report)
    }

    fn blame(&self, message: &str) -> anyhow::Error {
        let evaluator = self.spec.evaluator_for(&self.context.registry, self.context.game);
        let evaluator = evaluator.ok().flatten().map(|it| format!(" or evaluator `{}`", it.name));
        let searcher = &self.spec.searcher.name;
        anyhow!("searcher `{searcher}`{} panicked: {message}", evaluator.unwrap_or_default())
    }
}
