//! A game being studied: a place in its tree of variations, and what is known about that place.

mod actions;
mod archives;
mod kit;
mod learning;
mod mirror;
mod opinion;

use std::sync::Arc;

use othello_core::{Line, Move, Position, Record, Report};
use othello_formats::database::Branch;
use othello_host::Result;

pub use self::actions::step;
pub use self::archives::Archives;
pub use self::kit::Kit;
pub use self::learning::Learning;
pub use self::mirror::Diagonal;
pub use self::opinion::Opinion;
use crate::lines::{is_pass, prefix};
use crate::live::plan::Plan;
use crate::live::{Reviewed, Scores};
use crate::store::{Change, Shelved, Slot};

/// What the panel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Scores,
    Review,
    Games,
    Terms,
}

impl Tab {
    pub const ALL: [Self; 4] = [Self::Scores, Self::Review, Self::Games, Self::Terms];
}

pub struct Study {
    pub record: Record,
    /// The line on the screen, to its end.
    pub line: Line,
    /// How many of its plies the board shows.
    pub ply: usize,
    pub tab: Tab,
    /// The move that is chosen in the panel.
    pub chosen: Option<Move>,
    pub shows_scores: bool,
    pub scores: Scores,
    pub reviewed: Option<Reviewed>,
    /// The lesson that is running, or that has ended since the board last moved.
    pub learning: Option<Learning>,
    pub opinions: Vec<Opinion>,
    /// What the archives' games played here, once they have been looked up.
    pub branches: Option<Vec<Branch>>,
    /// Whether the tree has changed since it was last handed to the store.
    pub is_unsaved: bool,
    pub kit: Kit,
    slot: Slot,
    has_jumped: bool,
}

impl Study {
    /// Opens at the end of the main line.
    pub fn new(kit: &Kit, Shelved { slot, record, .. }: Shelved) -> Self {
        let mut study = Self {
            line: record.line().clone(),
            ply: record.line().moves().len(),
            record,
            tab: Tab::Scores,
            chosen: None,
            shows_scores: true,
            scores: Scores::default(),
            reviewed: None,
            learning: None,
            opinions: Vec::new(),
            branches: None,
            is_unsaved: false,
            kit: kit.clone(),
            slot,
            has_jumped: false,
        };
        study.refresh();
        study
    }

    pub fn suspend(&mut self) {
        self.scores.stop();
    }

    /// Goes on with the helpers of `kit`, which may be others than before.
    pub fn resume(&mut self, kit: &Kit) {
        if !Arc::ptr_eq(&self.kit.analyst.spec, &kit.analyst.spec) {
            self.scores = Scores::default();
        }
        self.kit = kit.clone();
        self.refresh();
    }

    pub fn take_change(&mut self) -> Option<Change> {
        std::mem::take(&mut self.is_unsaved).then(|| {
            let study = Shelved::new(Plan::STUDY, self.record.clone());
            let study = Shelved { slot: self.slot.clone(), ..study };
            Change::Put(self.kit.host.clone(), Box::new(study))
        })
    }

    /// Whether the board has gone to a position since this was last asked.
    pub fn take_jump(&mut self) -> bool {
        std::mem::take(&mut self.has_jumped)
    }

    pub fn position(&self) -> &Position {
        &self.line.positions()[self.ply]
    }

    /// The moves that lead to the board.
    pub fn line_so_far(&self) -> Line {
        prefix(&self.line, self.ply)
    }

    /// The game with the line on the screen as its main one, unless it is a real game.
    pub fn record_to_share(&self) -> Result<Record> {
        let mut record = self.record.clone();
        if self.fork().is_some() && !record.was_played() {
            record.promote(&self.line)?;
        }
        Ok(record)
    }

    /// The ply at which the line on the screen leaves the main one.
    pub fn fork(&self) -> Option<usize> {
        let main = self.record.line().moves();
        (0..self.line.moves().len()).find(|&ply| main.get(ply) != self.line.moves().get(ply))
    }

