//! GTP's clocks: a main time, then periods in each of which some moves must be made.

use std::time::Duration;

use othello_core::{Clock, Limits, Side};

/// Time in which to make `moves` moves, or the rest of the game if that is 0.
#[derive(Clone, Copy, Debug)]
pub struct Period {
    pub time: Duration,
    pub moves: u32,
}

#[derive(Default)]
pub struct Clocks {
    /// What each side starts with, unless the game is untimed.
    first: Option<Period>,
    overtime: Option<Period>,
    left: [Option<Period>; 2],
    /// Whether the controller has said that there is no limit, whatever its clocks show.
    is_unlimited: bool,
}

impl Clocks {
    pub fn new(main: Duration, period: Period) -> Self {
        let overtime = (!period.time.is_zero()).then_some(period);
        if overtime.is_some() && period.moves == 0 {
            return Self { is_unlimited: true, ..Self::default() };
        }
        let first = if main.is_zero() { overtime } else { Some(Period { time: main, moves: 0 }) };
        Self { first, overtime, left: [first; 2], is_unlimited: false }
    }

    pub fn reset(&mut self) {
        self.left = [self.first; 2];
    }

    /// Quarry rounds to the nearest second, yet enforces the true time. Our own count knows the
    /// fraction. If that count is far off, half a second is kept back.
    pub fn set_left(&mut self, side: Side, mut left: Period) {
        const SECOND: Duration = Duration::from_secs(1);
        let agrees =
            |own: &Period| own.moves == left.moves && own.time.abs_diff(left.time) < SECOND;
        left.time = match self.left[side.index()].filter(agrees) {
            _ if left.time.subsec_nanos() > 0 => left.time,
            Some(own) => own.time.min(left.time),
            None => left.time.saturating_sub(SECOND / 2),
        };
        self.left[side.index()] = (!self.is_unlimited).then_some(left);
    }

    pub fn limits(&self, side: Side) -> Limits {
        let mut limits = Limits::default();
        match self.left[side.index()] {
            None => {}
            Some(Period { time, moves: 0 }) => {
                let increment = self.overtime.map(|it| it.time / it.moves).unwrap_or_default();
                limits.clock = Some(Clock::new(time + increment, increment));
            }
            Some(Period { time, moves }) => {
                let clock = Clock::new(time / moves, Duration::ZERO);
                limits.time = Some(clock.spendable());
            }
        }
        limits
    }

    /// Counts a move, for a controller that does not send `time_left`.
    pub fn spend(&mut self, side: Side, time: Duration) {
        let Some(left) = &mut self.left[side.index()] else { return };
        let is_over = left.moves == 1 || left.moves == 0 && left.time <= time;
        *left = match self.overtime {
            Some(overtime) if is_over => overtime,
            _ => {
                Period { time: left.time.saturating_sub(time), moves: left.moves.saturating_sub(1) }
            }
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    fn clocks(main: u64, time: u64, moves: u32) -> Clocks {
        Clocks::new(seconds(main), Period { time: seconds(time), moves })
    }

    #[test]
    fn each_kind_of_setting_gives_its_limits() {
        let limits = |main, time, moves| clocks(main, time, moves).limits(Side::Black);
        assert!(limits(0, 1, 0).is_empty() && limits(60, 1, 0).is_empty());
        assert_eq!(limits(300, 0, 0).to_string(), "clock 300+0 s");
        assert_eq!(limits(0, 5, 1).to_string(), "4.9 s");
        assert_eq!(limits(60, 20, 10).to_string(), "clock 62+2 s");
    }

    #[test]
    fn time_left_sets_no_limit_in_an_unlimited_game() {
        let mut clocks = clocks(0, 1, 0);
        clocks.set_left(Side::Black, Period { time: seconds(0), moves: 0 });
        assert!(clocks.limits(Side::Black).is_empty());
    }

    #[test]
    fn seconds_that_were_rounded_up_are_not_spent() {
        let after = |spent: Option<u64>, told: f64, moves| {
            let mut clocks = clocks(0, 5, 2);
            spent.inspect(|&it| clocks.spend(Side::Black, Duration::from_millis(it)));
            clocks.set_left(Side::Black, Period { time: Duration::from_secs_f64(told), moves });
            clocks.limits(Side::Black).to_string()
        };
        assert_eq!(after(Some(2400), 3.0, 1), "2.5 s");
        assert_eq!(after(Some(2400), 2.0, 1), "1.9 s");
        assert_eq!(after(None, 3.0, 1), "2.4 s");
        assert_eq!(after(None, 2.75, 1), "2.65 s");
        assert_eq!(after(None, 5.0, 2), "2.4 s");
    }

    #[test]
    fn main_time_runs_into_periods_that_renew() {
        let mut clocks = clocks(10, 8, 2);
        let limits = [4, 6, 5, 1].map(|spent| {
            clocks.spend(Side::White, seconds(spent));
            clocks.limits(Side::White).to_string()
        });
        assert_eq!(limits, ["clock 10+4 s", "3.9 s", "2.9 s", "3.9 s"]);
        assert_eq!(clocks.limits(Side::Black).to_string(), "clock 14+4 s");
    }
}
