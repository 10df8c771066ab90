//! The `pattern` evaluator: the final margin as a sum of learned weights, one for the contents of
//! each of 64 groups of squares.
#![doc(hidden)]

mod features;
mod fit;
mod model;
mod shapes;
mod weights;

use std::sync::{Arc, LazyLock};

use othello_board::Othello;
use othello_core::simd::{Level, Portable, Simd};
use othello_core::value::DISC;
use othello_core::{
    ErrorModel, Evaluator, EvaluatorContext, Plugin, Result, Term, Unit, Worker, dispatch,
    register, vectorize,
};
use othello_learning::groups::Places;
use othello_learning::{GREATEST, Source, wipe_out};

use self::features::{Digits, Features, PLACES};
use self::shapes::{GROUPS, SHAPES};
pub use self::weights::Weights;

register!(
    Plugin::new("pattern", "Learned weights for patterns of squares, by phase, in discs")
        .rank(100)
        .option(Source::<Weights>::option())
        .evaluator::<Othello, _>(Pattern::new)
);
register!(othello_learning::trainer::<Weights>());

/// The bonus for the side to move. It cancels the odd-even effect: a search favours the side that moves
/// last, since that side takes the maximum of noisy scores.
const TEMPO: i32 = DISC;

struct Pattern {
    weights: Arc<Source<Weights>>,
    simd: Level,
}

impl Pattern {
    fn new(context: &EvaluatorContext) -> Result<Self> {
        static BUILT_IN: LazyLock<Arc<Source<Weights>>> = LazyLock::new(Source::built_in);
        Ok(Self { weights: BUILT_IN.or_chosen(context)?, simd: context.simd })
    }
}

impl Evaluator<Othello> for Pattern {
    fn worker(&self) -> Box<dyn Worker<Othello> + '_> {
        let (weights, places) = (self.weights.get(), &*PLACES);
        dispatch!(self.simd, simd => Box::new(Scorer { simd, weights, places, parent: Digits::EMPTY }))
    }

    fn prepare(&self) {
        LazyLock::force(&PLACES);
        for empties in 0..=60 {
            self.weights.get().table(empties);
        }
    }

    fn unit(&self) -> Unit {
        Unit::Discs
    }

    fn terms(&self, board: &Othello) -> Vec<Term> {
        if let Some(terms) = wipe_out::terms(board) {
            return terms;
        }
        let features = Features::new(Portable, &Digits::of(&PLACES, board), board);
        let table = self.weights.get().table(board.empty().count_ones());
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
    places: &'static Places,
    /// The last position whose children were scored.
    parent: Digits,
}

impl<S: Simd> Scorer<'_, S> {
    #[inline(always)]
    fn score(&self, digits: &Digits, board: &Othello) -> i32 {
        if let Some(score) = wipe_out::score(self.simd, board) {
            return score;
        }
        let table = self.weights.table(board.empty().count_ones());
        (Features::new(self.simd, digits, board).sum(table) + TEMPO).clamp(-GREATEST, GREATEST)
    }
}

impl<S: Simd> Worker<Othello> for Scorer<'_, S> {
    fn position(&mut self, board: &Othello) -> i32 {
        vectorize!(self.simd, {
            // A search that scores a position is likely to score its children next.
            self.parent = Digits::of(self.places, board);
            self.score(&self.parent, board)
        })
    }

    fn child(&mut self, parent: &Othello, board: &Othello) -> i32 {
        vectorize!(self.simd, {
            if !self.parent.are_of(parent) {
                self.parent = Digits::of(self.places, parent);
            }
            self.score(&self.parent.after(self.places, board), board)
        })
    }
}
