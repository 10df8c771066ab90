//! `train pattern` and `train nnue`: rounds of self-play and fitting, each with the weights of the round before.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use clap::value_parser;
use othello_core::text::path_text;
use othello_core::value::DISC;
use othello_core::{Choice, EngineSpec, Score, Stop, Value, random};
use othello_host::files::Target;
use othello_host::{Context as _, Host, Result, ensure};
use othello_lab::shard::Shard;
use othello_learning::{Fitting, Ply, WeightsFile, write_games};
use rayon::prelude::*;
use serde_json::json;

use super::INTERRUPTED;
use super::folder::Folder;
use super::probcut::{Survey, full_width};
use super::recipe::Recipe;
use super::selfplay::{Played, SelfPlay};
use super::settings::Settings;
use crate::progress::Progress;
use crate::{interrupt, output};

/// The games in one file.
const BATCH: u64 = 500;

/// A fit holds its games in memory, at about 1.2 kB each.
const MOST_BATCHES_FITTED: u64 = 4000;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of the run. The result is EVALUATOR.weights in it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The games to have played in all: from 1000, rounded up to 500
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u64).range(1000..=100_000_000))]
    games: u64,
    #[command(flatten)]
    settings: Settings,
    /// Only play part K of N of the next round's games. A run without it then fits them
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Replace files in DIR that are in the way and are not the run's
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run<W: Recipe>(self, host: &Host) -> Result<()> {
        let name = W::FORMAT.evaluator;
        ensure!(host.game().name() == "othello", "`{name}` is only for the game othello");
        let folder = Folder::open::<W>(&self.out, self.settings, self.force)?;
        let mut run = Run { args: &self, host, folder, stop: interrupt::stop_on_signal()? };
        let (mut played, batches) = (run.folder.batches_fitted(), self.games.div_ceil(BATCH));
        if played > batches {
            output::notice(format_args!("The run has played {} games already", played * BATCH));
        }
        while played < batches {
            let round = played..(played + W::round_after(played)).min(batches);
            run.play::<W>(round.clone())?;
            if let Some(shard) = self.shard {
                output::notice(format_args!("Shard {shard} is played: a run with none will fit"));
                return Ok(());
            }
            run.fit::<W>(round.end)?;
            played = round.end;
        }
        let (file, _) = WeightsFile::read::<W>(&run.folder.checkpoint(played))?;
        run.folder.write_result(file.bytes())?;
        let result = path_text(run.folder.result()?);
        output::notice(format_args!("The weights are in {result}"));
        Ok(())
    }
}

struct Run<'a> {
    args: &'a Args,
    host: &'a Host,
    folder: Folder,
    stop: Stop,
}

impl Run<'_> {
    /// Plays those of the `round`'s batches that are this shard's and are not there yet.
    fn play<W: Recipe>(&self, round: Range<u64>) -> Result<()> {
        let Shard { index, count } = self.args.shard.unwrap_or(Shard::WHOLE);
        let is_due =
            |&batch: &u64| batch % count == index - 1 && !self.folder.games(batch).exists();
        let due: Vec<u64> = round.clone().filter(is_due).collect();
        let (player, evaluator) = match round.start {
            0 => (W::FIRST_PLAYER, Choice::new(W::FIRST_PLAYER)),
            played => (W::FORMAT.evaluator, evaluator::<W>(&self.folder.checkpoint(played))?),
        };
        let mut spec = EngineSpec::new("negascout");
        (spec.evaluator, spec.hash_mib) = (Some(evaluator), 4);
        let settings = self.folder.settings;
        let (depth, exact, seed) = (settings.depth(), settings.exact(), settings.seed());
        // `pattern` has a table for each phase, and the others have one for the whole game.
        let abreast = if player == "pattern" { BATCH as usize } else { 1 };
        let selfplay =
            SelfPlay { game: self.host.game(), depth, exact, abreast, seed, stop: &self.stop };

        let (next, done) =
            (AtomicU64::new(0), AtomicU64::new((round.end - due.len() as u64) * BATCH));
        let progress =
            Progress::new(done.load(Ordering::Relaxed), self.args.games.next_multiple_of(BATCH));
        (0..rayon::current_num_threads().min(due.len())).into_par_iter().try_for_each(|_| {
            let mut engine = self.host.engine(&spec)?;
            while let Some(&batch) = due.get(next.fetch_add(1, Ordering::Relaxed) as usize) {
                let games = selfplay.play(&mut *engine, batch * BATCH..(batch + 1) * BATCH)?;
                let plies: Vec<Ply> = games.iter().flat_map(plies).collect();
                Target::vacant(&self.folder.games(batch)).write(&write_games(&plies))?;
                let done = done.fetch_add(BATCH, Ordering::Relaxed) + BATCH;
                progress.update(|| (done, "games".to_owned()));
            }
            Ok(())
        })
    }

    /// Makes the checkpoint that follows the first `played` batches.
    fn fit<W: Recipe>(&mut self, played: u64) -> Result<()> {
        // The oldest games were labelled by far weaker weights. The newest are held out.
        let held_out = played - (played / 50).clamp(1, 20);
        let oldest = W::oldest_fitted(played).max(held_out.saturating_sub(MOST_BATCHES_FITTED));
        let mut samples = self.folder.samples(oldest..held_out)?;
        let (positions, seed) =
            (samples.len(), random::derive(!self.folder.settings.seed(), played));
        let bar = Progress::new(0, (W::EPOCHS * positions) as u64);
        let progress = &|done| bar.update(|| (done, "positions learned from".to_owned()));
        let fitting = Fitting { epochs: W::EPOCHS, seed, stop: &self.stop, progress };
        let file = W::fit(&mut samples, &fitting).context(INTERRUPTED)?;
        drop((samples, bar));
        let errors = W::unpack(&file)?.mean_errors(&self.folder.samples(held_out..played)?);

        let games = played * BATCH;
        let survey = Survey { positions: 400, nodes: (2 * games).clamp(10_000, 1_000_000), seed };
        // The survey reads the weights as any user of them would, from a file.
        let model = self.folder.with_uncalibrated(file.bytes(), |weights| {
            survey.run(self.host, &full_width(evaluator::<W>(weights)?), &self.stop)
        })?;
        let file = file.with_error_model(model);
        self.folder.note(games, positions, errors)?;
        Target::vacant(&self.folder.checkpoint(played)).write(file.bytes())?;
        self.folder.write_result(file.bytes())?;

        Ok(if output::is_json() {
            output::line(
                json!({ "games": games, "positions": positions, "held_out_errors": errors }),
            )
        } else {
            let errors = errors.map(|error| format!("{error:.2}")).join(" ");
            output::line(format_args!(
                "{games:>9} games; held-out error in discs, by tens of empty squares: {errors}"
            ))
        }?)
    }
}

fn plies(game: &Played) -> impl Iterator<Item = Ply> {
    game.line.moves().iter().zip(&game.notes).map(|(mv, &(score, is_random))| {
        // The first round's points are about hundredths of a disc.
        let score = match score {
            Score::Discs(value) | Score::Points(value) => value.clamp(-64 * DISC, 64 * DISC) as i16,
            _ => 0,
        };
        Ply { code: mv.code() as u8, is_random, score }
    })
}

fn evaluator<W: Recipe>(weights: &Path) -> Result<Choice> {
    let mut choice = Choice::new(W::FORMAT.evaluator);
    let file = weights.to_str().context("the folder's name is not UTF-8")?;
    choice.options.set("weights", Value::Text(file.to_owned()));
    Ok(choice)
}
