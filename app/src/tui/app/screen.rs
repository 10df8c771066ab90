//! The screens other than the menu, and what the app asks of each.

use othello_core::Line;
use othello_host::Result;
use othello_play::store::Change;
use othello_play::study::Kit;

use crate::tui::drill::DrillScreen;
use crate::tui::editor::EditorScreen;
use crate::tui::entry::Entry;
use crate::tui::event::{Command, Input};
use crate::tui::game::GameScreen;
use crate::tui::list::ListScreen;
use crate::tui::overview::OverviewScreen;
use crate::tui::study::StudyScreen;

pub enum Screen {
    Play(Box<GameScreen>),
    Study(Box<StudyScreen>),
    Drill(Box<DrillScreen>),
    Editor(Box<EditorScreen>),
    List(Box<ListScreen>),
    Overview(Box<OverviewScreen>),
}

impl Screen {
    pub fn commands(&self) -> &'static [Command] {
        match self {
            Self::Play(_) => GameScreen::COMMANDS,
            Self::Study(_) => StudyScreen::COMMANDS,
            Self::Drill(_) => DrillScreen::COMMANDS,
            Self::Editor(_) => EditorScreen::COMMANDS,
            Self::List(screen) => screen.commands(),
            Self::Overview(screen) => screen.commands(),
        }
    }

    /// The move that has been begun, on a screen that takes moves.
    pub fn entry(&self) -> Option<&Entry> {
        match self {
            Self::Play(screen) => Some(&screen.entry),
            Self::Study(screen) => Some(&screen.entry),
            Self::Drill(screen) => Some(&screen.entry),
            Self::Editor(screen) => Some(&screen.entry),
            Self::List(_) | Self::Overview(_) => None,
        }
    }

    /// The moves that lead to the board, on such a screen.
    pub fn line(&self) -> Option<Line> {
        match self {
            Self::Play(screen) => Some(screen.game.line().clone()),
            Self::Study(screen) => Some(screen.study.line_so_far()),
            Self::Drill(screen) => Some(screen.drill.question.line.clone()),
            Self::Editor(screen) => Some(Line::new(screen.editor.position)),
            Self::List(_) | Self::Overview(_) => None,
        }
    }

    /// Says whether a row has been chosen.
    pub fn handle(&mut self, input: &Input) -> Result<bool> {
        match self {
            Self::Play(screen) => screen.handle(input)?,
            Self::Study(screen) => screen.handle(input)?,
            Self::Drill(screen) => screen.handle(input)?,
            Self::Editor(screen) => screen.handle(input)?,
            Self::List(screen) => return Ok(screen.handle(input)),
            Self::Overview(screen) => return Ok(screen.handle(input)),
        }
        Ok(false)
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        match self {
            Self::Play(screen) => screen.obey(command),
            Self::Study(screen) => screen.obey(command),
            Self::Drill(screen) => screen.obey(command),
            Self::Editor(screen) => screen.obey(command),
            Self::List(_) | Self::Overview(_) => Ok(()),
        }
    }

    pub fn hear(&mut self) {
        match self {
            Self::Play(screen) => screen.hear(),
            Self::Study(screen) => screen.study.hear(),
            Self::Drill(screen) => screen.drill.hear(),
            Self::Overview(screen) => screen.overview.hear(),
            Self::Editor(_) | Self::List(_) => {}
        }
    }

    /// What the store must now be told.
    pub fn take_changes(&mut self) -> Vec<Change> {
        match self {
            Self::Play(screen) => Vec::from_iter(screen.take_change()),
            Self::Study(screen) => screen.study.take_changes(),
            Self::Drill(screen) => Vec::from_iter(screen.drill.unsaved.take()),
            _ => Vec::new(),
        }
    }

    /// Stops what would use the processor or the clock out of sight.
    pub fn suspend(&mut self) {
        match self {
            Self::Play(screen) => screen.suspend(),
            Self::Study(screen) => screen.study.suspend(),
            _ => {}
        }
    }

    pub fn resume(&mut self, kit: &Kit) {
        match self {
            Self::Play(screen) => screen.resume(kit),
            Self::Study(screen) => screen.study.resume(kit),
            Self::Drill(screen) => screen.drill.kit = kit.clone(),
            Self::Overview(screen) => screen.resume(kit),
            Self::Editor(_) | Self::List(_) => {}
        }
    }
}
