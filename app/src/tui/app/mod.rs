//! The whole state of the TUI and how input changes it. Nothing here touches a terminal.

mod commands;
mod errands;
mod keeping;
mod lists;
mod prompt;
mod screen;
mod sharing;

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use othello_core::random;
use othello_host::{Host, Result};
use othello_play::store::{Store, Writer};
use othello_play::study::{Kit, Tab};
use othello_play::work::{Crew, Task};

use self::errands::Fetched;
pub use self::screen::Screen;
use super::Purpose;
use super::event::{Command, Input, Notice, Target};
use super::menu::{Editor, Menu, Page, Row};
use crate::args::EngineArgs;

pub struct App {
    /// It keeps its settings between games.
    pub menu: Menu,
    /// The open screens. Only the last one runs, and Esc leads back to the one before.
    pub screens: Vec<Screen>,
    pub notice: Option<Notice>,
    /// The text that is being typed over a screen.
    pub prompt: Option<Editor>,
    /// Text on its way to the terminal's clipboard.
    pub clipboard: Option<String>,
    pub shows_help: bool,
    /// Whether the user prefers symbols to drawn discs.
    pub wants_symbols: bool,
    pub wants_to_quit: bool,
    pub errand: Option<Task<Fetched, ()>>,
    /// The files that are being made. Unlike an errand, they go on when their screen is left.
    pub saves: Vec<Option<Task<String, ()>>>,
    /// It reads the archives for a page that counts their games.
    pub reading: Option<Task<(), ()>>,
    pub writer: Writer,
    kit: Kit,
    seed: u64,
}

impl App {
    pub fn new(
        host: Host,
        purpose: Purpose,
        flags: EngineArgs,
        crew: &Crew,
        store: Store,
    ) -> Result<Self> {
        let seed = flags.seed();
        let mut menu = Menu::new(host, flags, Arc::new(store.reader()))?;
        let warning = match store.import_v1(&menu.settings.host) {
            Ok(unread) => {
                menu.unread_files = unread;
                let first = menu.unread_files.first();
                first.map(|cause| format!("Not taken in from version 1 (see Resume): {cause}"))
            }
            Err(error) => Some(format!("The store cannot be used now: {error}")),
        };
        menu.go_home();
        if let Purpose::Study { archives, filter, .. } = &purpose {
            menu.settings.analyse_with_flags()?;
            menu.settings.explore_with_flags(archives, filter);
        }
        let (kit, notice) = menu.kit(crew, None);
        let mut app = Self {
            menu,
            screens: Vec::new(),
            notice,
            prompt: None,
            clipboard: None,
            shows_help: false,
            wants_symbols: false,
            wants_to_quit: false,
            errand: None,
            saves: Vec::new(),
            reading: None,
            writer: Writer::start(crew, store),
            kit,
            seed,
        };
        match purpose {
            Purpose::Play { line, .. } if line.outcome().is_some() => {
                app.offer_games(line.into())?
            }
            Purpose::Play { line, is_imposed } => app.play_on(line, is_imposed)?,
            Purpose::Study { games, filter, .. } => {
                app.offer_games(games)?;
                if !filter.is_empty()
                    && let Some(Screen::Study(screen)) = app.screens.last_mut()
                {
                    screen.study.show(Tab::Games);
                }
            }
            Purpose::Menu if app.menu.offer_unfinished_game() => {
                let text = "An unfinished game was kept: choose Resume to go on with it";
                app.notice = Some(Notice::Info(text.to_owned()));
            }
            Purpose::Menu => {}
        }
        app.notice = warning.map(Notice::Refusal).or(app.notice);
        Ok(app)
    }

    pub fn host(&self) -> &Host {
        &self.menu.settings.host
    }

    /// The screen that is shown, unless the menu is.
    pub fn screen(&self) -> Option<&Screen> {
        self.screens.last().filter(|_| self.menu.backdrop.is_none())
    }

    /// The commands whose keys work now.
    pub fn commands(&self) -> Vec<Command> {
        [self.screen().map_or(&[][..], Screen::commands), Command::COMMON].concat()
    }

    pub fn handle(&mut self, input: Input) {
        if !matches!(input, Input::Hover(_)) {
            self.notice = None;
            if std::mem::take(&mut self.shows_help) {
                return;
            }
        }
        if let Err(error) = self.route(input) {
            self.notice = Some(error.into());
        }
    }

    /// Takes in what the other threads have found.
    pub fn hear(&mut self) {
        self.screens.iter_mut().for_each(Screen::hear);
        self.hear_writer();
        self.hear_saves();
        Task::hear(&mut self.reading);
        if let Err(error) = self.hear_errand() {
            self.notice = Some(error.into());
        }
    }

