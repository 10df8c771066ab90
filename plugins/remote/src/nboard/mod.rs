//! The GUI's end of the NBoard protocol, version 2.

mod thoughts;

use std::time::{Duration, Instant};

use othello_core::{Clock, Game, Limits, Line, Move, Player, Position, Progress, Record, Report};
use othello_formats::ggf::{self, GgfGame};

pub use self::thoughts::Thoughts;
use crate::process::{Failure, Process, Wait};
use crate::remote::{Protocol, illegal_move};

/// The depth that leaves only time to end a search.
const FULL_DEPTH: u32 = 60;

#[derive(Default)]
pub struct NBoard {
    /// The depth that the engine was last given. Engines clear their tables when they get one,
    /// so it is sent once a game.
    depth: Option<u32>,
}

impl Protocol for NBoard {
    fn greet(process: &mut Process, _: Game, wait: &Wait<'_>) -> Result<(), Failure> {
        process.send("nboard 2");
        // NTest loads its weights only now, and that may fail.
        Self::relay(process, "set depth 1", wait)
    }

    fn relay(process: &mut Process, line: &str, wait: &Wait<'_>) -> Result<(), Failure> {
        process.send(line);
        let pong = ping(process);
        process.find(wait, |line| (line == pong).then_some(()))
    }

    fn choose(
        &mut self,
        process: &mut Process,
        line: &Line,
        limits: Limits,
        wait: &Wait<'_>,
        progress: Progress<'_, Move>,
    ) -> Result<Report<Move>, Failure> {
        let (started, position) = (Instant::now(), line.position());
        self.set_depth(process, limits.depth.unwrap_or(FULL_DEPTH).clamp(1, FULL_DEPTH));
        // The pong also marks the end of what an earlier, stopped search had to say.
        Self::relay(process, &format!("set game {}", timed_game(line, limits.clock)), wait)?;
        process.send("go");

        let allowed = allowed_time(position, limits);
        let wait = wait.extended(allowed.unwrap_or_default());
        let mut thoughts = Thoughts::new(position);
        let mut pong = None;
        loop {
            if pong.is_none() && allowed.is_some_and(|allowed| started.elapsed() >= allowed) {
                pong = Some(ping(process));
            }
            let heard = match process.poll(&wait) {
                Ok(heard) => heard.unwrap_or_default(),
                Err(Failure::Stopped) => {
                    ping(process);
                    return Ok(thoughts.best().unwrap_or_else(|| Report::new(position.moves()[0])));
                }
                Err(fault) => return Err(fault),
            };
            if let Some(text) = heard.strip_prefix("=== ") {
                let chosen = ggf::parse_move(position, text);
                return Ok(
                    thoughts.explain(&chosen.map_err(|cause| illegal_move(position, &cause))?)
                );
            }
            if pong.as_ref() == Some(&heard) {
                // An engine may drop a search that a ping has stopped, even before it has a move.
                if let Some(best) = thoughts.best() {
                    return Ok(best);
                }
                self.set_depth(process, 1);
                process.send("go");
            }
            if thoughts.hear(&heard).is_some()
                && let Some(best) = thoughts.best()
            {
                progress(&best);
            }
        }
    }
}

impl NBoard {
    fn set_depth(&mut self, process: &mut Process, depth: u32) {
        if self.depth.replace(depth) != Some(depth) {
            process.send(&format!("set depth {depth}"));
        }
    }
}

/// Stops any search, and gives the line with which the engine will confirm that.
fn ping(process: &mut Process) -> String {
    let number = process.lines_sent();
    process.send(&format!("ping {number}"));
    format!("pong {number}")
}

/// When to stop the engine. The protocol has no time for a move, and some engines ignore the
/// clock: twice an even share leaves room for those that keep it.
fn allowed_time(position: &Position, limits: Limits) -> Option<Duration> {
    let by_clock = limits.clock.map(|clock| {
        clock.share(position.moves_left()).saturating_mul(2).min(clock.spendable() / 2)
    });
    let allowed = limits.time.into_iter().chain(by_clock).min();
    allowed.or(limits.depth.is_none().then_some(Limits::DEFAULT_TIME))
}

/// `line` with times that leave the mover exactly `clock`. GGF starts a clock at whole seconds,
/// so the mover's last move takes the fraction, and each move gives its increment back.
fn timed_game(line: &Line, clock: Option<Clock>) -> GgfGame {
    let whole = |time: Duration| Duration::from_secs(time.as_secs());
    let start = clock.map(|clock| {
        let rounded_up = whole(clock.remaining.saturating_add(Duration::from_millis(999)));
        Clock::new(rounded_up, whole(clock.increment))
    });
    let players = ["Black", "White"].map(Player::person);
    let mut record = Record::new(Line::new(*line.start()), players, "othello");
    for (index, &mv) in line.moves().iter().enumerate() {
        let report = start.zip(clock).map(|(start, clock)| {
            let mut report = Report::new(mv);
            report.elapsed = start.increment;
            if index + 2 == line.moves().len() {
                report.elapsed += start.remaining.saturating_sub(clock.remaining);
            }
            report
        });
        record.play(mv, report).expect("a line's moves are legal");
    }
    GgfGame { record, clocks: [start; 2] }
}
