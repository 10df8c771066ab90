//! The [`Lab`] of a trainer, on top of a [`Host`].

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use othello_core::{
    Choice, Engine, EngineSpec, Game, InternalLab, Job, Lab, Limits, Line, Options, PluginKind,
    Record, ScoredGame, SelfPlay, Stop, Think, Turn,
};
use othello_host::game_files::Input;
use othello_host::{
    Context as _, Error, ErrorKind, Host, Result, files, invalid, unless_stopped, warn,
};

use super::output::Output;
use super::resume;
use super::selfplay::{self, Table};
use crate::arena::Entrant;

/// What a run tells its caller, from any thread.
pub enum Event<'a> {
    /// So many of `total` are done, of the things that `unit` names.
    Progress {
        done: u64,
        total: u64,
        unit: &'a str,
    },
    /// A result, in two forms.
    Report {
        text: &'a str,
        json: &'a str,
    },
    Notice(&'a str),
}

type Listener<'a> = &'a (dyn Fn(Event<'_>) -> Result<()> + Sync);

/// Runs the trainer called `name`. An error of `listen` for a report ends the run.
pub fn run(host: &Host, name: &str, job: &Job, stop: &Stop, listen: Listener<'_>) -> Result<()> {
    let plugin = host.registry().find(PluginKind::Trainer, name)?;
    let trainer = plugin.trainer_for(host.game()).with_context(|| {
        let games = host.registry().games().map(Game::name).filter(|it| plugin.supports(it));
        format!("`{name}` is only for the game {}", games.collect::<Vec<_>>().join(" or "))
    })?;
    let options = plugin.complete(&job.options)?;
    let output = Mutex::new(Output::new(job, trainer.output())?);
    let run = Run { host, job, options, stop, listen, output };
    trainer.train(&run).map_err(|cause| match unwrapped(cause) {
        Ok(cause) if cause.kind() != ErrorKind::Interrupted => cause,
        Err(cause) if !stop.is_raised() => cause,
        _ => Error::new(ErrorKind::Interrupted, "interrupted: run the same command to go on"),
    })
}

type Passed<T> = othello_core::Result<T>;

/// A trainer knows only the errors of `othello-core`. Ours pass through it inside an I/O error,
/// and so keep their kind.
fn wrapped<T>(result: Result<T>) -> Passed<T> {
    result.map_err(|cause| io::Error::other(cause).into())
}

/// The error that was [`wrapped`], or else the trainer's own.
fn unwrapped(cause: othello_core::Error) -> Result<Error> {
    match cause {
        othello_core::Error::Io(cause) => Ok(cause.downcast()?),
        cause => Err(cause.into()),
    }
}

struct Run<'a> {
    host: &'a Host,
    job: &'a Job,
    options: Options,
    stop: &'a Stop,
    listen: Listener<'a>,
    output: Mutex<Output<'a>>,
}

impl<'a> Run<'a> {
    fn output(&self) -> MutexGuard<'_, Output<'a>> {
        self.output.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Lab for Run<'_> {
    fn options(&self) -> &Options {
        &self.options
    }

    fn seed(&self) -> u64 {
        self.job.seed.unwrap_or(0)
    }

    fn game(&self) -> Game {
        self.host.game()
    }

    fn stop(&self) -> &Stop {
        self.stop
    }

    fn spec(&self, text: Option<&str>) -> Passed<EngineSpec> {
        wrapped(self.host.public().spec_or_default(text))
    }

    fn engine(&self, spec: &EngineSpec) -> Passed<Box<dyn Engine>> {
        wrapped(self.host.engine(spec))
    }

    fn self_play(
        &self,
        engine: &mut dyn Engine,
        plan: SelfPlay,
        numbers: Range<u64>,
    ) -> Passed<Vec<ScoredGame>> {
        let tables = numbers.map(|number| Table::new(self.game(), plan, number));
        engine.new_game();
        let think = &mut |line: &Line, depth, seed| {
            let report = engine.think(&Turn::new(line, Limits::depth(depth), seed), &mut |_| {})?;
            Ok((report.best, report.score))
        };
        wrapped(selfplay::play(think, plan, tables.collect(), self.stop))
    }

    fn write(&self, bytes: &[u8]) -> Passed<()> {
        wrapped(self.output().write(bytes))
    }

    fn progress(&self, done: u64, total: u64, unit: &str) {
        let _ = (self.listen)(Event::Progress { done, total, unit });
    }

    fn report(&self, text: &str, json: &str) -> Passed<()> {
        wrapped((self.listen)(Event::Report { text, json }))
    }

    fn internal(&self) -> &dyn InternalLab {
        self
    }
}

impl InternalLab for Run<'_> {
    fn job(&self) -> &Job {
        self.job
    }

    fn evaluator_of(&self, spec: &EngineSpec) -> Passed<Option<Choice>> {
        let registry = self.host.plugins_of(spec);
        let Some(mut choice) = spec.evaluator_for(&registry, self.game())? else { return Ok(None) };
        let plugin = registry.find(PluginKind::Evaluator, &choice.name)?;
        choice.options = plugin.complete(&choice.options)?;
        Ok(Some(choice))
    }

    fn read_games(&self, path: &Path, take: &mut dyn FnMut(&Line)) -> Passed<()> {
        let take = |record: Record| unless_stopped(self.stop).map(|()| take(record.line()));
        wrapped(Input::open(self.host, path).and_then(|input| input.each(take))).map(drop)
    }

    fn play_on(
        &self,
        think: Think<'_>,
        plan: SelfPlay,
        first: u64,
        starts: Vec<Line>,
    ) -> Passed<Vec<ScoredGame>> {
        let tables = starts.into_iter().zip(first..).map(|(line, it)| Table::after(line, plan, it));
        wrapped(selfplay::play(think, plan, tables.collect(), self.stop))
    }

    fn find_run(&self, marker: &str, read: &mut dyn FnMut(&Path) -> Passed<()>) -> Passed<()> {
        let Some(path) = wrapped(self.output().claim_marker(marker))? else { return Ok(()) };
        match read(&path) {
            Err(cause) if !self.job.force => {
                wrapped(Err(invalid!("{cause}; --force replaces it and starts afresh")))
            }
            _ => Ok(()),
        }
    }

    fn start(&self, names: &[&str], leftovers: &[PathBuf]) -> Passed<()> {
        wrapped(self.output().start(names, leftovers))
    }

    fn resume(&self, names: &[&str], looks_own: &dyn Fn(&Path) -> bool) -> Passed<()> {
        wrapped(self.output().resume(names, looks_own))
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Passed<PathBuf> {
        wrapped(self.output().save(name, bytes))
    }

    fn remove(&self, name: &str) {
        self.output().folder().and_then(|it| it.remove(name)).unwrap_or_else(warn);
    }

    fn ensure_same_flags(&self, stored: &str, given: &str) -> Passed<()> {
        wrapped(resume::ensure_same_flags(stored, given))
    }

    fn fingerprint(&self, spec: &EngineSpec) -> Passed<String> {
        wrapped(Entrant::of(self.host, spec, true).and_then(|it| Ok(serde_json::to_string(&it)?)))
    }

    fn ensure_same_engine(&self, stored: &str, given: &str) -> Passed<()> {
        wrapped(resume::ensure_same_engine(stored, given))
    }

    fn hash(&self, file: &Path) -> Passed<String> {
        wrapped(files::hash(file))
    }

    fn conclude(&self, text: &str) -> Passed<()> {
        wrapped(self.output().folder().and_then(|it| it.ensure_in_place()))?;
        wrapped((self.listen)(Event::Notice(text)))
    }

    fn warn(&self, text: &str) {
        warn(text);
    }
}
