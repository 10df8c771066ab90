//! Telling a GTP engine its time, and knowing what it makes of that.

use std::time::Duration;

use othello_core::{Conveyed, Limits, Position};

use super::{ask, colour};
use crate::process::{Failure, Process, Wait};

const SECOND: Duration = Duration::from_secs(1);

pub fn convey(asked: Limits) -> Conveyed {
    let mut limits = Limits::default();
    limits.time = asked.time.map(|time| Duration::from_secs(time.as_secs()).max(SECOND));
    limits.clock = asked.clock;
    let loss = if asked.depth.is_some() {
        Some("GTP has no depth")
    } else if asked.nodes.is_some() {
        Some("GTP has no node count")
    } else if limits.time != asked.time || asked.clock.is_some_and(|it| it.remaining < SECOND) {
        Some("GTP counts whole seconds")
    } else {
        asked.clock.filter(|clock| !clock.increment.is_zero()).map(|_| "GTP has no increment")
    };
    Conveyed { limits, loss }
}

/// How an engine departs from GTP's time commands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quirk {
    /// It takes a move's time from the main time, and goes to level 60 at every `time_left`.
    Edax,
    /// It accepts them, and ignores them.
    Rhino,
}

impl Quirk {
    fn of(name: &str) -> Option<Self> {
        name.split_whitespace().find_map(|word| match word {
            "Edax" => Some(Self::Edax),
            "GRhino" => Some(Self::Rhino),
            _ => None,
        })
    }
}

/// What an engine has been told of the time in one game.
#[derive(Default)]
pub struct Timing {
    /// What the game's first limits lost on the way.
    loss: Option<Option<&'static str>>,
    /// The seconds a move in the last `time_settings`, where 0 stands for a game clock.
    period: Option<u64>,
    quirk: Option<Quirk>,
    /// Whether it has accepted any time command.
    has_listened: bool,
}

impl Timing {
    /// Tells the engine its time for the move in `position`, if `limits` have any.
    pub fn tell(
        &mut self,
        process: &mut Process,
        position: &Position,
        limits: Limits,
        wait: &Wait<'_>,
    ) -> Result<(), Failure> {
        let Conveyed { limits: Limits { time, clock, .. }, loss } = convey(limits);
        self.loss.get_or_insert(loss);
        // GTP has room for one of the two, so it gets the tighter.
        let share = clock.map(|clock| clock.share(position.moves_left()));
        let (seconds, moves) =
            match (time.filter(|&it| share.is_none_or(|share| it <= share)), clock) {
                (Some(time), _) => (time.as_secs(), 1),
                (None, Some(clock)) => (clock.remaining.as_secs(), 0),
                (None, None) => return Ok(()),
            };
        if self.period.is_none() {
            self.quirk = ask(process, "name", wait)?.ok().as_deref().and_then(Quirk::of);
        }
        let period = seconds * moves;
        if self.period.replace(period) != Some(period) {
            // With no main time and no period there would be no limit.
            let main =
                if moves == 0 || self.quirk == Some(Quirk::Edax) { seconds.max(1) } else { 0 };
            let settings = format!("time_settings {main} {period} {moves}");
            self.has_listened |= ask(process, &settings, wait)?.is_ok();
        }
        let left = format!("time_left {} {seconds} {moves}", colour(position));
        self.has_listened |= ask(process, &left, wait)?.is_ok();
        Ok(())
    }

    /// How the engine's search departs from its limits.
    pub fn caveat(&self) -> Option<String> {
        let habit = self.period.and(match self.quirk {
            _ if !self.has_listened => {
                Some("it refuses GTP's time commands, and plays at its own level")
            }
            Some(Quirk::Rhino) => {
                Some("GRhino ignores the time that it is told, and plays at its own level")
            }
            Some(Quirk::Edax) => {
                Some("once it is told a time, Edax plays at level 60, whatever `-l` says")
            }
            None => None,
        });
        let parts: Vec<&str> = self.loss.flatten().into_iter().chain(habit).collect();
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}
