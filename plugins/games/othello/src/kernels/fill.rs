//! Legal moves and stable discs, by flood fills along the lines of the board.

use othello_core::simd::Simd;

use super::lanes::Lanes;
use super::lines::{INNER, STEPS};

/// The `sources` and every square that they reach through `path` alone: going up, and going down.
///
/// This is the Kogge-Stone occluded fill, which Steffan Westcott brought to chess. It moves one
/// square, then two, then four. `upper_ends` has the squares at the top of `stride` path squares in
/// a row, and `lower_ends` those at the bottom.
#[inline(always)]
fn fill<S: Simd>(simd: S, sources: u64, path: Lanes<S>) -> [Lanes<S>; 2] {
    let step = Lanes::new(simd, STEPS);
    let [mut up, mut down] = [Lanes::splat(simd, sources); 2];
    let (mut upper_ends, mut stride) = (path, step);
    for _ in 0..3 {
        let lower_ends = upper_ends >> (stride - step);
        up = up | upper_ends & up << stride;
        down = down | lower_ends & down >> stride;
        upper_ends = upper_ends & upper_ends << stride;
        stride = stride + stride;
    }
    [up, down]
}

/// The empty squares on which `mover` would flip a disc.
///
/// The mover's discs flow through the opponent's. A move is legal one step past any that they reach.
#[inline(always)]
pub(crate) fn legal<S: Simd>(simd: S, mover: u64, opponent: u64) -> u64 {
    #[cfg(target_arch = "aarch64")]
    if S::LEVEL == othello_core::simd::Level::Neon {
        // SAFETY: the token vouches for NEON.
        return unsafe { super::neon::legal(mover, opponent) };
    }
    let step = Lanes::new(simd, STEPS);
    let flippable = Lanes::splat(simd, opponent) & Lanes::new(simd, INNER);
    let [up, down] = fill(simd, mover, flippable);
    ((up & flippable) << step | (down & flippable) >> step).union() & !(mover | opponent)
}

/// The squares that the side with the discs `own` has or might yet win, or `None` if there are more
/// than `most`. The other side's discs outside this set are stable.
///
/// It might win any `empty` square. It can flip a disc only on a line that has an empty square, and
/// only between two squares that it holds by then. So on such lines, whatever lies between two
/// squares within reach is within reach too, until that adds no more.
#[inline(always)]
pub(crate) fn within_reach<S: Simd>(simd: S, own: u64, empty: u64, most: u32) -> Option<u64> {
    let inner = Lanes::new(simd, INNER);
    let [up, down] = fill(simd, empty, inner);
    let open = up | down;
    let mut reach = own | empty;
    loop {
        let [up, down] = fill(simd, reach, inner);
        let wider = reach | (up & down & open).union();
        let is_few = wider.count_ones() <= most;
        // One branch for both reasons to stop, since the CPU can predict neither.
        if (wider == reach) | !is_few {
            return is_few.then_some(wider);
        }
        reach = wider;
    }
}
