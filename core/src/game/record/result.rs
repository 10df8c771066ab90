//! How a game ended, in words.

use super::{Ending, Record};
use crate::{Outcome, Position, Side};

impl Ending {
    /// The result of a game that ended in `position`, such as `Black wins 40-24 (+16)`.
    pub fn text(&self, position: &Position) -> String {
        let count = |side: Side| format!("{}-{}", position.count(side), position.count(!side));
        let has_margin = position.game().has_margin();
        match (self.winner(), self) {
            (None, _) if has_margin => format!("A draw, {}", count(Side::Black)),
            (None, _) => "A draw".to_owned(),
            (Some(winner), Self::Resigned(loser)) => format!("{winner} wins: {loser} resigned"),
            (Some(winner), Self::Forfeited(loser, why)) => format!("{winner} wins: {loser} {why}"),
            (Some(winner), Self::Played(outcome)) if has_margin => {
                format!("{winner} wins {} ({:+})", count(winner), outcome.result(winner))
            }
            (Some(winner), _) => format!("{winner} wins"),
        }
    }
}

impl Record {
    /// The result in a few words, such as `Black wins by 16`. It may be one that a file awarded.
    pub fn brief_result(&self) -> Option<String> {
        Some(match self.ending() {
            Some(Ending::Resigned(loser)) => format!("{loser} resigns"),
            Some(Ending::Forfeited(loser, _)) => format!("{loser} forfeits"),
            _ => {
                let outcome = Outcome { for_black: self.margin()? };
                match outcome.winner() {
                    None => "Draw".to_owned(),
                    Some(winner) if self.line().game().has_margin() => {
                        format!("{winner} wins by {}", outcome.result(winner))
                    }
                    Some(winner) => format!("{winner} wins"),
                }
            }
        })
    }
}
