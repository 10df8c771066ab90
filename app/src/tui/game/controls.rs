//! What keys and clicks do in a game.

use std::time::Duration;

use crossterm::event::KeyCode;
use othello_host::{Result, bail, ensure};
use othello_play::book;

use super::GameScreen;
use crate::tui::event::{Command, Input};

const SCROLL_STEP: usize = 5;
const HINT_TIME: Duration = Duration::from_secs(1);

impl GameScreen {
    pub const COMMANDS: &[Command] = {
        use Command::*;
        &[
            Undo, Resign, Pause, Again, Hint, Study, Engines, Copy, Save, Turn, Line, Stable,
            Numbers, Retry, Skip,
        ]
    };

    pub fn handle(&mut self, input: &Input) -> Result<()> {
        let takes_moves =
            self.game.plan.has_person() && !self.game.is_over() || self.game.awaits_person();
        let hidden = self.game.line().moves().len().saturating_sub(SCROLL_STEP);
        match input {
            Input::Key(KeyCode::PageUp) => self.scroll = (self.scroll + SCROLL_STEP).min(hidden),
            Input::Key(KeyCode::PageDown) => self.scroll = self.scroll.saturating_sub(SCROLL_STEP),
            Input::Key(KeyCode::Char(' ')) if !takes_moves => self.obey(Command::Pause)?,
            Input::Key(_) if !takes_moves => {}
            _ => self.enter(input)?,
        }
        Ok(())
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        self.entry.clear();
        match command {
            Command::Undo => {
                self.game.undo()?;
                self.entry.resting = None;
            }
            Command::Resign if !self.game.is_over() => {
                ensure!(self.game.plan.has_person(), "engines do not resign; press m for the menu");
                self.game.resign();
            }
            Command::Turn => self.is_turned ^= true,
            Command::Line => self.shows_line ^= true,
            Command::Retry if self.game.fault.is_some() => self.game.advance(),
            Command::Skip if self.game.fault.is_some() => {
                self.game.skip()?;
                self.entry.resting = self.entry.cursor;
            }
            Command::Pause if self.can_pause() => self.game.pause(!self.game.is_paused),
            Command::Hint => {
                ensure!(self.game.awaits_person(), "a hint is for your own turn");
                self.ask_for_hint()?;
            }
            _ => {}
        }
        self.follow();
        Ok(())
    }

    /// The commands that the help line offers now.
    pub fn offers(&self) -> Vec<Command> {
        use Command::*;
        let mut commands = match () {
            () if self.game.is_over() => vec![Study, Again, Undo, Save],
            () if self.game.fault.is_some() => vec![Retry, Skip, Reload, Undo],
            () if self.game.is_paused && self.game.plan.has_person() => vec![Pause, Undo, Resign],
            () if self.game.plan.has_person() => vec![Hint, Study, Engines, Undo, Resign],
            () => vec![Study, Engines, Pause, Undo],
        };
        if !self.kit.host.libraries().is_empty() && !commands.contains(&Reload) {
            commands.push(Reload);
        }
        commands.extend([Menu, Help, Quit]);
        commands
    }

    fn ask_for_hint(&mut self) -> Result<()> {
        let (analyst, line) = (&self.kit.analyst, self.game.line());
        match self.kit.values().map_or(Ok(None), |it| book::report(&*it, line.position()))? {
            Some(report) => self.show_hint(&report),
            None => {
                self.hint = Some(analyst.best_move(line, analyst.limits_within(HINT_TIME), 0));
                self.game.pondering = None;
            }
        }
        Ok(())
    }

    fn can_pause(&self) -> bool {
        !self.game.is_over() && (self.game.plan.has_engine() || self.game.plan.clock.is_some())
    }

    /// Goes on with the person's move, and plays it if that makes it whole.
    fn enter(&mut self, input: &Input) -> Result<()> {
        if let Some(line) = self.entry.several_moves(input, self.game.line()) {
            return self.go_on_to(&line).map(drop);
        }
        if self.entry.is_played_by(input) && !self.game.awaits_person() {
            self.entry.clear();
            match self.game.is_over() {
                true => bail!("the game is over; press n to play again"),
                false => bail!("it is the engine's turn"),
            }
        }
        let position = *self.game.position();
        if let Some(mv) = self.entry.handle(input, &position, self.is_turned)? {
            self.entry.resting = self.entry.cursor;
            self.game.play(mv, None)?;
            self.follow();
        }
        Ok(())
    }
}
