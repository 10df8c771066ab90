//! Counts repeated games in bounded memory.

use std::collections::HashMap;

/// The count is exact up to this many distinct games, and from then on rests on a sample of them.
const CAPACITY: usize = 100_000;

#[derive(Default)]
pub struct Duplicates {
    /// How often each sampled game has come again.
    repeats: HashMap<u64, u32>,
    /// The sample is the games whose hash begins with this many zeros.
    zeros: u32,
}

impl Duplicates {
    /// Takes the hash of a game.
    pub fn add(&mut self, hash: u64) {
        if hash.leading_zeros() >= self.zeros {
            self.repeats.entry(hash).and_modify(|it| *it = it.saturating_add(1)).or_insert(0);
        }
        if self.repeats.len() > CAPACITY {
            self.zeros += 1;
            self.repeats.retain(|hash, _| hash.leading_zeros() >= self.zeros);
        }
    }

    /// How many games repeat an earlier one.
    pub fn count(&self) -> u64 {
        self.repeats.values().map(|&repeats| u64::from(repeats)).sum::<u64>() << self.zeros
    }

    pub fn is_exact(&self) -> bool {
        self.zeros == 0
    }
}

#[cfg(test)]
mod tests {
    use othello_core::random::derive;

    use super::*;

    #[test]
    fn the_count_is_exact_and_then_close() {
        let mut duplicates = Duplicates::default();
        (0..100_000).chain(0..1234).for_each(|game| duplicates.add(derive(0, game)));
        assert!(duplicates.is_exact() && duplicates.count() == 1234);
        (100_000..300_000).chain(1234..50_000).for_each(|game| duplicates.add(derive(0, game)));
        assert!(!duplicates.is_exact() && duplicates.repeats.len() <= CAPACITY);
        assert!(duplicates.count().abs_diff(50_000) < 1500, "{}", duplicates.count());
    }
}
