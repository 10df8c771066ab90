//! The screen of a game in progress.

mod controls;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use othello_core::{Line, Move, Report};
use othello_host::Result;
use othello_host::game_files::GameFile;
use othello_host::game_files::logs::{self, Saved};
use othello_play::live::LiveGame;
use othello_play::live::squares::starts_at_top;
use othello_play::store::{Change, Shelved, Slot};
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
    /// How many moves the list of moves is scrolled back.
    pub scroll: usize,
    /// What became of the logs, once the game is over.
    pub logs: Option<Saved>,
    /// A message for the user that has not been shown yet.
    pub notice: Option<Notice>,
    /// Whether the game has changed since it was last handed to the store.
    pub is_unsaved: bool,
    pub slot: Slot,
    /// Whether it has had a move or been stored. An undo to the start does not change that.
    has_begun: bool,
    /// A file from which the finished game can be read back.
    copy: Option<PathBuf>,
    kit: Kit,
}

impl GameScreen {
    pub fn new(kit: &Kit, Shelved { slot, plan, record, times }: Shelved, seed: u64) -> Self {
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
            has_begun: slot.is_filled(),
            slot,
            copy: None,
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

    /// Whether the game has begun, and is not yet safe elsewhere.
    pub fn belongs_in_store(&self) -> bool {
        self.has_begun && self.copy.is_none()
    }

    pub fn take_change(&mut self) -> Option<Change> {
        if !std::mem::take(&mut self.is_unsaved) || !self.has_begun {
            return None;
        }
        let (plan, record, times) = (&self.game.plan, self.game.record(), self.game.driver.times());
        let (slot, host) = (self.slot.clone(), self.kit.host.clone());
        let game =
            Shelved { slot, plan: plan.clone(), record: record.clone(), times: times.clone() };
        Some(match self.copy.clone() {
            Some(copy) => Change::Retire(host, Box::new(game), copy),
            None => Change::Put(host, Box::new(game)),
        })
    }

    /// Lets a finished game leave the store, if its moves can be read back from the file at `path`.
    pub fn note_copy(&mut self, path: &Path) {
        let moves = |line: &Line| (*line.start(), line.transcript());
        let holds_game = || {
            let read = GameFile::open(&self.kit.host, path).and_then(|file| file.first());
            read.is_ok_and(|it| moves(it.line()) == moves(self.game.line()))
        };
        if self.game.is_over() && self.copy.is_none() && holds_game() {
            (self.copy, self.is_unsaved) = (Some(path.to_owned()), true);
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
            (self.logs, self.copy) = (None, None);
        } else if self.logs.is_none() {
            self.entry = Entry::default();
            let logs = logs::save(&self.kit.host, self.game.record());
            logs.paths.iter().for_each(|path| self.note_copy(path));
            self.logs = Some(logs);
        }
        true
    }
}
