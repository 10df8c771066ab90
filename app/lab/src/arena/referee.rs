//! One game: asks the engines for moves, times them and says who won. The [`Driver`] keeps the
//! clocks.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use othello_core::text::panic_message;
use othello_core::{Engine, EngineSpec, Limits, Line, Move, Record, Report, Stop};
use othello_formats::json::{BriefReport, Forfeit, Played, Usage};
use othello_host::{Error, Result, bail};
use othello_play::Driver;
use serde::{Deserialize, Serialize};

/// How long the referee waits for an engine, in seconds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Timeouts {
    /// Beyond the time for a move, if there is one.
    pub timeout: Option<f64>,
    /// Beyond a game clock, over the whole game.
    pub clock_margin: f64,
}

impl Timeouts {
    /// The longest that one move may take, the clock aside.
    fn longest_move(&self, limits: Limits) -> Option<Duration> {
        let timeout = |default| Duration::from_secs_f64(self.timeout.unwrap_or(default));
        match limits {
            Limits { time: Some(time), .. } => Some(time + timeout(10.0)),
            Limits { clock: Some(_), .. } => None,
            // Plugins and outside engines have quicker checks for silence. This is the last resort.
            _ => Some(timeout(600.0)),
        }
    }
}

/// The longest that a move of `time` may take and not be an overrun. A search needs a moment to
/// stop, and a busy system another to wake the referee.
pub fn with_grace(time: Duration) -> Duration {
    time + time / 10 + Duration::from_millis(20)
}

/// An engine at the board.
pub struct Seat<'a> {
    pub spec: &'a EngineSpec,
    pub engine: &'a mut dyn Engine,
}

pub struct Referee {
    timeouts: Timeouts,
    keeps_reports: bool,
    /// Abandons every game.
    pub halt: Stop,
    /// A coarse clock, which is cheap enough for a search to read at every node.
    ticks: Arc<AtomicU64>,
}

impl Referee {
    pub const TICK: Duration = Duration::from_millis(20);

    /// A referee that also halts once `signal` is raised.
    pub fn new(timeouts: Timeouts, keeps_reports: bool, signal: Stop) -> Self {
        let halt = Stop::following(move || signal.is_raised());
        Self { timeouts, keeps_reports, halt, ticks: Arc::default() }
    }

    /// Advances the coarse clock that stops overdue searches. Call it every [`TICK`](Self::TICK).
    pub fn tick(&self) {
        self.ticks.fetch_add(1, Ordering::Relaxed);
    }

    /// Plays a game from `opening`. It returns none if the game is halted.
    pub fn play(
        &self,
        number: u64,
        opening: Line,
        mut seats: [Seat<'_>; 2],
        seed: u64,
    ) -> Option<Played> {
        let mut game = Played::new(number, seats.each_ref().map(|it| &*it.spec.name), &opening);
        let limits = seats.each_ref().map(|it| it.spec.limits);
        let mut driver = Driver::new(Record::anonymous(opening), limits, seed)
            .with_margin(Duration::from_secs_f64(self.timeouts.clock_margin));
        let mut reports = self.keeps_reports.then(Vec::new);
        while game.forfeit.is_none() && !driver.is_over() {
            if driver.pass_if_forced() {
                continue;
            }
            let side = driver.position().side();
            let (seat, usage) = (&mut seats[side.index()], &mut game.usage[side.index()]);
            match self.take_turn(&mut driver, seat.engine, usage) {
                Ok(report) => {
                    reports.iter_mut().for_each(|all| all.push(BriefReport::of(&report)));
                    let caveat = &mut game.caveats[side.index()];
                    *caveat = caveat.take().or(report.caveat);
                }
                Err(fault) => {
                    // When a scheduler ends a job, its signal may kill an engine before it reaches
                    // this process. The wait keeps that from being saved as a forfeit.
                    std::thread::sleep(Duration::from_millis(100));
                    game.concede(Forfeit::new(side, driver.line(), &fault.to_string()));
                }
            }
            if self.halt.is_raised() {
                return None;
            }
        }
        let line = driver.line();
        if let Some(outcome) = line.outcome() {
            game.winner = outcome.winner();
            game.margin = line.game().has_margin().then_some(outcome.for_black);
        }
        game.moves = line.transcript();
        game.reports = reports.and_then(|reports| serde_json::value::to_raw_value(&reports).ok());
        Some(game)
    }

    /// Plays one move and gives its report, or says why the engine forfeits.
    fn take_turn(
        &self,
        driver: &mut Driver,
        engine: &mut dyn Engine,
        usage: &mut Usage,
    ) -> Result<Report<Move>> {
        let turn = driver.turn();
        let (limits, longest_move) = (turn.limits, self.timeouts.longest_move(turn.limits));
        let stop = self.stop_after(longest_move.into_iter().chain(driver.time_to_forfeit()).min());
        let turn = turn.stopped_by(&stop);

        if usage.moves == 0 {
            contained(|| engine.new_game())?;
        }
        let started = Instant::now();
        let answer = contained(|| engine.think(&turn, &mut |_| {}))?;
        let took = started.elapsed();
        driver.spend(took);
        let expired_clock = limits.clock.filter(|_| driver.is_over());

        let nodes = answer.as_ref().map_or(0, |report| report.nodes);
        let is_late =
            expired_clock.is_some() || limits.time.is_some_and(|it| took > with_grace(it));
        let (nanoseconds, overruns) = (took.as_nanos() as u64, is_late.into());
        usage.include(Usage { moves: 1, nodes, nanoseconds, slowest: Some(nanoseconds), overruns });

        let mut report = answer?;
        report.elapsed = took;
        if let Some(clock) = expired_clock {
            bail!(
                "ran out of time, taking {:.3} s with {:.3} s left",
                took.as_secs_f64(),
                clock.remaining.as_secs_f64()
            );
        }
        if let Some(longest) = longest_move.filter(|_| stop.is_raised()) {
            bail!("made no move in {} s (see --timeout)", longest.as_secs_f64());
        }
        driver.play(report.best, None)?;
        Ok(report)
    }

    /// A flag that is raised by a halt, or soon after `time`.
    fn stop_after(&self, time: Option<Duration>) -> Stop {
        let (halt, ticks) = (self.halt.clone(), Arc::clone(&self.ticks));
        let last = time.map_or(u64::MAX, |time| {
            ticks.load(Ordering::Relaxed) + time.div_duration_f64(Self::TICK).ceil() as u64
        });
        Stop::following(move || halt.is_raised() || ticks.load(Ordering::Relaxed) > last)
    }
}

/// Turns a panic into an error. Whatever panicked must not be used again.
pub fn contained<T>(call: impl FnOnce() -> T) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(call))
        .map_err(|payload| Error::engine(format_args!("panicked: {}", panic_message(&*payload))))
}

