//! The menus: a stack of pages over one set of [`Settings`].

mod editor;
mod pages;
mod settings;

use anyhow::{Context as _, Result, bail};
use crossterm::event::KeyCode;
use othello_core::{Line, ParseError, Position};

pub use self::editor::Editor;
use self::pages::Action;
pub use self::pages::{Page, Row, label};
use self::settings::{Field, Settings};
use super::event::{Input, Target};
use super::paste;
use super::plan::Mode;
use super::shelf::{Shelf, Shelved};
use crate::cli::args::EngineArgs;
use crate::context::Context;

/// What the user wants that the menus cannot do themselves.
pub enum Wish {
    /// A new game, as the settings describe it.
    Play,
    /// To go on from a pasted game.
    Open(Line),
    Resume(Box<Shelved>),
    Quit,
}

pub struct Menu {
    pub settings: Settings,
    /// The field being typed.
    pub editor: Option<Editor>,
    /// The index of the selected row.
    pub selected: usize,
    page: Page,
    /// The pages to go back to, each with its selected row.
    trail: Vec<(Page, usize)>,
    unfinished: Vec<Result<Shelved>>,
}

impl Menu {
    pub fn new(context: Context, flags: EngineArgs) -> Result<Self> {
        Ok(Self {
            settings: Settings::new(context, flags)?,
            editor: None,
            selected: 0,
            page: Page::Home,
            trail: Vec::new(),
            unfinished: Vec::new(),
        })
    }

    pub fn page(&self) -> &Page {
        &self.page
    }

    pub fn go_home(&mut self, shelf: &Shelf) {
        (self.page, self.editor) = (Page::Home, None);
        self.trail.clear();
        self.unfinished = shelf.games(&self.settings.context.registry);
        let mode = self.settings.mode;
        self.select(|action| matches!(action, Action::Choose(it) if *it == mode));
    }

    pub fn has_unfinished_games(&self) -> bool {
        !self.unfinished.is_empty()
    }

    /// The position to show beside the page, if it has room for one.
    pub fn preview(&self) -> Option<Position> {
        let start = self.settings.context.game.start();
        match (&self.page, &self.editor) {
            (Page::Parts(_) | Page::Pick(_), _) => None,
            (Page::Home, _) => Some(start),
            (Page::Resume, _) => {
                let game = self.unfinished.get(self.selected).and_then(|it| it.as_ref().ok());
                Some(game.map_or(start, |game| *game.record.line().position()))
            }
            (Page::Setup, Some(Editor { field: Field::Position, text, .. })) => {
                Some(self.settings.read_position(text).unwrap_or(self.settings.puzzle))
            }
            (Page::Setup, _) => Some(*self.settings.start().position()),
        }
    }

    pub fn handle(&mut self, input: Input) -> Result<Option<Wish>> {
        if self.editor.is_some() {
            return self.edit(input).map(|()| None);
        }
        let count = self.rows().len();
        // A reload may have taken rows away.
        self.selected = self.selected.min(count - 1);
        match input {
            Input::Key(key) => return self.press(key, count),
            Input::Paste(text) => return self.paste(&text),
            Input::Click(Target::Row(row)) if row < count => return self.activate(row),
            Input::Click(Target::Arrow(row, forward)) if row < count => self.step(row, forward)?,
            Input::Hover(Target::Row(row) | Target::Arrow(row, _)) if row < count => {
                self.selected = row;
            }
            _ => {}
        }
        Ok(None)
    }

    fn press(&mut self, key: KeyCode, count: usize) -> Result<Option<Wish>> {
        use KeyCode::*;
        let now = self.selected;
        match key {
            Up | BackTab | Char('k') => self.selected = (now + count - 1) % count,
            Down | Tab | Char('j') => self.selected = (now + 1) % count,
            PageUp => self.selected = now.saturating_sub(1),
            PageDown => self.selected = (now + 1).min(count - 1),
            Home => self.selected = 0,
            End => self.selected = count - 1,
            Left | Right => self.step(now, key == Right)?,
            Esc | Backspace => self.back(),
            Enter | Char(' ') => return self.activate(now),
            Char(digit @ '1'..='9') if digit as usize - ('1' as usize) < count => {
                return self.activate(digit as usize - '1' as usize);
            }
            _ => {}
        }
        Ok(None)
    }

    fn activate(&mut self, row: usize) -> Result<Option<Wish>> {
        self.selected = row;
        match self.rows().swap_remove(row).action {
            Action::Choose(mode) => {
                self.settings.mode = mode;
                if mode == Mode::PlayerVsPlayer {
                    return Ok(Some(Wish::Play));
                }
                self.open(Page::Setup);
            }
            Action::Open(page) => self.open(page),
            Action::Edit(field) => {
                let value = self.settings.value(&field);
                let is_switch = !matches!(field, Field::Engine(_) | Field::Plugin(..));
                match self.settings.offers(&field).len() {
                    0 => self.editor = Some(Editor::new(field, value)),
                    2 if is_switch => self.step(row, true)?,
                    _ => {
                        self.open(Page::Pick(field));
                        self.select(|action| matches!(action, Action::Set(_, it) if *it == value));
                    }
                }
            }
            Action::Set(field, value) => {
                self.settings.set(&field, &value)?;
                self.back();
            }
            Action::Start => return Ok(Some(Wish::Play)),
            Action::Resume(index) => match &self.unfinished[index] {
                Ok(game) => return Ok(Some(Wish::Resume(Box::new(game.clone())))),
                Err(error) => bail!("{error:#}"),
            },
            Action::Back => self.back(),
            Action::Quit => return Ok(Some(Wish::Quit)),
        }
        Ok(None)
    }

    fn step(&mut self, row: usize, forward: bool) -> Result<()> {
        self.selected = row;
        let Action::Edit(field) = self.rows().swap_remove(row).action else { return Ok(()) };
        let next = self.settings.neighbour(&field, forward);
        next.map_or(Ok(()), |value| self.settings.set(&field, &value))
    }

    fn edit(&mut self, input: Input) -> Result<()> {
        let Some(editor) = &mut self.editor else { return Ok(()) };
        match input {
            Input::Key(KeyCode::Esc) => self.editor = None,
            Input::Key(KeyCode::Enter) | Input::Click(Target::Row(_) | Target::Arrow(..)) => {
                if let Err(error) = self.settings.set(&editor.field, &editor.text) {
                    match error.downcast_ref::<ParseError>() {
                        Some(fault) => editor.point_at(fault.span.start),
                        None => editor.is_selected = true,
                    }
                    return Err(error);
                }
                self.editor = None;
            }
            Input::Key(key) => editor.press(key),
            Input::Paste(text) => editor.insert(text.trim()),
            _ => {}
        }
        Ok(())
    }

    fn paste(&mut self, text: &str) -> Result<Option<Wish>> {
        let line = paste::read(&self.settings.context, text, None).context("not pasted")?;
        if self.page == Page::Setup && self.settings.mode == Mode::Puzzle {
            self.settings.puzzle = *line.position();
            return Ok(None);
        }
        Ok(Some(Wish::Open(line)))
    }

    fn open(&mut self, page: Page) {
        self.trail.push((std::mem::replace(&mut self.page, page), self.selected));
        self.selected = 0;
    }

    fn back(&mut self) {
        if let Some(earlier) = self.trail.pop() {
            (self.page, self.selected) = earlier;
        }
    }

    fn select(&mut self, is_wanted: impl Fn(&Action) -> bool) {
        self.selected = self.rows().iter().position(|row| is_wanted(&row.action)).unwrap_or(0);
    }
}
