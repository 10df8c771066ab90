//! The result of perfect play.

use othello_core::{Engine, EngineSpec, Limits, Line, Move, Report, Stop, Turn};
use othello_host::spec::Overrides;
use othello_host::{Context as _, Error, Host, Result, ensure, machine, unless_stopped};

/// How to [`solve`]. The default is what `othello solve` does when it is given no flags.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// A SPEC in place of the default engine, such as `default,threads=2,hash=256`. Its limits and
    /// its book are ignored.
    pub engine: Option<String>,
    /// Find only whether the side to move wins, draws or loses, which is faster.
    pub wld: bool,
    /// Give every move its own result, in the report's `candidates`.
    pub all_moves: bool,
    #[doc(hidden)]
    pub seed: u64,
    #[doc(hidden)]
    pub overrides: Overrides,
}

/// Finds the best move at the end of `line`, and the result of perfect play for the side to move.
///
/// Unless the engine's settings say otherwise, it uses every core, and a table that grows with the
/// moves left up to a quarter of the memory. `progress` hears each report on the way. The result is
/// proved if its `kind` is [exact](othello_core::ScoreKind::Exact), which not every engine achieves.
///
/// # Errors
/// If the game is over, if the engine cannot be built or fails, or once `stop` is raised.
pub fn solve(
    host: &Host,
    line: &Line,
    options: &SolveOptions,
    stop: &Stop,
    progress: impl FnMut(&Report<Move>),
) -> Result<Report<Move>> {
    ensure!(line.outcome().is_none(), "the game is over");
    let host = host.with_game(line.position().game());
    let report = Solver::new(&host, options, [line])?.solve(line, stop, progress);
    unless_stopped(stop).and(report)
}

/// One engine for a set of positions.
pub struct Solver {
    engine: Box<dyn Engine>,
    limits: Limits,
    candidates: usize,
    seed: u64,
}

impl Solver {
    /// Its table suits the hardest of the `lines`.
    pub fn new<'a>(
        host: &Host,
        options: &SolveOptions,
        lines: impl IntoIterator<Item = &'a Line>,
    ) -> Result<Self> {
        let longest = lines.into_iter().filter_map(|line| line.position().moves_left()).max();
        let spec = spec(host, options, longest.unwrap_or(0))?;
        let candidates = if options.all_moves { usize::MAX } else { 1 };
        Ok(Self {
            engine: host.engine(&spec)?,
            limits: spec.limits,
            candidates,
            seed: options.seed,
        })
    }

    /// Once `stop` is raised, it returns the best report so far.
    pub fn solve(
        &mut self,
        line: &Line,
        stop: &Stop,
        mut progress: impl FnMut(&Report<Move>),
    ) -> Result<Report<Move>> {
        let mut turn = Turn::new(line, self.limits, self.seed).stopped_by(stop);
        turn.candidates = self.candidates;
        self.engine.new_game();
        self.engine.think(&turn, &mut progress).map_err(Error::engine)
    }
}

/// The engine, with no book and no limit but those of the overrides.
fn spec(host: &Host, options: &SolveOptions, moves_left: u32) -> Result<EngineSpec> {
    // Under a limit, the time would go on page faults in a large table.
    let moves_left = if options.overrides.limits.is_empty() { moves_left } else { 0 };
    let host = &host.with_hash(machine::hash_mib_to_solve(moves_left, machine::memory_mib()));
    let mut spec = host.spec_or_default(options.engine.as_deref())?;
    (spec.book, spec.random_moves, spec.limits) = (None, 0, Limits::default());
    options.overrides.apply(&mut spec);
    // A full solve has the same result on any number of threads. A search to a depth or a count of
    // nodes repeats only on one.
    let is_repeatable = host.is_repeatable(&spec);
    spec.threads = if is_repeatable { host.threads(&spec) } else { machine::every_core(&spec) };
    spec.limits.depth.get_or_insert(Limits::MAX_DEPTH);
    if options.wld {
        host.set(&mut spec, "wld", "true").context("this searcher has no --wld")?;
    }
    Ok(spec)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use othello_host::ErrorKind;

    use super::*;

    #[test]
    fn a_solve_takes_the_machine_unless_told_otherwise() {
        let host = Host::built_in().unwrap();
        let resources = |engine: &str, limits, hash_mib| {
            let overrides = Overrides { limits, hash_mib, ..Overrides::default() };
            let engine = Some(engine.to_owned());
            let options = SolveOptions { engine, overrides, ..SolveOptions::default() };
            let spec = spec(&host, &options, 60).unwrap();
            (spec.threads, spec.hash_mib)
        };
        let (cores, most) = (machine::cores(), (machine::memory_mib() / 4) as usize);
        let (none, second) = (Limits::default(), Limits::time(Duration::from_secs(1)));
        assert_eq!(resources("default", none, None), (cores, most));
        assert_eq!(resources("default", Limits::depth(9), None), (1, 64));
        assert_eq!(resources("default", second, None), (cores, 64));
        assert_eq!(resources("default", none, Some(64)), (cores, 64));
        assert_eq!(resources("default,hash=64,threads=1", none, None), (1, 64));
    }

    #[test]
    fn a_stop_from_the_callback_interrupts_it() {
        let (host, stop) = (Host::built_in().unwrap(), Stop::default());
        let options = SolveOptions { engine: Some("default,hash=1".into()), ..Default::default() };
        let solved =
            solve(&host, &Line::new(host.game().start()), &options, &stop, |_| stop.raise());
        assert_eq!(solved.unwrap_err().kind(), ErrorKind::Interrupted);
    }
}
