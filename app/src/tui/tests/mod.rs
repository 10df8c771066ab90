//! The TUI driven without a terminal. `tests/tests/tui` drives it through a real one.

mod book;
mod drills;
mod faults;
mod keeping;
mod memory;
mod menus;
#[cfg(unix)]
mod panic;
mod play;
mod practice;
mod screens;
mod stored;
mod study;

use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use othello_host::Host;
use othello_play::store::Store;
use othello_play::study::Study;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;

use super::Purpose;
use super::app::{App, Screen};
use super::event::{Event, Input, Notice, Target};
use super::view::{self, Colors, Targets, Theme};
use crate::args::{EngineArgs, SetupArgs};

const DRAWN: Theme = Theme { unicode: true, colors: Colors::True };
const PLAIN: Theme = Theme { unicode: true, colors: Colors::None };
const ASCII: Theme = Theme { unicode: false, colors: Colors::None };

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// After these moves Black must pass.
const PASS: &str = "d3c3b3b2f5a3a1c1";
/// These moves take every white disc.
const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";
/// In this game move 55 loses 16 discs, and no later move loses any.
const LOST: &str = "c4c3c2e3f3b2a2d6d3g2c5b1f4c6d7g4b4a5b3a4a3f2c7b8e7b5d2e2f6b7\
                    g3f7c8f5e8c1a8b6g5a7h2h6g7h3f8d1d8a1f1g1e6h1h4g6h7h5a6e1h8g8";

/// An analyst and a reviewer whose scores will not change.
const JUDGES: &str = "analyst = 'judge'\n\
    [engines.judge]\nsearcher = 'alphabeta'\nevaluator = 'discs'\ndepth = 6\n\
    [engines.review]\nsearcher = 'alphabeta'\nevaluator = 'discs'\ndepth = 6";

/// In place of the real user's.
const OWN_BOOK: &str = "[options.values]\nown = 'own.book'";

struct Tui {
    /// Time passes only when a test says so.
    now: Instant,
    app: App,
    events: Receiver<Event>,
    folder: Rc<TempDir>,
    size: (u16, u16),
    theme: Theme,
}

/// A folder for the config, the store and the logs.
fn folder(config: &str) -> Rc<TempDir> {
    let folder = TempDir::new().unwrap();
    let logs = match config.contains("log_folder") {
        true => String::new(),
        false => format!("log_folder = '{}'", folder.path().join("logs").display()),
    };
    let config = format!("{logs}\n{config}\n[tui]\nmove_delay = 0\n{JUDGES}\n{OWN_BOOK}");
    std::fs::write(folder.path().join("config.toml"), config).unwrap();
    Rc::new(folder)
}

/// The path of five games, four of them Nörth's.
fn club() -> String {
    othello_tests::repository().join("tests/inputs/club.pgn").display().to_string()
}

fn key(letter: char) -> KeyCode {
    match letter {
        '\n' => KeyCode::Enter,
        '\t' => KeyCode::Tab,
        '\x1b' => KeyCode::Esc,
        _ => KeyCode::Char(letter),
    }
}

impl Tui {
    /// At the main menu, with an engine whose play is settled.
    fn new(game: &str) -> Self {
        Self::with(game, "amateur", "exporters = []", |_| {})
    }

    fn with(game: &str, engine: &str, config: &str, adjust: impl FnOnce(&mut Host)) -> Self {
        Self::start(folder(config), game, engine, adjust)
    }

    /// Another terminal of the same user.
    fn another(&self) -> Self {
        Self::start(Rc::clone(&self.folder), "othello", "amateur", |_| {})
    }

    fn start(
        folder: Rc<TempDir>,
        game: &str,
        engine: &str,
        adjust: impl FnOnce(&mut Host),
    ) -> Self {
        let engine =
            EngineArgs { engine: Some(engine.into()), seed: Some(1), ..Default::default() };
        Self::flagged(folder, game, engine, adjust)
    }

    fn flagged(
        folder: Rc<TempDir>,
        game: &str,
        engine: EngineArgs,
        adjust: impl FnOnce(&mut Host),
    ) -> Self {
        let path = folder.path().join("config.toml");
        let setup = SetupArgs { config: Some(path), game: Some(game.into()), ..Default::default() };
        let mut host = setup.host().unwrap();
        adjust(&mut host);
        let (sender, events) = mpsc::channel();
        let store = Store::at(folder.path());
        let app = App::new(host, Purpose::Menu, engine, &super::crew(sender).0, store).unwrap();
        Self { now: Instant::now(), app, events, folder, size: (80, 24), theme: PLAIN }
    }

