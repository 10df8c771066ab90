//! What keys and clicks do in a game.

use anyhow::{Result, bail};
use crossterm::event::KeyCode;
use othello_core::{Move, Position};

use super::{Entry, Session};
use crate::tui::event::{Command, Input, Target};

const LONGEST_TYPED: usize = 2_000;
const SCROLL_STEP: usize = 5;

impl Session {
    pub fn handle(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Key(key) => return self.press(key),
            Input::Hover(Target::Square(square)) => self.entry.cursor = Some(square),
            Input::Hover(Target::Nothing) => self.entry.cursor = None,
            Input::Click(Target::Square(square)) => {
                self.entry.typed.clear();
                self.entry.cursor = Some(square);
                return self.enter(|entry, position| entry.point(position, square));
            }
            Input::Click(Target::GridLine) => {
                bail!("that is the line between two squares; click inside one")
            }
            _ => {}
        }
        Ok(())
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        self.entry.clear();
        match command {
            Command::Undo => return self.undo(),
            Command::Resign => return self.resign(),
            Command::Turn => self.is_turned ^= true,
            Command::Retry if self.fault.is_some() => self.advance(),
            Command::Skip if self.fault.is_some() => return self.skip(),
            Command::Pause if self.plan.has_engine() && !self.is_over() => {
                self.is_paused ^= true;
                self.advance();
            }
            _ => {}
        }
        Ok(())
    }

    /// The commands that the help line offers now.
    pub fn commands(&self) -> Vec<Command> {
        use Command::*;
        let mut commands = match () {
            () if self.is_over() => vec![Again, Undo],
            () if self.fault.is_some() => vec![Retry, Skip, Reload, Undo],
            () if self.is_paused && self.plan.has_person() => vec![Pause, Undo, Resign],
            () if self.plan.has_person() => vec![Undo, Resign],
            () => vec![Pause, Undo],
        };
        if !self.context.libraries.is_empty() && !commands.contains(&Reload) {
            commands.push(Reload);
        }
        commands.extend([Menu, Help, Quit]);
        commands
    }

    fn press(&mut self, key: KeyCode) -> Result<()> {
        let position = *self.position();
        let ahead = if self.is_turned { -1 } else { 1 };
        let takes_moves = self.plan.has_person() && !self.is_over() || self.awaits_person();
        let hidden = self.record.line().moves().len().saturating_sub(SCROLL_STEP);
        let entry = &mut self.entry;
        match key {
            KeyCode::PageUp => self.scroll = (self.scroll + SCROLL_STEP).min(hidden),
            KeyCode::PageDown => self.scroll = self.scroll.saturating_sub(SCROLL_STEP),
            KeyCode::Char(' ') if !takes_moves => return self.obey(Command::Pause),
            _ if !takes_moves => {}
            KeyCode::Left => entry.step(&position, (-ahead, 0)),
            KeyCode::Right => entry.step(&position, (ahead, 0)),
            KeyCode::Up => entry.step(&position, (0, -ahead)),
            KeyCode::Down => entry.step(&position, (0, ahead)),
            KeyCode::Tab | KeyCode::BackTab => entry.cycle(&position, key == KeyCode::Tab),
            KeyCode::Esc => *entry = Entry::default(),
            KeyCode::Backspace if entry.typed.is_empty() => drop(entry.path.pop()),
            KeyCode::Backspace => drop(entry.typed.pop()),
            KeyCode::Enter if !entry.typed.is_empty() => return self.submit(),
            KeyCode::Enter | KeyCode::Char(' ') if entry.typed.is_empty() => match entry.cursor {
                Some(square) => return self.enter(|entry, at| entry.point(at, square)),
                None => entry.cycle(&position, true),
            },
            KeyCode::Char(letter) if entry.typed.len() < LONGEST_TYPED => entry.typed.push(letter),
            _ => {}
        }
        Ok(())
    }

    /// Several moves in one go are a paste from a terminal that does not mark its pastes.
    fn submit(&mut self) -> Result<()> {
        let mut line = self.record.line().clone();
        let known = line.moves().len();
        let is_one_move = self.position().parse_move(&self.entry.typed).is_ok();
        if !is_one_move
            && line.play_transcript(&self.entry.typed).is_ok()
            && line.moves().len() > known + 1
        {
            return self.go_on_to(&line).map(drop);
        }
        self.enter(Entry::submit)
    }

    /// Lets `read` go on with the person's move, and plays the move if that makes it whole.
    fn enter(
        &mut self,
        read: impl FnOnce(&mut Entry, &Position) -> Result<Option<Move>>,
    ) -> Result<()> {
        let position = *self.position();
        if !self.awaits_person() {
            self.entry.clear();
            match self.is_over() {
                true => bail!("the game is over; press n to play again"),
                false => bail!("it is the engine's turn"),
            }
        }
        read(&mut self.entry, &position)?.map_or(Ok(()), |mv| self.play(mv, None))
    }
}