    /// Lets time pass, and keeps what has changed. It is called after every event, and after
    /// [`next_tick`](Self::next_tick).
    pub fn tick(&mut self, now: Instant) {
        let shown = self.screens.last_mut().filter(|_| self.menu.backdrop.is_none());
        if let Some(Screen::Play(screen)) = shown {
            let was_waiting = !screen.game.awaits_person();
            screen.tick(now);
            // What was refused during the engine's turn no longer holds.
            let is_stale = was_waiting && screen.game.awaits_person();
            self.notice.take_if(|notice| is_stale && matches!(notice, Notice::Refusal(_)));
            self.notice = screen.notice.take().or(self.notice.take());
        }
        self.keep_changes();
        self.read_archives();
    }

    pub fn next_tick(&self) -> Option<Duration> {
        let Screen::Play(screen) = self.screen()? else { return None };
        screen.next_tick()
    }

    fn route(&mut self, input: Input) -> Result<()> {
        if self.prompt.is_some() {
            return self.answer(input);
        } else if self.confirm_deletion(&input)? {
            return Ok(());
        }
        let entry = self.screen().and_then(Screen::entry);
        let is_typing = self.menu.editor.is_some() || entry.is_some_and(|it| !it.typed.is_empty());
        let command = match input {
            Input::Key(key) if !is_typing => Command::for_key(key, &self.commands()),
            Input::Click(Target::Command(command)) => Some(command),
            _ => None,
        };
        let is_blank = entry.is_none_or(|entry| entry.is_blank());
        match (command, &input, self.screen()) {
            (Some(command), ..) => self.obey(command),
            (_, _, None) => self.menu.handle(input)?.map_or(Ok(()), |wish| self.grant(wish)),
            (_, Input::Paste(text), _) => self.paste(text),
            (_, Input::Key(KeyCode::Enter), Some(Screen::Editor(_))) => self.obey(Command::Accept),
            (_, Input::Key(KeyCode::Esc), _) if is_blank && self.can_go_back() => self.go_back(),
            _ => {
                let is_chosen =
                    self.screens.last_mut().map_or(Ok(false), |it| it.handle(&input))?;
                if is_chosen { self.open_row() } else { Ok(()) }
            }
        }
    }

    /// A game with nothing under it is left only by the menu's own key. So is a study, unless a page
    /// of the menu has led to it.
    pub fn can_go_back(&self) -> bool {
        match self.screens[..] {
            [Screen::Play(_)] => false,
            [Screen::Study(_)] => self.menu.page == Page::Prepare,
            _ => true,
        }
    }

    /// In a list, Esc first clears the words that were sought.
    fn go_back(&mut self) -> Result<()> {
        if let Some(Screen::List(screen)) = self.screens.last_mut()
            && !screen.list.words().is_empty()
        {
            return screen.search("");
        }
        self.flush();
        self.screens.pop();
        self.errand = None;
        self.resume();
        self.refresh_lists()
    }

    fn push(&mut self, screen: Screen) {
        self.screens.iter_mut().for_each(Screen::suspend);
        self.menu.uncover();
        self.screens.push(screen);
    }

    /// Shows a page of the menu over the screen, which waits.
    fn cover(&mut self, page: Page) {
        if let Some(screen) = self.screens.last_mut() {
            screen.suspend();
            let board = screen.line().map_or(self.kit.host.game().start(), |it| *it.position());
            self.menu.cover(board, page);
        }
    }

    /// Has the user choose among `rows`, over the screen if there is one.
    fn ask(&mut self, title: &str, rows: Vec<Row>) {
        self.cover(Page::Ask);
        self.menu.ask(title, rows);
    }

    fn uncover(&mut self) {
        if let Some(Screen::Play(screen)) = self.screens.last_mut()
            && self.menu.page == Page::Players
        {
            screen.game.replan(self.menu.settings.replan(&screen.game.plan));
        }
        self.menu.uncover();
        self.resume();
    }

    /// Sets the shown screen going, with the settings as they now are.
    fn resume(&mut self) {
        self.refit();
        if let Some(screen) = self.screens.last_mut().filter(|_| self.menu.backdrop.is_none()) {
            screen.resume(&self.kit);
        }
    }

    /// Brings the kit up to date with the settings.
    fn refit(&mut self) {
        let (kit, notice) = self.menu.kit(&self.kit.crew, Some(&self.kit));
        (self.kit, self.notice) = (kit, notice.or(self.notice.take()));
    }

    fn next_seed(&mut self) -> u64 {
        self.seed = random::derive(self.seed, 0);
        self.seed
    }
}
