//! Games on their way out: to the clipboard and to a file.

use std::path::Path;

use othello_core::text::path_text;
use othello_host::files::Target;
use othello_host::{Context as _, Result, bail, ensure};
use othello_play::share::{File, Form};
use othello_play::store::Shelved;
use othello_play::work::{Job, News, Task};

use super::{App, Screen};
use crate::tui::event::Notice;
use crate::tui::menu::{Row, Wish};

impl App {
    /// The game of the top screen, as it is copied or saved.
    fn game_to_share(&mut self) -> Result<Shelved> {
        match self.screens.last_mut() {
            Some(Screen::Play(screen)) => Ok(screen.shelved()),
            Some(Screen::Study(screen)) => screen.study.to_share(),
            _ => bail!("no game is open"),
        }
    }

    pub(super) fn copy_choices(&mut self) -> Result<Vec<Row>> {
        let line = self.screens.last().and_then(Screen::line).context("no game is open")?;
        let text = |label, text: String| Row::wish(label, &text.clone(), Wish::Copy(text));
        let moves = (line.has_standard_start() && !line.moves().is_empty())
            .then(|| text("The moves up to here", line.transcript()));
        let help = match self.game_to_share()?.record.was_played() {
            true => "The game as it was played, with side lines if the format holds them.",
            false => "The whole line on the screen.",
        };
        let forms = Form::all(self.host()).into_iter().filter(|form| form.is_text);
        let forms =
            forms.map(|it| Row::wish(&format!("The game as {}", it.name), help, Wish::Export(it)));
        let position = text("The position", line.position().to_string());
        Ok(moves.into_iter().chain([position]).chain(forms).collect())
    }

    pub(super) fn copy_game(&mut self, form: &Form) -> Result<()> {
        let game = self.game_to_share()?;
        let file = form.text(self.host(), &game)?;
        self.copy(String::from_utf8_lossy(&file.bytes).into_owned(), &remark(&file));
        Ok(())
    }

    pub(super) fn copy(&mut self, text: String, remark: &str) {
        self.uncover();
        let sent = format!("Sent {} characters to the clipboard{remark}", text.chars().count());
        (self.notice, self.clipboard) = (Some(Notice::Info(sent)), Some(text));
    }

    /// Writes the game in the form that the suffix of `path` names, and replaces no file. Of forms
    /// with one suffix, the `chosen` one wins.
    pub(super) fn save(&mut self, path: &Path, chosen: Option<Form>) -> Result<()> {
        let (form, target) = claim(path, chosen.into_iter().chain(Form::all(self.host())))?;
        let board = self.screens.last().and_then(Screen::line).context("no game is open")?;
        let game = self.game_to_share()?;
        let making = form.make(&self.kit, game, board)?;
        self.write(target, move |job| {
            let file = making.wait(&job.stop)?;
            Ok((remark(&file), file.bytes))
        });
        Ok(())
    }

    /// The same for all the games of a list.
    pub(super) fn export_list(&mut self, path: &Path) -> Result<()> {
        let Some(Screen::List(screen)) = self.screens.last() else { bail!("no list is open") };
        let (form, target) =
            claim(path, Form::all(self.host()).into_iter().filter(|it| it.is_text))?;
        let (list, host, store) =
            (screen.list.clone(), self.host().clone(), (*self.menu.store).clone());
        self.write(target, move |_| {
            let (bytes, text) = list.export(&host, &store, &form.name)?;
            Ok((format!(": {text}"), bytes))
        });
        Ok(())
    }

    /// Has `make` give the end of a message and the file's bytes, on another thread.
    fn write(
        &mut self,
        target: Target,
        make: impl FnOnce(&Job<String, ()>) -> Result<(String, Vec<u8>)> + Send + 'static,
    ) {
        let name = path_text(target.path());
        self.notice = Some(Notice::Info(format!("Making {name}")));
        self.saves.push(Some(self.kit.crew.spawn(move |job| {
            let written =
                make(job).and_then(|(remark, bytes)| target.write(&bytes).map(|()| remark));
            Ok(format!("Saved {name}{}", written.context("not saved")?))
        })));
    }

    pub(super) fn hear_saves(&mut self) {
        for news in self.saves.iter_mut().filter_map(Task::hear) {
            match news {
                News::Done(text) => self.notice = Some(Notice::Info(text)),
                News::Failed(cause) => self.notice = Some(Notice::Refusal(cause)),
                News::Progress(()) => {}
            }
        }
        self.saves.retain(Option::is_some);
    }
}

/// The first of `forms` that the suffix of `path` names, and the right to write it there.
fn claim(path: &Path, forms: impl Iterator<Item = Form>) -> Result<(Form, Target)> {
    let (forms, suffix): (Vec<_>, _) = (forms.collect(), path.extension().unwrap_or_default());
    let Some(form) = forms.iter().find(|it| suffix.eq_ignore_ascii_case(&it.suffix)) else {
        let mut suffixes: Vec<_> = forms.iter().map(|it| format!(".{}", it.suffix)).collect();
        suffixes.sort();
        suffixes.dedup();
        bail!("not saved: the name must end in one of {}", suffixes.join(" "))
    };
    ensure!(!path.exists(), "not saved: {} exists; choose another name", path_text(path));
    let target = Target::claim(path, false).context("not saved")?;
    target.ensure_writable().context("not saved")?;
    Ok((form.clone(), target))
}

/// The end of a message, which names what `file` leaves out.
fn remark(file: &File) -> String {
    file.left_out.as_ref().map(|names| format!(", without {names}")).unwrap_or_default()
}
