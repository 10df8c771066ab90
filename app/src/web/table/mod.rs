//! One tab's study, the game that is being played in it, and whatever stands before those.
//!
//! The study has the record. At the end of its main line a move goes to the game, if one is in
//! progress. Anywhere else it begins a side line.

mod aside;
mod library;
mod moves;
mod seating;

use std::sync::Arc;
use std::time::{Duration, Instant};

use othello_core::text::printable;
use othello_core::{Line, Position};
use othello_host::{Context as _, Result, ensure};
use othello_play::drill::Stage;
use othello_play::game_list::GameList;
use othello_play::live::LiveGame;
use othello_play::overview::Overview;
use othello_play::store::{Progress, Shelved, Store, Writer};
use othello_play::study::{Diagonal, Study};
use othello_play::work::{Crew, Task};
use serde_json::Value;

pub use self::aside::Aside;
use super::catalog::Offer;
use super::home::Home;
use super::opened::Opened;
use super::request::{FilterForm, Request};
use super::saved::Saved;
use crate::output;

/// How long a request waits for the store, so that the next list shows what it has changed.
const STORE_PATIENCE: Duration = Duration::from_millis(500);

/// The parts that a request is answered with, besides those of the view.
pub type Reply = Vec<(&'static str, Value)>;

pub struct Table<'a> {
    pub home: &'a Home,
    pub offer: &'a Offer,
    pub study: Study,
    pub game: Option<LiveGame>,
    pub aside: Option<Aside>,
    pub overview: Option<Overview>,
    /// The squares of a move that a person has begun.
    pub begun: Vec<u8>,
    pub filter: FilterForm,
    pub saved: Option<String>,
    /// Why the store does not have every change.
    pub store_fault: Option<String>,
    /// What the tab is to be told that no request has asked for.
    pub news: Reply,
    list: Option<GameList>,
    opened: Option<Opened>,
    /// The file that is being made.
    making: Option<Task<Value, ()>>,
    /// The faults that the server's terminal has been told of.
    known_faults: Vec<String>,
    store: Arc<Store>,
    writer: Writer,
    crew: Crew,
}

impl<'a> Table<'a> {
    pub fn new(home: &'a Home, crew: Crew) -> Result<Self> {
        let (offer, own) = (home.catalog.first(), home.store(None)?);
        let (store, plan) = (Arc::new(own.reader()), offer.plan(&offer.usual_seats(), None)?);
        let game = Shelved::new(plan.clone(), plan.record(Line::new(offer.host.game().start())));
        let mut table = Self {
            study: Study::new(&home.kit(offer, &crew, &store), game.clone(), false),
            writer: Writer::start(&crew, own),
            home,
            offer,
            game: None,
            aside: None,
            overview: None,
            begun: Vec::new(),
            filter: FilterForm::default(),
            saved: None,
            store_fault: None,
            news: Reply::new(),
            list: None,
            opened: None,
            making: None,
            known_faults: Vec::new(),
            store,
            crew,
        };
        table.seat(game).map(|_| table)
    }

    /// The moves that lead to the board.
    pub fn line(&self) -> Line {
        match &self.aside {
            Some(Aside::Drill(drill, _)) => drill.question.line.clone(),
            Some(Aside::Editor(editor)) => Line::new(editor.position),
            None => self.study.line_so_far(),
        }
    }

    pub fn position(&self) -> Position {
        *self.line().position()
    }

    /// The game, if the board shows where it stands.
    pub fn game_on_board(&self) -> Option<&LiveGame> {
        self.game.as_ref().filter(|_| self.aside.is_none() && self.study.is_at_end())
    }

    /// How soon something happens with no news, if anything does.
    pub fn next_tick(&self) -> Option<Duration> {
        let game = self.game.as_ref().filter(|_| self.aside.is_none())?;
        let flag = game.running_clock().and(game.driver.time_to_forfeit());
        game.move_due_in().into_iter().chain(flag.map(|it| it + Duration::from_millis(5))).min()
    }

    pub fn obey(&mut self, request: Request) -> Result<Reply> {
        use Request::*;
        match request {
            Open { saved, place, visitor, clock } => {
                let reply = self.open(saved, place, visitor)?;
                clock
                    .into_iter()
                    .for_each(|(ply, left)| self.run_clock_down(ply, Duration::from_millis(left)));
                return Ok(reply);
            }
            New { game, seats, start, clock } => return self.begin(&game, &seats, start, clock),
            Reseat { seats, clock } => return self.reseat(&seats, clock),
            Paste { text } => return self.paste(text.as_bytes()).context("not pasted"),
            File(bytes) => return self.paste(&bytes).context("not opened"),
            Choose { number } => return self.choose(number),
            Export { format } => return self.export(&format),
            List { of } => return self.list(of),
            Page { first, words } => return self.page(first, &words),
            OpenRow { row } => return self.open_row(row),
            DeleteRow { row } => self.delete_row(row)?,
            ExportList { format } => self.export_list(&format)?,
            Overview { subject } => return self.show_overview(subject),
            OpenLine { index } => self.open_line(index)?,
            Blank => return self.seat_blank(),
            Filter(form) => self.filter(form)?,
            Drill { course } => self.drill(course)?,
            Reveal | Next => self.go_on_in_drill(matches!(request, Reveal))?,
            Edit { step } => return self.edit(step),
            Leave => self.set_aside(None),
            Point { square } => self.point(None, square)?,
            Drag { from, to } => self.point(Some(from), to)?,
            Play { text, ply } => self.play_text(&text, ply)?,
            Undo => self.undo()?,
            Resign => {
                let game = self.game.as_mut().context("no game is being played")?;
                ensure!(game.plan.has_person(), "engines do not resign");
                game.resign();
            }
            Pause { on } => self.game.iter_mut().for_each(|game| game.pause(on)),
            Retry => self.game.iter_mut().for_each(LiveGame::advance),
            request => return self.obey_in_study(request),
        }
        Ok(Reply::new())
    }

