//! The screens that have a board of their own, and what the app asks of each.

use othello_core::Line;
use othello_host::Result;
use othello_play::store::Change;
use othello_play::study::Kit;

use crate::tui::drill::DrillScreen;
use crate::tui::editor::BoardEditor;
use crate::tui::entry::Entry;
use crate::tui::event::{Command, Input};
use crate::tui::game::GameScreen;
use crate::tui::study::StudyScreen;

pub enum Screen {
    Play(Box<GameScreen>),
    Study(Box<StudyScreen>),
    Drill(Box<DrillScreen>),
    Editor(Box<BoardEditor>),
}

impl Screen {
    pub fn commands(&self) -> &'static [Command] {
        match self {
            Self::Play(_) => GameScreen::COMMANDS,
            Self::Study(_) => StudyScreen::COMMANDS,
            Self::Drill(_) => DrillScreen::COMMANDS,
            Self::Editor(_) => BoardEditor::COMMANDS,
        }
    }

    pub fn entry(&self) -> &Entry {
        match self {
            Self::Play(screen) => &screen.entry,
            Self::Study(screen) => &screen.entry,
            Self::Drill(screen) => &screen.entry,
            Self::Editor(editor) => &editor.entry,
        }
    }

    /// The moves that lead to the board.
    pub fn line(&self) -> Line {
        match self {
            Self::Play(screen) => screen.game.line().clone(),
            Self::Study(screen) => screen.study.line_so_far(),
            Self::Drill(screen) => screen.drill.question.line.clone(),
            Self::Editor(editor) => Line::new(editor.position),
        }
    }

    pub fn handle(&mut self, input: &Input) -> Result<()> {
        match self {
            Self::Play(screen) => screen.handle(input),
            Self::Study(screen) => screen.handle(input),
            Self::Drill(screen) => screen.handle(input),
            Self::Editor(editor) => editor.handle(input),
        }
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        match self {
            Self::Play(screen) => screen.obey(command),
            Self::Study(screen) => screen.obey(command),
            Self::Drill(screen) => screen.obey(command),
            Self::Editor(editor) => editor.obey(command),
        }
    }

    pub fn hear(&mut self) {
        match self {
            Self::Play(screen) => screen.hear(),
            Self::Study(screen) => screen.study.hear(),
            Self::Drill(screen) => screen.drill.hear(),
            Self::Editor(_) => {}
        }
    }

    /// What the store must now be told, if anything.
    pub fn take_change(&mut self) -> Option<Change> {
        match self {
            Self::Play(screen) => screen.take_change(),
            Self::Study(screen) => screen.study.take_change(),
            Self::Drill(screen) => screen.drill.unsaved.take(),
            Self::Editor(_) => None,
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
            Self::Editor(_) => {}
        }
    }
}
