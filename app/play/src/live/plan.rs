//! Who plays a game, and with what.

use std::path::PathBuf;

use othello_core::{Clock, EngineSpec, Limits, Line, Player, Record, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    PlayerVsPlayer,
    PlayerVsAi,
    AiVsAi,
    Puzzle,
    Study,
}

impl Mode {
    /// The mode of a game in which a person plays each of these sides.
    pub fn of_people(people: [bool; 2]) -> Self {
        match people {
            [true, true] => Self::PlayerVsPlayer,
            [false, false] => Self::AiVsAi,
            _ => Self::PlayerVsAi,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::PlayerVsPlayer => "Player vs Player",
            Self::PlayerVsAi => "Player vs AI",
            Self::AiVsAi => "AI vs AI",
            Self::Puzzle => "Puzzle Mode",
            Self::Study => "Study",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    pub mode: Mode,
    /// The engine of each side that no person plays.
    pub engines: [Option<EngineSpec>; 2],
    /// The clock that each side starts with.
    pub clock: Option<Clock>,
    /// Whether an engine thinks on a person's time.
    pub ponders: bool,
    /// Whether each new game starts from another balanced opening.
    pub is_balanced: bool,
    /// The list that those are drawn from, if they are not generated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub openings: Option<PathBuf>,
}

impl Plan {
    /// Nobody plays.
    pub const STUDY: Self = Self {
        mode: Mode::Study,
        engines: [None, None],
        clock: None,
        ponders: false,
        is_balanced: false,
        openings: None,
    };

    pub fn engine(&self, side: Side) -> Option<&EngineSpec> {
        self.engines[side.index()].as_ref()
    }

    pub fn is_person(&self, side: Side) -> bool {
        self.engine(side).is_none()
    }

    pub fn has_person(&self) -> bool {
        self.engines.iter().any(Option::is_none)
    }

    pub fn has_engine(&self) -> bool {
        self.engines.iter().any(Option::is_some)
    }

    /// The side of the person who plays against an engine.
    pub fn lone_person(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.is_person(side) && !self.is_person(!side))
    }

    /// The same plan, with a lone person playing `side`.
    pub fn with_person_as(mut self, side: Side) -> Self {
        if self.lone_person() == Some(!side) {
            self.engines.reverse();
        }
        self
    }

    /// A new game between these players that goes on from `line`.
    pub fn record(&self, line: Line) -> Record {
        Record::new(line, self.players(), self.mode.name())
    }

    /// The same, where the players did not choose the moves of `line`.
    pub fn record_after(&self, line: Line) -> Record {
        let mut record = self.record(line);
        othello_formats::imposed::set_all(&mut record);
        record
    }

    /// Each side's limits. The game's clock takes the place of an engine's own time and clock.
    pub(super) fn limits(&self) -> [Limits; 2] {
        self.engines.each_ref().map(|spec| {
            let mut limits = spec.as_ref().map(|it| it.limits).unwrap_or_default();
            if self.clock.is_some() {
                (limits.time, limits.clock) = (None, self.clock);
            }
            limits
        })
    }

    pub(super) fn players(&self) -> [Player; 2] {
        Side::BOTH.map(|side| match self.engine(side) {
            Some(spec) => Player::engine(&spec.name, self.limits()[side.index()]),
            None if self.has_engine() => Player::person("Player"),
            None => Player::person(format!("Player {}", side.index() + 1)),
        })
    }
}
