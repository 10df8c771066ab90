//! The `pattern` evaluator: the final margin as a sum of learned weights, one for the contents of
//! each of 64 groups of squares.

mod features;
mod model;
mod shapes;
pub mod training;
mod weights;

use std::sync::{Arc, LazyLock};

use othello_board::Othello;
use othello_core::simd::{Level, Portable, Simd};
use othello_core::value::DISC;
use othello_core::{
    ErrorModel, Evaluator, EvaluatorContext, OptionSpec, Plugin, Result, Term, Unit, Worker,
    dispatch, register,
};

use self::features::{Digits, Features, Rows};
use self::shapes::{GROUPS, SHAPES};
pub use self::weights::Weights;

register!(
    Plugin::new("pattern", "Learned weights for patterns of squares, by phase, in discs")
        .rank(100)
        .option(OptionSpec::path(
            "weights",
            "A file from `train pattern`; empty for the built-in one"
        ))
        .evaluator::<Othello, _>(Pattern::new)
);

/// Just short of the greatest margin, so that a sure wipe-out outranks a likely one.
const GREATEST: i32 = 64 * DISC - 1;

/// A search flatters whoever moves last, by picking the luckiest of its estimates. This much for
/// the side to move brings the scores of odd and even depths together.
const TEMPO: i32 = DISC;

struct Pattern {
    weights: Arc<Weights>,
    simd: Level,
}

impl Pattern {
    fn new(context: &EvaluatorContext) -> Result<Self> {
        static BUILT_IN: LazyLock<Arc<Weights>> =
            LazyLock::new(|| Arc::new(Weights::trusted(include_bytes!("../default.weights"))));
        let weights = match context.options.text("weights")? {
            "" => Arc::clone(&BUILT_IN),
            file => Arc::new(Weights::read(file.as_ref())?),
        };
        Ok(Self { weights, simd: context.simd })
    }
}

impl Evaluator<Othello> for Pattern {
    fn worker(&self) -> Box<dyn Worker<Othello> + '_> {
        let (weights, rows) = (&*self.weights, Rows::get());
        dispatch!(self.simd, simd => Box::new(Scorer { simd, weights, rows, parent: Digits::EMPTY }))
    }

    fn prepare(&self) {
        Rows::get();
        for empties in 0..=60 {
            self.weights.table(empties);
        }
    }

    fn unit(&self) -> Unit {
        Unit::Discs
    }

    fn terms(&self, board: &Othello) -> Vec<Term> {
        let features = Features::new(Portable, &Rows::get().digits(board), board);
        let table = self.weights.table(board.empty().count_ones());
        let names = SHAPES.iter().map(|shape| shape.name).chain(["mobility"]);
        let mut terms: Vec<Term> = names.map(|name| Term::new(name, 0)).collect();
        for (lane, entry) in features.entries().into_iter().enumerate() {
            let shape = GROUPS.get(lane).map_or(SHAPES.len(), |group| group.shape);
            terms[shape].value += i32::from(table[entry]);
        }
        terms.push(Term::new("tempo", TEMPO));
        let sum: i32 = terms.iter().map(|term| term.value).sum();
        if sum.abs() > GREATEST {
            terms.push(Term::new("limit", sum.clamp(-GREATEST, GREATEST) - sum));
        }
        terms
    }

    fn is_symmetric(&self) -> bool {
        true
    }

    fn error_model(&self) -> Option<ErrorModel> {
        self.weights.error_model()
    }
}

struct Scorer<'a, S> {
    simd: S,
    weights: &'a Weights,
    rows: &'static Rows,
    /// The last position whose children were scored.
    parent: Digits,
}

impl<S: Simd> Scorer<'_, S> {
    #[inline(always)]
    fn score(&self, digits: &Digits, board: &Othello) -> i32 {
        let table = self.weights.table(board.empty().count_ones());
        (Features::new(self.simd, digits, board).sum(table) + TEMPO).clamp(-GREATEST, GREATEST)
    }
}

impl<S: Simd> Worker<Othello> for Scorer<'_, S> {
    fn position(&mut self, board: &Othello) -> i32 {
        self.simd.vectorize(
            #[inline(always)]
            || {
                // A search that scores a position is likely to score its children next.
                self.parent = self.rows.digits(board);
                self.score(&self.parent, board)
            },
        )
    }

    fn child(&mut self, parent: &Othello, board: &Othello) -> i32 {
        self.simd.vectorize(
            #[inline(always)]
            || {
                if !self.parent.are_of(parent) {
                    self.parent = self.rows.digits(parent);
                }
                self.score(&self.rows.digits_after(&self.parent, board), board)
            },
        )
    }
}
