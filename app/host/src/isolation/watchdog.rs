//! Decides when a child has hung.

use std::time::Duration;

use othello_core::Limits;

use crate::warn;

/// How long an engine may run past its time, or on after it is stopped.
const GRACE: Duration = Duration::from_secs(2);

/// How long a child may give no sign of life: `OTHELLO_WATCHDOG` seconds, or 10.
pub fn patience() -> Duration {
    const DEFAULT: Duration = Duration::from_secs(10);
    let Ok(text) = std::env::var("OTHELLO_WATCHDOG") else { return DEFAULT };
    let seconds = text.trim().parse().ok().filter(|it| (0.1..=1e6).contains(it));
    seconds.map(Duration::from_secs_f64).unwrap_or_else(|| {
        warn("OTHELLO_WATCHDOG must be 0.1 to 1000000 seconds; using 10");
        DEFAULT
    })
}

/// Watches one order. It is told the time, so that a suspended parent blames nobody.
#[derive(Default)]
pub struct Watchdog {
    time: Option<Duration>,
    patience: Option<Duration>,
    waited: Duration,
    last_heard: Duration,
    stopped: Option<Duration>,
}

impl Watchdog {
    /// For a child that should be heard from every `patience`.
    pub fn new(patience: Duration) -> Self {
        Self { patience: Some(patience), ..Self::default() }
    }

    /// For a search. One with a time for the move may spend it in silence. Any other is hung once
    /// it stops looking at its stop flag, which tells it from one that is merely deep.
    pub fn for_search(limits: Limits, patience: Duration) -> Self {
        let time = limits.time.into_iter().chain(limits.clock.map(|it| it.remaining)).min();
        Self { time, patience: limits.time.is_none().then_some(patience), ..Self::default() }
    }

    pub fn heard(&mut self) {
        self.last_heard = self.waited;
    }

    /// Notes that the search is stopped, and says whether that is news.
    pub fn stop(&mut self) -> bool {
        let is_news = self.stopped.is_none();
        self.stopped.get_or_insert(self.waited);
        is_news
    }

    /// Lets `time` pass.
    ///
    /// # Errors
    /// Completes a sentence about the child, once it has hung.
    pub fn pass(&mut self, time: Duration) -> Result<(), String> {
        const LONGEST_STEP: Duration = Duration::from_millis(250);
        self.waited += time.min(LONGEST_STEP);
        let is_late = |since: &Duration| self.waited > since.saturating_add(GRACE);
        let (silence, grace) = (self.waited - self.last_heard, GRACE.as_secs());
        if self.time.as_ref().is_some_and(is_late) {
            Err(format!("hung: it gave no move {grace} s after its time was up"))
        } else if self.stopped.as_ref().is_some_and(is_late) {
            Err(format!("hung: it gave no move {grace} s after it was stopped"))
        } else if let Some(patience) = self.patience.filter(|&patience| silence > patience) {
            let seconds = patience.as_secs_f64();
            Err(format!("hung: it gave no sign of life for {seconds} s (see OTHELLO_WATCHDOG)"))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use othello_core::Clock;

    use super::*;

    const TENTH: Duration = Duration::from_millis(100);

    /// The tenths of a second that a search is given, up to a minute.
    fn given(limits: Limits, each: impl Fn(&mut Watchdog)) -> usize {
        let mut watchdog = Watchdog::for_search(limits, 100 * TENTH);
        let mut tick = || {
            each(&mut watchdog);
            watchdog.pass(TENTH)
        };
        (0..600).take_while(|_| tick().is_ok()).count()
    }

    #[test]
    fn a_time_limit_holds_whether_the_search_is_silent_or_not() {
        assert_eq!(given(Limits::time(300 * TENTH), |_| {}), 320);
        assert_eq!(given(Limits::time(300 * TENTH), Watchdog::heard), 320);
    }

    #[test]
    fn any_other_search_lives_as_long_as_it_is_heard() {
        let mut clock = Limits::default();
        clock.clock = Some(Clock::new(400 * TENTH, TENTH));
        assert_eq!([given(clock, |_| {}), given(clock, Watchdog::heard)], [100, 420]);
        let depth = Limits::depth(30);
        assert_eq!([given(depth, |_| {}), given(depth, Watchdog::heard)], [100, 600]);
    }

    #[test]
    fn a_stopped_search_gets_only_the_grace() {
        assert_eq!(given(Limits::depth(30), |watchdog| _ = watchdog.stop()), 20);
    }

    #[test]
    fn a_suspended_parent_blames_nobody() {
        assert!(Watchdog::new(10 * TENTH).pass(Duration::from_secs(3600)).is_ok());
    }
}
