//! The pages that list what the store holds.

use std::time::SystemTime;

use jiff::tz::TimeZone;
use othello_core::{Position, Side};
use othello_host::{Error, Result, bail};
use othello_play::drill::Course;
use othello_play::live::plan::Mode;
use othello_play::store::{Card, Listing};

use super::action::{Action, Page, Stored};
use super::row::Row;
use super::{Menu, Wish};

/// The most characters of a label, which must leave room for the value, and of the moves in a help.
const LONGEST_TEXT: usize = 19;

impl Menu {
    /// Lists the store anew, if the page shows it. The selection stays with its entry, so that a
    /// key never acts on another.
    pub fn refresh(&mut self) {
        let rows = match self.page {
            Page::Resume => self.entries(),
            Page::Cards => self.cards(),
            _ => return,
        };
        let id = |row: &Row| match &row.action {
            Action::Use(Stored::Entry(listing)) => Some(listing.id),
            _ => None,
        };
        let selected = self.listed.get(self.selected).and_then(id);
        let rows = rows.unwrap_or_else(|error| vec![unreadable(&error.to_string())]);
        self.listed = rows.into_iter().chain([Row::back()]).collect();
        let found = selected.and_then(|it| self.listed.iter().position(|row| id(row) == Some(it)));
        self.selected = found.unwrap_or(self.selected.min(self.listed.len() - 1));
    }

    /// What the selected row stands for.
    pub fn selected_item(&self) -> Option<Stored> {
        match &self.rows().get(self.selected)?.action {
            Action::Use(item) => Some(item.clone()),
            _ => None,
        }
    }

    pub(super) fn wish_for(&self, item: &Stored) -> Result<Wish> {
        let host = &self.settings.host;
        Ok(match item {
            Stored::Entry(listing) => Wish::Resume(Box::new(self.store.get(host, listing.id)?)),
            Stored::Card(card) => Wish::Drill(Course::Questions(vec![card.question(host.game())?])),
        })
    }

    pub(super) fn position_of(&self, item: &Stored) -> Option<Position> {
        let host = &self.settings.host;
        Some(match item {
            Stored::Entry(it) => *self.store.get(host, it.id).ok()?.record.line().position(),
            Stored::Card(card) => *card.question(host.game()).ok()?.line.position(),
        })
    }

    /// Asks whether the selected row is to be deleted.
    pub(super) fn ask_to_delete(&mut self) -> Result<()> {
        let Some(item) = self.selected_item() else {
            bail!("only a game, a study or a question can be deleted here")
        };
        self.doomed = Some((item, self.listed[self.selected].help.clone()));
        self.open(Page::Delete);
        Ok(())
    }

    pub(super) fn deletion(&self) -> Vec<Row> {
        let rows = self.doomed.iter().map(|(item, help)| {
            Row::wish("Delete it for good", help, Wish::Delete(Box::new(item.clone())))
        });
        rows.collect()
    }

    /// The games and studies under their days, and then version 1's files that cannot be read.
    fn entries(&self) -> Result<Vec<Row>> {
        let (zone, mut last_day) = (TimeZone::system(), None);
        let mut rows = Vec::new();
        for listing in self.store.list(u32::MAX)? {
            let time = zone.to_datetime(listing.changed.try_into().map_err(Error::invalid)?);
            let row = entry(listing, &time.strftime("%Y-%m-%d %H:%M:%S").to_string());
            let is_first = last_day.replace(time.date()) != Some(time.date());
            rows.push(if is_first { row.under(&time.date().to_string()) } else { row });
        }
        rows.extend(self.unread_files.iter().enumerate().map(|(index, cause)| match index {
            0 => unreadable(cause).under("Files of version 1"),
            _ => unreadable(cause),
        }));
        Ok(rows)
    }

    fn cards(&self) -> Result<Vec<Row>> {
        let now = SystemTime::now();
        let row = |card: Card| {
            let due = match card.rest(now) {
                0 => "due".to_owned(),
                1 => "in 1 day".to_owned(),
                days => format!("in {days} days"),
            };
            let (label, help) = (shorten(&card.title), card.title.clone());
            Row::new(&label, &help, Action::Use(Stored::Card(card))).showing(due)
        };
        Ok(self.store.cards(self.settings.host.game())?.into_iter().map(row).collect())
    }
}

fn entry(listing: Listing, time: &str) -> Row {
    let summary = &listing.summary;
    let ([black, white], mode) = (&summary.players, summary.mode.name());
    let is_anonymous = summary.players == Side::BOTH.map(|side| side.to_string());
    let label = match summary.mode {
        Mode::Study if is_anonymous => mode.to_owned(),
        Mode::Study => format!("{mode}: {black} - {white}"),
        _ => format!("{black} - {white}"),
    };
    let mut help = format!("{time}, {}, {mode}", summary.game);
    if !is_anonymous {
        help += &format!(", {black} against {white}");
    }
    if summary.variations > 0 {
        help += &format!(", side lines: {}", summary.variations);
    }
    help += &format!(". {}", shorten(&summary.transcript));
    let value = match summary.is_over && summary.mode != Mode::Study {
        true => "finished".to_owned(),
        false => format!("move {}", summary.moves),
    };
    Row::new(&shorten(&label), &help, Action::Use(Stored::Entry(listing))).showing(value)
}

fn unreadable(cause: &str) -> Row {
    Row::new("Unreadable", cause, Action::Refuse)
}

fn shorten(text: &str) -> String {
    match text.chars().count() {
        ..=LONGEST_TEXT => text.to_owned(),
        _ => text.chars().take(LONGEST_TEXT - 1).chain(['…']).collect(),
    }
}
