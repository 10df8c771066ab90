//! What a tab keeps, so that its game and its view outlast a reload, the server and its store.
//!
//! It comes back from a visitor, so it holds only what requests could say.

use othello_core::Line;
use othello_host::files::versioned;
use othello_host::{Context as _, Result};
use othello_play::driver::Times;
use othello_play::live::plan::Mode;
use othello_play::live::{StoredRecord, StoredReview};
use othello_play::store::Shelved;
use othello_play::study::Tab;
use serde::{Deserialize, Serialize};

use super::catalog::{Catalog, Offer};
use super::request::{Drilled, FilterForm, LONGEST_MESSAGE, Seats, TimeControl};

const VERSION: u32 = 2;

/// A longer record is kept without its engines' reports.
const LONGEST_WITH_REPORTS: usize = LONGEST_MESSAGE / 12;
/// A longer text would not fit in a message once it is quoted, so the tab keeps only its entry.
const LONGEST: usize = LONGEST_MESSAGE / 3;

/// The id of a game's entry in the store, and the revision that the tab last knew of.
pub type Entry = (i64, i64);

/// A tab's game.
pub struct Saved {
    /// Its plan is that of a study. The seats give its players.
    pub game: Option<Shelved>,
    /// None in a study.
    pub players: Option<(Seats, Option<TimeControl>)>,
    pub entry: Option<Entry>,
    pub is_paused: bool,
    /// The line that version 1 showed in place of the game.
    pub shown: Option<Line>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    seats: Option<Seats>,
    record: Option<StoredRecord>,
    /// Only in version 1: the game that was opened, where `record` is a line that was tried in it.
    #[serde(default, skip_serializing)]
    original: Option<StoredRecord>,
    is_paused: bool,
    #[serde(default)]
    clock: Option<TimeControl>,
    #[serde(default)]
    times: Times,
    #[serde(default)]
    reviews: Vec<StoredReview>,
    #[serde(default)]
    entry: Option<Entry>,
}

impl Saved {
    pub fn text(
        offer: &Offer,
        game: &Shelved,
        entry: Option<Entry>,
        is_paused: bool,
    ) -> Result<String> {
        let mut stored = Stored {
            version: VERSION,
            seats: (game.plan.mode != Mode::Study).then(|| offer.seats(&game.plan)),
            record: Some(StoredRecord::of(&offer.host, &game.record, LONGEST_WITH_REPORTS)?),
            original: None,
            is_paused,
            clock: game.plan.clock.map(TimeControl::of),
            times: game.times.clone(),
            reviews: game.reviews.iter().map(StoredReview::of).collect(),
            entry,
        };
        if serde_json::to_string(&stored)?.len() > LONGEST {
            (stored.record, stored.reviews, stored.entry) = (None, Vec::new(), game.slot.version());
        }
        Ok(serde_json::to_string(&stored)?)
    }

    pub fn read(catalog: &Catalog, text: &str) -> Result<Self> {
        let Stored { seats, record, original, is_paused, clock, times, reviews, entry, .. } =
            versioned::parse(text, VERSION)?;
        let read = |record: Option<StoredRecord>| {
            record.map(|it| it.read(&catalog.first().host)).transpose()
        };
        let (mut record, mut shown) = (read(record)?, None);
        if let Some(mut original) = read(original)? {
            let line = record.context("it has no record")?.line().clone();
            original.add_variation(&line)?;
            (record, shown) = (Some(original), Some(line));
        }
        let game = record.map(|record| {
            let reviews = reviews.into_iter().map(|it| it.read(*record.line().start()));
            let mut reviews: Vec<_> = reviews.collect::<Result<_>>()?;
            reviews.retain(|it| record.holds(it.line.moves()));
            Ok::<_, othello_host::Error>(Shelved { times, reviews, ..Shelved::study(record) })
        });
        let players = seats.filter(|_| shown.is_none()).map(|seats| (seats, clock));
        Ok(Self { game: game.transpose()?, players, entry, is_paused, shown })
    }
}

/// What a tab showed of its game. Whatever cannot be read of it is simply not restored.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    /// The line on the screen, unless the board followed the game.
    pub line: Option<String>,
    pub ply: usize,
    pub begun: Vec<u8>,
    pub tab: Option<Tab>,
    pub shows_scores: bool,
    pub is_reviewing: bool,
    pub filter: FilterForm,
    pub drill: Option<Drilled>,
    /// The position in the editor.
    pub edited: Option<String>,
}
