//! `solve`: the result of perfect play, checked against the answers of a file.

use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use othello_core::{
    Engine, EngineSpec, Limits, Move, Position, Report, Score, ScoreKind, Stop, Turn,
};
use othello_host::{Context as _, Host, Result, ensure, machine, unless_stopped};
use serde_json::{Value, json};

use super::problems::{self, Problem};
use super::tally::Tally;
use crate::args::{EngineArgs, PositionArgs};
use crate::{interrupt, output};

pub const EXAMPLES: &str = "\
Examples:
  othello solve problems.obf                       Solve a file, and check its answers
  othello solve problems.obf --wld                 Only who wins, which is faster
  othello solve --game othello4                    White wins by 10
  othello solve --game othello4 --moves b1 --all   The result of every move";

#[derive(clap::Args)]
pub struct Args {
    /// An OBF file of positions and any answers, or any other file of games or positions
    #[arg(conflicts_with_all = ["position", "moves", "player"])]
    file: Option<PathBuf>,
    /// Find only whether the side to move wins, draws or loses
    #[arg(long)]
    wld: bool,
    /// Give every move its own result
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let problems = match &self.file {
            Some(file) => problems::read(host, file)?,
            None => vec![Problem::unanswered(self.position.line(host)?)],
        };
        let spec = self.spec(host, &problems)?;
        let (mut engine, stop) = (host.engine(&spec)?, interrupt::stop_on_signal()?);
        let (mut tally, mut checked, mut wrong) = (Tally::default(), 0, 0);
        if !output::is_json() {
            output::line("   #  depth  kind       score  move        nodes   seconds  line")?;
        }
        for (problem, number) in problems.iter().zip(1..) {
            let position = problem.line.position();
            if !output::is_json() {
                output::search::pass_before(&problem.line)?;
            }
            let (mut object, verdict) = if let Some(outcome) = problem.line.outcome() {
                let score = match outcome.result(position.side()) {
                    result if self.wld => Score::Outcome(result.signum() as i8),
                    _ => output::search::final_score(position, outcome),
                };
                if !output::is_json() {
                    output::line(format_args!(
                        "{number:>4}      0  exact     {score:>6}  the game is over"
                    ))?;
                }
                let verdict = problem.result.map(|it| check("the result", score, it));
                (output::search::finished_json(score, outcome), verdict)
            } else {
                let report = self.solve(&mut *engine, problem, number, spec.limits, &stop)?;
                tally.add(problem, &report);
                if !output::is_json() {
                    self.print(position, number, &report)?;
                }
                (self.json(position, &report), verdict(problem, &report))
            };
            if output::is_json() {
                output::search::add_turn(&mut object, &problem.line);
                (object["number"], object["right"]) =
                    (json!(number), json!(verdict.as_ref().map(Result::is_ok)));
                output::line(object)?;
            } else if let Some(Err(difference)) = &verdict {
                output::line(format_args!("      wrong: {difference}"))?;
            }
            unless_stopped(&stop)?;
            checked += u32::from(verdict.is_some());
            wrong += u32::from(matches!(verdict, Some(Err(_))));
        }
        if !output::is_json() && self.file.is_some() {
            let Tally { nodes, seconds, .. } = tally;
            let (count, rate) = (problems.len(), nodes as f64 / seconds.max(1e-9));
            let positions = if count == 1 { "position" } else { "positions" };
            output::line(format_args!(
                "{count} {positions}, {checked} checked, {wrong} wrong; {nodes} nodes in {seconds:.3} s ({rate:.0} nodes/s)"
            ))?;
        }
        ensure!(wrong == 0, "{wrong} of {checked} results differ from the file's answers");
        Ok(())
    }

    /// The engine, with no book and no limit but those of the flags.
    fn spec(&self, host: &Host, problems: &[Problem]) -> Result<EngineSpec> {
        let longest = problems.iter().filter_map(|it| it.line.position().moves_left()).max();
        // A solve that a limit cuts short would spend its time on touching a large table.
        let is_whole = self.engine.overrides.limits().is_empty();
        let moves_left = longest.filter(|_| is_whole).unwrap_or(0);
        let hash_mib = machine::hash_mib_to_solve(moves_left, machine::memory_mib());
        let host = &host.with_hash(hash_mib);
        let mut spec = host.spec_or_default(self.engine.engine.as_deref())?;
        (spec.book, spec.random_moves, spec.limits) = (None, 0, Limits::default());
        self.engine.overrides.apply(&mut spec);
        // A solve has one answer on any number of threads. One cut short by its size must repeat.
        let is_cut_short = host.is_repeatable(&spec);
        spec.threads = if is_cut_short { host.threads(&spec) } else { machine::every_core(&spec) };
        spec.limits.depth.get_or_insert(Limits::MAX_DEPTH);
        if self.wld {
            host.set(&mut spec, "wld", "true").context("this searcher has no --wld")?;
        }
        Ok(spec)
    }

    fn solve(
        &self,
        engine: &mut dyn Engine,
        problem: &Problem,
        number: u32,
        limits: Limits,
        stop: &Stop,
    ) -> Result<Report<Move>> {
        const WORTH_A_LINE: Duration = Duration::from_secs(10);
        let style = ProgressStyle::with_template("{spinner} {elapsed_precise}  {wide_msg}")
            .expect("the template is valid");
        let spinner =
            ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        let mut turn =
            Turn::new(&problem.line, limits, self.engine.seed.unwrap_or(0)).stopped_by(stop);
        turn.candidates = if self.all { usize::MAX } else { 1 };
        engine.new_game();
        let mut is_ticking = spinner.is_hidden();
        Ok(engine.think(&turn, &mut |report| {
            let Report { depth, kind, score, best, elapsed, .. } = *report;
            let best = problem.line.position().move_text(best);
            let status =
                format!("position {number}: {best} {score} so far ({kind}, depth {depth})");
            if spinner.is_hidden() && elapsed > WORTH_A_LINE && kind != ScoreKind::Exact {
                output::notice(&status);
            }
            spinner.set_message(status);
            if !std::mem::replace(&mut is_ticking, true) {
                spinner.enable_steady_tick(Duration::from_millis(200));
            }
        })?)
    }

    fn json(&self, position: &Position, report: &Report<Move>) -> Value {
        let mut object = output::search::report_json(position, report);
        if self.all {
            object["candidates"] = output::search::candidates_json(position, report);
        }
        object
    }

    fn print(&self, position: &Position, number: u32, report: &Report<Move>) -> Result<()> {
        let Report { depth, kind, nodes, .. } = *report;
        let (score, best, seconds) =
            (report.score, position.move_text(report.best), report.elapsed.as_secs_f64());
        let line = position.move_texts(&report.pv()).join(" ");
        output::line(format_args!(
            "{number:>4}  {depth:>5}  {kind:9} {score:>6}  {best:4} {nodes:>12} {seconds:>9.3}  {line}"
        ))?;
        for it in report.candidates.iter().skip(1).filter(|_| self.all) {
            let (score, name) = (it.score, position.move_text(it.mv));
            let line = position.move_texts(&it.pv()).join(" ");
            let kind = it.kind.map(|kind| kind.to_string()).unwrap_or_default();
            output::line(format_args!("{:13}{kind:9} {score:>6}  {name:4} {:22}  {line}", "", ""))?;
        }
        Ok(())
    }
}

