//! A game being studied: a place in its tree of variations, and what is known about that place.

mod actions;
mod games;
mod kit;
mod learning;
mod mirror;
mod opinion;
mod repertoire;
mod reviews;

use std::sync::Arc;

use othello_core::{Ending, Line, Move, Position, Record, Report};
use othello_formats::database::Branch;
use othello_formats::imposed;
use othello_host::Result;
use serde::{Deserialize, Serialize};

pub use self::actions::{LONGEST_COMMENT, step};
pub use self::kit::Kit;
pub use self::learning::Learning;
pub use self::mirror::Diagonal;
pub use self::opinion::Opinion;
pub use self::repertoire::{Choice, Standing};
use crate::driver::Times;
use crate::lines::{is_pass, prefix};
use crate::live::plan::Plan;
use crate::live::{Judged, LiveGame, Reviewed, Scores};
use crate::repertoire::Repertoire;
use crate::store::{Change, Shelved, Slot};
use crate::work::Task;

/// What the panel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tab {
    Scores,
    Review,
    Games,
    Repertoire,
    Terms,
}

impl Tab {
    pub const ALL: [Self; 5] =
        [Self::Scores, Self::Review, Self::Games, Self::Repertoire, Self::Terms];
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
    /// The lesson that is running, or that has ended since the board last moved.
    pub learning: Option<Learning>,
    pub opinions: Vec<Opinion>,
    /// What the archives' games played here, once they have been looked up.
    pub branches: Option<Vec<Branch>>,
    /// What each repertoire that comes here has to say, likewise.
    pub standings: Option<Result<Vec<Standing>, String>>,
    /// Whether the tree or a review has changed since they were last handed to the store.
    pub is_unsaved: bool,
    pub kit: Kit,
    pub slot: Slot,
    plan: Plan,
    times: Times,
    /// One for each line that has been reviewed.
    reviews: Vec<Reviewed>,
    /// Black's and White's, once they are needed.
    repertoires: Option<[Repertoire; 2]>,
    /// The changes to those that the store has not been handed.
    marks: Vec<Change>,
    /// It ends when the archives have been read.
    reading: Option<Task<(), ()>>,
    /// Whether the analyst must leave the board alone.
    is_held: bool,
    has_jumped: bool,
}

impl Study {
    /// Opens at the end of the main line.
    pub fn new(kit: &Kit, game: Shelved, shows_scores: bool) -> Self {
        let Shelved { slot, plan, record, times, reviews } = game;
        let mut study = Self {
            line: record.line().clone(),
            ply: record.line().moves().len(),
            tab: if reviews.is_empty() { Tab::Scores } else { Tab::Review },
            record,
            chosen: None,
            shows_scores,
            scores: Scores::default(),
            learning: None,
            opinions: Vec::new(),
            branches: None,
            standings: None,
            is_unsaved: false,
            kit: kit.clone(),
            slot,
            plan,
            times,
            reviews: Vec::new(),
            repertoires: None,
            marks: Vec::new(),
            reading: None,
            is_held: false,
            has_jumped: false,
        };
        study.set_reviews(reviews);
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
        (self.kit, self.repertoires, self.reading) = (kit.clone(), None, None);
        self.refresh();
    }

    /// Keeps the analyst off the board, or lets it go on.
    pub fn hold(&mut self, is_held: bool) {
        if std::mem::replace(&mut self.is_held, is_held) != is_held {
            self.refresh_scores();
        }
    }

    /// Catches up with the `game` that is being played. A board that was at its end stays there.
    pub fn follow(&mut self, game: &LiveGame) {
        let (was_at_end, was_on_main) = (self.is_at_end(), self.fork().is_none());
        let mut kept = self.shelved();
        kept.follow(game);
        self.is_unsaved |= self.slot.id().is_some() || !kept.record.line().moves().is_empty();
        Shelved { slot: self.slot, plan: self.plan, record: self.record, times: self.times, .. } =
            kept;
        if was_on_main {
            self.line = self.record.line().clone();
        }
        if was_at_end || self.ply > self.line.moves().len() {
            self.go_to(usize::MAX);
        }
    }

    /// All that is kept of the study.
    pub fn shelved(&self) -> Shelved {
        let mut record = self.record.clone();
        self.kit.book.iter().for_each(|book| record.name_openings(&**book));
        let reviews = self.reviews.iter().filter_map(|it| it.whole.clone()).collect();
        let (slot, plan, times) = (self.slot.clone(), self.plan.clone(), self.times.clone());
        Shelved { slot, plan, record, times, reviews }
    }

