//! The rounds of a run: play, fit, calibrate.

use std::marker::PhantomData;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use othello_board::Othello;
use othello_core::text::path_text;
use othello_core::value::DISC;
use othello_core::{
    Choice, EngineSpec, Error, Game, InternalLab, Lab, OptionSpec, Plugin, Result, Score,
    ScoredGame, Trainer, TrainerOutput, Value, random,
};
use othello_searchers::{Survey, full_width};
use rayon::prelude::*;
use serde_json::json;

use super::folder::{self, Folder};
use super::recipe::{Fitting, Recipe};
use super::settings::Settings;
use crate::WeightsFile;
use crate::games::{Ply, write_games};

/// The games in one file.
const BATCH: u64 = 500;

/// A fit holds its games in memory, at about 1.2 kB each.
const MOST_BATCHES_FITTED: u64 = 4000;

/// The trainer of the evaluator whose weights are `W`. It has that evaluator's name.
pub fn trainer<W: Recipe + 'static>() -> Plugin {
    let name = W::FORMAT.evaluator;
    let about =
        format!("Make {name}.weights for that evaluator by self-play. Run it again to go on");
    let games = "The games to have played in all: from 1000, rounded up to 500";
    let plugin = Plugin::new(name, &about)
        .option(OptionSpec::int("games", 1000..=100_000_000, 100_000, games))
        .trainer(Some(Game::of::<Othello>()), Rounds::<W>(PhantomData));
    Settings::options().into_iter().fold(plugin, Plugin::option)
}

struct Rounds<W>(PhantomData<fn() -> W>);

impl<W: Recipe> Trainer for Rounds<W> {
    fn output(&self) -> TrainerOutput {
        TrainerOutput::SharedFolder
    }

    fn train(&self, lab: &dyn Lab) -> Result<()> {
        let lab = lab.internal();
        let batches = lab.options().int::<u64>("games")?.div_ceil(BATCH);
        let mut run = Run { lab, folder: Folder::open::<W>(lab)?, batches };
        let mut played = run.folder.batches_fitted();
        if played > batches {
            lab.conclude(&format!("The run has played {} games already", played * BATCH))?;
        }
        while played < batches {
            let round = played..(played + W::round_after(played)).min(batches);
            run.play::<W>(round.clone())?;
            if let Some((index, count)) = lab.job().shard {
                let text = format!("Shard {index}/{count} is played: a run with none will fit");
                return lab.conclude(&text);
            }
            run.fit::<W>(round.end)?;
            played = round.end;
        }
        let (file, _) = WeightsFile::read::<W>(&run.folder.path(&folder::checkpoint(played)))?;
        let result = path_text(&run.folder.write_result(file.bytes())?);
        lab.conclude(&format!("The weights are in {result}"))
    }
}

struct Run<'a> {
    lab: &'a dyn InternalLab,
    folder: Folder<'a>,
    /// The batches to have played in all.
    batches: u64,
}

impl Run<'_> {
    /// Plays those of the `round`'s batches that are this shard's and are not there yet.
    fn play<W: Recipe>(&self, round: Range<u64>) -> Result<()> {
        let Self { lab, folder, batches } = self;
        let (index, count) = lab.job().shard.unwrap_or((1, 1));
        let is_due = |&batch: &u64| {
            batch % count == index - 1 && !folder.path(&folder::games(batch)).exists()
        };
        let due: Vec<u64> = round.clone().filter(is_due).collect();
        let evaluator = match round.start {
            0 => Choice::new(W::FIRST_PLAYER),
            played => evaluator::<W>(&folder.path(&folder::checkpoint(played)))?,
        };
        let mut spec = EngineSpec::new("negascout");
        (spec.evaluator, spec.hash_mib) = (Some(evaluator), 4);
        let mut plan = folder.settings.plan();
        plan.lockstep = W::is_lockstep(round.start == 0);

        let (next, done) = (AtomicU64::new(0), AtomicU64::new(round.end - due.len() as u64));
        let progress = |done| lab.progress(done * BATCH, batches * BATCH, "games");
        progress(done.load(Ordering::Relaxed));
        (0..rayon::current_num_threads().min(due.len())).into_par_iter().try_for_each(|_| {
            let mut engine = lab.engine(&spec)?;
            while let Some(&batch) = due.get(next.fetch_add(1, Ordering::Relaxed) as usize) {
                let games =
                    lab.self_play(&mut *engine, plan, batch * BATCH..(batch + 1) * BATCH)?;
                let plies: Vec<Ply> = games.iter().flat_map(plies).collect();
                lab.save(&folder::games(batch), &write_games(&plies))?;
                progress(done.fetch_add(1, Ordering::Relaxed) + 1);
            }
            Ok(())
        })
    }

    /// Makes the checkpoint that follows the first `played` batches.
    fn fit<W: Recipe>(&mut self, played: u64) -> Result<()> {
        let Self { lab, ref mut folder, .. } = *self;
        // The oldest games were labelled by far weaker weights. The newest are held out.
        let held_out = played - (played / 50).clamp(1, 20);
        let oldest = W::oldest_fitted(played).max(held_out.saturating_sub(MOST_BATCHES_FITTED));
        let mut samples = folder.samples(oldest..held_out)?;
        let (positions, seed) =
            (samples.len(), random::derive(!folder.settings.plan().seed, played));
        let total = (W::EPOCHS * positions) as u64;
        let progress = &|done| lab.progress(done, total, "positions learned from");
        let fitting = Fitting { epochs: W::EPOCHS, seed, stop: lab.stop(), progress };
        let file = W::fit(&mut samples, &fitting).ok_or_else(|| Error::new("interrupted"))?;
        drop(samples);
        let errors = W::unpack(&file)?.mean_errors(&folder.samples(held_out..played)?);

        let games = played * BATCH;
        let survey = Survey { positions: 400, nodes: (2 * games).clamp(10_000, 1_000_000), seed };
        // The survey reads the weights as any user of them would, from a file.
        let model = folder.with_uncalibrated(file.bytes(), |weights| {
            survey.run(lab, &full_width(evaluator::<W>(weights)?))
        })?;
        let file = file.with_error_model(model);
        folder.note(games, positions, errors)?;
        lab.save(&folder::checkpoint(played), file.bytes())?;
        folder.write_result(file.bytes())?;

        let json = json!({ "games": games, "positions": positions, "held_out_errors": errors });
        let errors = errors.map(|error| format!("{error:.2}")).join(" ");
        let text = format!(
            "{games:>9} games; held-out error in discs, by tens of empty squares: {errors}"
        );
        lab.report(&text, &json.to_string())
    }
}

fn plies(game: &ScoredGame) -> impl Iterator<Item = Ply> {
    game.line.moves().iter().zip(&game.scores).map(|(mv, &(score, is_random))| {
        // A first player may score in points, which are about hundredths of a disc.
        let score = match score {
            Score::Discs(value) | Score::Points(value) => value.clamp(-64 * DISC, 64 * DISC) as i16,
            _ => 0,
        };
        Ply { code: mv.code() as u8, is_random, score }
    })
}

fn evaluator<W: Recipe>(weights: &Path) -> Result<Choice> {
    let mut choice = Choice::new(W::FORMAT.evaluator);
    let file = weights.to_str().ok_or_else(|| Error::new("the folder's name is not UTF-8"))?;
    choice.options.set("weights", Value::Text(file.to_owned()));
    Ok(choice)
}
