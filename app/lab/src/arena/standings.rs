//! The totals of a match or tournament. Their size is bounded, however many games there are.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use othello_core::Side;
use othello_formats::json::{Forfeit, Played, Usage};

use super::schedule::{Schedule, Slot};
use super::stats::{Duplicates, History, Mean, Pairs, Repeats, Sprt, Verdict};
use super::store::Manifest;

/// How many forfeits of each engine the report shows.
const FORFEITS_KEPT: usize = 500;

/// The games of one pairing.
#[derive(Clone, Debug, Default)]
pub struct PairingTally {
    /// Each engine's losses, draws and wins. Both lose a game that both forfeit.
    pub results: [[u64; 3]; 2],
    pub forfeits: u64,
    /// The pairs that the statistics use, from the first engine's side: no repeats or walkovers.
    pub pairs: Pairs,
    /// The disc margin. Each of those pairs that had no forfeit is a sample: its mean margin.
    pub margin: Mean,
    pub repeated_pairs: u64,
}

/// What one engine did in all its pairings.
#[derive(Clone, Debug, Default)]
pub struct EngineTally {
    /// Losses, draws and wins.
    pub results: [u64; 3],
    pub forfeits: u64,
    pub usage: Usage,
    /// How its searches departed from its limits.
    pub caveat: Option<String>,
    /// Why it did not start, and how many games that cost.
    pub absence: Option<(String, u64)>,
    /// Its other forfeits, up to a limit.
    pub faults: Vec<Fault>,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub game: u64,
    pub opponent: usize,
    pub forfeit: Forfeit,
}

impl EngineTally {
    fn count(&mut self, game: &Played, side: Side, opponent: usize) {
        self.results[game.half_points(side)] += 1;
        self.usage.include(game.usage[side.index()]);
        if self.caveat.is_none() {
            self.caveat.clone_from(&game.caveats[side.index()]);
        }
        let Some(forfeit) = game.forfeit_of(side) else { return };
        self.forfeits += 1;
        if forfeit.absent {
            self.absence.get_or_insert_with(|| (forfeit.reason.clone(), 0)).1 += 1;
        } else if self.faults.len() < FORFEITS_KEPT {
            self.faults.push(Fault { game: game.number, opponent, forfeit: forfeit.clone() });
        }
    }
}

/// One game of a pair, from the side of the pairing's first engine.
#[derive(Clone, Copy, Default)]
struct Half {
    half_points: usize,
    margin: Option<i32>,
    is_walkover: bool,
    /// The hash of its pairing and its moves.
    hash: u64,
}

pub struct Standings {
    pub schedule: Schedule,
    pub games: u64,
    pub tallies: Vec<PairingTally>,
    pub engines: Vec<EngineTally>,
    pub duplicates: Duplicates,
    /// The first pairing's pentanomial counts over the course of the run.
    pub history: History<Pairs>,
    /// How many of the first pairing's games ended in each margin.
    pub margins: BTreeMap<i32, u64>,
    pub verdict: Option<Verdict>,
    sprt: Option<Sprt>,
    repeats: Repeats,
    last: Half,
}

impl Standings {
    pub fn new(manifest: &Manifest) -> Self {
        let schedule = manifest.schedule();
        Self {
            games: 0,
            tallies: vec![PairingTally::default(); schedule.pairings.len()],
            engines: vec![EngineTally::default(); manifest.engines.len()],
            duplicates: Duplicates::default(),
            history: History::default(),
            margins: BTreeMap::new(),
            verdict: None,
            // A shard sees only a part of the sequence, so the merge makes the test.
            sprt: manifest.sprt.filter(|_| manifest.shard.count == 1),
            repeats: Repeats::default(),
            last: Half::default(),
            schedule,
        }
    }

    /// Takes the next game of the schedule.
    pub fn count(&mut self, game: &Played) {
        let slot = self.schedule.slot(game.number);
        let seats = self.schedule.seats(game.number);
        self.games += 1;
        for side in Side::BOTH {
            self.engines[seats[side.index()]].count(game, side, seats[(!side).index()]);
        }

        let (side, sign) = if slot.is_swapped { (Side::White, -1) } else { (Side::Black, 1) };
        let half = Half {
            half_points: game.half_points(side),
            margin: game.margin.map(|it| it.saturating_mul(sign)),
            is_walkover: game.is_walkover(),
            hash: hash((slot.pairing, &game.start, &game.moves)),
        };
        if !half.is_walkover {
            self.duplicates.add(half.hash);
        }
        let tally = &mut self.tallies[slot.pairing];
        tally.results[0][half.half_points] += 1;
        tally.results[1][game.half_points(!side)] += 1;
        tally.forfeits += u64::from(game.forfeit.is_some());
        if let (0, Some(margin)) = (slot.pairing, half.margin) {
            *self.margins.entry(margin).or_default() += 1;
        }
        let first = std::mem::replace(&mut self.last, half);
        if slot.is_swapped && !first.is_walkover && !half.is_walkover {
            self.count_pair(slot, [first, half]);
        }
    }

    fn count_pair(&mut self, slot: Slot, pair: [Half; 2]) {
        let (tally, [first, second]) = (&mut self.tallies[slot.pairing], pair);
        if !self.repeats.is_new(hash(pair.map(|half| (half.hash, half.half_points)))) {
            tally.repeated_pairs += 1;
            return;
        }
        tally.pairs.0[first.half_points + second.half_points] += 1;
        if let (Some(first), Some(second)) = (first.margin, second.margin) {
            tally.margin.add(f64::from(first).midpoint(second.into()));
        }
        if slot.pairing == 0 {
            self.history.add(tally.pairs);
            self.verdict = self.sprt.and_then(|sprt| sprt.verdict(&tally.pairs));
        }
    }

    /// Whether an SPRT has ended because the pairs only repeat.
    pub fn is_out_of_pairs(&self) -> bool {
        self.sprt.is_some() && self.repeats.are_exhausted()
    }

    /// Whether the remaining games are needless.
    pub fn is_decided(&self) -> bool {
        self.verdict.is_some() || self.is_out_of_pairs()
    }

    pub fn is_finished(&self) -> bool {
        self.is_decided() || self.games == self.schedule.total()
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
