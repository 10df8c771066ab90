//! The totals of a match or tournament. Their size does not depend on the number of games.

use std::collections::BTreeMap;

use othello_core::Side;

use super::played::{Played, Usage};
use super::schedule::Schedule;
use super::stats::{Duplicates, History, Mean, Pairs, Sprt, Verdict};
use super::store::Manifest;

const FORFEITS_KEPT: usize = 20;

/// The games of one pairing, from its first engine's side.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Losses, draws and wins.
    pub results: [u64; 3],
    pub forfeits: u64,
    pub pairs: Pairs,
    /// One sample for each pair that was played out: the mean of its two margins.
    pub margin: Mean,
}

/// What one engine did in all its pairings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Career {
    /// Losses, draws and wins.
    pub results: [u64; 3],
    pub forfeits: u64,
    pub usage: Usage,
}

pub struct Standings {
    pub schedule: Schedule,
    pub games: u64,
    pub tallies: Vec<Tally>,
    pub careers: Vec<Career>,
    pub duplicates: Duplicates,
    /// The first few, in words.
    pub forfeits: Vec<String>,
    /// The first pairing's pairs as they grew.
    pub history: History<Pairs>,
    /// How many of the first pairing's games ended in each margin.
    pub margins: BTreeMap<i32, u64>,
    pub verdict: Option<Verdict>,
    sprt: Option<Sprt>,
    /// The half points and the margin of the last game.
    last: (usize, Option<i32>),
}

impl Standings {
    pub fn new(manifest: &Manifest) -> Self {
        let schedule = manifest.schedule();
        Self {
            games: 0,
            tallies: vec![Tally::default(); schedule.pairings.len()],
            careers: vec![Career::default(); manifest.engines.len()],
            duplicates: Duplicates::default(),
            forfeits: Vec::new(),
            history: History::default(),
            margins: BTreeMap::new(),
            verdict: None,
            // A shard sees only a part of the sequence, so the merge makes the test.
            sprt: manifest.sprt.filter(|_| manifest.shard.count == 1),
            last: (0, None),
            schedule,
        }
    }

    /// Takes the next game of the schedule.
    pub fn count(&mut self, game: &Played) {
        let slot = self.schedule.slot(game.number);
        self.games += 1;
        self.duplicates.add((slot.pairing, &game.start, &game.moves));
        if self.forfeits.len() < FORFEITS_KEPT {
            self.forfeits.extend(game.forfeit_text());
        }
        for (side, engine) in Side::BOTH.into_iter().zip(self.schedule.seats(game.number)) {
            let career = &mut self.careers[engine];
            career.results[game.half_points(side)] += 1;
            career.forfeits += u64::from(game.forfeit.as_ref().is_some_and(|it| it.side == side));
            career.usage.add(game.usage[side.index()]);
        }

        let (side, sign) = if slot.is_swapped { (Side::White, -1) } else { (Side::Black, 1) };
        let (half_points, margin) =
            (game.half_points(side), game.margin.map(|it| it.saturating_mul(sign)));
        let tally = &mut self.tallies[slot.pairing];
        tally.results[half_points] += 1;
        tally.forfeits += u64::from(game.forfeit.is_some());
        if let (0, Some(margin)) = (slot.pairing, margin) {
            *self.margins.entry(margin).or_default() += 1;
        }
        let first = std::mem::replace(&mut self.last, (half_points, margin));
        if slot.is_swapped {
            tally.pairs.0[first.0 + half_points] += 1;
            if let (Some(first), Some(second)) = (first.1, margin) {
                tally.margin.add(f64::from(first).midpoint(second.into()));
            }
            if slot.pairing == 0 {
                self.history.add(tally.pairs);
                self.verdict = self.sprt.and_then(|sprt| sprt.verdict(&tally.pairs));
            }
        }
    }

    pub fn is_finished(&self) -> bool {
        self.verdict.is_some() || self.games == self.schedule.total()
    }
}
