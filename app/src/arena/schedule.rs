//! Which games a run plays, and in what order.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::played::Played;
use crate::shard::Shard;

/// A game's place in a [`Schedule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The pair of games, counted from 0 over the whole run.
    pub pair: u64,
    /// The opening, from 0.
    pub round: u64,
    pub pairing: usize,
    /// Whether the pairing's first engine has White, as in the second game of a pair.
    pub is_swapped: bool,
}

/// Games are numbered from 1. In each round every pairing plays one opening twice, so a longer run
/// begins with the games of a shorter one. Shards take pairs in turn.
#[derive(Clone, Debug)]
pub struct Schedule {
    /// The engines that meet, by index.
    pub pairings: Vec<[usize; 2]>,
    /// The games of each pairing.
    pub games: u64,
    pub shard: Shard,
}

impl Schedule {
    pub fn slot(&self, number: u64) -> Slot {
        let (pair, pairings) = ((number - 1) / 2, self.pairings.len() as u64);
        let pairing = (pair % pairings) as usize;
        Slot { pair, round: pair / pairings, pairing, is_swapped: number.is_multiple_of(2) }
    }

    /// Black's engine, then White's.
    pub fn seats(&self, number: u64) -> [usize; 2] {
        let slot = self.slot(number);
        let [first, second] = self.pairings[slot.pairing];
        if slot.is_swapped { [second, first] } else { [first, second] }
    }

    /// The shard, from 0, that plays a game when the run is split into `count`.
    pub fn owner(&self, number: u64, count: u64) -> u64 {
        self.slot(number).pair % count
    }

    fn contains(&self, number: u64) -> bool {
        number > 0 && {
            let slot = self.slot(number);
            slot.round * 2 + u64::from(slot.is_swapped) < self.games
                && self.owner(number, self.shard.count) == self.shard.index - 1
        }
    }

    /// The game that follows `number`. The first follows 0.
    pub fn after(&self, number: u64) -> Option<u64> {
        let last = self.games.next_multiple_of(2) * self.pairings.len() as u64;
        (number + 1..=last).find(|&next| self.contains(next))
    }

    /// How many games there are.
    pub fn total(&self) -> u64 {
        let own_pairs = |rounds: u64| {
            (rounds * self.pairings.len() as u64 + self.shard.count - self.shard.index)
                / self.shard.count
        };
        own_pairs(self.games.div_ceil(2)) + own_pairs(self.games / 2)
    }
}

/// Puts games back in order, so that no result depends on which worker was faster.
pub struct Sorter {
    pub schedule: Schedule,
    awaited: Option<u64>,
    early: BTreeMap<u64, Played>,
}

impl Sorter {
    pub fn new(schedule: Schedule) -> Self {
        Self { awaited: schedule.after(0), schedule, early: BTreeMap::new() }
    }

    /// The next game in order, unless all have been taken.
    pub fn awaited(&self) -> Option<u64> {
        self.awaited
    }

    /// How many games wait for an earlier one.
    pub fn backlog(&self) -> usize {
        self.early.len()
    }

    /// Whether a game has been put in.
    pub fn has(&self, number: u64) -> bool {
        self.awaited.is_none_or(|awaited| number < awaited) || self.early.contains_key(&number)
    }

    pub fn put(&mut self, game: Played) -> Result<()> {
        ensure!(self.schedule.contains(game.number), "this run has no game {}", game.number);
        ensure!(!self.has(game.number), "game {} is there twice", game.number);
        self.early.insert(game.number, game);
        Ok(())
    }

    pub fn take(&mut self) -> Option<Played> {
        let game = self.early.remove(&self.awaited?)?;
        self.awaited = self.schedule.after(game.number);
        Some(game)
    }
}

#[cfg(test)]
mod tests {
    use std::iter::successors;

    use super::*;

    #[test]
    fn shards_share_out_every_game_once() {
        for (games, count) in [(0, 2), (1, 1), (5, 2), (6, 3), (8, 5), (2, 7)] {
            let mut met = Vec::new();
            for index in 1..=count {
                let pairings = vec![[0, 1], [0, 2], [1, 2]];
                let schedule = Schedule { pairings, games, shard: Shard { index, count } };
                let own: Vec<u64> =
                    successors(schedule.after(0), |&it| schedule.after(it)).collect();
                assert_eq!(own.len() as u64, schedule.total());
                met.extend(own.iter().map(|&it| (schedule.slot(it).round, schedule.seats(it))));
            }
            assert_eq!(met.len() as u64, games * 3);
            met.sort_unstable();
            met.dedup();
            assert_eq!(met.len() as u64, games * 3);
        }
    }
}
