//! Scores as the 16-bit numbers that a book stores and compares: the search's own [`value`] scale.

use othello_core::value::{self, DISC, INFINITY, MAX_ESTIMATE};
use othello_core::{Game, Score, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub game: Game,
    pub unit: Unit,
}

impl Scale {
    /// The number of `score`, unless that is in another unit.
    pub fn number(self, score: Score) -> Option<i16> {
        let number = match (score, self.unit) {
            (Score::Discs(number), Unit::Discs) | (Score::Points(number), Unit::Points) => {
                number.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
            }
            // An engine that counts points gives the end of a game in discs.
            (Score::Discs(discs), _) => self.of_result(discs / DISC).into(),
            (Score::WinIn(_) | Score::LossIn(_), _) => score.number() as i32,
            _ => return None,
        };
        Some(number.clamp(-INFINITY, INFINITY) as i16)
    }

    pub(super) fn score(self, number: i16) -> Score {
        let number = i32::from(number);
        let plies = (value::WIN - number.abs()).max(0) as u32;
        match (self.game.has_margin(), number.abs() > MAX_ESTIMATE) {
            (true, _) if self.unit == Unit::Discs => Score::Discs(number),
            (true, true) => Score::Discs((number - number.signum() * MAX_ESTIMATE) * DISC),
            (false, true) if number > 0 => Score::WinIn(plies),
            (false, true) => Score::LossIn(plies),
            (_, false) => Score::Points(number),
        }
    }

    /// The number of a move that ends the game with `result`.
    pub(super) fn of_result(self, result: i32) -> i16 {
        value::of_outcome(self.game.has_margin(), result, 1, self.unit) as i16
    }

    /// The number of a move after which the other side has `reply`. A forced win is a ply further off.
    pub fn before(self, reply: i16) -> i16 {
        let is_forced = !self.game.has_margin() && i32::from(reply).abs() > MAX_ESTIMATE + 1;
        reply.saturating_neg() + if is_forced { reply.signum() } else { 0 }
    }

    pub fn unit_name(self) -> &'static str {
        self.score(0).unit_name()
    }
}
