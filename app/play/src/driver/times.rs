//! The time of each move. Clocks are worked out from these, so an undo gives its time back.

use std::time::Duration;

use othello_core::{Clock, Line, Record, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Times {
    /// The time of each ply that was played on the clock.
    taken: Vec<Option<Duration>>,
    /// The time that the present move has taken so far.
    pub(super) running: Duration,
    /// The time that a person thought about each ply, with a clock or without.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    thought: Vec<Duration>,
    #[serde(skip)]
    pub(super) thinking: Duration,
}

impl Times {
    /// The times that the reports of `record` give.
    pub fn of(record: &Record) -> Self {
        let times = record.plies().map(|ply| ply.report.map_or(Duration::ZERO, |it| it.elapsed));
        Self { taken: times.map(Some).collect(), ..Self::default() }
    }

    /// Charges the running time to the move that is played after `plies` others.
    pub(super) fn stop(&mut self, plies: usize) {
        self.taken.resize(plies, None);
        self.taken.push(Some(std::mem::take(&mut self.running)));
        if !self.thinking.is_zero() {
            self.thought.resize(plies, Duration::ZERO);
            self.thought.push(std::mem::take(&mut self.thinking));
        }
    }

    /// How long a person thought about the move at `ply`, if that is known.
    pub fn thought(&self, ply: usize) -> Option<Duration> {
        self.thought.get(ply).copied().filter(|time| !time.is_zero())
    }

    pub(super) fn truncate(&mut self, plies: usize) {
        self.taken.truncate(plies);
        self.thought.truncate(plies);
        (self.running, self.thinking) = Default::default();
    }

    /// The time that `side` has been given on a clock that began as `full`, and the time it has used.
    pub(super) fn account(&self, full: Clock, line: &Line, side: Side) -> (Duration, Duration) {
        let running = if line.position().side() == side { self.running } else { Duration::ZERO };
        let own = line.positions().iter().zip(&self.taken).filter(|(at, _)| at.side() == side);
        own.filter_map(|(_, time)| *time).fold((full.remaining, running), |(given, used), time| {
            (given.saturating_add(full.increment), used.saturating_add(time))
        })
    }
}
