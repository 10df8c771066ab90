//! Keeping the open screens in the store, and telling the user what became of them.

use std::time::Duration;

use othello_core::{Line, Stop};
use othello_host::{Host, Result, invalid};
use othello_play::live::StoredRecord;
use othello_play::live::plan::Mode;
use othello_play::store::{Backlog, Change, Conflict, Progress, Shelved};

use super::{App, Screen};
use crate::tui::event::Notice;

/// How long a key waits for the store, so that the next page shows what it has changed.
const KEY_PATIENCE: Duration = Duration::from_millis(50);
const QUIT_PATIENCE: Duration = Duration::from_secs(5);

impl App {
    /// Hands the writer whatever has changed on any screen.
    pub(super) fn keep_changes(&mut self) {
        let mut changes: Vec<_> = self.screens.iter_mut().flat_map(Screen::take_changes).collect();
        // A game and the study over it are one entry, so the game's next save must have the notes.
        if let Some(Screen::Play(screen)) = self.screens.first_mut() {
            for change in &changes {
                if let Change::Put(_, studied) = change {
                    screen.take_notes(studied);
                }
            }
        }
        changes.extend(self.menu.settings.take_changes());
        changes.into_iter().for_each(|change| self.writer.submit(change));
    }

    /// Gives the writer a moment to catch up.
    pub fn flush(&mut self) -> Backlog {
        self.keep_changes();
        self.writer.flush(KEY_PATIENCE)
    }

    /// Keeps every screen as it is about to be left, and says whether a game can be resumed.
    pub(super) fn keep_screens(&mut self) -> bool {
        self.keep_changes();
        let Some(Screen::Play(screen)) = self.screens.first_mut() else { return false };
        // Its clock may have run since the last move.
        let is_kept = screen.has_begun && !screen.game.is_over();
        screen.is_unsaved |= is_kept;
        self.keep_changes();
        is_kept
    }

    pub fn hear_writer(&mut self) {
        while let Some(progress) = self.writer.hear() {
            // A store that cannot be read cannot be written either, and the writer says so.
            let _ = self.refresh_lists();
            self.notice = match progress {
                Progress::Done => continue,
                Progress::Failed(cause) => Some(failure(&cause)),
                Progress::Recovered => Some(Notice::Info("Everything is saved now".to_owned())),
                Progress::Conflict(conflict) => Some(Notice::Info(conflict.text().to_owned())),
            };
        }
    }

    /// Tries once more what is not stored yet, and gives the lines to leave on the terminal.
    /// Fails if anything is still not stored.
    pub fn farewell(&mut self) -> (Vec<String>, Result<()>) {
        let mut is_kept = self.keep_screens();
        let backlog = self.writer.flush(QUIT_PATIENCE);
        let saves = self.saves.drain(..).flatten().map(|task| task.wait(&Stop::default()));
        let mut lines: Vec<String> =
            saves.map(|it| it.unwrap_or_else(|cause| cause.to_string())).collect();
        while let Some(progress) = self.writer.hear() {
            if let Progress::Conflict(conflict) = progress {
                is_kept &= conflict != Conflict::Gone;
                lines.push(format!("{}.", conflict.text()));
            }
        }
        if let Some(Screen::Play(screen)) = self.screens.first() {
            lines.extend(screen.game.verdict());
            if let Some(logs) = &screen.logs {
                lines.extend(logs.paths.iter().map(|path| format!("Saved {}", path.display())));
                lines.extend(logs.warnings.clone());
            }
            if is_kept && !backlog.holds(&screen.kept.slot) {
                let plugins =
                    if self.host().libraries().is_empty() { "" } else { " with its plugins" };
                lines.extend([
                    format!("The game is kept. Run `{}`{plugins} and choose Resume.", program()),
                    "This opens the same position with the default players:".to_owned(),
                    format!("  {}", command_for(screen.game.line())),
                ]);
            }
        }
        lines.extend(losses(&backlog));
        let cause = backlog.fault.as_deref().unwrap_or("the store does not answer");
        let is_saved = backlog.changes.is_empty();
        (lines, if is_saved { Ok(()) } else { Err(invalid!("not saved: {cause}")) })
    }
}

pub fn failure(cause: &str) -> Notice {
    Notice::Refusal(format!("Not saved yet, and still trying: {cause}"))
}

/// What could not be stored, and how to get it back.
fn losses(backlog: &Backlog) -> Vec<String> {
    let (mut lines, mut answers, mut deletions) = (Vec::new(), 0, 0);
    for change in &backlog.changes {
        match &**change {
            Change::Put(host, game) => lines.extend(rescue(host, game)),
            Change::Answer { .. } => answers += 1,
            Change::Remove(_) | Change::Discard(_) => deletions += 1,
            Change::Mark { side, line, .. } => lines.push(format!(
                "Your repertoire as {side} was not changed at {}.",
                line.transcript()
            )),
            Change::Remember(..) => {}
        }
    }
    lines.extend((answers > 0).then(|| format!("Answers to drills that were lost: {answers}.")));
    lines.extend((deletions > 0).then(|| format!("Entries that were not removed: {deletions}.")));
    lines
}

fn rescue(host: &Host, Shelved { plan, record, .. }: &Shelved) -> Vec<String> {
    let kind = if plan.mode == Mode::Study { "study" } else { "game" };
    let mut lines = vec![
        format!("A {kind} was not saved. This opens its main line:"),
        format!("  {}", command_for(record.line())),
    ];
    if let Ok(Ok(json)) = StoredRecord::of(host, record, 0).map(|it| serde_json::to_string(&it)) {
        lines.extend(["To study all of it, paste this at the main menu:".to_owned(), json]);
    }
    lines
}

/// The name of this program, which is not `othello` if it was built to add a game.
fn program() -> String {
    let is_python = othello_host::isolation::program::is_interpreted();
    let path = std::env::args_os().next().filter(|_| !is_python).unwrap_or_default();
    std::path::Path::new(&path)
        .file_stem()
        .map_or("othello".into(), |name| name.to_string_lossy().into_owned())
}

/// The command that opens `line` with no help from the store.
fn command_for(line: &Line) -> String {
    let (start, moves) = (format!("--position={}", line.start()), line.transcript());
    let program = program();
    let mut words = vec![&program, "--game", line.game().name()];
    if !line.has_standard_start() {
        words.push(&start);
    }
    othello_system::words::join(words.into_iter().chain(["--moves", &moves]))
}
