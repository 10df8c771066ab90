//! The one kind of memory that a search's threads share without a lock.
//!
//! No access is ordered against another, so x86 promises this code nothing that ARM does not. The
//! tests put loom's words in their place, and try every order in which stores may be seen.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

pub(super) trait Word: Default {
    fn get(&self) -> u64;
    fn set(&self, value: u64);
}

macro_rules! relaxed {
    ($atomic:ty) => {
        impl Word for $atomic {
            #[inline(always)]
            fn get(&self) -> u64 {
                self.load(Relaxed)
            }

            #[inline(always)]
            fn set(&self, value: u64) {
                self.store(value, Relaxed);
            }
        }
    };
}

relaxed!(AtomicU64);
#[cfg(test)]
relaxed!(loom::sync::atomic::AtomicU64);
