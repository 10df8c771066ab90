//! Seeded randomness that gives the same numbers in every release.

use rand::{RngExt, SeedableRng};

/// The generator behind every random choice: PCG XSL RR 128/64 (MCG).
pub type Generator = rand_pcg::Pcg64Mcg;

/// A generator that starts from `seed`.
pub fn generator(seed: u64) -> Generator {
    Generator::seed_from_u64(seed)
}

/// The seed of stream `index` of `seed`, such as one game of a match. This is SplitMix64.
pub const fn derive(seed: u64, index: u64) -> u64 {
    let mut z = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// One of `items`, each as likely as the others.
#[inline]
pub fn pick<I: ExactSizeIterator>(generator: &mut Generator, mut items: I) -> Option<I::Item> {
    match items.len() {
        0 => None,
        count => items.nth(generator.random_range(0..count as u32) as usize),
    }
}
