//! Playing a match or a tournament to its report.

use std::sync::Arc;

use othello_core::{EngineSpec, Stop};
use othello_formats::json::Played;
use othello_host::{Host, Result, warn};

use super::event::MatchEvent;
use super::options::MatchOptions;
use super::report::{self, Report, Results};
use super::run::Run;
use super::runner::{self, Experiment};
use super::standings::Standings;
use super::stats::Estimate;
use super::store::{Kind, Manifest};

/// The result of a match, from the first engine's side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchResult {
    /// Whether the match was played to its end, and not stopped.
    pub finished: bool,
    /// The games that were played.
    pub games: u64,
    /// Those that the first engine won.
    pub wins: u64,
    /// Those that were drawn.
    pub draws: u64,
    /// Those that it lost.
    pub losses: u64,
    /// Those that either engine lost by a fault, such as a crash or an overrun clock.
    pub forfeits: u64,
    /// Its share of the points, from 0 to 1. None if no game was played.
    pub score: Option<f64>,
    /// Its lead in Elo. None until both games of an opening have been played.
    pub elo: Option<Estimate>,
}

/// Plays the engines of the SPECs `first` and `second` against each other, as `othello match` does.
///
/// Raising `stop` abandons the games in progress, and the result is then that of the games so far.
///
/// # Errors
/// If a SPEC, an option or the file of openings is wrong, or an engine does not start. An engine
/// that fails later only forfeits the game.
pub fn play_match(
    host: &Host,
    first: &str,
    second: &str,
    options: &MatchOptions,
    stop: &Stop,
    mut on_event: impl FnMut(MatchEvent),
) -> Result<MatchResult> {
    let (result, report) =
        play_match_with_report(host, [first, second], options, stop, &mut on_event)?;
    report.page.warnings.iter().for_each(warn);
    report.saved.map(|()| result)
}

/// [`play_match`], with the whole report.
pub fn play_match_with_report(
    host: &Host,
    [first, second]: [&str; 2],
    options: &MatchOptions,
    stop: &Stop,
    on_event: &mut dyn FnMut(MatchEvent),
) -> Result<(MatchResult, Report)> {
    let mut engines = vec![options.engine(host, first)?, options.engine(host, second)?];
    let run = Run::new(host, options, Kind::Match, &mut engines)?;
    let (standings, report) = play(run, engines, stop, on_event)?;
    let (finished, totals) = (standings.is_finished(), &standings.tallies[0]);
    let Results { games, wins, draws, losses, forfeits, score } =
        Results::new(totals.results[0], totals.forfeits);
    let elo = totals.pairs.elo();
    Ok((MatchResult { finished, games, wins, draws, losses, forfeits, score, elo }, report))
}

struct Contest {
    manifest: Manifest,
    engines: Vec<Arc<EngineSpec>>,
    standings: Standings,
}

impl Experiment for Contest {
    fn engines(&self, _: u64) -> Option<&[Arc<EngineSpec>]> {
        Some(&self.engines)
    }

    fn count(&mut self, game: &Played) -> Result<()> {
        self.standings.count(game);
        Ok(())
    }

    fn is_decided(&self) -> bool {
        self.standings.is_decided()
    }

    fn status(&self) -> String {
        report::status(&self.manifest, &self.standings)
    }
}

pub fn play(
    mut run: Run<'_>,
    engines: Vec<EngineSpec>,
    stop: &Stop,
    on_event: &mut dyn FnMut(MatchEvent),
) -> Result<(Standings, Report)> {
    let mut contest = Contest {
        manifest: run.manifest.clone(),
        engines: engines.into_iter().map(Arc::new).collect(),
        standings: Standings::new(&run.manifest),
    };
    runner::play(&mut run, &mut contest, stop, on_event)?;
    let page = report::of_contest(run.host, &run.manifest, &contest.standings)?;
    Ok((contest.standings, Report::new(page, run.folder, &run.manifest)))
}
