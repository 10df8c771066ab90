//! `record`: one game as a picture or a video.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use othello_core::text::path_text;
use othello_core::{Origin, Plugin, PluginKind, Purpose, Record};
use othello_host::{Host, Result, ensure, files, invalid};
use othello_play::picture::Picture;
use othello_play::review;
use serde_json::json;

use crate::args::{self, OverrideArgs};
use crate::progress::Progress;
use crate::{interrupt, output};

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
    #[arg(value_parser = PathBufValueParser::new().try_map(not_a_flag))]
    input: PathBuf,
    /// The file to write: .svg, .png, .gif or .mp4
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Which of the file's games to draw
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    game_number: u32,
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
    pub fn run(self, host: &Host) -> Result<()> {
        let picture = self.picture(host)?;
        let wants_engine = self.engine.is_some() || !self.overrides.limits().is_empty();
        ensure!(picture.is_chart || !wants_engine, "an engine and its limits need --view chart");
        let mut record = self.game(host)?;
        files::write_with(&self.output, self.force, |file| {
            if wants_engine || picture.lacks_scores(&record) {
                let engine = self.engine.as_deref().unwrap_or(review::ENGINE);
                let spec = review::spec_of(host, engine, &self.overrides.get())?;
                let progress = Progress::new(0, record.line().moves().len() as u64);
                let show = |done| progress.update(|| (done as u64, "moves".to_owned()));
                picture.add_scores(
                    host,
                    &spec,
                    &mut record,
                    &interrupt::stop_on_signal()?,
                    show,
                )?;
            }
            Ok(file.write_all(&picture.draw(host, record)?)?)
        })?;
        let text = format!("Saved {}", path_text(&self.output));
        Ok(output::result(json!({ "file": self.output.to_string_lossy() }), text)?)
    }

    /// The exporter that OUT's suffix names, with the flags as its options.
    fn picture(&self, host: &Host) -> Result<Picture> {
        let suffix = self.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let plugin = host.registry().find_for(PluginKind::Exporter, &suffix, host.game());
        // A loaded exporter may draw in a format of its own.
        let draws = |it: &&Plugin| it.origin != Origin::BuiltIn || it.purpose == Purpose::Picture;
        let plugin = plugin.ok().filter(draws).ok_or_else(|| {
            invalid!("{} must end in .svg, .png, .gif or .mp4", path_text(&self.output))
        })?;
        let mut options = host.config().choice(plugin)?.options;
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
            let option = option.map_err(|_| invalid!("{flag} does not apply to .{suffix}"))?;
            options.set(key, option.parse(&text)?);
        }
        Picture::new(host, plugin, &options)
    }

    /// The chosen game, as far as `--until`.
    fn game(&self, host: &Host) -> Result<Record> {
        let input = args::games(host, &self.input)?;
        let (mut record, games) = input.game(self.game_number as usize)?;
        if self.game_number == 1 && games > 1 {
            output::notice(format_args!(
                "Drawing the first game of {}: see --game-number",
                input.name()
            ));
        }
        let count = record.move_count();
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
}

/// Refuses an unknown flag, which clap takes for GAME since a position may begin with hyphens.
fn not_a_flag(argument: PathBuf) -> Result<PathBuf> {
    const FEWEST_SQUARES: usize = 16;
    let text = argument.to_string_lossy();
    let first_word = text.split(' ').next().unwrap_or_default();
    let is_position = text.len() >= FEWEST_SQUARES
        && !first_word.contains(|c: char| c.is_ascii_lowercase() && !"bwxo".contains(c));
    ensure!(!text.starts_with('-') || text == "-" || is_position, "there is no such option");
    Ok(argument)
}
