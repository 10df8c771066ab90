//! What a record holds besides its last position. Few formats have a place for all of it.

use std::fmt;

use super::Record;
use crate::{Ending, Score, Side};

/// One kind of thing that a [`Record`] can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Detail {
    /// The moves of the main line.
    Moves,
    /// The players' names.
    Players,
    /// The event.
    Event,
    /// The date.
    Date,
    /// A result that the board does not show: a resignation, a forfeit or an agreed score.
    Result,
    /// Why a side forfeited, or the score with which it conceded.
    Terms,
    /// Side lines.
    Variations,
    /// Comments on the game or its moves.
    Comments,
    /// Marks such as `!` and `?`.
    Marks,
    /// SGF's [markup](super::Annotation::markup).
    Markup,
    /// The other [tags](Record#structfield.tags).
    Tags,
    /// The score and the time of each move.
    Scores,
    /// Engines' limits, and the depth, nodes and lines of their searches.
    Searches,
}

impl Detail {
    /// Every detail.
    pub const ALL: [Self; 13] = [
        Self::Moves,
        Self::Players,
        Self::Event,
        Self::Date,
        Self::Result,
        Self::Terms,
        Self::Variations,
        Self::Comments,
        Self::Marks,
        Self::Markup,
        Self::Tags,
        Self::Scores,
        Self::Searches,
    ];
    /// What is added to a game by those who study it.
    pub const ANNOTATIONS: [Self; 4] =
        [Self::Variations, Self::Comments, Self::Marks, Self::Markup];
}

impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Moves => "moves",
            Self::Players => "players",
            Self::Event => "events",
            Self::Date => "dates",
            Self::Result => "results",
            Self::Terms => "terms of early ends",
            Self::Variations => "variations",
            Self::Comments => "comments",
            Self::Marks => "move marks",
            Self::Markup => "SGF markup",
            Self::Tags => "tags",
            Self::Scores => "scores and times",
            Self::Searches => "search details",
        })
    }
}

impl Record {
    /// Whether the record holds any of `detail`.
    pub fn has(&self, detail: Detail) -> bool {
        let mut annotations = self.annotations.values();
        let mut reports = self.notes.iter().filter_map(|note| note.report.as_ref());
        match detail {
            Detail::Moves => !self.line.moves().is_empty(),
            Detail::Players => {
                Side::BOTH.iter().any(|side| self.players[side.index()].name != side.to_string())
            }
            Detail::Event => !self.event.is_empty(),
            Detail::Date => self.known_start().is_some(),
            Detail::Result => self.conceded.is_some() || self.awarded.is_some(),
            Detail::Terms => match &self.conceded {
                Some(Ending::Forfeited(_, why)) if Ending::is_detailed(why) => true,
                conceded => conceded.is_some() && self.awarded.is_some(),
            },
            Detail::Variations => !self.variations.is_empty(),
            Detail::Comments => annotations.any(|it| it.comment.len() + it.preface.len() > 0),
            Detail::Marks => annotations.any(|it| !it.marks.is_empty()),
            Detail::Markup => annotations.any(|it| !it.markup.is_empty()),
            Detail::Tags => !self.tags.is_empty(),
            Detail::Scores => reports.any(|it| it.score != Score::Unknown || !it.elapsed.is_zero()),
            Detail::Searches => {
                self.players.iter().any(|player| player.limits.is_some())
                    || reports.any(|it| it.depth > 0 || it.nodes > 0 || !it.continuation.is_empty())
            }
        }
    }

    /// Whether it tells of a game that was played, being attributed or finished. No line that is
    /// tried should replace its main line.
    pub fn was_played(&self) -> bool {
        self.is_attributed() || self.line().outcome().is_some()
    }

    /// Whether it has players, a date, an event, a site, a round, or a result that the board does
    /// not give.
    pub fn is_attributed(&self) -> bool {
        let details = [Detail::Players, Detail::Date, Detail::Event, Detail::Result];
        details.iter().any(|&it| self.has(it))
            || ["Site", "Round"].iter().any(|name| self.tag(name).is_some_and(|it| it != "-"))
    }

    /// Those of `details` that the record holds.
    pub fn having(&self, details: impl IntoIterator<Item = Detail>) -> Vec<Detail> {
        details.into_iter().filter(|&detail| self.has(detail)).collect()
    }
}
