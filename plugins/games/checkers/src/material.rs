//! The evaluator `material`: pieces first, then trades, advancement and the endgame's chase.

use othello_core::simd::Level;
use othello_core::{
    Evaluator, EvaluatorContext, OptionSpec, Plugin, Result, Side, Term, Worker, dispatch,
    register, vectorize,
};

use crate::Checkers;
use crate::geometry::{far_row, spread};

// With every weight at the top of its range, a score still fits `MAX_ESTIMATE`.
register!(
    Plugin::new("material", "Men and kings, trades, advancement and the double corners")
        .option(OptionSpec::int("man", 0..=1000, 300, "Points for a man"))
        .option(OptionSpec::int("king", 0..=1000, 500, "Points for a king"))
        .option(OptionSpec::int(
            "trades",
            0..=50,
            6,
            "Points for each piece ahead, times the pieces that have left the board",
        ))
        .option(OptionSpec::int(
            "double_corner",
            0..=100,
            6,
            "Points for a piece beside a double corner, and twice that in one, in the endgame",
        ))
        .option(OptionSpec::int("advance", 0..=30, 2, "Points for each row that a man has gone"))
        .option(OptionSpec::int("back_row", 0..=200, 25, "Points for a man on its back row"))
        .option(OptionSpec::int(
            "pursuit",
            0..=30,
            8,
            "Points that the side ahead loses for each step from one of its kings to an opponent",
        ))
        .evaluator::<Checkers, _>(Material::new)
);

/// Squares 1, 5, 28 and 32, where a lone king can shuffle to and fro.
const DOUBLE_CORNERS: u32 = 0x8800_0011;
/// The endgame begins when a side has no more pieces than this.
const FEW_PIECES: i32 = 3;

struct Material {
    man: i32,
    king: i32,
    trades: i32,
    double_corner: i32,
    advance: i32,
    back_row: i32,
    pursuit: i32,
    simd: Level,
}

impl Material {
    fn new(context: &EvaluatorContext) -> Result<Self> {
        let weight = |name| context.options.int(name);
        Ok(Self {
            man: weight("man")?,
            king: weight("king")?,
            trades: weight("trades")?,
            double_corner: weight("double_corner")?,
            advance: weight("advance")?,
            back_row: weight("back_row")?,
            pursuit: weight("pursuit")?,
            simd: context.simd,
        })
    }

    #[inline(always)]
    fn parts(&self, board: &Checkers) -> [(&'static str, i32); 5] {
        let Checkers { mover, opponent, kings, side, .. } = *board;
        let material = self.man * lead(board, !kings) + self.king * lead(board, kings);
        let gone = 24 - count(mover | opponent);
        let corners = if count(mover).min(count(opponent)) <= FEW_PIECES {
            lead(board, DOUBLE_CORNERS) + lead(board, const { spread(DOUBLE_CORNERS) })
        } else {
            0
        };
        let advancement =
            self.advancement(mover & !kings, side) - self.advancement(opponent & !kings, !side);
        let pursuit = match material.signum() {
            1 => -steps_to(opponent, mover & kings),
            -1 => steps_to(mover, opponent & kings),
            _ => 0,
        };
        [
            ("material", material),
            ("trades", self.trades * lead(board, u32::MAX) * gone),
            ("double_corner", self.double_corner * corners),
            ("advancement", advancement),
            ("pursuit", self.pursuit * pursuit),
        ]
    }

    #[inline(always)]
    fn advancement(&self, men: u32, side: Side) -> i32 {
        // Each mask holds the rows whose number has one bit set.
        let from_top =
            count(men & 0xf0f0_f0f0) + 2 * count(men & 0xff00_ff00) + 4 * count(men & 0xffff_0000);
        let rows = if side == Side::Black { from_top } else { 7 * count(men) - from_top };
        self.advance * rows + self.back_row * count(men & far_row(!side))
    }
}

#[inline(always)]
fn count(mask: u32) -> i32 {
    mask.count_ones() as i32
}

/// How many more pieces the side to move has within `region`.
#[inline(always)]
fn lead(board: &Checkers, region: u32) -> i32 {
    count(board.mover & region) - count(board.opponent & region)
}

/// The steps from each of `hunters` to the nearest of `prey`, added up.
#[inline(always)]
fn steps_to(prey: u32, hunters: u32) -> i32 {
    let (mut near, mut steps) = (prey, 0);
    while near != 0 && hunters & !near != 0 {
        steps += count(hunters & !near);
        near = spread(near);
    }
    steps
}

impl Evaluator<Checkers> for Material {
    fn worker(&self) -> Box<dyn Worker<Checkers> + '_> {
        // Above the portable level, counting bits takes one instruction.
        dispatch!(self.simd, simd => Box::new(move |board: &Checkers| {
            vectorize!(simd, self.parts(board).iter().map(|(_, value)| value).sum::<i32>())
        }))
    }

    fn terms(&self, board: &Checkers) -> Vec<Term> {
        self.parts(board).into_iter().map(|(name, value)| Term::new(name, value)).collect()
    }

    fn is_symmetric(&self) -> bool {
        true
    }
}
