//! The statistics of games. Every interval is one of 95%.

mod duplicates;
mod history;
mod mean;
mod pairs;
mod ratings;
mod repeats;
#[cfg(test)]
mod simulation;
mod sprt;

use std::f64::consts::LN_10;

pub use self::duplicates::Duplicates;
pub use self::history::History;
pub use self::mean::Mean;
pub use self::pairs::Pairs;
pub use self::ratings::ratings;
pub use self::repeats::Repeats;
pub use self::sprt::{Sprt, Verdict};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_964;
const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// A figure and its interval. An end is missing where the games set no bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self::around(value, Some(0.0))
    }

    fn around(value: f64, error: Option<f64>) -> Self {
        Self { value, low: error.map(|it| value - it), high: error.map(|it| value + it) }
    }
}

/// The share of the points that a lead in logistic Elo earns.
fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

fn elo_of(score: f64) -> f64 {
    ELO_PER_LOGIT * (score / (1.0 - score)).ln()
}
