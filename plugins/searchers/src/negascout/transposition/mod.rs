//! The transposition table (TT), which all threads share without a lock.
//!
//! An entry stores its position XORed with its data. If two threads write it at once, the mixture
//! matches no position, so a reader never takes one position's bounds for another's. This is the
//! lockless table of Robert Hyatt's Crafty.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use othello_core::value::INFINITY;
use othello_core::{Error, Result, simd};
use othello_system::Pages;

/// How thoroughly a position is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Draft {
    pub(super) depth: u8,
    /// The selectivity level: ProbCut prunes the most at 0, and nothing at [`Draft::CERTAIN`].
    pub(super) confidence: u8,
}

impl Draft {
    /// The confidence of a full-width search.
    pub(super) const CERTAIN: u8 = 5;

    #[inline(always)]
    pub(super) fn covers(self, other: Self) -> bool {
        self.depth >= other.depth && self.confidence >= other.confidence
    }
}

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) lower: i32,
    pub(super) upper: i32,
    pub(super) draft: Draft,
    /// The hash move, as its slot.
    pub(super) best: Option<u8>,
}

impl Entry {
    /// The entry of a search that found `value` with the window from `alpha` to `beta`.
    #[inline(always)]
    pub(super) fn new(value: i32, alpha: i32, beta: i32, draft: Draft, best: Option<u8>) -> Self {
        let lower = if value > alpha { value } else { -INFINITY };
        let upper = if value < beta { value } else { INFINITY };
        Self { lower, upper, draft, best }
    }

    /// The value to return, if this entry cuts off a search to `draft` between `alpha` and `beta`.
    #[inline(always)]
    pub(super) fn cutoff(&self, draft: Draft, alpha: i32, beta: i32) -> Option<i32> {
        let bound = if self.lower > alpha { self.lower } else { self.upper };
        let cuts_off = self.lower >= beta || self.upper <= alpha || self.lower == self.upper;
        (self.draft.covers(draft) && cuts_off).then_some(bound)
    }

    /// This entry with what an `older` one for the same position adds to it.
    #[inline(always)]
    fn merged(self, older: Self) -> Self {
        let best = self.best.or(older.best);
        let (lower, upper) = (self.lower.max(older.lower), self.upper.min(older.upper));
        if older.draft > self.draft {
            Self { best: older.best.or(best), ..older }
        } else if older.draft == self.draft && lower <= upper {
            // Keep the move of an exact value: a move that only failed high need not be the best.
            let was_exact = older.lower == older.upper && self.lower != self.upper;
            Self { lower, upper, best: if was_exact { older.best } else { best }, ..self }
        } else {
            Self { best, ..self }
        }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(self.lower as u16)
            | u64::from(self.upper as u16) << 16
            | u64::from(self.draft.confidence) << 32
            | u64::from(self.draft.depth) << 40
            | self.best.map_or(0, |slot| 0x100 | u64::from(slot)) << 48
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        Self {
            lower: (data as i16).into(),
            upper: ((data >> 16) as i16).into(),
            draft: Draft { confidence: (data >> 32) as u8, depth: (data >> 40) as u8 },
            best: (data >> 56 != 0).then_some((data >> 48) as u8),
        }
    }
}

/// Two words of a position's identity, then [`DATA`] and [`ORIGIN`].
type Cell = [AtomicU64; 4];

/// The packed [`Entry`].
const DATA: usize = 2;
/// The generation that wrote it, and below that the top [`KEY_BITS`] of its key.
const ORIGIN: usize = 3;

/// Enough to find a cell's bucket in a table that has grown to 16 GiB.
const KEY_BITS: u32 = 28;

/// Two cells in one cache line.
type Bucket = [Cell; 2];

const _: () = assert!(size_of::<Bucket>() == 64);

