//! The pentanomial model: the two games of an opening are one sample, with five outcomes.

use serde::Serialize;

use super::estimate::{Estimate, Z, elo_of};

/// How many pairs gave the first engine 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// Each outcome that occurred: its share of the points, and how often.
    fn outcomes(&self) -> impl Iterator<Item = (f64, f64)> {
        let all = (0..5).zip(self.0).filter(|&(_, count)| count > 0);
        all.map(|(half_points, count)| (f64::from(half_points) / 4.0, count as f64))
    }

    /// The first engine's share of the points. With no pairs it is a half.
    pub(super) fn score(&self) -> f64 {
        match self.count() {
            0 => 0.5,
            pairs => self.outcomes().map(|(score, n)| score * n).sum::<f64>() / pairs as f64,
        }
    }

    /// The sum of the squares by which the pairs' points miss an `expected` share.
    pub(super) fn scatter(&self, expected: f64) -> f64 {
        self.outcomes().map(|(score, n)| n * (2.0 * (score - expected)).powi(2)).sum()
    }

    /// The log-likelihood that is lost by assuming a true share of `score`, strictly between 0 and
    /// 1, when the chances of the five outcomes are otherwise free.
    ///
    /// By duality that is the greatest Σ n·ln(1 + λ(outcome − score)) over the λ that keep all five
    /// brackets positive. It needs no variance, so it holds for few pairs and for all wins too.
    pub(super) fn log_likelihood_loss(&self, score: f64) -> f64 {
        let gaps: Vec<(f64, f64)> = self.outcomes().map(|(it, n)| (it - score, n)).collect();
        let rises = |lambda: f64| {
            gaps.iter().map(|(gap, n)| n * gap / (1.0 + lambda * gap)).sum::<f64>() > 0.0
        };
        let lambda = boundary(-1.0 / (1.0 - score), 1.0 / score, rises);
        gaps.iter().map(|(gap, n)| n * (lambda * gap).ln_1p()).sum()
    }

    /// The first engine's lead, with its likelihood-ratio interval. A sweep has no finite
    /// estimate, so it is given as if one game had been drawn.
    pub fn elo(&self) -> Option<Estimate> {
        let games = Some(self.count() as f64 * 2.0).filter(|&games| games > 0.0)?;
        let score = self.score();
        let fits = |score| self.log_likelihood_loss(score) < Z * Z / 2.0;
        let end = |limit: f64| (score != limit).then(|| elo_of(boundary(score, limit, fits)));
        let value = elo_of(score.clamp(0.5 / games, 1.0 - 0.5 / games));
        Some(Estimate { value, low: end(0.0), high: end(1.0) })
    }
}

/// The point between `inside` and `outside` where `holds` turns false. Neither end is tried.
fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside.midpoint(outside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_outcomes_give_the_binomial_likelihood() {
        let expected = 30.0 * (0.3_f64 / 0.5).ln() + 70.0 * (0.7_f64 / 0.5).ln();
        assert!((Pairs([30, 0, 0, 0, 70]).log_likelihood_loss(0.5) - expected).abs() < 1e-9);
    }

    #[test]
    fn many_pairs_give_the_normal_interval() {
        let pairs = Pairs([1000, 2000, 4000, 2500, 1500]);
        let error = Z * pairs.scatter(pairs.score()).sqrt() / 22_000.0;
        let elo = pairs.elo().unwrap();
        assert!((elo.value - elo_of(11_750.0 / 22_000.0)).abs() < 1e-9);
        assert!((elo.low.unwrap() - elo_of(pairs.score() - error)).abs() < 0.02);
        assert!((elo.high.unwrap() - elo_of(pairs.score() + error)).abs() < 0.02);
    }

    #[test]
    fn a_sweep_is_bounded_on_one_side() {
        let elo = Pairs([0, 0, 0, 0, 50]).elo().unwrap();
        assert!((elo.value - 400.0 * 199_f64.log10()).abs() < 1e-6);
        assert!((elo.low.unwrap() - elo_of((-Z * Z / 100.0).exp())).abs() < 1e-3);
        assert_eq!(elo.high, None);
        assert_eq!(Pairs([50, 0, 0, 0, 0]).elo().unwrap().low, None);
    }

    #[test]
    fn even_pairs_alone_leave_doubt() {
        let elo = Pairs([0, 0, 10, 0, 0]).elo().unwrap();
        assert!(elo.value == 0.0 && elo.low.unwrap() < -50.0 && elo.high.unwrap() > 50.0);
        assert_eq!(Pairs::default().elo(), None);
    }
}
