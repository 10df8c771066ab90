//! The game driver: the record, the clocks, and the rule for losing on time.

#[cfg(test)]
mod tests;
mod times;

use std::time::{Duration, Instant};

use othello_core::{Book, Clock, Limits, Line, Move, Position, Record, Report, Side, Turn};
use othello_host::{Result, warn};

pub use self::times::Times;
use crate::lines::{is_pass, prefix};

/// One game in progress. It holds no engine and never waits, so any loop can drive it.
///
/// A side loses on time once it has used all that its clock has given it, and
/// [`MARGIN`](Self::MARGIN) more.
#[derive(Clone)]
pub struct Driver {
    record: Record,
    times: Times,
    /// Each side's limits, with its clock as it began.
    limits: [Limits; 2],
    margin: Duration,
    seed: u64,
}

impl Driver {
    /// How far a side may overrun its clock in a whole game. A search needs a moment to stop.
    pub const MARGIN: Duration = Duration::from_millis(100);

    /// Goes on with `record`. Black and White have these `limits`, and engines draw on `seed`.
    pub fn new(record: Record, limits: [Limits; 2], seed: u64) -> Self {
        Self { record, times: Times::default(), limits, margin: Self::MARGIN, seed }
    }

    /// The same game with another margin. With [`Duration::MAX`] nobody loses on time, which suits
    /// a game that another program referees.
    #[must_use]
    pub fn with_margin(self, margin: Duration) -> Self {
        Self { margin, ..self }
    }

    /// The game so far, with its [ending](Record::ending) once it is over.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The moves so far.
    pub fn line(&self) -> &Line {
        self.record.line()
    }

    /// The position on the board.
    pub fn position(&self) -> &Position {
        self.line().position()
    }

    /// Whether the game has been played out, resigned or forfeited.
    pub fn is_over(&self) -> bool {
        self.record.ending().is_some()
    }

    /// What `side` has left, if it plays on a clock.
    pub fn clock(&self, side: Side) -> Option<Clock> {
        let full = self.limits[side.index()].clock?;
        let (given, used) = self.times.account(full, self.line(), side);
        Some(Clock::new(given.saturating_sub(used), full.increment))
    }

    /// What the mover's engine is to be asked.
    pub fn turn(&self) -> Turn<'_> {
        let side = self.position().side();
        let mut limits = self.limits[side.index()];
        limits.clock = self.clock(side);
        Turn::new(self.line(), limits, self.seed)
    }

    /// Plays a forced pass, or else the move that `think` chooses while the mover's clock runs. If
    /// that takes too long, the mover loses on time and the move is not played.
    ///
    /// # Errors
    /// If `think` fails, or its move is not legal.
    pub fn take_turn(
        &mut self,
        think: impl FnOnce(Turn<'_>) -> Result<Report<Move>>,
    ) -> Result<()> {
        if self.pass_if_forced() {
            return Ok(());
        }
        let started = Instant::now();
        let report = think(self.turn())?;
        self.spend(started.elapsed());
        if self.is_over() { Ok(()) } else { self.play(report.best, Some(report)) }
    }

    /// Runs the mover's clock for `time`, which may lose the game.
    pub fn spend(&mut self, time: Duration) {
        if self.time_to_forfeit().is_some_and(|left| time > left) {
            self.record.forfeit(self.position().side(), "ran out of time");
        }
        self.times.running += time;
    }

    /// Plays `mv`, and charges it with the time that was [spent](Self::spend) since the last move.
    ///
    /// # Errors
    /// If the game is over or the move is not legal.
    pub fn play(&mut self, mv: Move, report: Option<Report<Move>>) -> Result<()> {
        let plies = self.line().moves().len();
        self.record.play(mv, report)?;
        self.times.stop(plies);
        Ok(())
    }

    /// Passes if the mover has nothing else, and says whether it did. A pass gains no increment.
    pub fn pass_if_forced(&mut self) -> bool {
        self.record.pass_if_forced()
    }

    /// Keeps the first `plies` moves. It takes back the rest with their time, and any resignation
    /// or forfeit.
    pub fn truncate(&mut self, plies: usize) {
        self.record.truncate(plies);
        self.times.truncate(plies);
    }

    /// Ends the game, unless it is over.
    pub fn resign(&mut self, loser: Side) {
        self.record.resign(loser);
    }
}

#[doc(hidden)]
impl Driver {
    /// The same game, whose moves so far took these `times`.
    #[must_use]
    pub fn with_times(self, times: Times) -> Self {
        Self { times, ..self }
    }

    pub fn times(&self) -> &Times {
        &self.times
    }

    /// Plays a move that was chosen for the mover. It gains no increment.
    pub fn impose(&mut self, mv: Move) -> Result<()> {
        Ok(self.record.play(mv, None)?)
    }

    /// The most time that the mover can still take without losing, if it plays on a clock.
    pub fn time_to_forfeit(&self) -> Option<Duration> {
        let side = self.position().side();
        let (given, used) = self.times.account(self.limits[side.index()].clock?, self.line(), side);
        Some(given.saturating_add(self.margin).saturating_sub(used))
    }

    /// The ply of the last move that one of the `choosers` made, passes aside.
    pub fn last_choice(&self, choosers: impl Fn(Side) -> bool) -> Option<usize> {
        let line = self.line();
        (0..line.moves().len())
            .rfind(|&ply| choosers(line.positions()[ply].side()) && !is_pass(line, ply))
    }

    pub fn name_openings(&mut self, book: &dyn Book) {
        self.record.name_openings(book);
    }

    /// Notes that a person has thought for `time` more about the present move.
    pub(crate) fn think(&mut self, time: Duration) {
        self.times.thinking += time;
    }

    /// As [`truncate`](Self::truncate), but the later moves stay as a side line, with their notes.
    pub(crate) fn take_back(&mut self, plies: usize) {
        let kept = prefix(self.line(), plies);
        self.record.promote(&kept).expect("a line starts where its beginning does");
        self.truncate(plies);
    }

    pub(crate) fn set_limits(&mut self, limits: [Limits; 2]) {
        self.limits = limits;
    }

    /// For changes that leave the clocks alone.
    pub(crate) fn record_mut(&mut self) -> &mut Record {
        &mut self.record
    }
}

/// Warns if an outside engine did not search within the limits that it was given.
pub fn warn_of_caveat(report: &Report<Move>) {
    if let Some(caveat) = &report.caveat {
        warn(format_args!("an engine departs from its limits: {caveat}"));
    }
}
