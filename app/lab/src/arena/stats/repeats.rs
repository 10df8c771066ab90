//! Tells a new pair of games from one that has been played before, and so is no evidence.

use std::collections::HashSet;

/// The most pairs that are remembered. A match has at most this many openings.
const CAPACITY: usize = 1_000_000;

#[derive(Default)]
pub struct Repeats {
    seen: HashSet<u64>,
    /// The repeats since the last new pair.
    streak: usize,
}

impl Repeats {
    /// Takes the hash of a pair, and says whether that is new.
    pub fn is_new(&mut self, pair: u64) -> bool {
        let has_room = self.seen.len() < CAPACITY;
        let is_new = if has_room { self.seen.insert(pair) } else { !self.seen.contains(&pair) };
        self.streak = if is_new { 0 } else { self.streak + 1 };
        is_new
    }

    /// Whether every opening has come round again with nothing new. Engines that vary only now and
    /// then get several chances even on one opening.
    pub fn are_exhausted(&self) -> bool {
        const LEAST_STREAK: usize = 10;
        self.streak >= self.seen.len().max(LEAST_STREAK)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_round_of_repeats_is_the_end() {
        for (openings, end) in [(1, 11), (30, 60)] {
            let mut repeats = Repeats::default();
            let mut play = |round: &u64| {
                assert_eq!(repeats.is_new(round % openings), *round < openings);
                repeats.are_exhausted()
            };
            assert_eq!((0..100).find(&mut play), Some(end - 1));
        }
    }
}
