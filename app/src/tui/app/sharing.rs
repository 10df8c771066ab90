//! Games on their way out: to the clipboard, to a file and to the shelf.

use std::path::Path;

use anyhow::{Context as _, Result, bail};
use othello_core::{Line, Record};

use super::{App, Screen};
use crate::tui::event::Notice;
use crate::tui::menu::{Row, Wish};
use crate::{files, games, output};

impl App {
    /// The lines to leave on the terminal.
    pub fn farewell(&mut self) -> Vec<String> {
        let kept = self.shelve();
        let Some(Screen::Play(session)) = self.screens.first() else {
            return kept.err().map(|error| format!("{error:#}")).into_iter().collect();
        };
        if let (Some(verdict), Some(logs)) = (session.game.verdict(), &session.logs) {
            let paths = logs.paths.iter().map(|path| format!("Saved {}", path.display()));
            return [verdict].into_iter().chain(paths).chain(logs.warnings.clone()).collect();
        }
        let plugins = if self.context().libraries.is_empty() { "" } else { " with its plugins" };
        let news = match kept {
            Ok(false) => return Vec::new(),
            Ok(true) => format!("The game is kept. Run `othello`{plugins} and choose Resume."),
            Err(error) => format!("{error:#}."),
        };
        let command = format!("  {}", command_for(session.game.record.line()));
        vec![news, "This opens the same position with the default players:".to_owned(), command]
    }

    /// Keeps every open game and changed study, and says whether a game can be resumed.
    pub(super) fn shelve(&mut self) -> Result<bool> {
        let (context, mut is_kept) = (&self.menu.settings.context, false);
        for screen in &mut self.screens {
            match screen {
                Screen::Play(session) => {
                    session.is_unsaved = false;
                    let game = session.shelved();
                    if session.game.is_over() || game.record.line().moves().is_empty() {
                        self.shelf.remove(context, &game.name);
                    } else {
                        self.shelf.put(context, game).context("The game was not kept")?;
                        is_kept = true;
                    }
                }
                Screen::Study(study) if study.is_unsaved => {
                    study.is_unsaved = false;
                    self.shelf.put(context, study.shelved()).context("The study was not kept")?;
                }
                _ => {}
            }
        }
        Ok(is_kept)
    }

    /// The game of the top screen, with the line on the screen as its main one.
    pub(super) fn record(&self) -> Result<Record> {
        match self.screens.last() {
            Some(Screen::Play(session)) => Ok(session.game.record.clone()),
            Some(Screen::Study(study)) => study.record_on_screen(),
            _ => bail!("no game is open"),
        }
    }

    pub(super) fn copy_choices(&self) -> Result<Vec<Row>> {
        let line = self.screens.last().context("no game is open")?.line();
        let text = |label, text: String| Row::wish(label, &text.clone(), Wish::Copy(text));
        let moves = (line.has_standard_start() && !line.moves().is_empty())
            .then(|| text("The moves up to here", line.transcript()));
        let formats = games::exchange_formats(self.context()).map(|name| {
            let label = format!("The game as {name}");
            Row::wish(&label, "The whole line on the screen.", Wish::Export(name))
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
        Ok(())
    }
}

/// The command that opens `line` with no help from the shelf.
fn command_for(line: &Line) -> String {
    let (start, moves) = (format!("--position={}", line.start()), line.transcript());
    let mut words = vec!["othello", "--game", line.game().name()];
    if !line.has_standard_start() {
        words.push(&start);
    }
    shell_words::join(words.into_iter().chain(["--moves", &moves]))
}
