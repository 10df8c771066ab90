//! The evaluation cache. Iterative deepening, move ordering and ProbCut ask for many scores again.

use std::sync::{Mutex, PoisonError};

use othello_board::Othello;

/// A larger table misses the CPU's cache more often, and saves no time.
const SLOTS: usize = 1 << 15;

/// The memos that no worker is using. Each worker has one to itself, so that no two cores fight over
/// a cache line, and hands it back for the next search.
#[derive(Default)]
pub(crate) struct Shelf(Mutex<Vec<Box<[u64]>>>);

/// Each word holds 48 bits of a position's hash and its score.
pub(crate) struct Memo<'a> {
    words: Box<[u64]>,
    shelf: &'a Shelf,
}

pub(crate) struct Slot<'a> {
    word: &'a mut u64,
    check: u64,
}

impl Shelf {
    pub(crate) fn lend(&self) -> Memo<'_> {
        let spare = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Memo { words: spare.unwrap_or_else(|| vec![0; SLOTS].into()), shelf: self }
    }
}

impl Drop for Memo<'_> {
    fn drop(&mut self) {
        let words = std::mem::take(&mut self.words);
        self.shelf.0.lock().unwrap_or_else(PoisonError::into_inner).push(words);
    }
}

impl Memo<'_> {
    #[inline(always)]
    pub(crate) fn slot(&mut self, board: &Othello) -> Slot<'_> {
        let folded = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        let mixed = folded(board.mover(), 0x9e37_79b9_7f4a_7c15) ^ board.opponent();
        let hash = folded(mixed, 0xbf58_476d_1ce4_e5b9);
        Slot { word: &mut self.words[hash as usize % SLOTS], check: hash & !0xffff }
    }
}

impl Slot<'_> {
    #[inline(always)]
    pub(crate) fn score(&self) -> Option<i32> {
        (*self.word & !0xffff == self.check).then_some((*self.word as i16).into())
    }

    #[inline(always)]
    pub(crate) fn keep(self, score: i32) -> i32 {
        *self.word = self.check | u64::from(score as u16);
        score
    }
}