    /// What the engine that played the next move thought of it, if the record says.
    pub fn logged(&self) -> Option<&Report<Move>> {
        let is_played = self.fork().is_none_or(|fork| self.ply < fork);
        self.record.plies().nth(self.ply).filter(|_| is_played)?.report
    }

    /// The last opening that the board has reached.
    pub fn opening(&self) -> Option<String> {
        let book = self.kit.book.as_ref().filter(|_| self.line.has_standard_start())?;
        self.line.positions()[..=self.ply].iter().rev().find_map(|position| book.name(position))
    }

    /// The moves that the panel lists, in its order.
    pub fn listed_moves(&self) -> Vec<Move> {
        match (&self.branches, self.scores.report()) {
            (Some(branches), _) if self.tab == Tab::Games => {
                branches.iter().map(|branch| branch.moves[0]).collect()
            }
            (_, Some(report)) if self.shows_scores => {
                report.candidates.iter().map(|it| it.mv).collect()
            }
            _ => self.position().moves(),
        }
    }

    /// Whether `line` goes on from the moves on the board, of which there are some.
    pub fn is_continued_by(&self, line: &Line) -> bool {
        let played = &self.line.moves()[..self.ply];
        let is_begun = !played.is_empty() || !self.line.has_standard_start();
        is_begun && line.start() == self.line.start() && line.moves().starts_with(played)
    }

    /// Shows the end of `line`, which is a side line unless it lengthens an anonymous main line.
    pub fn add(&mut self, line: &Line) -> Result<()> {
        let before = self.record.clone();
        match line.moves().starts_with(before.line().moves()) && !before.was_played() {
            true => self.record.promote(line)?,
            false => self.record.add_variation(line)?,
        }
        self.is_unsaved |= self.record != before;
        if !self.line.moves().starts_with(line.moves()) {
            self.line = self.record.line_through(line.moves())?;
        }
        self.go_to(line.moves().len());
        Ok(())
    }

    pub fn hear(&mut self) {
        self.scores.hear();
        self.opinions.iter_mut().for_each(Opinion::hear);
        if let Some(reviewed) = self.reviewed.as_mut().filter(|it| it.is_running()) {
            reviewed.hear();
            if !reviewed.is_running() {
                self.refresh();
            }
        }
        if self.learning.as_mut().is_some_and(Learning::hear) {
            self.refresh_scores();
        }
        self.explore();
    }

    /// Shows the position after `ply` plies, or the one after it if that would be a pass.
    pub fn go_to(&mut self, ply: usize) {
        self.ply = ply.min(self.line.moves().len());
        self.ply += usize::from(is_pass(&self.line, self.ply));
        (self.has_jumped, self.chosen) = (true, None);
        self.learning.take_if(|it| !it.is_running());
        self.refresh();
    }

    /// Asks for whatever the screen now shows.
    fn refresh(&mut self) {
        self.refresh_scores();
        self.refresh_tab();
    }

    /// A running review or lesson has the processor to itself.
    fn refresh_scores(&mut self) {
        let is_busy = self.reviewed.as_ref().is_some_and(Reviewed::is_running)
            || self.learning.as_ref().is_some_and(Learning::is_running);
        let (line, may_search) = (self.line_so_far(), self.shows_scores && !is_busy);
        self.scores.ignores_values = self.kit.ignores_values;
        self.scores.look_at(&self.kit.analyst, self.kit.book.as_deref(), &line, may_search);
    }

    fn refresh_tab(&mut self) {
        let compared = self.kit.compared.iter().filter(|_| self.tab == Tab::Terms);
        self.opinions = compared.map(|it| Opinion::ask(it, *self.position())).collect();
        self.branches = None;
        self.explore();
    }

    fn explore(&mut self) {
        let archives = &self.kit.archives;
        if self.tab == Tab::Games && self.branches.is_none() && !archives.paths.is_empty() {
            archives.open(&self.kit.host, &self.kit.crew);
            if let Some(Ok((games, _))) = archives.opened() {
                self.branches = Some(games.explore(self.position()));
            }
        }
    }
}
