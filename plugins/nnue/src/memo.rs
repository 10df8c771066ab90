//! The latest scores. A search that deepens, orders and probes asks for many of them again.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use othello_board::Othello;

/// More slots are found less often in the CPU's cache, and save no time.
const SLOTS: usize = 1 << 15;

/// Each word holds 48 bits of a position's hash and its score, so threads need no lock.
pub(crate) struct Memo(Box<[AtomicU64; SLOTS]>);

pub(crate) struct Slot<'a> {
    word: &'a AtomicU64,
    check: u64,
}

impl Memo {
    pub(crate) fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub(crate) fn slot(&self, board: &Othello) -> Slot<'_> {
        let folded = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        let mixed = folded(board.mover(), 0x9e37_79b9_7f4a_7c15) ^ board.opponent();
        let hash = folded(mixed, 0xbf58_476d_1ce4_e5b9);
        Slot { word: &self.0[hash as usize % SLOTS], check: hash & !0xffff }
    }
}

impl Slot<'_> {
    #[inline(always)]
    pub(crate) fn score(&self) -> Option<i32> {
        let word = self.word.load(Relaxed);
        (word & !0xffff == self.check).then_some((word as i16).into())
    }

    #[inline(always)]
    pub(crate) fn keep(self, score: i32) -> i32 {
        self.word.store(self.check | u64::from(score as u16), Relaxed);
        score
    }
}
