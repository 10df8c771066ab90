//! The GUI's end of the NBoard protocol, version 2.

mod pings;
mod thoughts;

use std::time::{Duration, Instant};

use othello_core::{
    Clock, Conveyed, Game, Limits, Line, Move, Player, Position, Progress, Record, Report,
};
use othello_formats::ggf::{self, GgfGame};

use self::pings::Pings;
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
    fn convey(asked: Limits) -> Conveyed {
        let mut limits = asked;
        let loss = match (limits.nodes.take(), asked.clock) {
            (Some(_), _) => Some("the NBoard protocol has no node count"),
            (_, Some(clock)) if clock.increment.subsec_nanos() > 0 => {
                Some("the NBoard protocol counts an increment in whole seconds")
            }
            _ => None,
        };
        Conveyed { limits: limits.or_default(), loss }
    }

    fn greet(process: &mut Process, _: Game, wait: &Wait<'_>) -> Result<(), Failure> {
        process.send("nboard 2");
        // NTest loads its weights only now, and that may fail.
        Self::relay(process, "set depth 1", wait)
    }

    fn relay(process: &mut Process, line: &str, wait: &Wait<'_>) -> Result<(), Failure> {
        process.send(line);
        let mut pings = Pings::now(process);
        loop {
            let heard = pings.hear(process, wait)?;
            if pings.is_answer(&heard) {
                return Ok(());
            }
        }
    }

    fn new_game(&mut self, process: &mut Process, _: Game, wait: &Wait<'_>) -> Result<(), Failure> {
        let depth = self.depth.get_or_insert(FULL_DEPTH);
        Self::relay(process, &format!("set depth {depth}"), wait)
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
        let Conveyed { limits, loss } = Self::convey(limits);
        self.set_depth(process, limits.depth.unwrap_or(FULL_DEPTH).clamp(1, FULL_DEPTH));
        // The pong also marks the end of what an earlier, stopped search had to say.
        Self::relay(process, &format!("set game {}", timed_game(line, limits.clock)), wait)?;
        process.send("go");

        let allowed = allowed_time(position, limits);
        let wait = wait.extended(allowed.unwrap_or_default());
        let mut thoughts = Thoughts::new(position);
        let mut pings = match allowed.and_then(|allowed| started.checked_add(allowed)) {
            Some(deadline) => Pings::at(deadline),
            None => Pings::default(),
        };
        let mut report = loop {
            let heard = match pings.hear(process, &wait) {
                Err(Failure::Stopped) => {
                    pings.send(process);
                    break thoughts.best().unwrap_or_else(|| Report::new(position.moves()[0]));
                }
                heard => heard?,
            };
            if let Some(text) = heard.strip_prefix("=== ") {
                let chosen = ggf::parse_move(position, text);
                break thoughts.explain(&chosen.map_err(|cause| illegal_move(position, &cause))?);
            }
            if pings.is_answer(&heard) {
                // An engine may drop a search that a ping has stopped, even before it has a move.
                if let Some(best) = thoughts.best() {
                    break best;
                }
                pings = Pings::default();
                self.set_depth(process, 1);
                process.send("go");
            }
            if thoughts.hear(&heard).is_some()
                && let Some(best) = thoughts.best()
            {
                progress(&best);
            }
        };
        report.caveat = loss.map(str::to_owned);
        Ok(report)
    }
}

impl NBoard {
    fn set_depth(&mut self, process: &mut Process, depth: u32) {
        if self.depth.replace(depth) != Some(depth) {
            process.send(&format!("set depth {depth}"));
        }
    }
}

/// When to stop the engine. The protocol has no time for a move, and some engines ignore the
/// clock: twice an even share leaves room for those that keep it.
fn allowed_time(position: &Position, limits: Limits) -> Option<Duration> {
    let by_clock = limits.clock.map(|clock| {
        clock.share(position.moves_left()).saturating_mul(2).min(clock.spendable() / 2)
    });
    limits.time.into_iter().chain(by_clock).min()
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
