//! The state of a training run, its gradient steps, and its checkpoint.

use std::path::Path;

use othello_board::bits::Symmetry;
use othello_core::random::{self, Generator};
use othello_core::{Error, Result};
use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::graph::Graph;
use super::optimiser::{Optimiser, Rule};
use super::replay::Replay;
use super::{Agent, Siblings, Transition};
use crate::file::{self, Reader};
use crate::layers::Layer;
use crate::{Network, Weights};

const MINIBATCH: usize = 256;

/// The most labelled positions in a minibatch. Each has about eight afterstates.
const POSITIONS: usize = 200;

/// How often a transition is drawn from the replay buffer, on average.
const REPLAYS: usize = 2;

/// The share of the way that the target network moves to the online one at each step.
const TARGET_PULL: f32 = 0.01;

/// A network in training.
pub struct Learner {
    online: Weights,
    /// A running mean of `online`. It gives steady targets, and plays better too.
    target: Weights,
    optimiser: Optimiser,
    replay: Replay,
}

impl Learner {
    /// A learner that goes on from `weights`.
    pub fn new(weights: Weights) -> Self {
        let optimiser = Optimiser::new(&weights);
        Self { target: weights.clone(), online: weights, optimiser, replay: Replay::default() }
    }

    /// A learner that knows nothing yet.
    pub fn untrained(network: Network, seed: u64) -> Self {
        let mut generator = random::generator(seed);
        let layers = network.layers().iter();
        let tensors = layers.flat_map(|layer| initial(layer, &mut generator)).collect();
        Self::new(Weights { network, tensors })
    }

    /// The weights to play with.
    pub fn weights(&self) -> &Weights {
        &self.target
    }

    /// Adds `transitions` to the replay buffer, and takes gradient steps in proportion to their
    /// number. Returns the mean squared error of those steps, in discs.
    ///
    /// # Errors
    /// If the weights are no longer finite.
    pub fn reinforce(&mut self, transitions: &[Transition], rate: f32, seed: u64) -> Result<f32> {
        transitions.iter().for_each(|&transition| self.replay.push(transition));
        let (judge, mut generator) = (Agent::new(&self.target), random::generator(seed));
        let count = (transitions.len() * REPLAYS).next_multiple_of(MINIBATCH);
        let drawn: Vec<_> = (0..count).map(|_| self.replay.sample(&mut generator)).collect();
        let target = |it: &Transition| {
            let rest = it.next.and_then(|state| judge.best(&state)).map_or(0.0, |best| best.1);
            Siblings(vec![(it.afterstate, it.reward + rest)])
        };
        self.fit(drawn.par_iter().map(target).collect(), Rule::Adam, rate, &mut generator)
    }

    /// Passes once over labelled `positions`, and returns the mean squared error in discs.
    ///
    /// # Errors
    /// As [`reinforce`](Self::reinforce).
    pub fn imitate(&mut self, mut positions: Vec<Siblings>, rate: f32, seed: u64) -> Result<f32> {
        let mut generator = random::generator(seed);
        positions.shuffle(&mut generator);
        self.fit(positions, Rule::Muon, rate, &mut generator)
    }

    fn fit(
        &mut self,
        mut samples: Vec<Siblings>,
        rule: Rule,
        rate: f32,
        generator: &mut Generator,
    ) -> Result<f32> {
        keep_freed_memory();
        // The rules know no up or left, so each image of a position teaches the same.
        let images = std::iter::repeat_with(Symmetry::all).flatten();
        for (Siblings(siblings), image) in samples.iter_mut().zip(images) {
            siblings.iter_mut().for_each(|(board, _)| *board = board.transformed(image));
        }
        let minibatch = match rule {
            Rule::Adam => MINIBATCH,
            // Evenly, so that the last is no small one.
            Rule::Muon => samples.len().div_ceil(samples.len().div_ceil(POSITIONS).max(1)).max(1),
        };
        let steps = samples.chunks(minibatch).map(|batch| self.step(batch, rule, rate, generator));
        let errors: candle_core::Result<Vec<f32>> = steps.collect();
        let errors = errors.map_err(|cause| Error::new(format!("candle failed: {cause}")))?;
        let state = [&self.online, &self.optimiser.square].into_iter().flat_map(|it| &it.tensors);
        if !state.flatten().chain(&errors).all(|value| value.is_finite()) {
            return Err(Error::new("the training has diverged: lower the learning rate"));
        }
        Ok(errors.iter().sum::<f32>() / errors.len().max(1) as f32)
    }

    fn step(
        &mut self,
        batch: &[Siblings],
        rule: Rule,
        rate: f32,
        dropout: &mut Generator,
    ) -> candle_core::Result<f32> {
        let (error, gradients) = Graph::new(&self.online)?.gradients(batch, dropout)?;
        self.optimiser.step(&mut self.online, &gradients, rule, rate)?;
        // The first weights are poor, and are forgotten faster.
        let pull = (10.0 / (9 + self.optimiser.steps) as f32).max(TARGET_PULL);
        for (target, online) in self.target.tensors.iter_mut().zip(&self.online.tensors) {
            target.iter_mut().zip(online).for_each(|(mean, now)| *mean += pull * (now - *mean));
        }
        Ok(error)
    }

    /// A file with all that the learner needs to go on exactly, and the caller's `notes`.
    pub fn checkpoint(&self, notes: &impl Serialize) -> Vec<u8> {
        let parts = [&self.online, &self.target, &self.optimiser.mean, &self.optimiser.square];
        let entries = parts.iter().zip(PREFIXES).flat_map(|(part, prefix)| part.entries(prefix));
        let entries: Vec<_> = entries.chain(self.replay.entries()).collect();
        file::write(&holds(self.online.network), json!([self.optimiser.steps, notes]), &entries)
    }

    /// The learner and the notes of the [checkpoint](Self::checkpoint) at `path`.
    ///
    /// # Errors
    /// As [`Weights::read`].
    pub fn resume<T: DeserializeOwned>(network: Network, path: &Path) -> Result<(Self, T)> {
        file::read(path, |file| {
            let (reader, notes) = Reader::new(file, &holds(network))?;
            let (steps, notes) =
                serde_json::from_value(notes).map_err(|_| Error::new("its metadata is damaged"))?;
            let [online, target, mean, square] =
                PREFIXES.map(|prefix| Weights::within(&reader, network, prefix));
            let optimiser = Optimiser { mean: mean?, square: square?, steps };
            let replay = Replay::within(&reader)?;
            Ok((Self { online: online?, target: target?, optimiser, replay }, notes))
        })
    }
}

const PREFIXES: [&str; 4] = ["online.", "target.", "mean.", "square."];

fn holds(network: Network) -> String {
    format!("{network} training state")
}

/// glibc returns freed memory to the system, until it has seen a block this large freed. A third of
/// the time would go on faulting in the tensors of each step anew.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(31 << 20)));
}

/// A layer's first weights and biases.
fn initial(layer: &Layer, generator: &mut Generator) -> [Vec<f32>; 2] {
    let (&outputs, inputs) = layer.shape.split_last().expect("a layer has outputs");
    let weights = if inputs.is_empty() {
        // The gains of a layer norm.
        vec![1.0; outputs]
    } else {
        let inputs: usize = inputs.iter().product();
        let bound = (inputs as f32).sqrt().recip();
        (0..inputs * outputs).map(|_| generator.random_range(-bound..bound)).collect()
    };
    [weights, vec![0.0; outputs]]
}
