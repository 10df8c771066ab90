//! The games of a round: a batch at a time, on every thread.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use othello_board::Othello;
use othello_core::{
    Choice, EngineSpec, Error, Evaluator, EvaluatorContext, Game, InternalLab, PluginKind,
    Registry, Result, SelfPlay, Value, random,
};
use rayon::prelude::*;

use super::folder::{self, Folder};
use super::labelling::Labeller;
use super::quick::Quick;
use super::{BATCH, Recipe};
use crate::games::Batch;

pub struct Players<'a> {
    pub lab: &'a dyn InternalLab,
    pub folder: &'a Folder<'a>,
    /// The batches of the whole run.
    pub batches: u64,
}

impl Players<'_> {
    /// Plays those of the `round`'s batches that are this shard's and are not there yet.
    pub fn play<W: Recipe>(&self, round: Range<u64>) -> Result<()> {
        let Self { lab, folder, batches } = self;
        let (index, count) = lab.job().shard.unwrap_or((1, 1));
        let is_due = |&batch: &u64| {
            batch % count == index - 1 && !folder.path(&folder::games(batch)).exists()
        };
        let due: Vec<u64> = round.clone().filter(is_due).collect();
        let learned = match round.start {
            0 => folder.inputs.from.as_ref().map(|(_, path)| evaluator::<W>(path)).transpose()?,
            played => Some(evaluator::<W>(&folder.path(&folder::weights_after(played)))?),
        };
        let mut plan = folder.settings.plan();
        plan.lockstep = W::is_lockstep(learned.is_none());
        let choice = learned.unwrap_or_else(|| Choice::new(W::FIRST_PLAYER));
        let evaluator = build(&choice)?;
        let mut spec = EngineSpec::new("negascout");
        (spec.evaluator, spec.hash_mib) = (Some(choice), 4);

        let (next, done) = (AtomicU64::new(0), AtomicU64::new(round.end - due.len() as u64));
        let progress = |done| lab.progress(done * BATCH, batches * BATCH, "games");
        progress(done.load(Ordering::Relaxed));
        (0..rayon::current_num_threads().min(due.len())).into_par_iter().try_for_each(|_| {
            let mut engine = Quick::new(lab.engine(&spec)?, &*evaluator);
            while let Some(&batch) = due.get(next.fetch_add(1, Ordering::Relaxed) as usize) {
                let games = self.play_batch(&mut engine, plan, batch)?;
                lab.save(&folder::games(batch), &games.bytes())?;
                progress(done.fetch_add(1, Ordering::Relaxed) + 1);
            }
            Ok(())
        })
    }

    fn play_batch(&self, engine: &mut Quick<'_>, plan: SelfPlay, batch: u64) -> Result<Batch> {
        let start = |number| self.folder.inputs.starts.line(!random::derive(plan.seed, number));
        let starts = (batch * BATCH..(batch + 1) * BATCH).map(start).collect::<Result<_>>()?;
        engine.new_game();
        let think = &mut |line: &_, depth, seed| engine.think(line, depth, seed);
        let games = self.lab.play_on(think, plan, batch * BATCH, starts)?;
        let relabel = self.folder.settings.relabel();
        let mut labeller = Labeller { engine, plan, relabel, batch: Batch::default() };
        for game in &games {
            if self.lab.stop().is_raised() {
                return Err(Error::new("interrupted"));
            }
            labeller.add(game)?;
        }
        Ok(labeller.batch)
    }
}

/// The evaluator with the `weights` in that file, or with its built-in ones for an empty path.
pub fn evaluator<W: Recipe>(weights: &Path) -> Result<Choice> {
    let mut choice = Choice::new(W::FORMAT.evaluator);
    let file = weights.to_str().ok_or_else(|| Error::new("the folder's name is not UTF-8"))?;
    choice.options.set("weights", Value::Text(file.to_owned()));
    Ok(choice)
}

fn build(choice: &Choice) -> Result<Arc<dyn Evaluator<Othello>>> {
    let registry = Registry::linked()?;
    let plugin = registry.find_for(PluginKind::Evaluator, &choice.name, Game::of::<Othello>())?;
    plugin.build_evaluator(&EvaluatorContext::new(plugin.complete(&choice.options)?))
}
