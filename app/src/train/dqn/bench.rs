//! The engines that a run plays with, and its games spread over the threads.

use std::ops::Range;

use othello_core::{Choice, Engine, EngineSpec, Stop};
use othello_host::{Host, Result, ensure};
use rayon::prelude::*;

use super::settings::BATCH;

/// One thread's engines.
pub struct Bench {
    pub labeller: Box<dyn Engine>,
    pub teacher: Box<dyn Engine>,
}

pub struct Benches(Vec<Bench>);

impl Benches {
    pub fn new(host: &Host, teacher: &EngineSpec) -> Result<Self> {
        let mut labeller = EngineSpec::new("negascout");
        (labeller.evaluator, labeller.hash_mib) = (Some(Choice::new("pattern")), 1);
        let bench =
            |_| Ok(Bench { labeller: host.engine(&labeller)?, teacher: host.engine(teacher)? });
        (0..rayon::current_num_threads().min(BATCH as usize))
            .map(bench)
            .collect::<Result<_>>()
            .map(Self)
    }

    /// What `play` gives for each of the `games`, in their order.
    pub fn each<T: Send>(
        &mut self,
        games: Range<u64>,
        stop: &Stop,
        play: impl Fn(&mut Bench, u64) -> othello_core::Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let games: Vec<u64> = games.collect();
        let shares = games.par_chunks(games.len().div_ceil(self.0.len()));
        let results = self.0.par_iter_mut().zip(shares).flat_map_iter(|(bench, games)| {
            games.iter().map(|&game| {
                let result = play(bench, game);
                // A game with searches that were cut short must not be learned from.
                ensure!(!stop.is_raised(), "{}", crate::train::INTERRUPTED);
                Ok(result?)
            })
        });
        results.collect()
    }
}
