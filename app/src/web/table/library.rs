//! Lists of games, sheets, and files on their way out.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use othello_core::Record;
use othello_host::{Context as _, Result, ensure};
use othello_play::game_list::{GameList, Shelf};
use othello_play::live::import::MOST_LISTED;
use othello_play::overview::{Overview, Subject};
use othello_play::share::{File, Form};
use othello_play::store::{Change, Preference, Shelved};
use othello_play::study::Tab;
use othello_play::work::{News, Task};
use serde_json::{Value, json};

use super::{Reply, Table, tell_owner};
use crate::web::request::{self, FilterForm, Listed};

/// The rows of a list that are sent at a time.
const PAGE: usize = 50;

impl Table<'_> {
    pub(super) fn filter(&mut self, form: FilterForm) -> Result<()> {
        self.study.filter(form.read()?);
        self.filter = form;
        Ok(())
    }

    pub(super) fn list(&mut self, of: Listed) -> Result<Reply> {
        self.flush();
        self.list = Some(match of {
            Listed::Own => GameList::of_store(&self.store, Shelf::All)?,
            Listed::Archives => GameList::of_archives(&self.offer.host, &self.study.kit.archives)?,
            Listed::Behind(text) => {
                let mv = text.map(|text| self.study.position().parse_move(&text)).transpose()?;
                self.study.games_behind(mv)?
            }
        });
        self.page(0, "")
    }

    pub(super) fn page(&mut self, first: usize, words: &str) -> Result<Reply> {
        let list = self.list.as_mut().context("no list is open")?;
        request::words(words).and_then(|_| list.search(&self.store, words))?;
        let first = first.min(list.len().saturating_sub(1)) / PAGE * PAGE;
        let page = json!({
            "title": list.title(),
            "columns": list.columns(),
            "rows": list.rows(first, PAGE),
            "first": first,
            "step": PAGE,
            "count": list.len(),
            "is_own": list.is_own(),
            "if_empty": list.if_empty(),
        });
        Ok(vec![("page", page)])
    }

    pub(super) fn open_row(&mut self, row: usize) -> Result<Reply> {
        self.flush();
        let list = self.list.as_ref().context("no list is open")?;
        let ((game, ply), tab) = (list.open(&self.offer.host, &self.store, row)?, self.study.tab);
        let is_own = list.is_own();
        let reply = self.seat(game)?;
        self.study.go_to(ply);
        if !is_own {
            self.study.show(tab);
        }
        Ok(reply)
    }

    pub(super) fn delete_row(&mut self, row: usize) -> Result<()> {
        let doomed = self
            .list
            .as_ref()
            .and_then(|list| list.listing(row))
            .context("there is no such game")?;
        // The game on the board has a later revision than the list, if it has gone on since.
        let is_shown = self.study.slot.id() == Some(doomed.id);
        self.writer.submit(Change::Remove(if is_shown {
            self.study.slot.clone()
        } else {
            doomed.slot()
        }));
        if is_shown {
            self.game = None;
            self.seat_blank()?;
        }
        self.flush();
        Ok(())
    }

    /// An empty name in a sheet of progress stands for the one that is remembered.
    pub(super) fn show_overview(&mut self, mut subject: Option<Subject>) -> Result<Reply> {
        let mut reply = Reply::new();
        if let Some(Subject::Progress(name)) = &mut subject {
            request::words(name)?;
            match name.is_empty() {
                true => *name = Preference::NAME.get(&self.store).unwrap_or_default(),
                false => self.writer.submit(Preference::NAME.set(&name.trim().to_owned())?),
            }
            reply.push(("name", name.trim().into()));
        }
        self.flush();
        self.overview =
            subject.map(|subject| Overview::start(&self.study.kit, subject)).transpose()?;
        Ok(reply)
    }

    pub(super) fn open_line(&mut self, index: usize) -> Result<()> {
        let overview = self.overview.as_ref().context("no sheet is open")?;
        let tab = if overview.subject == Subject::Player { Tab::Games } else { Tab::Repertoire };
        self.seat(Shelved::study(Record::anonymous(overview.line(index)?.clone())))?;
        self.study.show(tab);
        Ok(())
    }

    /// A text is the answer itself. Any other file follows as news.
    pub(super) fn export(&mut self, format: &str) -> Result<Reply> {
        let (form, game) = (Form::find(&self.offer.forms, format)?, self.study.to_share()?);
        let (name, format) =
            (format!("{}.{}", self.offer.host.game(), form.suffix), form.name.clone());
        self.making = None;
        if form.is_text {
            let File { bytes, left_out } = form.text(&self.offer.host, &game)?;
            let text = String::from_utf8_lossy(&bytes);
            return Ok(vec![("file", json!({ "name": name, "text": text, "left_out": left_out }))]);
        }
        let making = form.make(&self.study.kit, game, self.line())?;
        self.making = Some(self.crew.spawn(move |job| {
            let data = BASE64_STANDARD.encode(making.wait(&job.stop)?.bytes);
            Ok(json!({ "name": name, "format": format, "data": data }))
        }));
        Ok(Reply::new())
    }

    pub(super) fn export_list(&mut self, format: &str) -> Result<()> {
        let (form, list) = (Form::find(&self.offer.forms, format)?.clone(), self.list.clone());
        let (list, host, store) =
            (list.context("no list is open")?, self.offer.host.clone(), (*self.store).clone());
        ensure!(form.is_text, "{format} holds only one game");
        ensure!(
            list.len() <= MOST_LISTED,
            "a download has at most {MOST_LISTED} games: `othello convert` writes more"
        );
        self.making = Some(self.crew.spawn(move |_| {
            let (bytes, text) = list.export(&host, &store, &form.name)?;
            let (name, data) = (format!("games.{}", form.suffix), BASE64_STANDARD.encode(bytes));
            Ok(json!({ "name": name, "format": "list", "data": data, "remark": text }))
        }));
        Ok(())
    }

    pub(super) fn hear_file(&mut self) {
        let made: Value = match Task::hear(&mut self.making) {
            Some(News::Done(file)) => file,
            Some(News::Failed(cause)) => {
                tell_owner(&cause);
                json!({ "fault": self.told(&cause) })
            }
            _ => return,
        };
        self.news.push(("made", made));
    }
}
