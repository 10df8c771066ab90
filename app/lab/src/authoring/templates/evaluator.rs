//! An evaluator for othello. It only judges positions: any searcher does the looking ahead.
#![forbid(unsafe_code)]

use othello_sdk::simd::Portable;
use othello_sdk::{Evaluator, OptionSpec, Othello, Plugin, Term, Worker};

othello_sdk::export!(plugin());

fn plugin() -> Plugin {
    Plugin::new("rust-evaluator", "Corners and mobility")
        // Each option becomes a key in a SPEC and in config.toml, and a field in the menus.
        .option(OptionSpec::int("corners", 0..=1000, 100, "Points for each corner"))
        .option(OptionSpec::int("mobility", 0..=100, 10, "Points for each legal move"))
        .evaluator::<Othello, _>(|context| {
            let options = &context.options;
            Ok(Weights { corners: options.int("corners")?, mobility: options.int("mobility")? })
        })
}

/// What all the threads of a search share.
struct Weights {
    corners: i32,
    mobility: i32,
}

impl Weights {
    /// The parts of the score, for the side to move. Their sum must stay within ±30,000.
    fn parts(&self, board: &Othello) -> impl IntoIterator<Item = (&'static str, i32)> {
        // A set of squares is a mask: bit 0 is a1, bit 7 is h1 and bit 63 is h8.
        let (own, other) = (board.mover(), board.opponent());
        let (own_moves, other_moves) = (board.legal(Portable), board.passed().legal(Portable));
        [
            ("corners", self.corners * lead(own & Othello::CORNERS, other & Othello::CORNERS)),
            ("mobility", self.mobility * lead(own_moves, other_moves)),
        ]
    }
}

/// How many more squares are in `own` than in `other`.
fn lead(own: u64, other: u64) -> i32 {
    own.count_ones() as i32 - other.count_ones() as i32
}

impl Evaluator<Othello> for Weights {
    /// Each thread scores with a worker of its own. For incremental or batched scoring, implement
    /// `Worker` in place of this closure.
    fn worker(&self) -> Box<dyn Worker<Othello> + '_> {
        Box::new(|board: &Othello| self.parts(board).into_iter().map(|(_, value)| value).sum())
    }

    /// Optional: lets othello explain a score.
    fn terms(&self, board: &Othello) -> Vec<Term> {
        self.parts(board).into_iter().map(|(name, value)| Term::new(name, value)).collect()
    }

    /// Optional: promises that mirror images score alike, which the checks then test.
    fn is_symmetric(&self) -> bool {
        true
    }
}

#[test]
fn it_conforms() {
    othello_sdk::assert_conforms(plugin());
}
