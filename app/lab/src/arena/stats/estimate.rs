//! A figure with its confidence interval, and the Elo scale.

use std::f64::consts::LN_10;

/// The normal quantile of a 95% interval.
pub const Z: f64 = 1.959_964;
pub const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// A figure and its 95% confidence interval. An end is missing where the games set no bound.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The best estimate.
    pub value: f64,
    /// The interval's lower end.
    pub low: Option<f64>,
    /// Its upper end.
    pub high: Option<f64>,
}

impl Estimate {
    pub(crate) fn exact(value: f64) -> Self {
        Self::around(value, Some(0.0))
    }

    pub(super) fn around(value: f64, error: Option<f64>) -> Self {
        Self { value, low: error.map(|it| value - it), high: error.map(|it| value + it) }
    }
}

/// The share of the points that a lead in logistic Elo earns.
pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

pub fn elo_of(score: f64) -> f64 {
    ELO_PER_LOGIT * (score / (1.0 - score)).ln()
}
