use std::fmt;

use serde::{Deserialize, Serialize};

use super::value::{DISC, WIN};

/// How good a position is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Score {
    /// No opinion, as with a random move.
    Unknown,
    /// An evaluator's own points.
    Points(i32),
    /// The final margin, in hundredths of a disc.
    Discs(i32),
    /// The share of games won, from 0 to 1, with a draw as half.
    WinRate(f64),
    /// A win within this many plies.
    WinIn(u32),
    /// A loss within this many plies.
    LossIn(u32),
    /// Only who wins: 1 for a win, 0 for a draw and -1 for a loss.
    Outcome(i8),
}

impl Score {
    /// The score as logs and JSON give it: points, discs or a win rate. No opinion is 0, and a win
    /// is 32,000 less its plies.
    pub fn number(self) -> f64 {
        match self {
            Self::Unknown => 0.0,
            Self::Points(points) => points.into(),
            Self::Discs(hundredths) => f64::from(hundredths) / f64::from(DISC),
            Self::WinRate(rate) => rate,
            Self::Outcome(sign) => sign.into(),
            Self::WinIn(plies) => f64::from(WIN) - f64::from(plies),
            Self::LossIn(plies) => f64::from(plies) - f64::from(WIN),
        }
    }

    /// What [`number`](Self::number) counts: `none`, `points`, `discs`, `win_rate` or `outcome`.
    pub fn unit_name(self) -> &'static str {
        match self {
            Self::Unknown => "none",
            Self::Points(_) | Self::WinIn(_) | Self::LossIn(_) => "points",
            Self::Discs(_) => "discs",
            Self::WinRate(_) => "win_rate",
            Self::Outcome(_) => "outcome",
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Unknown => "-".to_owned(),
            Self::Points(0) | Self::Discs(0) => "0".to_owned(),
            Self::Points(points) => format!("{points:+}"),
            Self::Discs(value) if value % DISC == 0 => format!("{:+}", value / DISC),
            Self::Discs(_) => format!("{:+.2}", self.number()),
            Self::WinRate(rate) => format!("{:.1}%", rate * 100.0),
            Self::WinIn(plies) => format!("win in {plies}"),
            Self::LossIn(plies) => format!("loss in {plies}"),
            Self::Outcome(sign) => ["loss", "draw", "win"][(sign.signum() + 1) as usize].to_owned(),
        })
    }
}

/// How far a score can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ScoreKind {
    /// The move came from a book, with no search.
    Book,
    /// An estimate.
    Heuristic,
    /// A selective solve: the search reached the end of the game, but pruned unlikely lines.
    Probable,
    /// The result of perfect play.
    Exact,
}

impl fmt::Display for ScoreKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Book => "book",
            Self::Heuristic => "heuristic",
            Self::Probable => "probable",
            Self::Exact => "exact",
        })
    }
}
