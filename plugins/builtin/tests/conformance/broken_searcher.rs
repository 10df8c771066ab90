//! `alphabeta`, with one flaw at a time.

use std::thread;
use std::time::Duration;

use othello_board::{Move, Othello6};
use othello_checkers::Checkers;
use othello_core::simd::Level;
use othello_core::{
    Board, Error, Limits, Plugin, PluginKind, Progress, Report, Request, Result, Score, ScoreKind,
    Searcher, SearcherContext, Unit,
};

use crate::{assert_fails, assert_passes};

#[derive(Clone, Copy)]
enum Flaw {
    IllegalMove,
    IllegalLine,
    IllegalProgress,
    WildScore,
    Panics,
    CannotPass,
    RepeatsCandidate,
    Boasts,
    Remembers,
    IgnoresDepth,
    IgnoresNodes,
    IgnoresClock,
    IgnoresStop,
    Races,
    WrongKernel,
    NeedsPoints,
}

struct Flawed {
    flaw: Option<Flaw>,
    sound: Box<dyn Searcher<Othello6>>,
    context: SearcherContext<Othello6>,
    searches: u64,
}

impl Flawed {
    fn before(&self, flaw: Flaw, request: &mut Request<'_, Othello6>) -> Result<()> {
        let limits = &mut request.limits;
        let unit = self.context.required_evaluator()?.unit();
        match flaw {
            Flaw::Panics => panic!("out of ideas"),
            Flaw::CannotPass
                if limits.depth > Some(1) && request.board.moves().eq([Move::PASS]) =>
            {
                return Err(Error::new("there is no move"));
            }
            Flaw::NeedsPoints if unit == Unit::Discs => return Err(Error::new("wrong unit")),
            Flaw::IgnoresDepth => limits.depth = limits.depth.map(|depth| depth + 1),
            Flaw::IgnoresNodes => limits.nodes = limits.nodes.map(|nodes| nodes + 20_000),
            Flaw::IgnoresClock if limits.clock.is_some() => {
                while !request.stop.is_raised() {
                    thread::sleep(Duration::from_millis(10));
                }
            }
            Flaw::IgnoresStop if self.context.threads == 1 => {
                thread::sleep(limits.time.unwrap_or_default());
                *limits = Limits::depth(1);
            }
            _ => {}
        }
        Ok(())
    }

    fn after(&self, flaw: Flaw, report: &mut Report<Move>) {
        match flaw {
            Flaw::IllegalMove => report.best = Move::PASS,
            Flaw::IllegalLine => report.continuation = vec![report.best],
            Flaw::WildScore => report.score = Score::WinRate(1.5),
            Flaw::RepeatsCandidate if report.candidates.len() > 2 => {
                report.candidates[2] = report.candidates[1].clone();
            }
            Flaw::Boasts => report.kind = ScoreKind::Exact,
            Flaw::Remembers => report.nodes += self.searches,
            Flaw::Races if self.context.threads > 1 => report.continuation = vec![report.best],
            Flaw::WrongKernel if self.context.simd == Level::Portable => report.nodes += 1,
            _ => {}
        }
    }
}

impl Searcher<Othello6> for Flawed {
    fn search(
        &mut self,
        request: &Request<'_, Othello6>,
        progress: Progress<'_, Move>,
    ) -> Result<Report<Move>> {
        let Some(flaw) = self.flaw else { return self.sound.search(request, progress) };
        self.searches += 1;
        if matches!(flaw, Flaw::IllegalProgress) {
            progress(&Report::new(Move::PASS));
        }
        let mut request = request.clone();
        self.before(flaw, &mut request)?;
        let mut report = self.sound.search(&request, progress)?;
        self.after(flaw, &mut report);
        Ok(report)
    }
}

/// On checkers, it announces each win two plies early.
struct Hasty(Box<dyn Searcher<Checkers>>);

impl Searcher<Checkers> for Hasty {
    fn search(
        &mut self,
        request: &Request<'_, Checkers>,
        progress: Progress<'_, othello_checkers::Move>,
    ) -> Result<Report<othello_checkers::Move>> {
        let mut report = self.0.search(request, progress)?;
        if let Score::WinIn(plies @ 3..) = &mut report.score {
            *plies -= 2;
        }
        Ok(report)
    }
}

/// `alphabeta`, and a new plugin with its options.
fn original_and_copy() -> (Plugin, Plugin) {
    let registry = othello_builtin::registry().unwrap();
    let alphabeta = registry.find(PluginKind::Searcher, "alphabeta").unwrap().clone();
    let plugin = alphabeta.options.iter().cloned().fold(Plugin::new("flawed", ""), Plugin::option);
    (alphabeta, plugin)
}

fn searcher(flaw: Option<Flaw>) -> Plugin {
    let (alphabeta, plugin) = original_and_copy();
    plugin.searcher::<Othello6, _>(move |context| {
        let sound = alphabeta.build_searcher(context)?;
        Ok(Flawed { flaw, sound, context: context.clone(), searches: 0 })
    })
}

#[test]
fn a_sound_searcher_passes() {
    assert_passes::<Othello6>(searcher(None));
}

#[test]
fn each_flaw_is_caught() {
    for (flaw, check, words) in [
        (Flaw::IllegalMove, "legality", "chose the illegal move"),
        (Flaw::IllegalLine, "legality", "its line has an illegal move"),
        (Flaw::IllegalProgress, "legality", "in a report of progress"),
        (Flaw::WildScore, "legality", "150.0% makes no sense"),
        (Flaw::Panics, "legality", "it panicked: out of ideas"),
        (Flaw::CannotPass, "forced passes", "there is no move"),
        (Flaw::RepeatsCandidate, "candidates", "is a candidate twice"),
        (Flaw::Boasts, "exactness", "gives"),
        (Flaw::Remembers, "determinism", "after `new_game`"),
        (Flaw::IgnoresDepth, "depth limit", "it goes 2 deep, not 1"),
        (Flaw::IgnoresNodes, "node limit", "with a limit of 2000"),
        (Flaw::Races, "threads", "its line has an illegal move"),
    ] {
        assert_fails::<Othello6>(searcher(Some(flaw)), check, words);
    }
    if Level::best() != Level::Portable {
        assert_fails::<Othello6>(
            searcher(Some(Flaw::WrongKernel)),
            "instructions",
            "with portable",
        );
    }
}

#[test]
fn one_that_announces_false_wins_is_caught() {
    let (alphabeta, plugin) = original_and_copy();
    let plugin = plugin.searcher(move |context| alphabeta.build_searcher(context).map(Hasty));
    assert_fails::<Checkers>(plugin, "exactness", "it announces a win in");
}

#[test]
fn one_that_fails_with_some_evaluator_is_caught() {
    assert_fails::<Othello6>(searcher(Some(Flaw::NeedsPoints)), "evaluators", "wrong unit");
}

#[test]
fn one_that_ignores_the_clock_is_caught() {
    assert_fails::<Othello6>(
        searcher(Some(Flaw::IgnoresClock)),
        "time limit",
        "it still runs after",
    );
}

#[test]
fn one_that_ignores_the_stop_flag_is_caught() {
    assert_fails::<Othello6>(searcher(Some(Flaw::IgnoresStop)), "cancellation", "told to stop");
}