pub(super) struct TranspositionTable {
    buckets: Pages<Bucket>,
    /// How many of them this game's searches have needed so far.
    in_use: AtomicUsize,
    /// The number of the current search.
    generation: u64,
    /// Cells of earlier generations count as empty, so clearing takes no time.
    oldest_generation: u64,
}

impl TranspositionTable {
    /// A table of `mib` MiB. With 0, it remembers nothing.
    pub(super) fn new(mib: usize) -> Result<Self> {
        let buckets = Pages::zeroed(mib.saturating_mul((1 << 20) / size_of::<Bucket>()));
        let buckets = buckets
            .map_err(|cause| Error::new(format!("cannot take {mib} MiB for the table: {cause}")))?;
        Ok(Self { buckets, in_use: 0.into(), generation: 1, oldest_generation: 1 })
    }

    /// Makes room for a search of about so many `entries`. A small search keeps to a small part of
    /// the table, since memory is slow the first time that it is touched. Growing here loses most
    /// entries, but takes no time.
    pub(super) fn start_search(&mut self, entries: u64) {
        self.in_use.fetch_max(self.buckets_for(entries), Relaxed);
        self.generation += 1;
    }

    fn buckets_for(&self, entries: u64) -> usize {
        const FEWEST: u64 = 1 << 12;
        (entries / 2).max(FEWEST).next_power_of_two().min(self.buckets.len() as u64) as usize
    }

    /// Makes room for so many `entries` in the middle of a search, and moves the cells to their new
    /// buckets for as long as `go_on` allows. Other threads can at worst miss an entry meanwhile.
    pub(super) fn grow(&self, entries: u64, go_on: impl Fn() -> bool) {
        let wanted = self.buckets_for(entries);
        let old = self.in_use.fetch_max(wanted, Relaxed);
        if old >= wanted {
            return;
        }
        // A cell only moves to a higher bucket, so a downward scan meets each once.
        for buckets in self.buckets[..old].rchunks(1 << 12).take_while(|_| go_on()) {
            for cell in buckets.as_flattened().iter().rev() {
                let words = cell.each_ref().map(|word| word.load(Relaxed));
                cell[ORIGIN].store(0, Relaxed);
                let Some([first, second]) = self.bucket(words[ORIGIN] << (64 - KEY_BITS)) else {
                    continue;
                };
                if words[ORIGIN] >> KEY_BITS >= self.oldest_generation {
                    let place =
                        if self.priority(second) < self.priority(first) { second } else { first };
                    place.iter().zip(words).for_each(|(word, value)| word.store(value, Relaxed));
                }
            }
        }
    }

