//! The whole state of the TUI and how input changes it. Nothing here touches a terminal.

use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use othello_core::{Line, Record};

use super::event::{Command, Input, Notice, Target};
use super::game::{Crew, Session, Thought};
use super::menu::{Menu, Wish};
use super::plan::Plan;
use super::shelf::{self, Shelf, Shelved};
use super::{Launch, paste};
use crate::context::Context;
use crate::isolation;

pub struct App {
    /// Shown whenever there is no session. It keeps its settings between games.
    pub menu: Menu,
    pub session: Option<Session>,
    pub notice: Option<Notice>,
    pub shows_help: bool,
    /// Whether the user prefers symbols to drawn discs.
    pub wants_symbols: bool,
    pub wants_to_quit: bool,
    crew: Crew,
    shelf: Shelf,
}

impl App {
    pub fn new(context: Context, launch: Launch, crew: Crew, shelf: Shelf) -> Result<Self> {
        let mut menu = Menu::new(context, launch.engine)?;
        menu.go_home(&shelf);
        let mut app = Self {
            notice: None,
            menu,
            session: None,
            shows_help: false,
            wants_symbols: false,
            wants_to_quit: false,
            crew,
            shelf,
        };
        if let Some(line) = launch.line {
            app.open(line);
        } else if app.menu.has_unfinished_games() {
            let text = "An unfinished game was kept: choose Resume to go on with it";
            app.notice = Some(Notice::Info(text.to_owned()));
        }
        Ok(app)
    }

    pub fn context(&self) -> &Context {
        &self.menu.settings.context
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

    pub fn hear(&mut self, thought: Thought) {
        if let Some(session) = &mut self.session {
            session.hear(thought);
        }
    }

    /// Lets time pass. It is called after every event, and after [`next_tick`](Self::next_tick).
    pub fn tick(&mut self, now: Instant) {
        if let Some(session) = &mut self.session {
            let was_waiting = !session.awaits_person();
            session.tick(now);
            // What was refused during the engine's turn no longer holds.
            let is_stale = was_waiting && session.awaits_person();
            self.notice.take_if(|notice| is_stale && matches!(notice, Notice::Refusal(_)));
            self.notice = session.notice.take().or(self.notice.take());
        }
    }

    pub fn next_tick(&self) -> Option<Duration> {
        self.session.as_ref()?.next_tick()
    }

    /// Ends the program's work, and gives the lines to leave on the terminal.
    pub fn close(mut self) -> Vec<String> {
        let kept = self.shelve();
        let Some(session) = self.session.take() else { return Vec::new() };
        if let (Some(verdict), Some(logs)) = (session.verdict(), &session.logs) {
            let paths = logs.paths.iter().map(|path| format!("Saved {}", path.display()));
            return [verdict].into_iter().chain(paths).chain(logs.warnings.clone()).collect();
        }
        let advice = match kept {
            Ok(false) => return Vec::new(),
            Ok(true) => "The game is kept. Run `othello` and choose Resume, or run:".to_owned(),
            Err(error) => format!("{error:#}. To go on with it, run:"),
        };
        vec![advice, format!("  {}", shelf::command_for(session.record.line()))]
    }

    fn route(&mut self, input: Input) -> Result<()> {
        let is_typing = match &self.session {
            Some(session) => !session.entry.typed.is_empty(),
            None => self.menu.editor.is_some(),
        };
        let command = match input {
            Input::Key(key) if !is_typing => Command::for_key(key),
            Input::Click(Target::Command(command)) => Some(command),
            _ => None,
        };
        match (command, input, &mut self.session) {
            (Some(command), ..) => self.obey(command)?,
            (_, Input::Paste(text), Some(session)) => {
                let line = session.record.line().clone();
                let context = self.menu.settings.context.with_game(line.game());
                let pasted = paste::read(&context, &text, Some(&line)).context("not pasted")?;
                if !session.go_on_to(&pasted)? {
                    self.open(pasted);
                }
            }
            (_, input, Some(session)) => session.handle(input)?,
            (_, input, None) => match self.menu.handle(input)? {
                Some(Wish::Play) => {
                    self.start(self.menu.settings.plan(), self.menu.settings.start())
                }
                Some(Wish::Open(line)) => self.open(line),
                Some(Wish::Resume(game)) => self.seat(*game),
                Some(Wish::Quit) => self.wants_to_quit = true,
                None => {}
            },
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match (command, &mut self.session) {
            (Command::Quit, _) => self.wants_to_quit = true,
            (Command::Help, _) => self.shows_help = true,
            (Command::View, _) => self.wants_symbols ^= true,
            (Command::Reload, _) => self.reload()?,
            (Command::Menu, _) => {
                self.leave_game();
                self.menu.go_home(&self.shelf);
            }
            (Command::Again, Some(session)) => {
                let (plan, start) = (session.plan.clone(), *session.record.line().start());
                self.start(plan, Line::new(start));
            }
            (_, Some(session)) => session.obey(command)?,
            (_, None) => {}
        }
        Ok(())
    }

    fn reload(&mut self) -> Result<()> {
        let context = isolation::reload(self.context()).context("not reloaded")?;
        if let Some(session) = &mut self.session {
            session.rebuild(&context);
        }
        self.notice = Some(Notice::Info(match context.libraries.len() {
            0 => "Restarted the engines; no plugin library is loaded".to_owned(),
            _ => "Reloaded the plugins".to_owned(),
        }));
        self.menu.settings.context = context;
        Ok(())
    }

    /// Goes on from a game that came from outside, with a lone person on the side to move.
    fn open(&mut self, line: Line) {
        if line.game() == self.context().game {
            self.menu.settings.puzzle = *line.position();
        }
        let plan = match &self.session {
            Some(session) => session.plan.clone(),
            None => self.menu.settings.plan(),
        };
        let position = line.position();
        let mover = position.forced_pass().map_or(position.side(), |_| !position.side());
        self.start(plan.with_person_as(mover), line);
    }

    fn start(&mut self, plan: Plan, line: Line) {
        let record = Record::new(line, plan.players(), plan.mode.name());
        self.seat(Shelved { plan, record });
    }

    fn seat(&mut self, Shelved { plan, record }: Shelved) {
        self.leave_game();
        let seed = self.menu.settings.flags.seed();
        self.session = Some(Session::new(self.context(), &self.crew, plan, record, seed));
    }

    fn leave_game(&mut self) {
        self.notice = match self.shelve() {
            Ok(false) => None,
            Ok(true) => Some(Notice::Info("The game you left is in the menu, under Resume".into())),
            Err(error) => Some(error.into()),
        };
        self.session = None;
    }

    /// Keeps the game if there is something to resume, and says whether there is.
    fn shelve(&self) -> Result<bool> {
        let Some(session) = &self.session else { return Ok(false) };
        if session.is_over() || session.record.line().moves().is_empty() {
            self.shelf.remove(&session.record);
            return Ok(false);
        }
        self.shelf.put(&session.plan, &session.record).context("The game was not kept")?;
        Ok(true)
    }
}
