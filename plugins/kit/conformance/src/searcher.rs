//! What a searcher must do. It is tried inside an engine, as it will be used.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::exam::unset;
use crate::reports::{self, SOLVABLE};
use crate::{Exam, Samples};
use othello_core::simd::Level;
use othello_core::{
    Choice, Clock, Engine, EngineSpec, EvaluatorUse, Limits, Line, Move, OptionType, Options,
    Origin, PluginKind, Report, Result, ScoreKind, Stop, Turn,
};

type Check = fn(&mut Trial<'_, '_, '_>) -> Result<()>;

const CHECKS: [(&str, Check); 11] = [
    ("forced passes", forced_passes),
    ("candidates", candidates),
    ("exactness", exactness),
    ("determinism", determinism),
    ("depth limit", depth_limit),
    ("node limit", node_limit),
    ("time limit", time_limit),
    ("cancellation", cancellation),
    ("threads", threads),
    ("instructions", instructions),
    ("evaluators", evaluators),
];

const SHALLOW: u32 = 2;

pub(crate) fn examine(exam: &mut Exam<'_, '_>, samples: &Samples) -> Option<()> {
    let mut spec = EngineSpec::new(&exam.plugin.name);
    spec.searcher.options = exam.options.clone();
    spec.hash_mib = 1;
    let (registry, game) = (exam.registry(), exam.game());
    let mut engine = exam.build(|| registry.engine(game, &spec))?;
    let mut check = |name, check: Check| {
        exam.check(name, |exam| {
            let engine = registry.engine(game, &spec)?;
            check(&mut Trial { exam, samples, spec: spec.clone(), engine })
        })
    };
    check("legality", legality)?;
    for (name, body) in CHECKS {
        check(name, body);
    }
    let line = samples.unfinished().nth(4)?;
    exam.measure("nodes", &mut |time| {
        engine.new_game();
        Ok(engine.think(&Turn::new(line, Limits::time(time), 0), &mut |_| {})?.nodes)
    });
    Some(())
}

/// One check, with an engine of its own.
struct Trial<'e, 's, 'a> {
    exam: &'e mut Exam<'s, 'a>,
    samples: &'e Samples,
    spec: EngineSpec,
    engine: Box<dyn Engine>,
}

impl Trial<'_, '_, '_> {
    fn rebuild(&mut self, change: impl FnOnce(&mut EngineSpec)) -> Result<()> {
        change(&mut self.spec);
        self.engine = self.exam.registry().engine(self.exam.game(), &self.spec)?;
        Ok(())
    }

    /// Runs a search that should end soon, and stops it if it does not.
    fn search(&mut self, line: &Line, limits: Limits) -> Result<Report<Move>> {
        let (turn, patience) = (Turn::new(line, limits, 1), self.exam.patience());
        let (report, was_stopped) = self.stop_after(patience, &turn)?;
        ensure!(!was_stopped, "with a limit of {limits}, it still runs after {patience:?}");
        Ok(report)
    }

    /// Gives the verified report, and whether the search lasted until it was stopped.
    fn stop_after(&mut self, delay: Duration, turn: &Turn<'_>) -> Result<(Report<Move>, bool)> {
        self.exam.at(turn.line);
        let mut sound = Ok(());
        let mut verify = |report: &Report<Move>| {
            if sound.is_ok() {
                sound = reports::verify(turn.line, report);
            }
        };
        let report = thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                if ended.recv_timeout(delay) == Err(RecvTimeoutError::Timeout) {
                    turn.stop.raise();
                }
            });
            self.engine.think(turn, &mut verify)
        })?;
        reports::verify(turn.line, &report)?;
        sound.map_err(|cause| cause.within("in a report of progress"))?;
        Ok((report, turn.stop.is_raised()))
    }

    /// Searches some positions in turn, and gives what a repeat of that must find too.
    fn series(&mut self, count: usize) -> Result<Vec<Report<Move>>> {
        let limits = [Limits::depth(SHALLOW + 1), Limits::nodes(500)].into_iter().cycle();
        let searches = self.samples.spread(count).zip(limits);
        searches.map(|(line, limits)| self.search(line, limits)).collect()
    }

    fn repeat(&mut self, count: usize, first: &[Report<Move>], how: &str) -> Result<()> {
        let again = self.series(count)?;
        for ((first, again), line) in first.iter().zip(again).zip(self.samples.spread(count)) {
            let [first, again] = [first, &again].map(|it| {
                let moves = line.position().move_texts(&it.pv()).join(" ");
                format!("{moves} ({}, {} nodes)", it.score, it.nodes)
            });
            self.exam.at(line);
            ensure!(first == again, "it finds {first}, but {how} {again}");
        }
        Ok(())
    }
}

/// Through one whole game, as tables and trees are kept, and then all over the others.
fn legality(trial: &mut Trial<'_, '_, '_>) -> Result<()> {
    let game = trial.samples.all().iter().take_while(|line| line.outcome().is_none());
    for (line, depth) in game
        .take(80)
        .map(|line| (line, 1))
        .chain(trial.samples.spread(12).map(|line| (line, SHALLOW)))
    {
        trial.search(line, Limits::depth(depth))?;
    }
    Ok(())
}

fn forced_passes(trial: &mut Trial<'_, '_, '_>) -> Result<()> {
    for line in trial.samples.passes().take(6) {
        let mut before = line.clone();
        before.truncate(line.moves().len().saturating_sub(1));
        trial.search(&before, Limits::depth(SHALLOW))?;
        trial.search(line, Limits::depth(SHALLOW))?;
    }
    Ok(())
}

