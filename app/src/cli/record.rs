//! `record`: one game as a picture or a video.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use othello_core::{Ending, Exporter, Origin, Plugin, PluginKind, Record, Score, Turn};
use serde_json::json;

use super::args::OverrideArgs;
use crate::context::Context;
use crate::games::{GameFile, Tally};
use crate::progress::Progress;
use crate::{files, interrupt, isolation, output, review};

const SUFFIXES: [&str; 4] = ["svg", "png", "gif", "mp4"];

const EXAMPLES: &str = "\
Examples:
  othello record game.ggf game.gif                   An animation
  othello record game.ggf game.svg --theme print     A numbered diagram
  othello record f5d6c3d3c4 tiger.png --view board   A position
  othello record game.ggf game.png --view chart      Scores and depths";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file of games, a transcript, a position, or - for standard input
    #[arg(value_name = "GAME", allow_hyphen_values = true)]
    input: PathBuf,
    /// The file to write: .svg, .png, .gif or .mp4
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Which of the file's games to draw
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    number: u32,
    /// What an SVG or a PNG shows: diagram, board or chart
    #[arg(long)]
    view: Option<String>,
    /// Begin with move N
    #[arg(long, value_name = "N")]
    from: Option<usize>,
    /// End after move N
    #[arg(long, value_name = "N")]
    until: Option<usize>,
    /// color, or print for black on white
    #[arg(long)]
    theme: Option<String>,
    /// The width in pixels
    #[arg(long, value_name = "PIXELS")]
    width: Option<String>,
    /// Seconds a move in a GIF or an MP4
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true)]
    delay: Option<String>,
    /// Leave out the players and the result
    #[arg(long)]
    no_caption: bool,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
    /// Chart this engine's scores, in place of the game's own or else the review engine's
    #[arg(long, value_name = "SPEC", help_heading = "Engine")]
    engine: Option<String>,
    #[command(flatten)]
    overrides: OverrideArgs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let (exporter, is_chart) = self.exporter(context)?;
        let wants_engine = self.engine.is_some() || !self.overrides.limits()?.is_empty();
        ensure!(is_chart || !wants_engine, "an engine and its limits need --view chart");
        let mut record = self.game(context)?;
        let has_scores =
            record.plies().flat_map(|ply| ply.report).any(|it| it.score != Score::Unknown);
        files::write_with(&self.output, self.force, |file| {
            if is_chart && (wants_engine || !has_scores) {
                self.search(context, &mut record)?;
            }
            // An opening's name is not worth the picture.
            if let Ok(Some(book)) = context.book() {
                record.name_openings(&*book);
            }
            let mut bytes = Vec::new();
            exporter.export(&record, &mut bytes)?;
            let name = output::path_text(&self.output);
            file.write_all(&bytes).map_err(|cause| anyhow!("cannot write {name}: {cause}"))
        })?;
        Ok(match context.json {
            true => output::line(json!({ "file": self.output.to_string_lossy() })),
            false => output::line(format_args!("Saved {}", output::path_text(&self.output))),
        }?)
    }

    /// The exporter that OUT's suffix names, with the flags as its options, and whether it charts.
    fn exporter(&self, context: &Context) -> Result<(Box<dyn Exporter>, bool)> {
        let suffix = self.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let plugin = context.registry.find_for(PluginKind::Exporter, &suffix, context.game);
        // A loaded exporter may draw in a format of its own.
        let draws = |it: &&Plugin| it.origin != Origin::BuiltIn || SUFFIXES.contains(&&*suffix);
        let plugin = plugin.ok().filter(draws).ok_or_else(|| {
            anyhow!("{} must end in .svg, .png, .gif or .mp4", output::path_text(&self.output))
        })?;
        let mut options = context.config.choice(plugin)?.options;
        for (flag, key, text) in [
            ("--view", "view", self.view.clone()),
            ("--from", "from", self.from.map(|number| number.to_string())),
            ("--theme", "theme", self.theme.clone()),
            ("--width", "width", self.width.clone()),
            ("--delay", "delay", self.delay.clone()),
            ("--no-caption", "caption", self.no_caption.then(|| false.to_string())),
        ] {
            let Some(text) = text else { continue };
            let option = plugin.find_option(key);
            let option = option.map_err(|_| anyhow!("{flag} does not apply to .{suffix}"))?;
            options.set(key, option.parse(&text)?);
        }
        let is_chart = options.get("view").is_some_and(|view| view.to_string() == "chart");
        Ok((isolation::exporter(plugin, context.game, &options)?, is_chart))
    }

    /// The chosen game, as far as `--until`.
    fn game(&self, context: &Context) -> Result<Record> {
        let file = GameFile::of_argument(context, &self.input)?;
        let mut record = file.game(self.number as usize - 1)?;
        if self.number == 1 && file.games(&mut Tally::default()).nth(1).is_some() {
            output::notice(format_args!("Drawing the first game of {}: see --number", file.name()));
        }
        let count = record.plies().filter(|ply| !ply.is_pass()).count();
        let until = self.until.unwrap_or(count);
        ensure!(until <= count, "--until {until} is past the last move, {count}");
        if let Some(from) = self.from {
            ensure!(from <= until, "--from {from} is past the last move, {until}");
        }
        if until < count {
            record.truncate(record.plies().take_while(|ply| ply.number <= until).count());
            record.pass_if_forced();
        }
        Ok(record)
    }

    /// Gives each move the engine's report on the position in which it was played.
    fn search(&self, context: &Context, record: &mut Record) -> Result<()> {
        let mut spec = review::spec_of(context, self.engine.as_deref().unwrap_or(review::ENGINE))?;
        self.overrides.apply(&mut spec)?;
        let (mut engine, stop) = (isolation::engine(context, &spec)?, interrupt::stop_on_signal()?);
        let (played, mut reports) = (record.clone(), Vec::new());
        let (mut line, plies) = (played.line().clone(), played.plies().collect::<Vec<_>>());
        let progress = Progress::new(0, plies.len() as u64);
        // From the last move back, so that each search can use the one before.
        for (index, ply) in plies.iter().enumerate().rev() {
            line.truncate(index);
            let turn = Turn::new(&line, spec.limits, 0).stopped_by(&stop);
            let is_shown = !ply.is_pass() && ply.number >= self.from.unwrap_or(1);
            reports.push(is_shown.then(|| engine.think(&turn, &mut |_| {})).transpose()?);
            ensure!(!stop.is_raised(), "interrupted");
            progress.update(|| (reports.len() as u64, "moves".to_owned()));
        }
        record.truncate(0);
        for (ply, report) in plies.iter().zip(reports.into_iter().rev()) {
            record.play(ply.mv, report)?;
        }
        record.awarded = played.awarded;
        match played.ending() {
            Some(Ending::Resigned(loser)) => record.resign(loser),
            Some(Ending::Forfeited(loser, reason)) => record.forfeit(loser, reason),
            _ => {}
        }
        Ok(())
    }
}