    fn input(&mut self, input: Input) -> &mut Self {
        self.app.handle(input);
        self.wait(0)
    }

    fn wait(&mut self, seconds: u64) -> &mut Self {
        self.now += Duration::from_secs(seconds);
        self.app.tick(self.now);
        self.app.writer.flush(PATIENCE);
        self.app.hear_writer();
        self
    }

    /// Selects the menu's row called `label`, and chooses it.
    fn choose(&mut self, label: &str) -> &mut Self {
        let row = self.app.menu.rows().iter().position(|row| row.label == label).expect(label);
        self.input(Input::Click(Target::Row(row)))
    }

    fn press(&mut self, keys: &[KeyCode]) -> &mut Self {
        keys.iter().fold(self, |tui, &key| tui.input(Input::Key(key)))
    }

    fn keys(&mut self, text: &str) -> &mut Self {
        self.press(&text.chars().map(key).collect::<Vec<_>>())
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.input(Input::Paste(text.to_owned()))
    }

    fn click(&mut self, square: &str) -> &mut Self {
        let game = self.app.host().game();
        let mut squares = othello_play::live::squares::cells(game).map(|cell| cell.0);
        let square = squares.find(|&it| game.square_name(it) == square).unwrap();
        self.input(Input::Click(Target::Square(square)))
    }

    /// Waits for news from another thread.
    fn hear(&mut self) {
        self.events.recv_timeout(PATIENCE).expect("the engine is silent");
        self.app.hear();
        if let Some(Screen::Play(screen)) = self.app.screens.last_mut()
            && let Some(report) = screen.game.search.as_mut().and_then(|it| it.report.as_mut())
        {
            report.elapsed = Duration::ZERO;
        }
        self.wait(0);
    }

    /// Lets the other threads finish what the screen waits for.
    fn settle(&mut self) -> &mut Self {
        while self.app.errand.is_some()
            || !self.app.saves.is_empty()
            || self.app.screen().is_some_and(is_waiting)
        {
            self.hear();
        }
        self
    }

    fn game(&self) -> &othello_play::live::LiveGame {
        let Some(Screen::Play(screen)) = self.app.screen() else { panic!("{}", self.screen()) };
        &screen.game
    }

    fn study(&self) -> &Study {
        let Some(Screen::Study(study)) = self.app.screen() else { panic!("{}", self.screen()) };
        &study.study
    }

    fn board_moves(&self) -> String {
        self.study().line_so_far().transcript()
    }

    fn transcript(&self) -> String {
        self.game().record().line().transcript()
    }

    /// The main lines of the store's entries, in alphabetical order.
    fn stored(&self) -> Vec<String> {
        let store = &self.app.menu.store;
        let line = |id| store.get(self.app.host(), id).unwrap().record.line().transcript();
        let mut lines: Vec<_> =
            store.list(u32::MAX).unwrap().iter().map(|it| line(it.id)).collect();
        lines.sort();
        lines
    }

    /// The store, as another program opens it.
    fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder.path().join("store.sqlite")).unwrap()
    }

    fn sql(&mut self, sql: &str) -> &mut Self {
        self.database().execute_batch(sql).unwrap();
        self
    }

    /// Asserts that there is a refusal with `text`, wherever its rows break.
    #[track_caller]
    fn is_told(&mut self, text: &str) -> &mut Self {
        let is_told = matches!(&self.app.notice, Some(Notice::Refusal(it)) if it.contains(text));
        assert!(is_told, "no `{text}` in\n{}", self.screen());
        self
    }

    fn draw(&self) -> (Buffer, Targets) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        let targets = view::draw(&mut buffer, &self.app, self.theme);
        (buffer, targets)
    }

    fn screen(&self) -> String {
        let buffer = self.draw().0;
        let rows = buffer.content.chunks(self.size.0.into()).map(|row| {
            row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        });
        rows.collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no `{text}` in\n{screen}");
        self
    }
}

fn is_waiting(screen: &Screen) -> bool {
    match screen {
        Screen::Play(screen) => screen.game.search.is_some() || screen.hint.is_some(),
        Screen::Study(screen) => screen.study.is_busy(),
        Screen::Drill(screen) => screen.drill.is_busy(),
        Screen::Overview(screen) => screen.overview.is_busy(),
        Screen::List(_) | Screen::Editor(_) => false,
    }
}