    /// What the store must now be told.
    pub fn take_changes(&mut self) -> Vec<Change> {
        let is_unsaved = std::mem::take(&mut self.is_unsaved);
        let put = is_unsaved.then(|| Change::Put(self.kit.host.clone(), self.shelved().into()));
        put.into_iter().chain(self.marks.drain(..)).collect()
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

    /// The same, as the path that names a place in the record.
    pub fn path(&self) -> &[Move] {
        &self.line.moves()[..self.ply]
    }

    /// How the game ends, if it does so on the board.
    pub fn ending(&self) -> Option<Ending> {
        let played = self.line_so_far().outcome().map(Ending::Played);
        self.record.ending().filter(|_| self.is_at_end()).or(played)
    }

    /// Whether the board shows the end of the main line.
    pub fn is_at_end(&self) -> bool {
        self.path() == self.record.line().moves()
    }

    /// How many of the first moves the players did not choose.
    pub fn imposed(&self) -> usize {
        imposed::count(&self.record)
    }

    /// The game with the line on the screen as its main one, unless it is a real game.
    pub fn to_share(&self) -> Result<Shelved> {
        let mut game = self.shelved();
        if self.fork().is_some() && !game.record.was_played() {
            game.record.promote(&self.line)?;
        }
        Ok(game)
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
        match (&self.branches, &self.standings, self.scores.report()) {
            (Some(branches), ..) => branches.iter().map(|branch| branch.moves[0]).collect(),
            (_, Some(Ok(standings)), _) if !standings.is_empty() => {
                let choices = standings.iter().flat_map(|it| &it.choices);
                choices.fold(Vec::new(), |mut moves, it| {
                    moves.extend((!moves.contains(&it.mv)).then_some(it.mv));
                    moves
                })
            }
            (.., Some(report)) if self.shows_scores => {
                report.candidates.iter().map(|it| it.mv).collect()
            }
            _ => self.position().moves(),
        }
    }

    /// Whether `line` goes on from the moves on the board, of which there are some.
    pub fn is_continued_by(&self, line: &Line) -> bool {
        let is_begun = self.ply > 0 || !self.line.has_standard_start();
        is_begun && line.start() == self.line.start() && line.moves().starts_with(self.path())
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
        let has_learned = self.learning.as_mut().is_some_and(Learning::hear);
        if self.hear_reviews() || has_learned {
            self.refresh_scores();
        }
        if Task::hear(&mut self.reading).is_some() {
            self.refresh_tab();
        }
    }

    /// Whether the panel waits for another thread.
    pub fn is_busy(&self) -> bool {
        self.scores.is_searching()
            || self.is_reviewing()
            || self.learning.as_ref().is_some_and(Learning::is_running)
            || self.opinions.iter().any(|it| it.answer.is_none())
            || self.reading.is_some()
    }

    /// Shows the position after `ply` plies, or the one after it if that would be a pass.
    pub fn go_to(&mut self, ply: usize) {
        self.ply = ply.min(self.line.moves().len());
        self.ply += usize::from(is_pass(&self.line, self.ply));
        (self.has_jumped, self.chosen) = (true, None);
        self.learning.take_if(|it| !it.is_running());
        self.refresh();
    }

    fn set_reviews(&mut self, all: Vec<Judged>) {
        let imposed = self.imposed();
        self.reviews = all.into_iter().map(|judged| Reviewed::of(judged, imposed)).collect();
        self.drop_covered_reviews();
    }

    /// Asks for whatever the screen now shows.
    fn refresh(&mut self) {
        self.refresh_scores();
        self.refresh_tab();
    }

    /// A running review or lesson has the processor to itself.
    fn refresh_scores(&mut self) {
        let is_busy = self.is_held
            || self.is_reviewing()
            || self.learning.as_ref().is_some_and(Learning::is_running);
        let (line, may_search) = (self.line_so_far(), self.shows_scores && !is_busy);
        self.scores.ignores_values = self.kit.ignores_values;
        self.scores.look_at(&self.kit.analyst, self.kit.book.as_deref(), &line, may_search);
    }

    fn refresh_tab(&mut self) {
        let compared = self.kit.compared.iter().filter(|_| self.tab == Tab::Terms);
        self.opinions = compared.map(|it| Opinion::ask(it, *self.position())).collect();
        (self.branches, self.standings) = (None, None);
        if self.tab == Tab::Games && self.has_read_archives() {
            self.branches = self.explore();
        } else if self.tab == Tab::Repertoire && self.has_read_archives() {
            self.standings = Some(self.stand().map_err(|it| it.to_string()));
        }
    }
}
