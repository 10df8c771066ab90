//! The menus: a stack of pages over one set of [`Settings`].

mod action;
mod cards;
mod editor;
mod field;
mod memory;
mod pages;
mod row;
mod settings;
mod study_pages;
pub mod typed;
mod values;

use std::rc::Rc;
use std::sync::Arc;
use std::time::SystemTime;

use crossterm::event::KeyCode;
use othello_core::Position;
use othello_host::{Context as _, Host, Result, bail};
use othello_play::game_list::Shelf;
use othello_play::live::import;
use othello_play::live::plan::Mode;
use othello_play::store::{Card, Store};
use othello_play::study::Kit;
use othello_play::work::Crew;

use self::action::Action;
pub use self::action::{Page, Wish};
pub use self::editor::Editor;
pub use self::field::{Field, Seat};
pub use self::pages::label;
pub use self::row::Row;
pub use self::settings::Settings;
use super::event::{Input, Notice, Target};
use crate::args::EngineArgs;

/// How many rows Left and Right pass over in a list that has no values to change.
const LEAP: usize = 15;

/// The pages that led to one, each with its selected row.
type Trail = Vec<(Page, usize)>;

pub struct Menu {
    pub settings: Settings,
    /// The field being typed.
    pub editor: Option<Editor>,
    /// The index of the selected row.
    pub selected: usize,
    /// The board of the screen that the menu covers, if it covers one.
    pub backdrop: Option<Position>,
    pub store: Arc<Store>,
    /// Why each of version 1's files that is not in the store could not be read.
    pub unread_files: Vec<String>,
    pub page: Page,
    /// The pages to go back to, each with its selected row.
    trail: Trail,
    /// The rows of [`Page::Cards`].
    listed: Rc<[Row]>,
    /// What [`Page::Delete`] asks about.
    doomed: Option<Card>,
    /// The page, the row and the trail to go back to, while the menu covers a screen.
    beneath: Option<(Page, usize, Trail)>,
    /// The title and the rows of [`Page::Ask`].
    question: (String, Rc<[Row]>),
}

impl Menu {
    pub fn new(host: Host, flags: EngineArgs, store: Arc<Store>) -> Result<Self> {
        let mut settings = Settings::new(host, flags)?;
        settings.recall(&store);
        Ok(Self {
            settings,
            beneath: None,
            editor: None,
            selected: 0,
            page: Page::Home,
            trail: Vec::new(),
            store,
            unread_files: Vec::new(),
            listed: Rc::default(),
            doomed: None,
            backdrop: None,
            question: Default::default(),
        })
    }

    /// The helpers that the settings ask for, and a notice if one is missing.
    pub fn kit(&self, crew: &Crew, old: Option<&Kit>) -> (Kit, Option<Notice>) {
        let Self { settings, store, .. } = self;
        let (host, analyst) = (settings.host.clone(), settings.engine(Seat::Analyst));
        let (kit, fault) =
            Kit::new(crew, host, &analyst, &settings.compared(), &settings.archives, store, old);
        (Kit { ignores_values: settings.flags.overrides.no_book, ..kit }, fault.map(Notice::from))
    }

    pub fn go_home(&mut self) {
        self.beneath = None;
        (self.page, self.editor, self.backdrop) = (Page::Home, None, None);
        self.trail.clear();
        let mode = self.settings.mode;
        self.select(|action| matches!(action, Action::Choose(it) if *it == mode));
    }

    /// Selects Resume if the last thing stored is a game, and says whether it is.
    pub fn offer_unfinished_game(&mut self) -> bool {
        let last = self.store.list(1).unwrap_or_default().pop().map(|it| it.summary);
        let is_game = last.is_some_and(|it| it.mode != Mode::Study && !it.is_over);
        if is_game {
            self.select(|action| matches!(action, Action::Wish(Wish::Shelf(Shelf::Unfinished))));
        }
        is_game
    }

