//! `othello selfplay`: one game between engines.

use othello_core::text::printable;
use othello_core::{Ending, Ply, Record, ScoreKind, Side};
use othello_host::{Host, Result, warn};
use othello_play::headless::HeadlessGame;
use othello_play::json::report_json;
use othello_play::words;
use serde_json::{Value, json};

use super::Style;
use super::start::{OpeningArgs, StartArgs};
use crate::args::EngineArgs;
use crate::{interrupt, output};

const EXAMPLES: &str = "\
Examples:
  othello selfplay --time 0.2
  othello selfplay --engine professional --white mcts,simulations=5000 --seed 1
  othello selfplay --game checkers --clock 30+0.5 --json

The game is saved in the log folder, also when Ctrl-C or a fault ends it early.";

#[derive(clap::Args, Default)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Let another engine play White
    #[arg(long, value_name = "SPEC")]
    pub white: Option<String>,
    /// Save no logs
    #[arg(long)]
    pub no_log: bool,
    #[command(flatten)]
    pub start: StartArgs,
    #[command(flatten)]
    pub opening: OpeningArgs,
    #[command(flatten)]
    pub engine: EngineArgs,
}

impl Args {
    pub(super) fn run(self, host: &Host, style: Style) -> Result<()> {
        let seed = self.engine.seed();
        let start = self.opening.or(&self.start, host, seed)?;
        let args = start.timed(self.engine);
        let black = args.spec(host)?;
        let white = EngineArgs { engine: self.white.or(args.engine), ..args }.spec(host)?;
        let stop = interrupt::stop_on_signal()?;
        let mut game = HeadlessGame::new(host, start.line, [&black, &white], &[], seed, stop)?;
        let style = style.unless_json();
        if style == Style::Text {
            let [black, white] = [&black, &white].map(|spec| printable(&spec.name, 80));
            output::line(format_args!("{black} against {white}, seed {seed}"))?;
        }
        let played = play(&mut game, style, seed);
        if !self.no_log {
            output::game::save(host, game.driver.record());
        }
        played
    }
}

fn play(game: &mut HeadlessGame, style: Style, seed: u64) -> Result<()> {
    let print = |ply: Ply<'_>| match style {
        Style::Text => output::line(ply_text(&ply)),
        Style::Json => output::line(ply_json(&ply)),
        Style::Script => output::line(output::script::ply_line(&ply)),
    };
    // A transcript that ends before a forced pass has played it already.
    game.driver.record().plies().last().filter(|ply| ply.is_pass()).map_or(Ok(()), print)?;
    let ending = loop {
        match game.driver.record().ending() {
            Some(ending) => break ending,
            None => game.advance()?.map_or(Ok(()), print)?,
        }
    };
    let line = game.driver.record().line();
    // The last line of JSON or of a script has no place for the reason.
    if style != Style::Text && line.outcome().is_none() {
        warn(output::game::result(game.driver.record(), &ending));
    }
    Ok(match style {
        Style::Text => output::line(output::game::result(game.driver.record(), &ending)),
        Style::Json => output::line(result_json(game.driver.record(), &ending, seed)),
        Style::Script => output::line(output::script::result_line(line.position())),
    }?)
}

fn ply_text(ply: &Ply<'_>) -> String {
    let (side, mv) = (ply.position.side(), ply.position.move_text(ply.mv));
    let Some(report) = ply.report else { return format!("     {side} passes") };
    let thought = match report.kind {
        ScoreKind::Book => {
            let name = ply.opening.map(|name| words::opening(Some(name)));
            format!("{:>10}  book  {}", report.score, name.unwrap_or_default())
        }
        kind => format!(
            "{:>10}  depth {:>2} {:>11} nodes {:>7.3} s  {}",
            report.score,
            report.depth,
            report.nodes,
            report.elapsed.as_secs_f64(),
            if kind == ScoreKind::Heuristic { String::new() } else { kind.to_string() },
        ),
    };
    format!("{:>3}. {side} {mv:<5} {thought}", ply.number).trim_end().to_owned()
}

fn ply_json(ply: &Ply<'_>) -> Value {
    let mut object = match ply.report {
        Some(report) => report_json(ply.position, report),
        None => json!({ "move": ply.position.move_text(ply.mv) }),
    };
    object["number"] = json!(ply.number);
    object["side"] = json!(ply.position.side());
    object["opening"] = json!(ply.opening);
    object
}

fn result_json(record: &Record, ending: &Ending, seed: u64) -> Value {
    let line = record.line();
    json!({
        "winner": ending.winner(),
        "result": line.outcome().map(|outcome| outcome.for_black),
        "black_count": line.position().count(Side::Black),
        "white_count": line.position().count(Side::White),
        "moves": line.transcript(),
        "opening": record.opening(),
        "seed": seed,
    })
}
