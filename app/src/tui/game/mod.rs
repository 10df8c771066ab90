//! A game in progress: whose turn it is, and what the engines are doing.

mod controls;
mod entry;
mod thinker;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use othello_core::{Book, Ending, Game, Line, Move, Position, Record, Report, Side, random};

pub use self::entry::{Entry, cells};
pub use self::thinker::{Crew, News, Thought};
use self::thinker::{Thinker, Ticket};
use super::event::Notice;
use super::plan::{Mode, Plan};
use crate::context::Context;
use crate::logs::{self, Saved};

/// The search for the present move. Dropping it cancels the move.
pub struct Search {
    ticket: Ticket,
    started: Instant,
    pub report: Option<Report<Move>>,
    /// Whether the report is final, and only waits until the move before has been seen.
    is_done: bool,
}

pub struct Session {
    pub plan: Plan,
    pub record: Record,
    pub entry: Entry,
    pub search: Option<Search>,
    pub is_paused: bool,
    /// Whether the board is shown from the other side.
    pub is_turned: bool,
    /// How many moves the list of moves is scrolled back.
    pub scroll: usize,
    /// Why the engine that is to move has not.
    pub fault: Option<String>,
    /// What became of the logs, once the game is over.
    pub logs: Option<Saved>,
    /// A message for the user that has not been shown yet.
    pub notice: Option<Notice>,
    moved_at: Option<Instant>,
    now: Instant,
    context: Context,
    crew: Crew,
    thinkers: [Option<Thinker>; 2],
    book: Option<Arc<dyn Book>>,
    seed: u64,
}

impl Session {
    pub fn new(context: &Context, crew: &Crew, plan: Plan, record: Record, seed: u64) -> Self {
        let game = record.line().game();
        let mut session = Self {
            is_turned: plan.lone_person().is_some_and(|side| starts_at_top(game, side)),
            plan,
            record,
            entry: Entry::default(),
            search: None,
            is_paused: false,
            scroll: 0,
            fault: None,
            logs: None,
            notice: None,
            moved_at: None,
            now: Instant::now(),
            context: context.clone(),
            crew: crew.clone(),
            thinkers: [None, None],
            book: None,
            seed,
        };
        session.rebuild(context);
        session
    }

    /// Takes the engines and the book from `context`, and goes on with the game.
    pub fn rebuild(&mut self, context: &Context) {
        self.context = context.with_game(self.record.line().game());
        self.thinkers =
            Side::BOTH.map(|side| Some(self.crew.hire(&self.context, self.plan.engine(side)?)));
        if self.plan.mode != Mode::Puzzle {
            self.book = self.context.book().unwrap_or_else(|error| {
                self.notice = Some(error.context("openings are not named").into());
                None
            });
        }
        self.advance();
    }

    pub fn position(&self) -> &Position {
        self.record.line().position()
    }

    pub fn is_over(&self) -> bool {
        self.record.ending().is_some()
    }

    /// Whether a person may move now: on their own turn, or in place of an engine that failed.
    pub fn awaits_person(&self) -> bool {
        !self.is_over() && (self.plan.is_person(self.position().side()) || self.fault.is_some())
    }

    pub fn shows_hints(&self) -> bool {
        self.context.config.tui.hints && self.awaits_person()
    }

    /// Plays the rest of `line` if it continues this game, and says whether it does.
    pub fn go_on_to(&mut self, line: &Line) -> Result<bool> {
        let own = self.record.line();
        let rest = line.moves().strip_prefix(own.moves());
        let continues = line.start() == own.start() && !self.is_over();
        let Some(rest) = rest.filter(|_| continues) else { return Ok(false) };
        rest.iter().try_for_each(|&mv| self.record.play(mv, None))?;
        self.entry.clear();
        self.advance();
        Ok(true)
    }

    /// How the game ended, in words.
    pub fn verdict(&self) -> Option<String> {
        let (ending, position) = (self.record.ending()?, self.position());
        let count = |side: Side| format!("{}-{}", position.count(side), position.count(!side));
        let has_margin = position.game().has_margin();
        Some(match (ending.winner(), ending) {
            (None, _) if has_margin => format!("A draw, {}", count(Side::Black)),
            (None, _) => "A draw".to_owned(),
            (Some(winner), Ending::Resigned(loser)) => format!("{winner} wins: {loser} resigned"),
            (Some(winner), Ending::Played(outcome)) if has_margin => {
                format!("{winner} wins {} ({:+})", count(winner), outcome.result(winner))
            }
            (Some(winner), _) => format!("{winner} wins"),
        })
    }