    fn obey_in_study(&mut self, request: Request) -> Result<Reply> {
        use Request::*;
        ensure!(self.aside.is_none(), "the study is out of sight: go back to it first");
        let study = &mut self.study;
        match request {
            Show { ply, reviewed: true } => study.go_to_reviewed(ply)?,
            Show { ply, .. } => study.go_to(ply),
            Step { forward: true } => study.go_to(study.ply + 1),
            Step { .. } => study.go_back(),
            MainLine => study.go_to_main_line()?,
            Promote => study.promote()?,
            Prune => study.prune()?,
            Mirror => {
                study.mirror(Diagonal::Falling)?;
                (self.game, self.saved) = (None, None);
            }
            Tab { tab } => study.show(tab),
            Scores { on } if on != study.shows_scores => study.toggle_scores(),
            Review { deeper } => study.review(deeper)?,
            Mistake { forward } => study.seek_mistake(forward)?,
            TryBest => study.try_best()?,
            Comment { text, ply } => {
                let old = study.annotation().map_or(0, |it| it.comment.len());
                (text.len() > old).then(|| seating::check_length(&study.record)).transpose()?;
                study.comment(ply, &text)?;
            }
            Sign { sign } => study.set_sign(sign.as_deref())?,
            Imposed => return Ok(notice(study.toggle_imposed())),
            Repertoire => return study.toggle_repertoire().map(notice),
            _ => {}
        }
        Ok(Reply::new())
    }

    /// Takes in the other threads' news and the time that has passed, and keeps what has changed.
    pub fn catch_up(&mut self) {
        if let Some(game) = &mut self.game {
            if self.study.is_unsaved {
                game.take_notes(&self.study.record);
            }
            if self.aside.is_none() {
                // The time so far is the engine's, even if its move has come since.
                game.tick(Instant::now());
                game.hear();
                game.tick(Instant::now());
            }
        }
        self.follow_game();
        self.study.hear();
        if self.study.take_jump() && self.aside.is_none() {
            self.begun.clear();
        }
        if let Some(Aside::Drill(drill, _)) = &mut self.aside {
            drill.hear();
            drill.unsaved.take().into_iter().for_each(|change| self.writer.submit(change));
        }
        self.overview.iter_mut().for_each(Overview::hear);
        self.hear_file();
        self.keep();
        self.report_faults();
    }

    fn follow_game(&mut self) {
        // On its turn an engine shows its own thoughts, and the analyst would only slow it down.
        let is_held = |table: &Self| {
            table.aside.is_some() || table.game_on_board().is_some_and(|it| it.search.is_some())
        };
        self.study.hold(is_held(self));
        if let Some(game) = &mut self.game
            && game.take_change()
        {
            self.study.follow(game);
            self.saved = None;
            self.study.hold(is_held(self));
        }
    }

    /// Hands the store what has changed, and gives the tab the same.
    fn keep(&mut self) {
        let mut is_stale = self.study.is_unsaved || self.saved.is_none();
        self.study.take_changes().into_iter().for_each(|change| self.writer.submit(change));
        while let Some(progress) = self.writer.hear() {
            is_stale = true;
            match progress {
                Progress::Failed(cause) => self.store_fault = Some(cause),
                Progress::Conflict(conflict) => {
                    self.news.extend(notice(conflict.text().to_owned()))
                }
                Progress::Done | Progress::Recovered => self.store_fault = None,
            }
        }
        if is_stale {
            let (slot, is_paused) =
                (&self.study.slot, self.game.as_ref().is_some_and(|it| it.is_paused));
            let entry = slot.version().filter(|_| self.store_fault.is_none());
            self.saved = Saved::text(self.offer, &self.study.shelved(), entry, is_paused).ok();
        }
    }

    /// Gives the writer a moment to catch up.
    fn flush(&mut self) {
        self.keep();
        self.writer.flush(STORE_PATIENCE);
    }

    /// A cause can name the server's files, so it is for the server's owner alone.
    fn report_faults(&mut self) {
        let drill = match &self.aside {
            Some(Aside::Drill(drill, _)) if let Stage::Failed(cause) = &drill.stage => Some(cause),
            _ => None,
        };
        let faults = [
            self.game.as_ref().and_then(|it| it.fault.as_ref()),
            self.study.scores.fault.as_ref(),
            self.study.reviewed().and_then(|it| it.fault.as_ref()),
            self.overview.as_ref().and_then(|it| it.fault.as_ref()),
            self.store_fault.as_ref(),
            drill,
        ];
        let faults: Vec<String> = faults.into_iter().flatten().cloned().collect();
        faults.iter().filter(|it| !self.known_faults.contains(it)).for_each(|it| tell_owner(it));
        self.known_faults = faults;
    }

    /// What the page may say of a fault with this `cause`.
    pub fn told<'t>(&self, cause: &'t str) -> &'t str {
        if self.home.is_private {
            cause
        } else {
            "This failed. The server's terminal has the cause."
        }
    }
}

fn tell_owner(cause: &str) {
    output::notice(format_args!("error: {}", printable(cause, 2000)));
}

fn notice(text: String) -> Reply {
    vec![("notice", text.into())]
}
