//! Games on their way out: to the clipboard and to a file.

use std::path::Path;

use anyhow::{Context as _, Result, bail};
use othello_core::Record;

use super::{App, Screen};
use crate::tui::event::Notice;
use crate::tui::menu::{Row, Wish};
use crate::tui::study::is_real_game;
use crate::{files, games, output};

/// The format that names no players, so that a side line cannot pass for their game.
const TRANSCRIPT: &str = "transcript";

impl App {
    /// The game of the top screen, as it is copied or saved.
    fn record(&self) -> Result<Record> {
        match self.screens.last() {
            Some(Screen::Play(session)) => Ok(session.game.record.clone()),
            Some(Screen::Study(study)) => study.record_to_share(),
            _ => bail!("no game is open"),
        }
    }

    /// The text that is copied as the game in `format`.
    pub(super) fn export(&self, format: &str) -> Result<String> {
        let record = match self.screens.last() {
            Some(Screen::Study(study)) if format == TRANSCRIPT => {
                Record::anonymous(study.line.clone())
            }
            _ => self.record()?,
        };
        games::export(self.context(), format, &record)
    }

    pub(super) fn copy_choices(&self) -> Result<Vec<Row>> {
        let line = self.screens.last().context("no game is open")?.line();
        let text = |label, text: String| Row::wish(label, &text.clone(), Wish::Copy(text));
        let moves = (line.has_standard_start() && !line.moves().is_empty())
            .then(|| text("The moves up to here", line.transcript()));
        let is_real = is_real_game(&self.record()?);
        let formats = games::exchange_formats(self.context()).map(|name| {
            let help = match is_real && name != TRANSCRIPT {
                true => "The game as it was played, with side lines if the format holds them.",
                false => "The whole line on the screen.",
            };
            let label = format!("The game as {name}");
            Row::wish(&label, help, Wish::Export(name))
        });
        let position = text("The position", line.position().to_string());
        Ok(moves.into_iter().chain([position]).chain(formats).collect())
    }

    pub(super) fn copy(&mut self, text: String) {
        let count = text.chars().count();
        self.notice = Some(Notice::Info(format!("Sent {count} characters to the clipboard")));
        self.clipboard = Some(text);
    }

    /// Writes the game in the format that the suffix of `path` names, and replaces no file.
    pub(super) fn save(&mut self, path: &Path) -> Result<()> {
        let context = self.context();
        let suffix_of =
            |name| Some((name, games::exporter(context, name).ok()?.extension().to_owned()));
        let known: Vec<_> = games::exchange_formats(context).filter_map(suffix_of).collect();
        let suffix = path.extension().unwrap_or_default();
        let Some((format, _)) = known.iter().find(|it| suffix.eq_ignore_ascii_case(&it.1)) else {
            let suffixes: Vec<_> = known.iter().map(|it| format!(".{}", it.1)).collect();
            bail!("not saved: the name must end in one of {}", suffixes.join(" "))
        };
        let (name, text) =
            (output::path_text(path), games::export(context, format, &self.record()?)?);
        anyhow::ensure!(!path.exists(), "not saved: {name} exists; choose another name");
        files::write(path, false, text.as_bytes()).context("not saved")?;
        self.notice = Some(Notice::Info(format!("Saved {name}")));
        if let Some(Screen::Play(session)) = self.screens.last_mut() {
            session.note_copy(path);
        }
        Ok(())
    }
}