    pub(super) fn clear(&mut self) {
        (self.in_use, self.oldest_generation) = (0.into(), self.generation + 1);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> Option<&Bucket> {
        self.buckets.get(((u128::from(key) * self.in_use.load(Relaxed) as u128) >> 64) as usize)
    }

    /// Starts to fetch the bucket of `key` from memory.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        if let Some(bucket) = self.bucket(key) {
            simd::prefetch(bucket);
        }
    }

    #[inline(always)]
    fn read(&self, cell: &Cell, identity: [u64; 2]) -> Option<Entry> {
        let data = cell[DATA].load(Relaxed);
        let is_match = cell[0].load(Relaxed) ^ data == identity[0]
            && cell[1].load(Relaxed) ^ data == identity[1]
            && cell[ORIGIN].load(Relaxed) >> KEY_BITS >= self.oldest_generation;
        is_match.then(|| Entry::unpack(data))
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64, identity: [u64; 2]) -> Option<Entry> {
        let [first, second] = self.bucket(key)?;
        self.read(first, identity).or_else(|| self.read(second, identity))
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, identity: [u64; 2], entry: Entry) {
        let Some([first, second]) = self.bucket(key) else { return };
        let (cell, entry) = if let Some(older) = self.read(first, identity) {
            (first, entry.merged(older))
        } else if let Some(older) = self.read(second, identity) {
            (second, entry.merged(older))
        } else if self.priority(second) < self.priority(first) {
            (second, entry)
        } else {
            (first, entry)
        };
        let data = entry.pack();
        cell[0].store(identity[0] ^ data, Relaxed);
        cell[1].store(identity[1] ^ data, Relaxed);
        cell[DATA].store(data, Relaxed);
        cell[ORIGIN].store(self.generation << KEY_BITS | key >> (64 - KEY_BITS), Relaxed);
    }

    /// The replacement scheme: the older generation is replaced first, and then the lower draft.
    #[inline(always)]
    fn priority(&self, cell: &Cell) -> u64 {
        let generation = cell[ORIGIN].load(Relaxed) >> KEY_BITS;
        let draft = cell[DATA].load(Relaxed) >> 32 & 0xffff;
        if generation < self.oldest_generation { 0 } else { generation << 16 | draft }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DRAFT: Draft = Draft { depth: 9, confidence: 2 };

    #[test]
    fn bounds_of_one_draft_add_up_until_they_are_cleared() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.start_search(0);
        table.store(7, [1, 2], Entry::new(-300, -301, -300, DRAFT, Some(0)));
        table.store(7, [1, 2], Entry::new(40, 50, 51, DRAFT, None));
        let both = Entry { lower: -300, upper: 40, draft: DRAFT, best: Some(0) };
        assert_eq!(table.probe(7, [1, 2]), Some(both));
        assert_eq!(table.probe(7, [1, 3]), None);
        let cutoffs = [-301, 0, 40].map(|it| both.cutoff(DRAFT, it, it + 1));
        assert_eq!(cutoffs, [Some(-300), None, Some(40)]);
        assert_eq!(both.cutoff(DRAFT, -400, 400), None);
        assert_eq!(Entry::new(7, 0, 9, DRAFT, None).cutoff(DRAFT, -400, 400), Some(7));
        assert_eq!(both.cutoff(Draft { depth: 3, confidence: Draft::CERTAIN }, 40, 41), None);
        table.clear();
        table.start_search(0);
        assert_eq!(table.probe(7, [1, 2]), None);
    }

    #[test]
    fn growing_keeps_every_entry() {
        let mut table = TranspositionTable::new(4).unwrap();
        table.start_search(0);
        let keys = || (0..6000).map(|it| othello_core::random::derive(1, it));
        let entry = |key: u64| Entry::new(key as i8 as i32, -INFINITY, INFINITY, DRAFT, None);
        keys().for_each(|key| table.store(key, [key, 0], entry(key)));
        let found = |table: &TranspositionTable| {
            Vec::from_iter(keys().map(|key| table.probe(key, [key, 0])))
        };
        let before = found(&table);
        assert!(before.iter().flatten().count() > 4000);
        table.grow(u64::MAX, || true);
        assert_eq!((table.in_use.load(Relaxed), found(&table)), (table.buckets.len(), before));
    }

    #[test]
    fn a_bound_leaves_the_move_of_an_exact_value() {
        let exact = Entry::new(7, 0, 9, DRAFT, Some(1));
        assert_eq!(Entry::new(3, 0, 1, DRAFT, Some(2)).merged(exact), exact);
    }

    #[test]
    fn threads_that_fight_over_a_bucket_never_read_a_mixture() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.start_search(0);
        let entry = |n: u64| Entry::new(n as i32, -INFINITY, INFINITY, DRAFT, Some(n as u8));
        let identity = |n| [0, 1].map(|word| othello_core::random::derive(n, word));
        std::thread::scope(|scope| {
            for first in 0..4 {
                let table = &table;
                scope.spawn(move || {
                    for n in (first..200_000).map(|it| it % 5) {
                        table.store(0, identity(n), entry(n));
                        let found = table.probe(0, identity(4 - n));
                        assert!(found.is_none_or(|found| found == entry(4 - n)));
                    }
                });
            }
        });
    }
}
