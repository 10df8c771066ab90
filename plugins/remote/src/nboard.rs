//! The GUI's end of the NBoard protocol, version 2.

use std::time::{Duration, Instant};

use othello_core::{
    Clock, Game, Limits, Line, Move, Player, Position, Progress, Record, Report, Score, ScoreKind,
};
use othello_formats::ggf::{self, GgfGame};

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
        let mut thoughts = Thoughts { position, lines: Vec::new(), nodes: 0 };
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

/// What an engine has said while searching `position`.
struct Thoughts<'a> {
    position: &'a Position,
    /// The latest line for each move.
    lines: Vec<Report<Move>>,
    nodes: u64,
}

impl Thoughts<'_> {
    /// Takes in a line, and gives nothing unless it is one that scores a move.
    fn hear(&mut self, line: &str) -> Option<()> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["nodestats", nodes, ..] => {
                self.nodes = nodes.parse::<f64>().ok()? as u64;
                None
            }
            [source @ ("search" | "book"), pv, eval, _, depth, ..] => {
                let mut pv = self.variation(pv).into_iter();
                let mut report = Report::new(pv.next()?);
                report.continuation = pv.collect();
                report.score = ggf::parse_eval(eval.split(',').next()?);
                (report.depth, report.kind) = match source {
                    "book" => (0, ScoreKind::Book),
                    _ => parse_depth(depth, self.position.moves_left()?)?,
                };
                self.lines.retain(|earlier| earlier.best != report.best);
                self.lines.push(report);
                Some(())
            }
            _ => None,
        }
    }

    /// The moves of `F5d6` or `F5-D6`, as far as they are legal.
    fn variation(&self, text: &str) -> Vec<Move> {
        let mut line = Line::new(*self.position);
        let letters: Vec<u8> = text.bytes().filter(u8::is_ascii_alphanumeric).collect();
        for pair in letters.chunks(2).map(String::from_utf8_lossy) {
            let is_made_pass = pair.eq_ignore_ascii_case("pa") && !line.moves().is_empty();
            if !is_made_pass && line.play_transcript(&pair).is_err() {
                break;
            }
        }
        line.moves().to_vec()
    }

    /// A search tells of a move when it is the best so far, while a book lists all of its own.
    fn best(&self) -> Option<Report<Move>> {
        let searched = self.lines.iter().rfind(|it| it.kind != ScoreKind::Book);
        let by_score =
            |a: &&Report<Move>, b: &&Report<Move>| a.score.number().total_cmp(&b.score.number());
        searched.or_else(|| self.lines.iter().max_by(by_score)).map(|best| self.explain(best))
    }

    /// `chosen`, with all that the engine has said of that move.
    fn explain(&self, chosen: &Report<Move>) -> Report<Move> {
        let mut report =
            self.lines.iter().find(|it| it.best == chosen.best).unwrap_or(chosen).clone();
        if report.score == Score::Unknown {
            report.score = chosen.score;
        }
        report.nodes = self.nodes;
        report
    }
}

/// Reads `12`, `100%`, `100%W`, `91%` or Edax's `22@73%`.
fn parse_depth(text: &str, empties: u32) -> Option<(u32, ScoreKind)> {
    let number: u32 = text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
    let is_selective_midgame = text.contains('@') && number < empties;
    Some(match text {
        "100%" => (empties, ScoreKind::Exact),
        _ if text.contains('%') && !is_selective_midgame => (empties, ScoreKind::Probable),
        _ => (number, ScoreKind::Heuristic),
    })
}
