//! The two cells that a position's key chooses between.
//!
//! A cell stores its position XORed with a seal of its other words. If a reader sees words of
//! different writes, in whatever order, the seal does not fit and the cell matches no position. This
//! is the lockless table of Robert Hyatt's Crafty.

use super::entry::Entry;
use crate::negascout::word::Word;

/// Two words of a position's sealed identity, then [`DATA`] and [`ORIGIN`].
type Cell<W> = [W; 4];

/// The packed [`Entry`].
const DATA: usize = 2;
/// The generation that wrote it, and below that the top [`KEY_BITS`] of its key.
const ORIGIN: usize = 3;

/// Enough to find a cell's bucket in a table that has grown to 16 GiB.
const KEY_BITS: u32 = 28;

pub(super) type Cells<W> = [Cell<W>; 2];

/// The numbers of the searches whose cells count.
#[derive(Clone, Copy)]
pub(super) struct Generations {
    pub(super) current: u64,
    /// Cells of earlier generations count as empty, so clearing takes no time.
    pub(super) oldest: u64,
}

pub(super) struct Bucket<'a, W> {
    pub(super) cells: &'a Cells<W>,
    pub(super) generations: Generations,
}

/// The origin is sealed too, or a new one could bring a cleared entry back. It is scattered first, so
/// that a change in it does not cancel one in the data.
#[inline(always)]
fn seal(data: u64, origin: u64) -> u64 {
    data ^ origin.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl<'a, W: Word> Bucket<'a, W> {
    #[inline(always)]
    pub(super) fn probe(&self, identity: [u64; 2]) -> Option<Entry> {
        let [first, second] = self.cells;
        self.read(first, identity).or_else(|| self.read(second, identity))
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, identity: [u64; 2], entry: Entry) {
        let [first, second] = self.cells;
        let (cell, entry) = if let Some(older) = self.read(first, identity) {
            (first, entry.merged(older))
        } else if let Some(older) = self.read(second, identity) {
            (second, entry.merged(older))
        } else {
            (self.victim(), entry)
        };
        let data = entry.pack();
        let origin = self.generations.current << KEY_BITS | key >> (64 - KEY_BITS);
        let seal = seal(data, origin);
        write(cell, [identity[0] ^ seal, identity[1] ^ seal, data, origin]);
    }

    /// Moves each cell to the bucket that its key now has.
    pub(super) fn rehash(&self, bucket: impl Fn(u64) -> Option<Self>) {
        for cell in self.cells.iter().rev() {
            let words = cell.each_ref().map(W::get);
            cell[ORIGIN].set(0);
            if words[ORIGIN] >> KEY_BITS >= self.generations.oldest
                && let Some(bucket) = bucket(words[ORIGIN] << (64 - KEY_BITS))
            {
                write(bucket.victim(), words);
            }
        }
    }

    #[inline(always)]
    fn read(&self, cell: &Cell<W>, identity: [u64; 2]) -> Option<Entry> {
        let (data, origin) = (cell[DATA].get(), cell[ORIGIN].get());
        let seal = seal(data, origin);
        let is_match = cell[0].get() ^ seal == identity[0]
            && cell[1].get() ^ seal == identity[1]
            && origin >> KEY_BITS >= self.generations.oldest;
        is_match.then(|| Entry::unpack(data))
    }

    /// The replacement scheme: the older generation is replaced first, and then the lower draft.
    #[inline(always)]
    fn victim(&self) -> &'a Cell<W> {
        let [first, second] = self.cells;
        if self.priority(second) < self.priority(first) { second } else { first }
    }

    #[inline(always)]
    fn priority(&self, cell: &Cell<W>) -> u64 {
        let generation = cell[ORIGIN].get() >> KEY_BITS;
        let draft = cell[DATA].get() >> 32 & 0xffff;
        if generation < self.generations.oldest { 0 } else { generation << 16 | draft }
    }
}

#[inline(always)]
fn write<W: Word>(cell: &Cell<W>, words: [u64; 4]) {
    cell.iter().zip(words).for_each(|(word, value)| word.set(value));
}
