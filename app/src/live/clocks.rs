//! Game clocks. They are worked out from the time of each move, so an undo gives its time back.

use std::time::Duration;

use othello_core::{Clock, Line, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Times {
    /// The time of each ply that was played on the clock.
    taken: Vec<Option<Duration>>,
    /// The time that the present move has taken so far.
    pub running: Duration,
}

impl Times {
    /// Charges the running time to the move that is played after `plies` others.
    pub fn stop(&mut self, plies: usize) {
        self.taken.resize(plies, None);
        self.taken.push(Some(std::mem::take(&mut self.running)));
    }

    pub fn truncate(&mut self, plies: usize) {
        self.taken.truncate(plies);
        self.running = Duration::ZERO;
    }

    /// What is left of `side`'s clock, which began as `full`.
    pub fn clock(&self, full: Clock, line: &Line, side: Side) -> Clock {
        let own = line.positions().iter().zip(&self.taken).filter(|(at, _)| at.side() == side);
        let mut clock = own.filter_map(|(_, time)| *time).fold(full, Clock::after);
        if line.position().side() == side {
            clock.remaining = clock.remaining.saturating_sub(self.running);
        }
        clock
    }
}
