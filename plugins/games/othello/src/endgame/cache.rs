//! The solver's own transposition table, one for each thread. Unlike the shared one, it fits the CPU's
//! cache.

use super::Discs;

const INDEX_BITS: u32 = 14;

/// What is known of one position.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) discs: Discs,
    pub(super) lower: i8,
    pub(super) upper: i8,
    /// The move that gave the lower bound, or a number that is no square.
    pub(super) best: u8,
    /// The latest row of a batch whose position hashed to this slot. It finds transpositions there.
    pub(super) last_row: u32,
}

impl Entry {
    #[inline(always)]
    pub(super) fn new(discs: Discs) -> Self {
        Self { discs, lower: -64, upper: 64, best: u8::MAX, last_row: 0 }
    }
}

/// It takes its memory when first used, since many searches never come near the end.
#[derive(Default)]
pub(super) struct Cache(Option<Box<[Entry; 1 << INDEX_BITS]>>);

impl Cache {
    /// The one place for `discs`. It may hold another position.
    #[inline(always)]
    pub(super) fn slot(&mut self, discs: Discs) -> &mut Entry {
        let mixed = discs.own.wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ discs.other.rotate_left(32).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        &mut self.0.get_or_insert_with(allocate)[(mixed >> (64 - INDEX_BITS)) as usize]
    }

    #[cfg(test)]
    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter().flat_map(|entries| entries.iter())
    }
}

#[cold]
fn allocate() -> Box<[Entry; 1 << INDEX_BITS]> {
    let entries = vec![Entry::new(Discs::default()); 1 << INDEX_BITS];
    entries.try_into().unwrap_or_else(|_| unreachable!("the length is the array's"))
}
