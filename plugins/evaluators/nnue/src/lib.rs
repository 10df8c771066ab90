//! The `nnue` evaluator: a small quantised network that reads 64 groups of squares.
//!
//! Each of the board's eight symmetries has an accumulator of 32 bytes. Every group adds a learned
//! vector for its contents to the two accumulators that look at its part of the board. A head of
//! 256 → 32 → 16 → 1, one for each phase of the game, turns them into the final margin.
#![doc(hidden)]

mod features;
mod head;
mod kernels;
mod memo;
mod network;
mod orbits;
mod shapes;
mod table;
mod terms;
#[cfg(test)]
mod tests;
mod training;
mod version_1;

use std::sync::{Arc, LazyLock};

use othello_board::Othello;
use othello_core::simd::{Level, Simd};
use othello_core::value::DISC;
use othello_core::{
    ErrorModel, Evaluator, EvaluatorContext, Plugin, Result, Term, Unit, Worker, dispatch,
    register, vectorize,
};
use othello_learning::groups::Places;
use othello_learning::{GREATEST, Source, wipe_out};

use self::features::{Discs, Features, PLACES};
use self::memo::{Memo, Shelf};
pub use self::network::Network;

register!(
    Plugin::new(
        "nnue",
        "A quantised neural network on patterns of discs and legal moves, in discs"
    )
    .rank(110)
    .option(Source::<Network>::option())
    .evaluator::<Othello, _>(Nnue::new)
);
register!(othello_learning::trainer::<Network>());

/// The bonus for the side to move. It cancels the odd-even effect: a search favours the side that moves
/// last, since that side takes the maximum of noisy scores.
const TEMPO: i32 = DISC * 2 / 5;

/// The boards of a batch whose entries are on their way from memory at once.
const WAITING: usize = 16;

struct Nnue {
    network: Arc<Source<Network>>,
    memos: Shelf,
    simd: Level,
}

impl Nnue {
    fn new(context: &EvaluatorContext) -> Result<Self> {
        static BUILT_IN: LazyLock<Arc<Source<Network>>> = LazyLock::new(Source::built_in);
        Ok(Self {
            network: BUILT_IN.or_chosen(context)?,
            memos: Shelf::default(),
            simd: context.simd,
        })
    }
}

impl Evaluator<Othello> for Nnue {
    fn worker(&self) -> Box<dyn Worker<Othello> + '_> {
        let (network, memo, places) = (self.network.get(), self.memos.lend(), &*PLACES);
        dispatch!(self.simd, simd => Box::new(Scorer { simd, network, memo, places, parent: Discs::NONE, waiting: [Features::NONE; _] }))
    }

    fn prepare(&self) {
        self.worker();
    }

    fn unit(&self) -> Unit {
        Unit::Discs
    }

    fn terms(&self, board: &Othello) -> Vec<Term> {
        let learned = || terms::terms(self.network.get(), board, self.worker().position(board));
        wipe_out::terms(board).unwrap_or_else(learned)
    }

    fn error_model(&self) -> Option<ErrorModel> {
        self.network.error_model()
    }
}

struct Scorer<'a, S> {
    simd: S,
    network: &'a Network,
    memo: Memo<'a>,
    places: &'static Places,
    /// The last position whose children were scored.
    parent: Discs,
    waiting: [Features; WAITING],
}

#[inline(always)]
fn score(simd: impl Simd, network: &Network, features: &Features, board: &Othello) -> i32 {
    if let Some(score) = wipe_out::score(simd, board) {
        return score;
    }
    network.margin(simd, features).saturating_add(TEMPO).clamp(-GREATEST, GREATEST)
}

impl<S: Simd> Worker<Othello> for Scorer<'_, S> {
    fn position(&mut self, board: &Othello) -> i32 {
        vectorize!(self.simd, {
            let slot = self.memo.slot(board);
            if let Some(score) = slot.score() {
                return score;
            }
            // A search that scores a position is likely to score its children next.
            self.parent = Discs::of(self.places, board);
            let features = Features::new(self.simd, self.places, &self.parent, board);
            slot.keep(score(self.simd, self.network, &features, board))
        })
    }

    /// The network mostly waits for its entries, so this fetches those of several boards before it
    /// scores any.
    fn batch(&mut self, boards: &[Othello], scores: &mut [i32]) {
        vectorize!(self.simd, {
            let Self { simd, network, places, ref mut waiting, .. } = *self;
            for (boards, scores) in boards.chunks(WAITING).zip(scores.chunks_mut(WAITING)) {
                for (features, board) in waiting.iter_mut().zip(boards) {
                    *features = Features::new(simd, places, &Discs::of(places, board), board);
                    network.prefetch(features);
                }
                for ((place, features), board) in scores.iter_mut().zip(&*waiting).zip(boards) {
                    *place = score(simd, network, features, board);
                }
            }
        })
    }

    fn child(&mut self, parent: &Othello, board: &Othello) -> i32 {
        vectorize!(self.simd, {
            let slot = self.memo.slot(board);
            if let Some(score) = slot.score() {
                return score;
            }
            if !self.parent.are_of(parent) {
                self.parent = Discs::of(self.places, parent);
            }
            let discs = self.parent.after(self.places, board);
            let features = Features::new(self.simd, self.places, &discs, board);
            slot.keep(score(self.simd, self.network, &features, board))
        })
    }
}
