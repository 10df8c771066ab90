//! Hand-weighted evaluators, whose score is the sum of a few named terms.

use othello_board::{Othello, Othello4, Othello6, OthelloBoard};
use othello_core::simd::{Level, Portable, Simd};
use othello_core::{
    Evaluator, EvaluatorContext, Options, Plugin, Result, Term, Unit, Worker, dispatch, vectorize,
};

/// The terms of a score. They must not change when the board is turned or mirrored.
pub(crate) trait Terms: Sized + Send + Sync + 'static {
    /// What the terms count.
    const UNIT: Unit = Unit::Points;

    /// Reads the weights from the plugin's options.
    fn new(options: &Options) -> Result<Self>;

    /// The name and value of each term, for the side to move. Mark it `#[inline(always)]`, or it
    /// will not get the instructions of `simd`.
    fn of<const SIZE: u8>(
        &self,
        board: &OthelloBoard<SIZE>,
        simd: impl Simd,
    ) -> impl IntoIterator<Item = (&'static str, i32)>;
}

/// Makes `plugin` the sum of `T`, on every size of board.
pub(crate) fn on_every_size<T: Terms>(plugin: Plugin) -> Plugin {
    let build = |context: &EvaluatorContext| {
        Ok(Sum { terms: T::new(&context.options)?, simd: context.simd })
    };
    plugin
        .evaluator::<Othello, _>(build)
        .evaluator::<Othello6, _>(build)
        .evaluator::<Othello4, _>(build)
}

/// How many more squares are in `own` than in `other`.
#[inline(always)]
pub(crate) fn lead(own: u64, other: u64) -> i32 {
    own.count_ones() as i32 - other.count_ones() as i32
}

struct Sum<T> {
    terms: T,
    simd: Level,
}

impl<T: Terms, const SIZE: u8> Evaluator<OthelloBoard<SIZE>> for Sum<T> {
    fn worker(&self) -> Box<dyn Worker<OthelloBoard<SIZE>> + '_> {
        dispatch!(self.simd, simd => Box::new(move |board: &OthelloBoard<SIZE>| {
            vectorize!(simd, {
                self.terms.of(board, simd).into_iter().map(|(_, value)| value).sum::<i32>()
            })
        }))
    }

    fn unit(&self) -> Unit {
        T::UNIT
    }

    fn terms(&self, board: &OthelloBoard<SIZE>) -> Vec<Term> {
        let terms = self.terms.of(board, Portable).into_iter();
        terms.map(|(name, value)| Term::new(name, value)).collect()
    }

    fn is_symmetric(&self) -> bool {
        true
    }
}
