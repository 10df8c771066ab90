//! One game: asks the engines for moves, runs their clocks and says who won.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use othello_core::text::{panic_message, printable};
use othello_core::{Clock, Engine, EngineSpec, Limits, Line, Stop, Turn};
use serde::{Deserialize, Serialize};

use super::played::{Forfeit, Played, Usage};

/// How long the referee waits for an engine, in seconds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Patience {
    /// Beyond the time for a move, if there is one.
    pub timeout: Option<f64>,
    /// Beyond a game clock, over the whole game.
    pub clock_margin: f64,
}

impl Patience {
    pub const DEFAULT_CLOCK_MARGIN: f64 = 0.1;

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

/// An engine at the board.
pub struct Seat<'a> {
    pub spec: &'a EngineSpec,
    pub engine: &'a mut dyn Engine,
}

pub struct Referee {
    patience: Patience,
    /// Abandons every game.
    pub halt: Stop,
    /// A coarse time that a search can afford to read at any node.
    ticks: Arc<AtomicU64>,
}

impl Referee {
    pub const TICK: Duration = Duration::from_millis(20);

    /// A referee that also halts once `signal` is raised.
    pub fn new(patience: Patience, signal: Stop) -> Self {
        let halt = Stop::following(move || signal.is_raised());
        Self { patience, halt, ticks: Arc::default() }
    }

    /// To be called every [`TICK`](Self::TICK), or no overdue search is stopped.
    pub fn tick(&self) {
        self.ticks.fetch_add(1, Ordering::Relaxed);
    }

    /// Plays on from `line`. A game that is halted gives nothing.
    pub fn play(
        &self,
        number: u64,
        mut line: Line,
        mut seats: [Seat<'_>; 2],
        seed: u64,
    ) -> Option<Played> {
        let opening = line.transcript();
        let mut usage = [Usage::default(); 2];
        let mut forfeit = None;
        while forfeit.is_none() && line.outcome().is_none() {
            if line.pass_if_forced() {
                continue;
            }
            let side = line.position().side();
            let (seat, usage) = (&mut seats[side.index()], &mut usage[side.index()]);
            if let Err(fault) = self.take_turn(&mut line, seat, usage, seed) {
                // A scheduler that ends a job signals the engines too, and may reach them first.
                std::thread::sleep(Duration::from_millis(100));
                let reason = printable(&format!("{fault:#}"), Forfeit::LONGEST_REASON);
                forfeit = Some(Forfeit { side, reason, position: line.position().to_string() });
            }
            if self.halt.is_raised() {
                return None;
            }
        }
        let outcome = line.outcome();
        let [black, white] = seats.map(|seat| seat.spec.name.clone());
        Some(Played {
            number,
            black,
            white,
            start: (!line.has_standard_start()).then(|| line.start().to_string()),
            opening,
            moves: line.transcript(),
            winner: forfeit.as_ref().map_or_else(|| outcome?.winner(), |it| Some(!it.side)),
            margin: outcome.filter(|_| line.game().has_margin()).map(|it| it.for_black),
            forfeit,
            usage,
        })
    }

    /// Plays one move, or says why the engine forfeits.
    fn take_turn(
        &self,
        line: &mut Line,
        seat: &mut Seat<'_>,
        usage: &mut Usage,
        seed: u64,
    ) -> Result<()> {
        let mut limits = seat.spec.limits;
        let margin = Duration::from_secs_f64(self.patience.clock_margin);
        let mut until_flag = None;
        if let Some(Clock { remaining, increment, .. }) = &mut limits.clock {
            let earned = *remaining + *increment * usage.moves as u32;
            *remaining = earned.saturating_sub(usage.time());
            until_flag = Some((earned + margin).saturating_sub(usage.time()));
        }
        let longest_move = self.patience.longest_move(limits);
        let stop = self.stop_after(longest_move.into_iter().chain(until_flag).min());
        let turn = Turn::new(line, limits, seed).stopped_by(&stop);

        if usage.moves == 0 {
            contained(|| seat.engine.new_game())?;
        }
        let started = Instant::now();
        let answer = contained(|| seat.engine.think(&turn, &mut |_| {}))?;
        let took = started.elapsed();
        let nodes = answer.as_ref().map_or(0, |report| report.nodes);
        usage.add(Usage { moves: 1, nodes, nanoseconds: took.as_nanos() as u64 });

        let best = answer?.best;
        if let (Some(clock), Some(until_flag)) = (limits.clock, until_flag) {
            ensure!(
                took <= until_flag,
                "ran out of time, taking {:.3} s with {:.3} s left",
                took.as_secs_f64(),
                clock.remaining.as_secs_f64()
            );
        }
        if let Some(longest) = longest_move.filter(|_| stop.is_raised()) {
            bail!("made no move in {} s (see --timeout)", longest.as_secs_f64());
        }
        Ok(line.play(best)?)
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
        .map_err(|payload| anyhow!("panicked: {}", panic_message(&*payload)))
}

#[cfg(test)]
mod tests {
    use othello_core::{Explanation, Move, Position, Progress, Report, Side};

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
        Referee::new(Patience { timeout: Some(1.0), clock_margin: 0.0 }, Stop::default())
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
        assert_eq!(game, None);
    }
}
