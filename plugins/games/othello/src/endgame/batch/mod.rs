//! Proving that a node fails low, a whole ply of the tree at a time.
//!
//! A depth-first search of the last moves stalls the CPU, on each kernel's latency and on mispredicted
//! branches. Yet its tree is very predictable. One side, the *prover*, needs one good move
//! in each position, and its first choice is good enough some 97 times in 100. The other side, the
//! *defender*, must be shown to fail with every move. These are the cut-nodes and the all-nodes.
//!
//! So [`sweep`] assumes that every first choice will do. It builds that tree breadth first, with one
//! position in each lane of a vector and no branch that depends on a position, and notes the few
//! games in it that end badly for the prover. [`repair`] then searches the prover's other moves
//! above each of those, depth first. The answer is exact, and only its cost rests on the guess.

mod repair;
mod rows;
mod sweep;

use othello_core::simd::{Level, Simd};

use self::rows::Rows;
use self::sweep::Sweep;
use super::{Discs, Solver};
#[cfg(target_arch = "aarch64")]
use crate::kernels::wide::QPair;
#[cfg(target_arch = "x86_64")]
use crate::kernels::wide::{Ymm, Zmm};

/// The length of a list for one ply, and of one for the whole tree. They are not powers of two, so
/// that a row's cells fall in different sets of the CPU's cache.
const PLY: usize = (1 << 14) + 72;
const TREE: usize = (1 << 16) + 72;

// The columns of the lists. A position's parent is the row, among the choices, of the last position
// before it where the prover was to move.
const PROVER: usize = 0;
const DEFENDER: usize = 1;
const PARENT: usize = 2;
/// The moves not yet played.
const UNTRIED: usize = 3;

/// The lists of one thread. A repair may start a batch of its own, so those that outlast a sweep are
/// stacks.
pub(super) struct Batch {
    /// Every position where the prover is to move.
    choices: Rows<4, TREE>,
    /// The choices that led straight to a game that the prover lost.
    failures: Rows<1, TREE>,
    /// For a position that the tree reached again: its parent, and the row of its first visit.
    transpositions: Rows<2, TREE>,
    /// This ply's positions where the defender is to move.
    defences: Rows<3, PLY>,
    /// Those that have moves left to play.
    replies: Rows<4, PLY>,
    /// Positions on their way from one step of a ply to the next.
    spare: Rows<3, PLY>,
}

impl Batch {
    fn new() -> Self {
        Self {
            choices: Rows::new(),
            failures: Rows::new(),
            transpositions: Rows::new(),
            defences: Rows::new(),
            replies: Rows::new(),
            spare: Rows::new(),
        }
    }

    #[inline(always)]
    fn choice(&self, row: usize) -> Discs {
        Discs { own: self.choices.cell(PROVER, row), other: self.choices.cell(DEFENDER, row) }
    }
}

/// Where one batch's rows start in the stacks.
#[derive(Clone, Copy)]
struct Base {
    /// The row in `choices` that stands for the batch's root.
    root: usize,
    failures: usize,
    transpositions: usize,
}

impl<S: Simd, const SIZE: u8> Solver<S, SIZE> {
    /// Whether any of these `moves` beats `alpha`, for when none is likely to. It gives `None` if
    /// the tree is too large.
    pub(super) fn any_beats(&mut self, discs: Discs, moves: u64, alpha: i32) -> Option<bool> {
        let batch = self.batch.get_or_insert_with(Batch::new);
        let base = Base {
            root: batch.choices.len,
            failures: batch.failures.len,
            transpositions: batch.transpositions.len,
        };
        let (simd, cache, budget) = (self.simd, &mut self.cache, &mut self.budget);
        let mut sweep = Sweep::<S, SIZE> { simd, batch, cache, budget, alpha };
        let cached = match S::LEVEL {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => sweep.run::<Zmm>(discs, moves),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => sweep.run::<Ymm>(discs, moves),
            #[cfg(target_arch = "aarch64")]
            Level::Neon => sweep.run::<QPair>(discs, moves),
            _ => sweep.run::<u64>(discs, moves),
        };
        let beats = cached.map(|cached| !self.repair(base, cached, !alpha));
        let batch = self.batch();
        (batch.choices.len, batch.failures.len) = (base.root, base.failures);
        batch.transpositions.len = base.transpositions;
        beats
    }

    #[inline(always)]
    fn batch(&mut self) -> &mut Batch {
        self.batch.as_mut().expect("a sweep has made it")
    }
}
