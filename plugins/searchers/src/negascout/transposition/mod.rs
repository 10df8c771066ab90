//! The transposition table (TT), which all threads share without a lock.

mod bucket;
mod entry;
#[cfg(test)]
mod model;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use othello_core::{Error, Result, simd};
use othello_system::Pages;

use self::bucket::{Bucket, Cells, Generations};
pub(super) use self::entry::{Draft, Entry};

/// A bucket fills one cache line.
const BUCKET_BYTES: usize = size_of::<Cells<AtomicU64>>();
const _: () = assert!(BUCKET_BYTES == 64);

pub(super) struct TranspositionTable {
    buckets: Pages<Cells<AtomicU64>>,
    /// How many of them this game's searches have needed so far.
    in_use: AtomicUsize,
    generations: Generations,
}

impl TranspositionTable {
    /// A table of `mib` MiB. With 0, it remembers nothing.
    pub(super) fn new(mib: usize) -> Result<Self> {
        let buckets = Pages::zeroed(mib.saturating_mul((1 << 20) / BUCKET_BYTES));
        let buckets = buckets
            .map_err(|cause| Error::new(format!("cannot take {mib} MiB for the table: {cause}")))?;
        Ok(Self { buckets, in_use: 0.into(), generations: Generations { current: 1, oldest: 1 } })
    }

    /// Makes room for a search of about so many `entries`. A small search keeps to a small part of
    /// the table, since memory is slow the first time that it is touched. Growing here loses most
    /// entries, but takes no time.
    pub(super) fn start_search(&mut self, entries: u64) {
        self.in_use.fetch_max(self.buckets_for(entries), Relaxed);
        self.generations.current += 1;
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
            for cells in buckets.iter().rev() {
                Bucket { cells, generations: self.generations }.rehash(|key| self.bucket(key));
            }
        }
    }

    pub(super) fn clear(&mut self) {
        (self.in_use, self.generations.oldest) = (0.into(), self.generations.current + 1);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> Option<Bucket<'_, AtomicU64>> {
        let index = (u128::from(key) * self.in_use.load(Relaxed) as u128) >> 64;
        Some(Bucket { cells: self.buckets.get(index as usize)?, generations: self.generations })
    }

    /// Starts to fetch the bucket of `key` from memory.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        if let Some(bucket) = self.bucket(key) {
            simd::prefetch(bucket.cells);
        }
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64, identity: [u64; 2]) -> Option<Entry> {
        self.bucket(key)?.probe(identity)
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, identity: [u64; 2], entry: Entry) {
        if let Some(bucket) = self.bucket(key) {
            bucket.store(key, identity, entry);
        }
    }
}

#[cfg(test)]
mod tests {
    use othello_core::value::INFINITY;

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
