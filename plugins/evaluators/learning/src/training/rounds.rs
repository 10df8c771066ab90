//! The rounds of a run: play, fit, calibrate.

use std::marker::PhantomData;
use std::ops::Range;

use othello_board::Othello;
use othello_core::text::path_text;
use othello_core::{
    Game, InternalLab, Lab, OptionSpec, Plugin, Result, Trainer, TrainerOutput, random,
};
use othello_searchers::{Survey, full_width};
use serde_json::json;

use super::checkpoint::Place;
use super::fit::Fit;
use super::folder::{self, Folder};
use super::play::{Players, evaluator};
use super::settings::Settings;
use super::{BATCH, Learner, Recipe};
use crate::WeightsFile;

/// The trainer of the evaluator whose weights are `W`. It has that evaluator's name.
pub fn trainer<W: Recipe + 'static>() -> Plugin {
    let name = W::FORMAT.evaluator;
    let about =
        format!("Make {name}.weights for that evaluator by self-play. Run it again to go on");
    let games = "The games to have played in all: from 1000, rounded up to 500";
    let plugin = Plugin::new(name, &about)
        .option(OptionSpec::int("games", 1000..=1_000_000_000, 100_000, games))
        .trainer(Some(Game::of::<Othello>()), Rounds::<W>(PhantomData));
    let one_round = OptionSpec::flag("one-round", false, "Stop after the next fit");
    Settings::options().into_iter().chain([one_round]).fold(plugin, Plugin::option)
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
            let round =
                played..(played + run.folder.settings.round_after::<W>(played)).min(batches);
            Players { lab, folder: &run.folder, batches }.play::<W>(round.clone())?;
            if let Some((index, count)) = lab.job().shard {
                let text = format!("Shard {index}/{count} is played: a run with none will fit");
                return lab.conclude(&text);
            }
            // Steps are short, so they are handed out from inside the pool, with no thread to wake.
            rayon::scope(|_| run.fit::<W>(round.clone()))?;
            played = round.end;
            if lab.options().flag("one-round")? {
                break;
            }
        }
        if lab.job().shard.is_some() {
            return lab.conclude("No round is left to play");
        }
        let (file, _) = WeightsFile::read::<W>(&run.folder.path(&folder::weights_after(played)))?;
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
    /// Makes the weights that follow the `round`.
    fn fit<W: Recipe>(&mut self, round: Range<u64>) -> Result<()> {
        let played = round.end;
        let seed = random::derive(!self.folder.settings.plan().seed, played);
        let (mut learner, place) = self.learner::<W>(round.start, seed)?;
        let Self { lab, ref mut folder, batches } = *self;
        let oldest = folder.settings.oldest_fitted::<W>(played);
        let held_out = played - ((played - oldest) / 50).clamp(1, 20);
        let fit = Fit { lab, folder, played, batches: oldest..held_out, seed };
        let positions = fit.run::<W>(&mut learner, place)?;
        let file = learner.pack();
        drop(learner);
        let mut samples = Vec::new();
        folder.load(&Vec::from_iter(held_out..played), &mut samples)?;
        let errors = W::unpack(&file)?.mean_errors(&samples);

        // Self-play searches little, so only the last weights need a model of deep searches.
        let games = played * BATCH;
        let most = if played == batches { 1_000_000 } else { 20_000 };
        let survey = Survey { positions: 400, nodes: (2 * games).clamp(10_000, most), seed };
        // The survey reads the weights as any user of them would, from a file.
        let model = folder.with_uncalibrated(file.bytes(), |weights| {
            survey.run(lab, &full_width(evaluator::<W>(weights)?))
        })?;
        let file = file.with_error_model(model);
        folder.note(games, positions, errors)?;
        lab.save(&folder::weights_after(played), file.bytes())?;
        folder.write_result(file.bytes())?;

        let json = json!({ "games": games, "positions": positions, "held_out_errors": errors });
        let errors = errors.map(|error| format!("{error:.2}")).join(" ");
        let text = format!(
            "{games:>9} games; held-out error in discs, by tens of empty squares: {errors}"
        );
        lab.report(&text, &json.to_string())
    }

    /// The learner that goes on once so many batches are `fitted`: the checkpoint's, or else one with
    /// the newest weights.
    fn learner<W: Recipe>(&self, fitted: u64, seed: u64) -> Result<(W::Learner, Place)> {
        let folder = &self.folder;
        if let Some(found) = folder.checkpoint()?.filter(|(_, place)| place.played >= fitted) {
            return Ok(found);
        }
        let weights = match fitted {
            0 => folder.inputs.from.as_ref().map(|(file, _)| W::unpack(file)).transpose()?,
            _ => Some(WeightsFile::read(&folder.path(&folder::weights_after(fitted)))?.1),
        };
        let learner = weights.map_or_else(|| Learner::new(seed), |it| Learner::from_weights(&it));
        Ok((learner, Place::default()))
    }
}
