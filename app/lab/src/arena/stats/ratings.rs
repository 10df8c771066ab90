//! Ratings of a field: the Bradley-Terry fit, with errors from the scatter of the pairs.

use super::estimate::{ELO_PER_LOGIT, Estimate, Z, score_of};
use super::pairs::Pairs;

type Matrix = Vec<Vec<f64>>;

/// What the fit knows of one pairing, from its first engine's side.
struct Link {
    engines: [usize; 2],
    games: f64,
    points: f64,
    pairs: Pairs,
    /// The prior's virtual games, which `games` and `points` include.
    draws: f64,
}

/// The Elo of each of `count` engines that has played a pair. The pairings must connect those, and
/// their mean is 0.
pub fn ratings(count: usize, pairings: &[([usize; 2], Pairs)]) -> Vec<Option<Estimate>> {
    let has_played =
        |engine: &usize| pairings.iter().any(|it| it.0.contains(engine) && it.1.count() > 0);
    let rated: Vec<usize> = (0..count).filter(has_played).collect();
    let place = |engine: usize| rated.binary_search(&engine).ok();
    let among_rated =
        pairings.iter().filter_map(|&([a, b], pairs)| Some(([place(a)?, place(b)?], pairs)));
    let ratings = rate(rated.len(), &among_rated.collect::<Vec<_>>());
    (0..count).map(|engine| Some(ratings[place(engine)?])).collect()
}

/// Each engine gets a prior of about one virtual draw, spread over its opponents, so that a sweep stays
/// finite. The covariance is the sandwich H⁻¹VH⁻¹, since the games of a pair are not independent.
fn rate(count: usize, pairings: &[([usize; 2], Pairs)]) -> Vec<Estimate> {
    let mut opponents = vec![0.0_f64; count];
    pairings.iter().flat_map(|pairing| pairing.0).for_each(|engine| opponents[engine] += 1.0);
    let link = |&(engines, pairs): &([usize; 2], Pairs)| {
        let draws: f64 = engines.iter().map(|&engine| 0.5 / opponents[engine]).sum();
        let games = pairs.count() as f64 * 2.0;
        Link {
            engines,
            games: games + draws,
            points: pairs.score() * games + draws / 2.0,
            pairs,
            draws,
        }
    };
    let links: Vec<Link> = pairings.iter().map(link).collect();

    let (elos, inverse) = fit(count, &links);
    // The scatter is taken about the fit, as a pairing of few pairs has too little of its own. The
    // fit has used up one pair's worth of it for each free rating.
    let pairs = links.iter().map(|link| link.pairs.count() as f64).sum::<f64>();
    let correction = pairs / (pairs + 1.0 - count as f64).max(1.0);
    let variance = |&Link { engines: [a, b], pairs, draws, .. }: &Link| {
        correction * pairs.scatter(score_of(elos[a] - elos[b])) + draws / 4.0
    };
    let estimate = |(&elo, row): (&f64, &Vec<f64>)| {
        let spread =
            |link: &Link| variance(link) * (row[link.engines[0]] - row[link.engines[1]]).powi(2);
        let error = Z * ELO_PER_LOGIT * links.iter().map(spread).sum::<f64>().sqrt();
        Estimate::around(elo, Some(error))
    };
    elos.iter().zip(&inverse).map(estimate).collect()
}

/// Newton's method. It gives the ratings and the inverse of the information matrix.
fn fit(count: usize, links: &[Link]) -> (Vec<f64>, Matrix) {
    let (mut elos, mut inverse) = (vec![0.0; count], Matrix::new());
    for _ in 0..200 {
        // Adding 1 to every entry fixes the mean rating, which the games leave free.
        let (mut information, mut surplus) = (vec![vec![1.0; count]; count], vec![0.0; count]);
        for &Link { engines: [a, b], games, points, .. } in links {
            let expected = score_of(elos[a] - elos[b]);
            let weight = games * expected * (1.0 - expected);
            for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                surplus[own] += sign * (points - games * expected);
                information[own][own] += weight;
                information[own][other] -= weight;
            }
        }
        inverse = invert(information);
        let step = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(a, b)| a * b).sum::<f64>();
        let steps: Vec<f64> = inverse.iter().map(step).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        for (elo, step) in elos.iter_mut().zip(steps) {
            *elo += ELO_PER_LOGIT * step / longest.max(1.0);
        }
        if longest < 1e-9 {
            break;
        }
    }
    (elos, inverse)
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
fn invert(mut matrix: Matrix) -> Matrix {
    for k in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[k]);
        let pivot = std::mem::replace(&mut pivot_row[k], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[k] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_engines_share_the_lead_of_their_match() {
        let pairs = Pairs([1000, 2000, 4000, 2500, 1500]);
        let (lead, first) = (pairs.elo().unwrap(), rate(2, &[([0, 1], pairs)])[0]);
        assert!((first.value * 2.0 - lead.value).abs() < 0.01);
        assert!((first.high.unwrap() * 2.0 - lead.high.unwrap()).abs() < 0.05);
    }

    #[test]
    fn an_engine_with_no_pairs_has_no_rating_and_changes_none() {
        let (pairs, none) = (Pairs([1, 2, 4, 2, 3]), Pairs::default());
        let two = rate(2, &[([0, 1], pairs)]);
        let three = ratings(3, &[([0, 1], none), ([0, 2], pairs), ([1, 2], none)]);
        assert_eq!(three, [Some(two[0]), None, Some(two[1])]);
    }

    #[test]
    fn sweeps_and_empty_pairings_stay_finite_and_in_order() {
        let sweep = Pairs([0, 0, 0, 0, 100_000]);
        let pairings =
            [([0, 1], sweep), ([1, 2], sweep), ([2, 3], sweep), ([0, 3], Pairs::default())];
        let ratings = rate(4, &pairings);
        assert!(ratings.is_sorted_by(|a, b| a.value > b.value + 400.0), "{ratings:?}");
        assert!(ratings.iter().all(|rating| rating.low.unwrap().is_finite()));
    }
}