#[cfg(test)]
mod tests {
    use othello_core::{Clock, Explanation, Position, Progress, Side, Turn};

    use super::*;

    /// An engine whose every move is up to a closure.
    struct Script<F>(F);

    impl<F: FnMut(&Turn<'_>) -> Move + Send> Engine for Script<F> {
        fn think(
            &mut self,
            turn: &Turn<'_>,
            _: Progress<'_, Move>,
        ) -> othello_core::Result<Report<Move>> {
            Ok(Report::new(self.0(turn)))
        }

        fn new_game(&mut self) {}

        fn explain(&mut self, _: &Position) -> othello_core::Result<Option<Explanation>> {
            Ok(None)
        }
    }

    fn first_move(turn: &Turn<'_>) -> Move {
        turn.line.position().moves()[0]
    }

    fn referee() -> Referee {
        Referee::new(Timeouts { timeout: Some(1.0), clock_margin: 0.0 }, false, Stop::default())
    }

    /// A game in which Black follows `script` under `limits`.
    fn play(
        referee: &Referee,
        limits: Limits,
        script: impl FnMut(&Turn<'_>) -> Move + Send,
    ) -> Option<Played> {
        let game = othello_builtin::registry().unwrap().game("othello").unwrap();
        let (mut black, white) = (EngineSpec::new("black"), EngineSpec::new("white"));
        black.limits = limits;
        let seats = [
            Seat { spec: &black, engine: &mut Script(script) },
            Seat { spec: &white, engine: &mut Script(first_move) },
        ];
        referee.play(1, Line::new(game.start()), seats, 0)
    }

    fn reason(game: Option<Played>) -> String {
        let game = game.unwrap();
        assert_eq!((game.winner, game.margin), (Some(Side::White), None));
        game.forfeit.unwrap().reason
    }

    fn clock(remaining: Duration, increment: Duration) -> Limits {
        let mut limits = Limits::default();
        limits.clock = Some(Clock::new(remaining, increment));
        limits
    }

    #[test]
    fn a_panic_and_an_illegal_move_forfeit() {
        let limits = Limits::default();
        assert_eq!(reason(play(&referee(), limits, |_| panic!("oops"))), "panicked: oops");
        assert!(reason(play(&referee(), limits, |_| Move::from_code(0))).contains("is not legal"));
    }

    #[test]
    fn the_clock_loses_what_is_used_and_gains_the_increment() {
        let (hour, mut seen) = (Duration::from_secs(3600), Vec::new());
        let game = play(&referee(), clock(hour, hour), |turn| {
            seen.push(turn.limits.clock.unwrap().remaining);
            std::thread::sleep(Duration::from_millis(1));
            first_move(turn)
        });
        let used = game.unwrap().usage[0].time();
        assert!(seen.len() > 10 && seen[0] == hour);
        for (moves, remaining) in (0..).zip(seen) {
            let spent = hour * (moves + 1) - remaining;
            assert!(spent >= Duration::from_millis(moves.into()) && spent <= used);
        }
    }

    #[test]
    fn an_overrun_clock_forfeits() {
        let game = play(&referee(), clock(Duration::from_millis(1), Duration::ZERO), |turn| {
            std::thread::sleep(Duration::from_millis(2));
            first_move(turn)
        });
        assert!(reason(game).starts_with("ran out of time"));
    }

    #[test]
    fn a_slow_move_is_an_overrun_and_the_slowest() {
        let (nap, mut is_first) = (Duration::from_millis(30), true);
        let mut script = |turn: &Turn<'_>| {
            if std::mem::take(&mut is_first) {
                std::thread::sleep(nap);
            }
            first_move(turn)
        };
        let game = play(&referee(), Limits::time(Duration::from_millis(1)), &mut script).unwrap();
        let [black, white] = game.usage;
        assert!(game.forfeit.is_none() && black.slowest >= Some(nap.as_nanos() as u64));
        assert!((1..black.moves).contains(&black.overruns) && white.overruns == 0);
    }

    #[test]
    fn an_endless_search_is_stopped_and_forfeits() {
        let (referee, mut ticks) = (referee(), 0);
        let game = play(&referee, Limits::time(Duration::from_secs(2)), |turn| {
            while !turn.stop.is_raised() {
                referee.tick();
                ticks += 1;
            }
            first_move(turn)
        });
        assert_eq!(reason(game), "made no move in 3 s (see --timeout)");
        assert_eq!(ticks, 151);
    }

    #[test]
    fn a_halted_game_is_no_game() {
        let referee = referee();
        let game = play(&referee, Limits::default(), |turn| {
            referee.halt.raise();
            assert!(turn.stop.is_raised());
            first_move(turn)
        });
        assert!(game.is_none());
    }
}