    pub fn hear(&mut self, thought: Thought) {
        let is_current = |search: &&mut Search| search.ticket.number == thought.ticket;
        let Some(search) = self.search.as_mut().filter(is_current) else { return };
        match thought.news {
            News::Progress(report) => search.report = Some(report),
            News::Done(report) => (search.report, search.is_done) = (Some(report), true),
            News::Failed(cause) => (self.search, self.fault) = (None, Some(cause)),
        }
    }

    /// Sets the clock, and plays an engine's move if it is due.
    pub fn tick(&mut self, now: Instant) {
        self.now = now;
        let is_due =
            self.since_move().is_none_or(|time| time >= self.context.config.tui.move_delay);
        let done = self.search.take_if(|search| search.is_done && is_due);
        if let Some(report) = done.and_then(|search| search.report)
            && let Err(error) = self.play(report.best, Some(report))
        {
            self.fault = Some(error.to_string());
        }
    }

    /// How soon the screen changes with no event, if it does.
    pub fn next_tick(&self) -> Option<Duration> {
        let flip = self.flip().map(|_| Duration::from_millis(25));
        flip.or(self.search.as_ref().map(|_| Duration::from_millis(80)))
    }

    /// How far the discs of the last move have turned over, from 0 to 1, while they do.
    pub fn flip(&self) -> Option<f32> {
        let length = self.context.config.tui.move_delay.min(Duration::from_millis(250));
        self.since_move().filter(|&time| time < length).map(|time| time.div_duration_f32(length))
    }

    pub fn thinking_time(&self) -> Option<Duration> {
        let search = self.search.as_ref()?;
        let taken = search.report.as_ref().filter(|_| search.is_done).map(|it| it.elapsed);
        taken.or(Some(self.now.saturating_duration_since(search.started)))
    }

    fn since_move(&self) -> Option<Duration> {
        Some(self.now.saturating_duration_since(self.moved_at?))
    }

    fn play(&mut self, mv: Move, report: Option<Report<Move>>) -> Result<()> {
        self.entry.resting = self.entry.cursor.filter(|_| report.is_none());
        self.record.play(mv, report)?;
        self.moved_at = Some(self.now);
        self.entry.path.clear();
        self.advance();
        Ok(())
    }

    /// A failed engine loses its choice of this move, and is asked again for the next.
    fn skip(&mut self) -> Result<()> {
        let seed = random::derive(self.seed, self.record.line().moves().len() as u64);
        let mv = random::pick(&mut random::generator(seed), self.position().moves().into_iter());
        mv.map_or(Ok(()), |mv| self.play(mv, None))
    }

    /// Takes back a resignation, or else the moves since a person last chose one. Between two
    /// engines it takes back one move and pauses.
    fn undo(&mut self) -> Result<()> {
        let line = self.record.line();
        let was_chosen = |&ply: &usize| {
            let position = &line.positions()[ply];
            !position.is_pass(line.moves()[ply])
                && (self.plan.is_person(position.side()) || !self.plan.has_person())
        };
        let plies = match self.record.ending() {
            Some(Ending::Resigned(_)) => Some(line.moves().len()),
            _ => (0..line.moves().len()).rfind(was_chosen),
        };
        let Some(plies) = plies else { bail!("there is no move to undo") };
        self.record.truncate(plies);
        (self.logs, self.moved_at, self.entry.resting) = (None, None, None);
        self.is_paused = !self.plan.has_person();
        self.advance();
        Ok(())
    }

    fn resign(&mut self) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        if !self.plan.has_person() {
            bail!("engines do not resign; press m for the menu");
        }
        self.record.resign(self.plan.lone_person().unwrap_or(self.position().side()));
        self.advance();
        Ok(())
    }

    /// Cancels any search, and does what the position now calls for.
    fn advance(&mut self) {
        (self.search, self.fault) = (None, None);
        self.scroll = 0;
        self.record.pass_if_forced();
        if let Some(book) = &self.book {
            self.record.name_openings(&**book);
        }
        if self.is_over() {
            self.entry = Entry::default();
            self.logs.get_or_insert_with(|| logs::save(&self.context, &self.record));
        } else if let Some(thinker) = &self.thinkers[self.position().side().index()]
            && !self.is_paused
        {
            let ticket = thinker.think(self.record.line(), self.seed);
            self.search = Some(Search { ticket, started: self.now, report: None, is_done: false });
        }
    }
}

/// Whether `side` starts in the far half of the board, so that its player would sit there.
fn starts_at_top(game: Game, side: Side) -> bool {
    let start = game.start();
    let mut own = cells(game).filter(|&(square, ..)| start.owner(square) == Some(side));
    own.all(|(.., row)| row < game.grid().size / 2)
}