    /// Opens `page` over a screen whose board is `backdrop`.
    pub fn cover(&mut self, backdrop: Position, page: Page) {
        let trail = std::mem::take(&mut self.trail);
        self.beneath.get_or_insert((self.page.clone(), self.selected, trail));
        (self.backdrop, self.page, self.selected, self.editor) = (Some(backdrop), page, 0, None);
    }

    /// Gives way to a screen. Esc later leads back to the page from which the first was opened.
    pub fn uncover(&mut self) {
        (self.backdrop, self.editor) = (None, None);
        if let Some(beneath) = self.beneath.take() {
            (self.page, self.selected, self.trail) = beneath;
        }
    }

    /// Has the user choose among `rows`.
    pub fn ask(&mut self, title: &str, mut rows: Vec<Row>) {
        rows.push(Row::back());
        (self.question, self.editor) = ((title.to_owned(), rows.into()), None);
        if self.page != Page::Ask {
            self.open(Page::Ask);
        }
    }

    pub fn type_into(&mut self, field: Field) {
        let value = self.settings.value(&field);
        self.editor = Some(Editor::new(value, field));
    }

    /// How many missed questions are due, if the store can be read.
    fn due(&self) -> Option<u32> {
        self.store.count_due(self.settings.host.game(), SystemTime::now()).ok()
    }

    /// The position to show beside the page, if it has room for one.
    pub fn preview(&self) -> Option<Position> {
        let start = self.settings.host.game().start();
        match (&self.page, &self.editor) {
            (Page::Parts(_) | Page::Pick(_), _) => None,
            (Page::Ask, _) => self.backdrop,
            (Page::Players | Page::Analysis | Page::Save, _) => self.backdrop.or(Some(start)),
            (Page::Home | Page::Study | Page::Drills | Page::Prepare, _) => Some(start),
            (Page::Cards, _) => {
                self.selected_card().and_then(|it| self.position_of(&it)).or(Some(start))
            }
            (Page::Delete, _) => {
                self.doomed.as_ref().and_then(|it| self.position_of(it)).or(Some(start))
            }
            (Page::Setup, Some(Editor { field: Field::Position, text, .. })) => {
                Some(self.settings.read_position(text).unwrap_or(self.settings.puzzle))
            }
            (Page::Setup, _) => Some(*self.settings.start().position()),
        }
    }

    pub fn handle(&mut self, input: Input) -> Result<Option<Wish>> {
        if self.editor.is_some() {
            return self.edit(input);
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
            Char('/') if self.page.is_list() => self.type_into(Field::Find),
            Char('n') if self.page.is_list() => self.find(now + 1)?,
            Left if self.page.is_list() => self.selected = now.saturating_sub(LEAP),
            Right if self.page.is_list() => self.selected = (now + LEAP).min(count - 1),
            Delete | Char('d') if self.page == Page::Cards => {
                self.ask_to_delete()?;
            }
            Left | Right => self.step(now, key == Right)?,
            Esc | Backspace => return Ok(self.back()),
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
        match self.rows()[row].action.clone() {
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
                let is_switch =
                    !matches!(field, Field::Engine(_) | Field::Plugin(..) | Field::Compared(_));
                match self.settings.offers(&field).len() {
                    0 => self.type_into(field),
                    2 if is_switch => self.step(row, true)?,
                    _ => {
                        self.open(Page::Pick(field));
                        self.select(|action| matches!(action, Action::Set(_, it) if *it == value));
                    }
                }
            }
            Action::Set(field, value) => {
                self.settings.choose(&field, &value)?;
                self.back();
            }
            Action::Wish(wish) => return Ok(Some(wish)),
            Action::Ask(card) => return self.wish_for(card).map(Some),
            Action::Form(_) => self.choose_form(row),
            Action::Refuse => bail!("{}", self.rows()[row].help),
            Action::Back => return Ok(self.back()),
        }
        Ok(None)
    }