/// Whether an exact report agrees with the file, or else how it differs, if the file has an answer.
fn verdict(problem: &Problem, report: &Report<Move>) -> Option<Result<(), String>> {
    let best = problem.result.filter(|_| report.kind == ScoreKind::Exact)?;
    // A file may list only some moves. One that it leaves out is taken on its score.
    let scores =
        report.candidates.iter().filter(|it| it.kind.is_none()).map(|it| (it.mv, it.score));
    let mut listed = scores.chain([(report.best, report.score)]).filter_map(|(mv, score)| {
        Some(check(&problem.line.position().move_text(mv), score, problem.result_of(mv)?))
    });
    Some(check("the result", report.score, best).and_then(|()| listed.try_for_each(|it| it)))
}

fn check(subject: &str, score: Score, expected: i32) -> Result<(), String> {
    let agrees = match score {
        Score::Outcome(sign) => i32::from(sign) == expected.signum(),
        _ => score.number() == f64::from(expected),
    };
    if agrees {
        Ok(())
    } else {
        Err(format!("{subject} is {score}, but the file says {expected:+}"))
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use othello_core::Line;

    use super::*;

    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        args: Args,
    }

    #[test]
    fn a_solve_takes_the_machine_unless_told_otherwise() {
        let host = Host::built_in().unwrap();
        let problems = [Problem::unanswered(Line::new(host.game().start()))];
        let resources = |flags: &str| {
            let Command { args } = Command::parse_from(format!("solve {flags}").split_whitespace());
            let spec = args.spec(&host, &problems).unwrap();
            (spec.threads, spec.hash_mib)
        };
        let (cores, most) = (machine::cores(), (machine::memory_mib() / 4) as usize);
        assert_eq!(resources(""), (cores, most));
        assert_eq!(resources("--depth 9"), (1, 64));
        assert_eq!(resources("--time 1"), (cores, 64));
        assert_eq!(resources("--hash 64"), (cores, 64));
        assert_eq!(resources("--engine default,hash=64,threads=1"), (1, 64));
    }
}
