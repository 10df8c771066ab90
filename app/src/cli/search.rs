//! `othello search`: one move.

use std::io::{self, IsTerminal};

use othello_core::text::printable;
use othello_core::{
    Ending, EngineSpec, Explanation, Line, Move, Outcome, Position, Report, Score, ScoreKind, Turn,
    Unit,
};
use othello_host::{Context as _, Host, Result, unless_stopped};
use othello_play::headless::naming_book;
use othello_play::json::{candidates_json, report_json};
use othello_play::words;
use serde_json::{Value, json};

use super::start::StartArgs;
use super::{Style, book};
use crate::args::EngineArgs;
use crate::{interrupt, output};

const EXAMPLES: &str = "\
Examples:
  othello search --moves f5d6c4g5 --time 2 --no-book
  othello search --position 8/8/8/3WB3/3BBB2/8/8/8 --player W --depth 8 --json
  othello search --engine alphabeta+positional,depth=5 --explain
  othello search --engine mcts,simulations=50000 --candidates 4

Ctrl-C ends the search, prints the best move so far, and exits with status 1.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    detail: Detail,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

/// What to tell beyond the best move.
#[derive(clap::Args, Default)]
pub struct Detail {
    /// List the terms of the evaluator's score of the position
    #[arg(long)]
    explain: bool,
    /// Score the N best moves, if the searcher can
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    candidates: Option<u8>,
}

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let start = self.start.read(host)?;
        let engine = start.timed(self.engine);
        let spec = engine.spec(host)?;
        run(host, &start.line, &spec, engine.search_seed(host, &spec), &self.detail, Style::Text)
    }
}

pub(super) fn run(
    host: &Host,
    line: &Line,
    spec: &EngineSpec,
    seed: u64,
    detail: &Detail,
    style: Style,
) -> Result<()> {
    let (position, style) = (line.position(), style.unless_json());
    let mut engine = host.engine(spec)?;
    let explanation = detail.explain.then(|| {
        let name = printable(&spec.name, 80);
        engine.explain(position)?.with_context(|| format!("`{name}` has no evaluator to explain"))
    });
    let explanation = explanation.transpose()?;
    let book = naming_book(host, spec)?;
    let opening = book.and_then(|book| book::opening(book.as_ref(), line));

    let stop = interrupt::stop_on_signal()?;
    let found = match line.outcome() {
        Some(outcome) => Found::Over(outcome),
        None => {
            let mut turn = Turn::new(line, spec.limits, seed).stopped_by(&stop);
            turn.candidates = detail.candidates.map_or(1, usize::from);
            let shows_progress = style == Style::Text && io::stderr().is_terminal();
            let mut report = engine.think(&turn, &mut |report| {
                tracing::debug!(report.depth, report.nodes, %report.score, "searching");
                if shows_progress {
                    output::notice(progress_text(position, report));
                }
            })?;
            othello_play::driver::warn_of_caveat(&report);
            report.candidates.truncate(detail.candidates.map_or(usize::MAX, usize::from));
            Found::Move(report)
        }
    };

    let answer = Answer { line, found, opening, explanation };
    match (style, &answer.found) {
        (Style::Text, _) => answer.print()?,
        (Style::Json, _) => output::line(answer.json())?,
        (Style::Script, Found::Over(_)) => output::line(output::script::result_line(position))?,
        (Style::Script, Found::Move(report)) => {
            output::line(output::script::search_line(position, report))?
        }
    }
    unless_stopped(&stop)?;
    Ok(())
}

fn progress_text(position: &Position, report: &Report<Move>) -> String {
    let Report { depth, score, nodes, elapsed, .. } = report;
    let (seconds, pv) = (elapsed.as_secs_f64(), position.move_texts(&report.pv()));
    let pv = pv[..pv.len().min(10)].join(" ");
    format!("depth {depth:>2} {score:>8} {nodes:>11} nodes {seconds:>7.3} s  {pv}")
}

enum Found {
    Move(Report<Move>),
    Over(Outcome),
}

struct Answer<'a> {
    line: &'a Line,
    found: Found,
    opening: Option<String>,
    explanation: Option<Explanation>,
}

impl Answer<'_> {
    fn json(&self) -> Value {
        let position = self.line.position();
        let mut object = match &self.found {
            Found::Move(report) => report_json(position, report),
            Found::Over(outcome) => {
                let score = output::search::final_score(position, *outcome);
                output::search::finished_json(score, *outcome)
            }
        };
        output::search::add_turn(&mut object, self.line);
        object["opening"] = json!(self.opening);
        if let Found::Move(report) = &self.found {
            object["candidates"] = candidates_json(position, report);
        }
        if let Some(Explanation { value, unit, terms, .. }) = &self.explanation {
            let number = |value| score(value, *unit).number();
            let terms =
                terms.iter().map(|it| json!({ "name": it.name, "score": number(it.value) }));
            let terms: Value = terms.collect();
            object["evaluation"] = json!({ "score": number(*value), "unit": unit, "terms": terms });
        }
        object
    }

    fn print(&self) -> io::Result<()> {
        let position = self.line.position();
        output::search::pass_before(self.line)?;
        match &self.found {
            Found::Move(report) => self.print_report(report)?,
            Found::Over(outcome) => {
                let result = Ending::Played(*outcome).text(self.line.position()) + ".";
                output::line(format_args!("The game is over. {result}"))?;
            }
        }
        if let Some(Explanation { value, unit, terms, .. }) = &self.explanation {
            output::line(format_args!("\nEvaluation for {}, with no search:", position.side()))?;
            let terms = terms.iter().map(|term| (term.name.as_str(), term.value));
            let rows = terms.chain([("total", *value)]).map(|(name, value)| {
                [format!("  {}", printable(name, 60)), format!("{:>7}", score(value, *unit))]
            });
            output::table(&rows.collect::<Vec<_>>())?;
        }
        Ok(())
    }

    fn print_report(&self, report: &Report<Move>) -> io::Result<()> {
        let position = self.line.position();
        let field = |name: &str, value: String| output::line(format_args!("{name:<8} {value}"));
        field("Move", format!("{} ({})", position.move_text(report.best), position.side()))?;
        field("Score", format!("{} ({})", report.score, report.kind))?;
        let is_searched = report.kind != ScoreKind::Book;
        if is_searched || report.score != Score::Unknown {
            field("Depth", words::depth(report))?;
            if is_searched {
                field(
                    "Nodes",
                    format!("{} in {:.3} s", report.nodes, report.elapsed.as_secs_f64()),
                )?;
            }
            field("Line", position.move_texts(&report.pv()).join(" "))?;
        }
        if self.opening.is_some() {
            field("Opening", words::opening(self.opening.as_deref()))?;
        }
        if report.candidates.len() > 1 {
            output::line("\nCandidates:")?;
            let rows = report.candidates.iter().map(|it| {
                let visits = it.visits.map(|visits| format!("{visits} visits  "));
                let pv = position.move_texts(&it.pv());
                let rest = visits.unwrap_or_default() + &pv.get(1..).unwrap_or_default().join(" ");
                let (mv, kind) = (position.move_text(it.mv), report.kind_of(it).to_string());
                [format!("  {mv}"), format!("{:>7}", it.score), kind, rest]
            });
            output::table(&rows.collect::<Vec<_>>())?;
        }
        Ok(())
    }
}

fn score(value: i32, unit: Unit) -> Score {
    if unit == Unit::Discs { Score::Discs(value) } else { Score::Points(value) }
}