fn candidates(trial: &mut Trial<'_, '_, '_>) -> Result<()> {
    for (line, candidates) in trial.samples.spread(6).zip([3, 64].into_iter().cycle()) {
        let mut turn = Turn::new(line, Limits::depth(SHALLOW), 1);
        turn.candidates = candidates;
        trial.stop_after(trial.exam.patience(), &turn)?;
    }
    Ok(())
}

fn exactness(trial: &mut Trial<'_, '_, '_>) -> Result<()> {
    let is_late = |line: &&Line| line.position().moves_left().is_some_and(|it| it <= SOLVABLE);
    let depths = [1, SOLVABLE, SHALLOW].into_iter().cycle();
    for (line, depth) in trial.samples.unfinished().filter(is_late).take(24).zip(depths) {
        reports::verify_exact(line.position(), &trial.search(line, Limits::depth(depth))?)?;
    }
    if !trial.exam.game().has_margin() {
        for line in trial.samples.endings(SOLVABLE as usize) {
            reports::verify_forced(line, &trial.search(line, Limits::depth(2 * SHALLOW))?)?;
        }
    }
    Ok(())
}

fn determinism(trial: &mut Trial<'_, '_, '_>) -> Result<()> {
    const SEARCHES: usize = 6;
    let first = trial.series(SEARCHES)?;
    trial.engine.new_game();
    trial.repeat(SEARCHES, &first, "after `new_game`")?;
    trial.rebuild(|_| {})?;
    trial.repeat(SEARCHES, &first, "when built again")
}

fn depth_limit(trial: &mut Trial<'_, '_, '_>) -> Result<()> {
    for (line, limit) in trial.samples.spread(6).zip((1..=3).cycle()) {
        let Report { depth, kind, .. } = trial.search(line, Limits::depth(limit))?;
        ensure!(depth <= limit || kind == ScoreKind::Exact, "it goes {depth} deep, not {limit}");
    }
    Ok(())
}

fn node_limit(trial: &mut Trial<'_, '_, '_>) -> Result<()> {
    // A fast search looks at its limits only now and then.
    const LEEWAY: u64 = 8192;
    for (line, limit) in trial.samples.spread(4).zip([2000, 1, 100, 0]) {
        let nodes = trial.search(line, Limits::nodes(limit))?.nodes;
        ensure!(nodes <= limit + LEEWAY, "it visits {nodes} nodes with a limit of {limit}");
    }
    Ok(())
}

/// A little time, no time even for depth 1, and a clock that has nearly or quite run out.
fn time_limit(trial: &mut Trial<'_, '_, '_>) -> Result<()> {
    let times = [Duration::from_millis(10), Duration::ZERO];
    let clocks = times.map(|remaining| {
        let mut limits = Limits::default();
        limits.clock = Some(Clock::new(remaining, Duration::ZERO));
        limits
    });
    for limits in times.map(Limits::time).into_iter().chain(clocks) {
        for line in trial.samples.spread(2).chain(trial.samples.passes().take(1)) {
            trial.search(line, limits)?;
        }
    }
    Ok(())
}

/// Stopped before it starts and while it runs, and fit for use afterwards.
fn cancellation(trial: &mut Trial<'_, '_, '_>) -> Result<()> {
    let patience = trial.exam.patience();
    for (line, delay) in trial.samples.unfinished().zip([0, 1, 20].map(Duration::from_millis)) {
        let stop = Stop::default();
        if delay.is_zero() {
            stop.raise();
        }
        let started = Instant::now();
        trial
            .stop_after(delay, &Turn::new(line, Limits::time(2 * patience), 1).stopped_by(&stop))?;
        let taken = started.elapsed();
        ensure!(taken < delay + patience, "told to stop after {delay:?}, it runs for {taken:.1?}");
        trial.search(line, Limits::depth(SHALLOW))?;
    }
    Ok(())
}

fn threads(trial: &mut Trial<'_, '_, '_>) -> Result<()> {
    trial.rebuild(|spec| spec.threads = 3)?;
    trial.series(4)?;
    exactness(trial)?;
    cancellation(trial)
}

fn instructions(trial: &mut Trial<'_, '_, '_>) -> Result<()> {
    const SEARCHES: usize = 4;
    let first = trial.series(SEARCHES)?;
    for level in Level::supported().filter(|&level| level != Level::best()) {
        trial.rebuild(|spec| spec.simd = Some(level))?;
        trial.repeat(SEARCHES, &first, &format!("with {level}"))?;
    }
    Ok(())
}

/// With each built-in evaluator that needs no file. A loaded one might be the part at fault.
fn evaluators(trial: &mut Trial<'_, '_, '_>) -> Result<()> {
    if trial.exam.plugin.evaluator_use == EvaluatorUse::Never {
        return Ok(());
    }
    let plugins = trial.exam.registry().for_game(PluginKind::Evaluator, trial.exam.game());
    for plugin in plugins.filter(|plugin| plugin.origin == Origin::BuiltIn) {
        let paired = trial.rebuild(|spec| spec.evaluator = Some(Choice::new(&plugin.name)));
        if paired.is_err() && unset(plugin, &Options::default(), &OptionType::Path).is_some() {
            continue;
        }
        let tried = paired.and_then(|()| trial.series(2)).and_then(|_| exactness(trial));
        tried.map_err(|cause| cause.within(format!("with {plugin}")))?;
    }
    Ok(())
}
