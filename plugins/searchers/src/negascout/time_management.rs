//! Time management: how much of a game clock one move gets.

use std::time::{Duration, Instant};

use othello_core::{Clock, TimeTuning};

/// The soft and the hard limit, in even shares of the clock.
const SOFT_SHARES: f64 = 0.65;
const HARD_SHARES: u32 = 4;

/// The time limits of one move.
pub(super) struct Allowance {
    started: Instant,
    /// No iteration starts after this many seconds, times the [`Doubt`].
    soft: f64,
    /// A running iteration is cut off after this long.
    pub(super) hard: Duration,
}

impl Allowance {
    pub(super) fn new(
        clock: Clock,
        moves_left: Option<u32>,
        choices: usize,
        tuning: &TimeTuning,
    ) -> Self {
        let millis = (1e3 * clock.share(moves_left).as_secs_f32()).max(1.0);
        let solved = tuning.instant_moves + millis.log(tuning.growth) as u32;
        let share = clock.share(moves_left.map(|left| left.saturating_sub(solved).max(4)));
        // With no choice to make, a search only gives a score.
        let share = if choices == 1 { share / 20 } else { share };
        let early = moves_left.unwrap_or(0).saturating_sub(tuning.critical_moves);
        let worth = (1.0 - tuning.haste * early as f32).max(0.5);
        Self {
            started: Instant::now(),
            soft: SOFT_SHARES * f64::from(worth) * share.as_secs_f64(),
            hard: share.saturating_mul(HARD_SHARES).min(clock.spendable() / 2).max(share),
        }
    }

    pub(super) fn allows_an_iteration(&self, doubt: Doubt) -> bool {
        self.started.elapsed().as_secs_f64() < self.soft * doubt.factor()
    }
}

/// The signs that more search would find another best move.
#[derive(Clone, Copy, Default)]
pub(super) struct Doubt {
    /// How often the best move has changed. An iteration counts half as much as the next.
    changes: f64,
    /// The share of the last iteration's time that it took to refute or prefer the other moves.
    rivalry: f64,
}

impl Doubt {
    pub(super) fn after_iteration(self, has_changed: bool, rivalry: f64) -> Self {
        Self { changes: self.changes / 2.0 + f64::from(has_changed), rivalry }
    }

    /// From about a half, for a move that is plain, to nearly four.
    fn factor(self) -> f64 {
        (1.0 + 0.6 * self.changes) * (0.52 + 1.2 * self.rivalry)
    }
}

#[cfg(test)]
mod tests {
    use othello_core::Tuning;

    use super::*;

    fn allowance(remaining: Duration, left: u32) -> Allowance {
        Allowance::new(Clock::new(remaining, Duration::ZERO), Some(left), 5, &Tuning::DEFAULT.time)
    }

    #[test]
    fn a_game_of_longest_moves_stays_on_the_clock() {
        let mut remaining = Duration::from_secs(10);
        for left in (1..=60).rev().step_by(2) {
            let Allowance { soft, hard, .. } = allowance(remaining, left);
            assert!(soft < hard.as_secs_f64() && hard < remaining);
            remaining -= hard;
        }
    }

    #[test]
    fn most_of_a_clock_is_spent_before_the_game_can_be_solved() {
        for (seconds, solved) in [(2, 20), (60, 24), (1800, 28)] {
            let mut remaining = Duration::from_secs(seconds);
            for left in (solved..=60).rev().step_by(2) {
                remaining -= Duration::from_secs_f64(allowance(remaining, left).soft / SOFT_SHARES);
            }
            assert!(remaining < Duration::from_secs(seconds) / 6, "{remaining:?} of {seconds} s");
        }
    }

    #[test]
    fn a_move_in_doubt_gets_more_time_than_a_plain_one() {
        let mut allowance = allowance(Duration::from_secs(3600), 40);
        allowance.started -= Duration::from_secs(10);
        allowance.soft = 10.0;
        let allows = |has_changed, rivalry| {
            allowance.allows_an_iteration(Doubt::default().after_iteration(has_changed, rivalry))
        };
        assert!(!allows(false, 0.3) && allows(true, 0.3) && allows(false, 0.9));
    }

    #[test]
    fn a_forced_move_gets_little_time_even_for_a_long_iteration() {
        let clock = Clock::new(Duration::from_secs(10), Duration::ZERO);
        let hard = Allowance::new(clock, Some(32), 1, &Tuning::DEFAULT.time).hard;
        assert!(hard < clock.remaining / 20, "{hard:?}");
    }

    #[test]
    fn an_endless_clock_does_not_overflow() {
        assert!(allowance(Duration::MAX, 10).allows_an_iteration(Doubt::default()));
    }
}
