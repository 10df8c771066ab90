//! What keys and clicks do in a game.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use crossterm::event::KeyCode;

use super::Session;
use crate::tui::event::{Command, Input};

const SCROLL_STEP: usize = 5;
const HINT_TIME: Duration = Duration::from_secs(1);

impl Session {
    pub const COMMANDS: &[Command] = {
        use Command::*;
        &[Undo, Resign, Pause, Again, Hint, Study, Engines, Copy, Save, Turn, Retry, Skip]
    };

    pub fn handle(&mut self, input: &Input) -> Result<()> {
        let takes_moves = self.plan.has_person() && !self.is_over() || self.awaits_person();
        let hidden = self.record.line().moves().len().saturating_sub(SCROLL_STEP);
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
            Command::Undo => return self.undo(),
            Command::Resign => return self.resign(),
            Command::Turn => self.is_turned ^= true,
            Command::Retry if self.fault.is_some() => self.advance(),
            Command::Skip if self.fault.is_some() => return self.skip(),
            Command::Pause if self.can_pause() => {
                self.is_paused ^= true;
                self.advance();
            }
            Command::Hint => {
                ensure!(self.awaits_person(), "a hint is for your own turn");
                let (analyst, line) = (&self.kit.analyst, self.record.line());
                self.pondering = None;
                self.hint = Some(analyst.best_move(line, analyst.limits_within(HINT_TIME), 0));
            }
            _ => {}
        }
        Ok(())
    }

    /// The commands that the help line offers now.
    pub fn offers(&self) -> Vec<Command> {
        use Command::*;
        let mut commands = match () {
            () if self.is_over() => vec![Study, Again, Undo, Copy],
            () if self.fault.is_some() => vec![Retry, Skip, Reload, Undo],
            () if self.is_paused && self.plan.has_person() => vec![Pause, Undo, Resign],
            () if self.plan.has_person() => vec![Hint, Study, Engines, Undo, Resign],
            () => vec![Study, Engines, Pause, Undo],
        };
        if !self.kit.context.libraries.is_empty() && !commands.contains(&Reload) {
            commands.push(Reload);
        }
        commands.extend([Menu, Help, Quit]);
        commands
    }

    fn can_pause(&self) -> bool {
        !self.is_over() && (self.plan.has_engine() || self.plan.clock.is_some())
    }

    /// Goes on with the person's move, and plays it if that makes it whole.
    fn enter(&mut self, input: &Input) -> Result<()> {
        if let Some(line) = self.entry.several_moves(input, self.record.line()) {
            return self.go_on_to(&line).map(drop);
        }
        if self.entry.is_played_by(input) && !self.awaits_person() {
            self.entry.clear();
            match self.is_over() {
                true => bail!("the game is over; press n to play again"),
                false => bail!("it is the engine's turn"),
            }
        }
        let position = *self.position();
        let mv = self.entry.handle(input, &position, self.is_turned)?;
        mv.map_or(Ok(()), |mv| self.play(mv, None))
    }
}
