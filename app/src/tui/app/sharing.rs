//! Games on their way out: to the clipboard and to a file.

use std::path::Path;

use othello_core::Record;
use othello_core::text::path_text;
use othello_host::game_files::{self, LeftOut};
use othello_host::{Context as _, Result, bail, ensure, files};

use super::{App, Screen};
use crate::tui::event::Notice;
use crate::tui::menu::{Row, Wish};

impl App {
    /// The game of the top screen, as it is copied or saved.
    fn record(&self) -> Result<Record> {
        match self.screens.last() {
            Some(Screen::Play(screen)) => Ok(screen.game.record().clone()),
            Some(Screen::Study(screen)) => screen.study.record_to_share(),
            _ => bail!("no game is open"),
        }
    }

    /// The game in `format`, and the end of a message that names what the format leaves out.
    pub(super) fn export(&self, format: &str) -> Result<(String, String)> {
        let (host, record) = (self.host(), self.record()?);
        let left_out = LeftOut::of(host, format, &record)?.names();
        let remark = left_out.map(|names| format!(", without {names}")).unwrap_or_default();
        Ok((game_files::export(host, format, &record)?, remark))
    }

    pub(super) fn copy_choices(&self) -> Result<Vec<Row>> {
        let line = self.screens.last().context("no game is open")?.line();
        let text = |label, text: String| Row::wish(label, &text.clone(), Wish::Copy(text));
        let moves = (line.has_standard_start() && !line.moves().is_empty())
            .then(|| text("The moves up to here", line.transcript()));
        let help = match self.record()?.was_played() {
            true => "The game as it was played, with side lines if the format holds them.",
            false => "The whole line on the screen.",
        };
        let formats = game_files::exchange_formats(self.host()).map(|name| {
            Row::wish(&format!("The game as {name}"), help, Wish::Export(name.to_owned()))
        });
        let position = text("The position", line.position().to_string());
        Ok(moves.into_iter().chain([position]).chain(formats).collect())
    }

    pub(super) fn copy(&mut self, text: String, remark: &str) {
        self.uncover();
        let sent = format!("Sent {} characters to the clipboard{remark}", text.chars().count());
        (self.notice, self.clipboard) = (Some(Notice::Info(sent)), Some(text));
    }

    /// Writes the game in the format that the suffix of `path` names, and replaces no file.
    pub(super) fn save(&mut self, path: &Path) -> Result<()> {
        let host = self.host();
        let suffix_of =
            |name| Some((name, game_files::exporter(host, name).ok()?.extension().to_owned()));
        let known: Vec<_> = game_files::exchange_formats(host).filter_map(suffix_of).collect();
        let suffix = path.extension().unwrap_or_default();
        let Some((format, _)) = known.iter().find(|it| suffix.eq_ignore_ascii_case(&it.1)) else {
            let suffixes: Vec<_> = known.iter().map(|it| format!(".{}", it.1)).collect();
            bail!("not saved: the name must end in one of {}", suffixes.join(" "))
        };
        let (name, (text, remark)) = (path_text(path), self.export(format)?);
        ensure!(!path.exists(), "not saved: {name} exists; choose another name");
        files::write(path, false, text.as_bytes()).context("not saved")?;
        self.notice = Some(Notice::Info(format!("Saved {name}{remark}")));
        if let Some(Screen::Play(screen)) = self.screens.last_mut() {
            screen.note_copy(path);
        }
        Ok(())
    }
}
