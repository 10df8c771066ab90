//! A game or a study with all that is kept of it, and its place in the store.

use std::sync::{Arc, Mutex};

use othello_core::Record;

use crate::driver::Times;
use crate::live::plan::{Mode, Plan};
use crate::live::{Judged, LiveGame};
use crate::work::lock;

#[derive(Clone)]
pub struct Shelved {
    pub slot: Slot,
    pub plan: Plan,
    pub record: Record,
    pub times: Times,
    pub reviews: Vec<Judged>,
}

impl Shelved {
    pub fn new(plan: Plan, record: Record) -> Self {
        Self { slot: Slot::default(), plan, record, times: Times::default(), reviews: Vec::new() }
    }

    pub fn study(record: Record) -> Self {
        Self::new(Plan::STUDY, record)
    }

    /// Whether it is a game that its players can go on with.
    pub fn is_playable(&self) -> bool {
        self.plan.mode != Mode::Study && self.record.ending().is_none()
    }

    /// Catches up with `game`. One that is taken back after its last move goes on as a new entry,
    /// so that the finished game stays.
    pub fn follow(&mut self, game: &LiveGame) {
        if self.record.line().outcome().is_some() && !game.is_over() {
            self.slot = Slot::default();
        }
        (self.plan, self.record) = (game.plan.clone(), game.record().clone());
        self.times = game.driver.times().clone();
    }

    /// The deepest review of the whole main line.
    pub fn review(&self) -> Option<&Judged> {
        let whole = self.reviews.iter().filter(|it| it.line == *self.record.line());
        whole.max_by_key(|it| it.level)
    }

    /// Whether this is the game of `other`, with every line, note and tag of that and perhaps more.
    pub fn covers(&self, other: &Record) -> bool {
        self.has_lines_of(other)
            && other.annotations().all(|(path, it)| self.record.annotation(path) == Some(it))
            && other.tags.iter().all(|tag| self.record.tags.contains(tag))
    }

    /// The same, whatever the notes and tags of either.
    pub fn has_lines_of(&self, other: &Record) -> bool {
        let own = &self.record;
        // The store keeps a date to the second.
        let facts = |it: &Record| {
            let names = it.players.clone().map(|player| player.name);
            (*it.line().start(), names, it.event.clone(), super::seconds(it.started))
        };
        let mut lines = other.variations().iter().map(Vec::as_slice).chain([other.line().moves()]);
        facts(own) == facts(other)
            && other.ending().is_none_or(|ending| own.ending() == Some(ending))
            && other.awarded.is_none_or(|margin| own.awarded == Some(margin))
            && lines.all(|moves| own.holds(moves))
            && own.plies().zip(other.plies()).all(|(a, b)| a.report.is_some() || b.report.is_none())
    }
}

/// Which entry a game is stored as, if any. Clones share it, so each save follows on the last.
#[derive(Clone, Default)]
pub struct Slot(pub(super) Arc<Mutex<Option<Base>>>);

/// An entry as this process last read or wrote it.
#[derive(Clone)]
pub(super) struct Base {
    pub id: i64,
    pub revision: i64,
    /// Unknown if the entry was only listed.
    pub record: Option<String>,
}

impl Slot {
    pub(super) fn of(base: Base) -> Self {
        Self(Arc::new(Mutex::new(Some(base))))
    }

    pub fn id(&self) -> Option<i64> {
        lock(&self.0).as_ref().map(|base| base.id)
    }

    /// The entry's id, and the revision of it that was last read or written.
    pub fn version(&self) -> Option<(i64, i64)> {
        lock(&self.0).as_ref().map(|base| (base.id, base.revision))
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
