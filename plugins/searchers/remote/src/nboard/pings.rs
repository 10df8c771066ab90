//! Stopping a search. A `ping` that Edax reads before its search has begun stops nothing, so one
//! follows another until a pong comes.

use std::time::{Duration, Instant};

use crate::process::{Failure, Process, Wait};

const LONGEST_GAP: Duration = Duration::from_secs(1);

/// By default none is ever due.
#[derive(Default)]
pub struct Pings {
    due: Option<Instant>,
    /// It doubles with each.
    gap: Duration,
    /// The number of the first that was sent. Lower pongs answer earlier pings.
    first: Option<u32>,
}

impl Pings {
    /// Pings that end a search at `deadline`.
    pub fn at(deadline: Instant) -> Self {
        Self { due: Some(deadline), gap: Duration::from_millis(1), first: None }
    }

    /// Pings that ask whether the engine has dealt with all that it was sent. An engine that is not
    /// searching answers the first, which goes out now.
    pub fn now(process: &mut Process) -> Self {
        let (number, gap) = (process.lines_sent(), Duration::from_millis(200));
        process.send(&format!("ping {number}"));
        Self { due: Some(Instant::now() + gap), gap, first: Some(number) }
    }

    /// Sends a ping if one is due, and gives the engine's next line, or an empty one.
    pub fn hear(&mut self, process: &mut Process, wait: &Wait<'_>) -> Result<String, Failure> {
        let now = Instant::now();
        if self.due.is_some_and(|due| due <= now) {
            self.send(process);
            self.due = Some(now + self.gap);
            self.gap = (self.gap * 2).min(LONGEST_GAP);
        }
        let until_due = self.due.map_or(Duration::MAX, |due| due - now);
        Ok(process.poll(wait, until_due)?.unwrap_or_default())
    }

    pub fn send(&mut self, process: &mut Process) {
        let number = process.lines_sent();
        self.first.get_or_insert(number);
        process.interject(&format!("ping {number}"));
    }

    /// Whether `line` is the pong to any of these pings.
    pub fn is_answer(&self, line: &str) -> bool {
        let number = line.strip_prefix("pong ").and_then(|it| it.trim().parse::<u32>().ok());
        number.zip(self.first).is_some_and(|(number, first)| number >= first)
    }
}
