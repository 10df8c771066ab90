//! The TUI driven without a terminal. `tests/tests/tui.rs` drives it through a real one.

mod faults;
mod menus;
mod play;
mod screens;

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;

use super::Launch;
use super::app::App;
use super::event::{Event, Input, Target};
use super::game::{Crew, News, Session};
use super::shelf::Shelf;
use super::view::{self, Colors, Targets, Theme};
use crate::cli::args::{EngineArgs, SetupArgs};
use crate::context::Context;

const DRAWN: Theme = Theme { unicode: true, colors: Colors::True };
const PLAIN: Theme = Theme { unicode: true, colors: Colors::None };
const ASCII: Theme = Theme { unicode: false, colors: Colors::None };

/// After these moves Black must pass.
const PASS: &str = "d3c3b3b2f5a3a1c1";
/// These moves take every white disc.
const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";

struct Tui {
    app: App,
    events: Receiver<Event>,
    folder: TempDir,
    size: (u16, u16),
    theme: Theme,
}

impl Tui {
    /// At the main menu, with an engine whose play is settled.
    fn new(game: &str) -> Self {
        Self::with(game, "amateur", "exporters = []", |_| {})
    }

    fn with(game: &str, engine: &str, config: &str, adjust: impl FnOnce(&mut Context)) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("config.toml");
        std::fs::write(&path, format!("{config}\n[tui]\nmove_delay = 0")).unwrap();
        let setup = SetupArgs { config: Some(path), game: Some(game.into()), ..Default::default() };
        let mut context = Context::load(&setup).unwrap();
        adjust(&mut context);
        let engine =
            EngineArgs { engine: Some(engine.into()), seed: Some(1), ..Default::default() };
        let (sender, events) = mpsc::channel();
        let shelf = Shelf::at(&folder.path().join("shelf"));
        let app = App::new(context, Launch { line: None, engine }, Crew::new(sender).0, shelf);
        Self { app: app.unwrap(), events, folder, size: (80, 24), theme: PLAIN }
    }

    fn input(&mut self, input: Input) -> &mut Self {
        self.app.handle(input);
        self.app.tick(Instant::now());
        self
    }

    fn press(&mut self, keys: &[KeyCode]) -> &mut Self {
        keys.iter().fold(self, |tui, &key| tui.input(Input::Key(key)))
    }

    fn keys(&mut self, text: &str) -> &mut Self {
        let key = |letter| match letter {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            '\x1b' => KeyCode::Esc,
            _ => KeyCode::Char(letter),
        };
        self.press(&text.chars().map(key).collect::<Vec<_>>())
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.input(Input::Paste(text.to_owned()))
    }

    fn click(&mut self, square: &str) -> &mut Self {
        let game = self.session().position().game();
        let mut squares = super::game::cells(game).map(|cell| cell.0);
        let square = squares.find(|&it| game.square_name(it) == square).unwrap();
        self.input(Input::Click(Target::Square(square)))
    }

    /// Hears one thought, and says whether it was a search's last.
    fn hear(&mut self) -> bool {
        let Ok(Event::Engine(mut thought)) = self.events.recv_timeout(Duration::from_secs(120))
        else {
            panic!("the engine is silent")
        };
        let is_last = !matches!(thought.news, News::Progress(_));
        if let News::Progress(report) | News::Done(report) = &mut thought.news {
            report.elapsed = Duration::ZERO;
        }
        self.app.hear(thought);
        self.app.tick(Instant::now());
        is_last
    }

    /// Lets the engines play until none is to move.
    fn settle(&mut self) -> &mut Self {
        while self.session().search.is_some() {
            self.hear();
        }
        self
    }

    fn session(&self) -> &Session {
        self.app.session.as_ref().expect("a game is on")
    }

    fn transcript(&self) -> String {
        self.session().record.line().transcript()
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
