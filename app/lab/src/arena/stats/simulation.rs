//! Seeded simulations: the intervals and the test keep their promises about a known truth.

use othello_core::random::{Generator, generator};
use rand::RngExt;

use super::estimate::*;
use super::*;

/// Two engines whose openings favour one colour or the other, so the games of a pair are linked.
struct World {
    score: f64,
    /// By how much an opening moves the expected score.
    bias: f64,
    draws: f64,
}

impl World {
    fn new(elo: f64, bias: f64, draws: f64) -> Self {
        let world = Self { score: score_of(elo), bias, draws };
        assert!(world.score.min(1.0 - world.score) > bias + draws / 2.0);
        world
    }

    fn play_pair(&self, random: &mut Generator, pairs: &mut Pairs) {
        let half_points = [self.score + self.bias, self.score - self.bias].map(|score| {
            let luck: f64 = random.random();
            usize::from(luck < score - self.draws / 2.0)
                + usize::from(luck < score + self.draws / 2.0)
        });
        pairs.0[half_points[0] + half_points[1]] += 1;
    }

    fn play(&self, random: &mut Generator, count: u32) -> Pairs {
        let mut pairs = Pairs::default();
        (0..count).for_each(|_| self.play_pair(random, &mut pairs));
        pairs
    }
}

fn covers(estimate: Estimate, truth: f64) -> bool {
    estimate.low.is_none_or(|low| low <= truth) && estimate.high.is_none_or(|high| truth <= high)
}

/// Asserts that `trial` succeeds at the `promised` rate, within three standard errors and `slack`.
#[track_caller]
fn assert_rate(
    what: &str,
    (promised, slack): (f64, f64),
    trials: u32,
    mut trial: impl FnMut(&mut Generator) -> bool,
) {
    let mut random = generator(1);
    let rate = (0..trials).filter(|_| trial(&mut random)).count() as f64 / f64::from(trials);
    let noise = 3.0 * (promised * (1.0 - promised) / f64::from(trials)).sqrt();
    println!("{what}: {:.1}% of {trials}, promised {:.0}%", rate * 100.0, promised * 100.0);
    assert!((rate - promised).abs() <= noise + slack, "{what}: {rate}");
}

#[test]
fn the_elo_interval_covers_the_truth() {
    for (elo, bias, draws, pairs) in [
        (0.0, 0.0, 0.05, 200),
        (30.0, 0.35, 0.05, 200),
        (300.0, 0.1, 0.05, 50),
        (50.0, 0.1, 0.6, 50),
    ] {
        let world = World::new(elo, bias, draws);
        let what = format!("Elo {elo}, bias {bias}, draws {draws}, {pairs} pairs");
        assert_rate(&what, (0.95, 0.0), 2000, |random| {
            covers(world.play(random, pairs).elo().unwrap(), elo)
        });
    }
}

#[test]
fn the_margin_interval_covers_the_truth() {
    for pairs in [3, 8, 100] {
        assert_rate(&format!("margin, {pairs} pairs"), (0.95, 0.0), 2000, |random| {
            let mut mean = Mean::default();
            for _ in 0..pairs {
                mean.add((0..6).map(|_| random.random_range(-9.0..10.0)).sum());
            }
            covers(mean.estimate().unwrap(), 3.0)
        });
    }
}

#[test]
fn a_rating_interval_covers_the_truth() {
    let elos = [120.0, 20.0, -40.0, -100.0];
    for engine in [0, 2] {
        assert_rate(&format!("rating {}", elos[engine]), (0.95, 0.0), 2000, |random| {
            let pairings = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]
                .map(|[a, b]| ([a, b], World::new(elos[a] - elos[b], 0.15, 0.05).play(random, 50)));
            covers(ratings(4, &pairings)[engine].unwrap(), elos[engine])
        });
    }
}

#[test]
fn a_rating_interval_covers_the_truth_with_one_pair_a_pairing() {
    let elo = |engine: usize| 20.0 * engine as f64 - 150.0;
    assert_rate("rating -70, one pair a pairing", (0.95, 0.0), 2000, |random| {
        let all = (0..16).flat_map(|a| (0..a).map(move |b| [a, b]));
        let play =
            |[a, b]: [usize; 2]| ([a, b], World::new(elo(a) - elo(b), 0.1, 0.05).play(random, 1));
        covers(ratings(16, &all.map(play).collect::<Vec<_>>())[4].unwrap(), elo(4))
    });
}

#[test]
fn the_sprt_errs_at_the_rates_it_is_given() {
    let sprt = Sprt { elo0: 0.0, elo1: 40.0, alpha: 0.05, beta: 0.1 };
    for (elo, wrong, rate) in
        [(sprt.elo0, Verdict::H1, sprt.alpha), (sprt.elo1, Verdict::H0, sprt.beta)]
    {
        let world = World::new(elo, 0.25, 0.05);
        // The last step overshoots Wald's bounds, which makes the test a little stricter.
        assert_rate(
            &format!("{wrong:?} accepted at Elo {elo}"),
            (rate, rate / 10.0),
            2000,
            |random| {
                let mut pairs = Pairs::default();
                loop {
                    world.play_pair(random, &mut pairs);
                    if let Some(verdict) = sprt.verdict(&pairs) {
                        return verdict == wrong;
                    }
                }
            },
        );
    }
}