    fn step(&mut self, row: usize, forward: bool) -> Result<()> {
        self.selected = row;
        let Action::Edit(field) = self.rows()[row].action.clone() else { return Ok(()) };
        let next = self.settings.neighbour(&field, forward);
        next.map_or(Ok(()), |value| self.settings.choose(&field, &value))
    }

    /// A file's name stays in the editor until its wish is granted, so that it can be mended.
    fn edit(&mut self, input: Input) -> Result<Option<Wish>> {
        let forms = (self.page == Page::Save).then(|| self.rows().len());
        let Some(editor) = &mut self.editor else { return Ok(None) };
        match input {
            Input::Key(key @ (KeyCode::Up | KeyCode::Down)) if let Some(count) = forms => {
                self.choose_form(
                    (self.selected + if key == KeyCode::Up { count - 1 } else { 1 }) % count,
                );
            }
            Input::Click(Target::Row(row)) if forms.is_some() => self.choose_form(row),
            Input::Key(KeyCode::Esc) => {
                self.editor = None;
                return Ok((self.page == Page::Save).then_some(Wish::Close));
            }
            Input::Key(KeyCode::Enter) | Input::Click(Target::Row(_) | Target::Arrow(..)) => {
                if let Err(error) = self.settings.choose(&editor.field, &editor.text) {
                    match error.span() {
                        Some(span) => editor.point_at(span.start),
                        None => editor.is_selected = true,
                    }
                    return Err(error);
                }
                match editor.field {
                    Field::Open => return Ok(Some(Wish::Read(typed::path(&editor.text)))),
                    Field::Problems => {
                        return Ok(Some(Wish::ReadProblems(typed::path(&editor.text))));
                    }
                    Field::SaveAs => {
                        return Ok(Some(Wish::Save(
                            typed::path(&editor.text),
                            self.form(self.selected),
                        )));
                    }
                    Field::Find => {
                        self.editor = None;
                        self.find(self.selected)?;
                    }
                    _ => self.editor = None,
                }
            }
            Input::Key(key) => editor.press(key)?,
            Input::Paste(text) => editor.insert(text.trim())?,
            _ => {}
        }
        Ok(None)
    }

    /// A game pasted among the settings of a mode is played on, and any other is studied.
    fn paste(&mut self, text: &str) -> Result<Option<Wish>> {
        let games = import::paste(&self.settings.host, text, None)?;
        let is_plain = games.records.len() == 1 && games.notice.is_none();
        if !is_plain || self.page != Page::Setup {
            return Ok(Some(Wish::Choose(games)));
        }
        let line = games.records[0].line();
        if self.settings.mode == Mode::Puzzle {
            self.settings.puzzle = *line.position();
            return Ok(None);
        }
        Ok(Some(Wish::PlayOn(line.clone())))
    }

    /// Selects the next row that holds every word sought, going round from row `first`.
    fn find(&mut self, first: usize) -> Result<()> {
        let (rows, sought) = (self.rows(), self.settings.sought.to_lowercase());
        let found = (first..rows.len()).chain(0..first).find(|&row| {
            let text = format!("{} {}", rows[row].label, rows[row].help).to_lowercase();
            sought.split_whitespace().all(|word| text.contains(word))
        });
        self.selected = found.with_context(|| format!("no row holds `{sought}`"))?;
        Ok(())
    }

    fn open(&mut self, page: Page) {
        self.trail.push((std::mem::replace(&mut self.page, page), self.selected));
        self.selected = 0;
        self.refresh();
    }

    pub fn back(&mut self) -> Option<Wish> {
        let Some(earlier) = self.trail.pop() else { return self.backdrop.map(|_| Wish::Close) };
        (self.page, self.selected) = earlier;
        self.refresh();
        None
    }

    fn select(&mut self, is_wanted: impl Fn(&Action) -> bool) {
        self.selected = self.rows().iter().position(|row| is_wanted(&row.action)).unwrap_or(0);
    }
}
