//! ABDADA's busy marks: the positions that some thread is searching.
//!
//! A claim is only advice, and guards no data. A race or a collision costs repeated work, or puts a
//! move later in its list.

use std::sync::atomic::AtomicU64;

use super::word::Word;

/// The keys of the claimed positions.
pub(super) struct Claims<const SLOTS: usize, W = AtomicU64>(Box<[W; SLOTS]>);

/// Lasts until it is dropped.
pub(super) struct Claim<'a, W: Word = AtomicU64>(&'a W);

impl<const SLOTS: usize, W: Word> Claims<SLOTS, W> {
    pub(super) fn new() -> Self {
        Self(Box::new(std::array::from_fn(|_| W::default())))
    }

    /// Claims the position of `key`, unless another thread has.
    #[inline(always)]
    pub(super) fn claim(&self, key: u64) -> Option<Claim<'_, W>> {
        let slot = &self.0[key as usize % SLOTS];
        (slot.get() != key).then(|| {
            slot.set(key);
            Claim(slot)
        })
    }
}

impl<W: Word> Drop for Claim<'_, W> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.set(0);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    /// Lets a thread claim each of the `keys`, all in one slot and in every order that loom finds.
    fn race(keys: [u64; 2], check: fn([bool; 2])) {
        loom::model(move || {
            let claims = Arc::new(Claims::<1, loom::sync::atomic::AtomicU64>::new());
            let threads = keys.map(|key| {
                let claims = Arc::clone(&claims);
                loom::thread::spawn(move || claims.claim(key).is_some())
            });
            check(threads.map(|thread| thread.join().unwrap()));
            assert!(keys.iter().all(|&key| claims.claim(key).is_some()), "a claim was left behind");
        });
    }

    #[test]
    fn one_of_the_rivals_for_a_position_gets_it() {
        race([7, 7], |[first, second]| assert!(first || second));
    }

    #[test]
    fn positions_that_share_a_slot_do_not_hold_each_other_up() {
        race([7, 8], |[first, second]| assert!(first && second));
    }

    #[test]
    fn a_claim_holds_until_it_is_dropped() {
        let claims = Claims::<4>::new();
        let claim = claims.claim(7);
        assert!(claim.is_some() && claims.claim(7).is_none());
        drop(claim);
        assert!(claims.claim(7).is_some());
    }
}
