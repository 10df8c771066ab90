//! Opening lists of games, and what their rows lead to.

use crossterm::event::KeyCode;
use othello_host::Result;
use othello_play::explorer::Archives;
use othello_play::game_list::{GameList, Shelf};
use othello_play::live::import::Imported;
use othello_play::overview::Subject;
use othello_play::store::{Change, Shelved};
use othello_play::study::Tab;

use super::{App, Screen};
use crate::tui::event::{Input, Notice};
use crate::tui::list::ListScreen;
use crate::tui::menu::Field;

impl App {
    /// Shows `list` over the present screen.
    pub(super) fn list(&mut self, list: GameList) -> &mut ListScreen {
        self.refit();
        self.push(Screen::List(Box::new(ListScreen::new(&self.kit, list))));
        let Some(Screen::List(screen)) = self.screens.last_mut() else { unreachable!() };
        screen
    }

    pub(super) fn list_own(&mut self, shelf: Shelf) -> Result<()> {
        self.flush();
        let unread =
            self.menu.unread_files.iter().map(|it| format!("Not taken in from version 1: {it}"));
        let remarks = unread.collect();
        self.list(GameList::of_store(&self.menu.store, shelf)?).remarks = remarks;
        Ok(())
    }

    /// Studies the only game, which joins the user's own, or else lists them.
    pub(super) fn offer_games(
        &mut self,
        Imported { mut records, notice, archive }: Imported,
    ) -> Result<()> {
        if let Some(path) = archive {
            let filter = self.menu.settings.archives.filter().clone();
            self.list_archives(Archives::new(&[path]).only(filter));
        } else if records.len() > 1 {
            let list = GameList::of_file(records);
            let keeps = !list.has_problems();
            self.list(list).keeps = keeps;
        } else {
            let (record, line) =
                records.pop().map(|it| (it.clone(), it.line().clone())).expect("there is a game");
            self.leave_screens();
            self.menu.settings.set(&Field::Game, line.game().name())?;
            let is_blank = line.has_standard_start() && line.moves().is_empty();
            let game = match is_blank {
                true => Shelved::study(record),
                false => self.menu.store.find(self.host(), record),
            };
            let twin = self.menu.store.other_version(self.host(), &game);
            self.notice = twin.map(|text| Notice::Info(text.to_owned())).or(self.notice.take());
            let study = &mut self.study(game).study;
            study.is_unsaved = !is_blank && study.slot.id().is_none();
        }
        self.notice = notice.map(Notice::Refusal).or(self.notice.take());
        Ok(())
    }

    /// Opens the selected row of a list or of a sheet.
    pub(super) fn open_row(&mut self) -> Result<()> {
        match self.screens.last() {
            Some(Screen::List(screen)) => {
                let (game, ply) =
                    screen.list.open(self.host(), &self.menu.store, screen.selected)?;
                let (keeps, is_own) =
                    (screen.keeps && game.slot.id().is_none(), screen.list.is_own());
                if is_own && game.is_playable() {
                    return self.seat(game);
                }
                self.menu.settings.set(&Field::Game, game.record.line().game().name())?;
                let study = &mut self.study(game).study;
                study.is_unsaved = keeps;
                study.go_to(ply);
            }
            Some(Screen::Overview(screen)) => {
                let line = screen.overview.line(screen.selected)?.clone();
                let is_own = screen.overview.subject != Subject::Player;
                self.study_line(line).show(if is_own { Tab::Repertoire } else { Tab::Games });
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes the answer to whether a game is to be deleted, if that was asked, and says whether it was.
    pub(super) fn confirm_deletion(&mut self, input: &Input) -> Result<bool> {
        let Some(Screen::List(screen)) = self.screens.last_mut() else { return Ok(false) };
        if !screen.is_deleting || matches!(input, Input::Hover(_)) {
            return Ok(screen.is_deleting);
        }
        screen.is_deleting = false;
        if let (Input::Key(KeyCode::Enter), Some(doomed)) =
            (input, screen.list.listing(screen.selected))
        {
            self.writer.submit(Change::Remove(doomed.slot()));
            self.flush();
        }
        self.refresh_lists().map(|()| true)
    }

    /// Lists the store anew, wherever that is shown.
    pub(super) fn refresh_lists(&mut self) -> Result<()> {
        self.menu.refresh();
        match self.screens.last_mut() {
            Some(Screen::List(screen)) if !screen.is_deleting => screen.refresh(),
            _ => Ok(()),
        }
    }
}
