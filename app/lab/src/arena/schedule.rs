//! Which games a run plays, and in what order.

use std::collections::BTreeMap;
use std::ops::Range;

use othello_formats::json::Played;
use othello_host::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::shard::Shard;

/// A game's place in a [`Schedule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The opening, from 0.
    pub round: u64,
    pub pairing: usize,
    /// Whether the pairing's first engine has White, as in the second game of a pair.
    pub is_swapped: bool,
}

impl Slot {
    /// Which of its pairing's games it is, from 0.
    fn game(self) -> u64 {
        self.round * 2 + u64::from(self.is_swapped)
    }
}

/// The size of a tournament when more engines joined it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stage {
    pub engines: usize,
    /// For each pairing.
    pub games: u64,
}

/// Some rounds of some pairings.
#[derive(Clone, Debug)]
struct Block {
    /// Its first pair of games, counted from 0 over the whole run.
    first_pair: u64,
    pairings: Range<usize>,
    rounds: Range<u64>,
}

impl Block {
    /// The number of the first pair after the block's rounds below `round`.
    fn end(&self, round: u64) -> u64 {
        let rounds = round.clamp(self.rounds.start, self.rounds.end) - self.rounds.start;
        self.first_pair + rounds * self.pairings.len() as u64
    }
}

/// Games are numbered from 1. In each round every pairing plays one opening twice, and engines that
/// join later begin by catching up on the earlier rounds. So a run keeps its numbers however it
/// grows. Shards take pairs in turn.
#[derive(Clone, Debug)]
pub struct Schedule {
    /// The engines that meet, by index, the lower first.
    pub pairings: Vec<[usize; 2]>,
    /// The games of each pairing.
    games: u64,
    shard: Shard,
    blocks: Vec<Block>,
    /// The pairs of all blocks.
    pairs: u64,
}

impl Schedule {
    pub fn new(mut pairings: Vec<[usize; 2]>, games: u64, stages: &[Stage], shard: Shard) -> Self {
        let stage_of = |pairing: &[usize; 2]| stages.partition_point(|it| it.engines <= pairing[1]);
        pairings.sort_by_key(stage_of);
        let (mut blocks, mut pairs, mut known, mut played) = (Vec::new(), 0, 0, 0);
        for (stage, games) in stages.iter().map(|it| it.games).chain([games]).enumerate() {
            let count = pairings.partition_point(|pairing| stage_of(pairing) <= stage);
            let last = games.div_ceil(2).max(played);
            for (pairings, rounds) in [(known..count, 0..played), (0..count, played..last)] {
                let block = Block { first_pair: pairs, pairings, rounds };
                pairs = block.end(last);
                blocks.push(block);
            }
            (known, played) = (count, last);
        }
        Self { pairings, games, shard, blocks, pairs }
    }

    /// The place of a game of this schedule.
    pub fn slot(&self, number: u64) -> Slot {
        let pair = (number - 1) / 2;
        let block = &self.blocks[self.blocks.partition_point(|it| it.first_pair <= pair) - 1];
        let (offset, width) = (pair - block.first_pair, block.pairings.len() as u64);
        Slot {
            round: block.rounds.start + offset / width,
            pairing: block.pairings.start + (offset % width) as usize,
            is_swapped: number.is_multiple_of(2),
        }
    }

    /// Black's engine, then White's.
    pub fn seats(&self, number: u64) -> [usize; 2] {
        let slot = self.slot(number);
        let [first, second] = self.pairings[slot.pairing];
        if slot.is_swapped { [second, first] } else { [first, second] }
    }

    /// The stream of the run's seed that a game draws on, from 1. Unlike its number, it does not
    /// depend on who else takes part.
    pub fn stream(&self, number: u64) -> u64 {
        let slot = self.slot(number);
        let [first, second] = self.pairings[slot.pairing].map(|engine| engine as u64);
        let pairing = second * (second - 1) / 2 + first;
        (pairing << 32) + slot.game() + 1
    }

    /// The shard, from 0, that plays a game when the run is split into `count`.
    pub fn owner(number: u64, count: u64) -> u64 {
        (number - 1) / 2 % count
    }

    fn contains(&self, number: u64) -> bool {
        (1..=2 * self.pairs).contains(&number)
            && self.slot(number).game() < self.games
            && Self::owner(number, self.shard.count) == self.shard.index - 1
    }

    /// The game that follows `number`. The first follows 0.
    pub fn after(&self, number: u64) -> Option<u64> {
        (number + 1..=2 * self.pairs).find(|&next| self.contains(next))
    }

    /// How many games there are.
    pub fn total(&self) -> u64 {
        let own_below = |pair: u64| (pair + self.shard.count - self.shard.index) / self.shard.count;
        let own_pairs = |rounds: u64| -> u64 {
            self.blocks.iter().map(|it| own_below(it.end(rounds)) - own_below(it.first_pair)).sum()
        };
        own_pairs(self.games.div_ceil(2)) + own_pairs(self.games / 2)
    }
}

/// Puts games back in order, so that no result depends on which worker was faster.
pub struct ReorderBuffer {
    schedule: Schedule,
    awaited: Option<u64>,
    early: BTreeMap<u64, Played>,
}

impl ReorderBuffer {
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

    fn round_robin(engines: usize, games: u64, stages: &[Stage], shard: Shard) -> Schedule {
        let pairings = (0..engines).flat_map(|a| (a + 1..engines).map(move |b| [a, b]));
        Schedule::new(pairings.collect(), games, stages, shard)
    }

    /// Each game's opening, engines and stream, by its number.
    fn games(schedule: &Schedule) -> BTreeMap<u64, (u64, [usize; 2], u64)> {
        let numbers = successors(schedule.after(0), |&it| schedule.after(it));
        let game = |it| (it, (schedule.slot(it).round, schedule.seats(it), schedule.stream(it)));
        numbers.map(game).collect()
    }

    const STAGES: [Stage; 3] = [
        Stage { engines: 2, games: 0 },
        Stage { engines: 3, games: 3 },
        Stage { engines: 5, games: 6 },
    ];

    #[test]
    fn shards_share_out_every_game_once() {
        let plain = [(0, 2), (1, 1), (5, 2), (6, 3), (8, 5), (2, 7)].map(|it| (it, &STAGES[..0]));
        let grown = [(6, 1), (7, 4), (10, 3)].map(|it| (it, &STAGES[..]));
        for ((each, count), stages) in plain.into_iter().chain(grown) {
            let mut met = Vec::new();
            for index in 1..=count {
                let schedule = round_robin(6, each, stages, Shard { index, count });
                let own = games(&schedule);
                assert_eq!(own.len() as u64, schedule.total());
                met.extend(own.into_values());
            }
            let mut all =
                Vec::from_iter(games(&round_robin(6, each, &[], Shard::WHOLE)).into_values());
            met.sort_unstable();
            all.sort_unstable();
            assert_eq!(met, all);
            all.sort_by_key(|game| game.2);
            all.dedup_by_key(|game| game.2);
            assert_eq!(all.len() as u64, each * 15);
        }
    }

    #[test]
    fn a_run_keeps_its_numbers_as_it_grows() {
        let last = games(&round_robin(6, 9, &STAGES, Shard::WHOLE));
        for (index, stage) in STAGES.iter().enumerate() {
            let earlier = round_robin(stage.engines, stage.games, &STAGES[..index], Shard::WHOLE);
            assert!(games(&earlier).iter().all(|(number, game)| last[number] == *game));
        }
    }
}
