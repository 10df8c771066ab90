//! The one scale on which a search compares estimates with finished games.
//!
//! With an evaluator in [`Unit::Discs`], a finished game is worth its margin. Otherwise a win
//! outranks every estimate, and wins rank by their margin or, where there is none, by their speed.

use super::{Score, ScoreKind, Unit};
use crate::Board;

/// The largest score that an evaluator may give.
pub const MAX_ESTIMATE: i32 = 30_000;

/// More than any value. Every value fits 16 bits.
pub const INFINITY: i32 = 32_500;

/// One disc in [`Unit::Discs`].
pub const DISC: i32 = 100;

/// A win on the spot in a game that has no margin.
#[doc(hidden)]
pub const WIN: i32 = 32_000;

/// The value of a game that ends with `result`, from [`Board::result`], `ply` plies from the root.
#[inline]
pub fn of_result<B: Board>(result: i32, ply: u32, unit: Unit) -> i32 {
    of_outcome(B::HAS_MARGIN, result, ply, unit)
}

/// The same for a game whose board type is hidden.
#[doc(hidden)]
#[inline(always)]
pub fn of_outcome(has_margin: bool, result: i32, ply: u32, unit: Unit) -> i32 {
    match (has_margin, unit) {
        (true, Unit::Discs) => result * DISC,
        (true, _) => result.signum() * MAX_ESTIMATE + result,
        (false, _) => result.signum() * (WIN - ply as i32),
    }
}

/// What to report for `value`, which a search of this `kind` found.
pub fn to_score<B: Board>(value: i32, unit: Unit, kind: ScoreKind) -> Score {
    let is_decided = value.abs() > MAX_ESTIMATE;
    match (B::HAS_MARGIN, unit) {
        (true, Unit::Discs) => Score::Discs(value),
        (true, _) if is_decided || kind == ScoreKind::Exact => {
            Score::Discs((value - value.signum() * MAX_ESTIMATE) * DISC)
        }
        (false, _) if is_decided && value > 0 => Score::WinIn((WIN - value) as u32),
        (false, _) if is_decided => Score::LossIn((WIN + value) as u32),
        _ => Score::Points(value),
    }
}
