//! The screen of a game in progress.

mod controls;

use std::time::{Duration, Instant};

use othello_core::{Line, Move, Report};
use othello_host::Result;
use othello_host::game_files::logs::{self, Saved};
use othello_play::live::LiveGame;
use othello_play::live::squares::starts_at_top;
use othello_play::store::{Change, Shelved};
use othello_play::study::Kit;
use othello_play::words;
use othello_play::work::{News, Task};

use super::entry::Entry;
use super::event::Notice;

pub struct GameScreen {
    pub game: LiveGame,
    pub entry: Entry,
    pub hint: Option<Task<Report<Move>>>,
    /// Whether the board is shown from the other side.
    pub is_turned: bool,
    /// Whether the user has asked for the line that the engine expects.
    pub shows_line: bool,
    /// How many moves the list of moves is scrolled back.
    pub scroll: usize,
    /// What became of the logs, once the game is over.
    pub logs: Option<Saved>,
    /// A message for the user that has not been shown yet.
    pub notice: Option<Notice>,
    /// Whether the game has changed since it was last handed to the store.
    pub is_unsaved: bool,
    /// The game as the store has it, with its reviews.
    pub kept: Shelved,
    /// Whether it has had a move or been stored. An undo to the start does not change that.
    pub has_begun: bool,
    kit: Kit,
}

impl GameScreen {
    pub fn new(kit: &Kit, kept: Shelved, seed: u64) -> Self {
        let Shelved { plan, record, times, .. } = kept.clone();
        let game = record.line().game();
        let mut screen = Self {
            is_turned: plan.lone_person().is_some_and(|side| starts_at_top(game, side)),
            game: LiveGame::new(kit.tools(), plan, record, times, seed),
            entry: Entry::default(),
            hint: None,
            scroll: 0,
            logs: None,
            notice: None,
            is_unsaved: false,
            shows_line: false,
            has_begun: kept.slot.id().is_some(),
            kept,
            kit: kit.clone(),
        };
        screen.follow();
        screen
    }

    /// Stops the engines and the clock, while another screen is shown.
    pub fn suspend(&mut self) {
        self.game.suspend();
        self.hint = None;
    }

    pub fn resume(&mut self, kit: &Kit) {
        self.kit = kit.clone();
        self.game.resume(kit.tools());
        self.follow();
    }

    /// All that is kept of the game.
    pub fn shelved(&mut self) -> Shelved {
        self.kept.follow(&self.game);
        self.kept.clone()
    }

    pub fn take_change(&mut self) -> Option<Change> {
        let is_due = std::mem::take(&mut self.is_unsaved) && self.has_begun;
        is_due.then(|| Change::Put(self.kit.host.clone(), self.shelved().into()))
    }

    /// Takes over what a study has added, if that is of this game.
    pub fn take_notes(&mut self, studied: &Shelved) {
        if studied.slot.is(&self.kept.slot) {
            self.game.take_notes(&studied.record);
            (self.kept.reviews, self.has_begun) = (studied.reviews.clone(), true);
        }
    }

    pub fn shows_hints(&self) -> bool {
        self.kit.host.config().tui.legal_moves && self.game.awaits_person()
    }

    /// Plays the rest of `line` if it continues this game, and says whether it does.
    pub fn go_on_to(&mut self, line: &Line) -> Result<bool> {
        let continues = self.game.go_on_to(line)?;
        if continues {
            self.entry.clear();
        }
        self.follow();
        Ok(continues)
    }

    pub fn hear(&mut self) {
        self.game.hear();
        while let Some(news) = Task::hear(&mut self.hint) {
            match news {
                News::Progress(_) => {}
                News::Done(report) => self.show_hint(&report),
                News::Failed(cause) => self.notice = Some(Notice::Refusal(cause)),
            }
        }
    }

    fn show_hint(&mut self, report: &Report<Move>) {
        let position = self.game.position();
        (self.entry.cursor, self.entry.resting) =
            (position.path(report.best).first().copied(), None);
        self.notice = Some(Notice::Info(words::hint(position, report, self.kit.book.as_deref())));
    }

    pub fn tick(&mut self, now: Instant) {
        self.game.tick(now);
        if self.follow() {
            self.entry.resting = None;
        }
    }

    /// How soon the screen changes with no event, if it does.
    pub fn next_tick(&self) -> Option<Duration> {
        let flip = self.flip().map(|_| Duration::from_millis(25));
        let search = self.game.search.as_ref().map(|_| Duration::from_millis(80));
        let second = self.game.running_clock().map(|clock| {
            Duration::from_nanos(clock.remaining.subsec_nanos().into()) + Duration::from_millis(1)
        });
        [flip, search, second].into_iter().flatten().min()
    }

    /// How far the discs of the last move have turned over, from 0 to 1, while they do.
    pub fn flip(&self) -> Option<f32> {
        let length = self.kit.host.config().tui.move_delay.min(Duration::from_millis(250));
        self.game.since_move.filter(|&time| time < length).map(|time| time.div_duration_f32(length))
    }

    /// Catches up with the game, and says whether that had changed.
    fn follow(&mut self) -> bool {
        if !self.game.take_change() {
            return false;
        }
        (self.hint, self.scroll, self.is_unsaved) = (None, 0, true);
        self.entry.path.clear();
        self.has_begun |= !self.game.line().moves().is_empty();
        if !self.game.is_over() {
            self.logs = None;
        } else if self.logs.is_none() {
            self.entry = Entry::default();
            self.logs = Some(logs::save(&self.kit.host, self.game.record()));
        }
        true
    }
}
