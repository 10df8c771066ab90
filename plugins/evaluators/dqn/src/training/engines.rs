//! The engines that a run plays with, and its games spread over the threads.

use std::ops::Range;

use othello_core::{Choice, Engine, EngineSpec, Error, Lab, Result, Stop};
use rayon::prelude::*;

use super::settings::BATCH;

/// One thread's engines.
pub struct Engines {
    pub labeller: Box<dyn Engine>,
    pub teacher: Box<dyn Engine>,
}

/// The engines of every thread.
pub struct Pool(Vec<Engines>);

impl Pool {
    pub fn new(lab: &dyn Lab, teacher: &EngineSpec) -> Result<Self> {
        let mut labeller = EngineSpec::new("negascout");
        (labeller.evaluator, labeller.hash_mib) = (Some(Choice::new("pattern")), 1);
        let engines =
            |_| Ok(Engines { labeller: lab.engine(&labeller)?, teacher: lab.engine(teacher)? });
        (0..rayon::current_num_threads().min(BATCH as usize))
            .map(engines)
            .collect::<Result<_>>()
            .map(Self)
    }

    /// What `play` gives for each of the `games`, in their order.
    pub fn each<T: Send>(
        &mut self,
        games: Range<u64>,
        stop: &Stop,
        play: impl Fn(&mut Engines, u64) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let games: Vec<u64> = games.collect();
        let shares = games.par_chunks(games.len().div_ceil(self.0.len()));
        let results = self.0.par_iter_mut().zip(shares).flat_map_iter(|(engines, games)| {
            games.iter().map(|&game| {
                let result = play(engines, game);
                // A game with searches that were cut short must not be learned from.
                if stop.is_raised() { Err(Error::new("interrupted")) } else { result }
            })
        });
        results.collect()
    }
}
