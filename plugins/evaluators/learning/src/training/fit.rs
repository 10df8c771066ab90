//! A fit: passes over files of games, of which only a shuffle buffer is in memory at a time.

use std::ops::Range;
use std::time::{Duration, Instant};

use othello_core::{Error, InternalLab, Result, random};
use rand::seq::SliceRandom;

use super::checkpoint::Place;
use super::folder::Folder;
use super::{BATCH, Learner, Recipe};

/// The batches in the shuffle buffer. Their samples take about 120 MB.
const BUFFER: usize = 200;

/// The samples that one step takes.
const STEP: usize = 1024;

/// The learning rates rise from zero over this share of a fit, and then fall to zero.
const WARM_UP: f32 = 0.01;

const CHECKPOINT_PERIOD: Duration = Duration::from_secs(60);

pub struct Fit<'a> {
    pub lab: &'a dyn InternalLab,
    pub folder: &'a Folder<'a>,
    /// The batches that have been played.
    pub played: u64,
    /// Those to learn from.
    pub batches: Range<u64>,
    pub seed: u64,
}

impl Fit<'_> {
    /// Trains the `learner`, which goes on from its `place` if that is in this fit. It returns how
    /// many positions a pass has.
    pub fn run<W: Recipe>(&self, learner: &mut W::Learner, mut place: Place) -> Result<u64> {
        let Self { lab, folder, played, seed, .. } = *self;
        if place.played != played {
            place = Place { played, ..Place::default() };
        }
        let (order, rate) = (self.order(), folder.settings.rate());
        let (mut samples, mut saved) = (Vec::new(), Instant::now());
        for batches in order.chunks(BUFFER).skip(place.buffer as usize) {
            folder.load(batches, &mut samples)?;
            samples.shuffle(&mut random::generator(random::derive(seed, place.buffer)));
            let steps = samples.chunks(STEP);
            let (before, stride) =
                (place.buffer * BUFFER as u64, batches.len() as f64 / steps.len() as f64);
            for samples in steps.skip(place.step as usize) {
                let is_stopped = lab.stop().is_raised();
                if is_stopped || saved.elapsed() > CHECKPOINT_PERIOD {
                    folder.save_checkpoint(place, learner)?;
                    saved = Instant::now();
                }
                if is_stopped {
                    return Err(Error::new("interrupted"));
                }
                let done = before as f64 + stride * place.step as f64;
                let total = order.len() as u64 * BATCH;
                lab.progress((done * BATCH as f64) as u64, total, "games learned from");
                let share = (done / order.len() as f64) as f32;
                learner.learn(samples, rate * (share / WARM_UP).min(1.0 - share));
                place.step += 1;
            }
            (place.buffer, place.step) = (place.buffer + 1, 0);
            place.samples += samples.len() as u64;
        }
        folder.save_checkpoint(place, learner)?;
        Ok(place.samples / u64::from(folder.settings.epochs()))
    }

    /// The batches of every pass, each pass in a new order.
    fn order(&self) -> Vec<u64> {
        let mut generator = random::generator(!self.seed);
        let mut batches: Vec<u64> = self.batches.clone().collect();
        let pass = |_| {
            batches.shuffle(&mut generator);
            batches.clone()
        };
        (0..self.folder.settings.epochs()).flat_map(pass).collect()
    }
}
