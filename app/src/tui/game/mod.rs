//! A game in progress: whose turn it is, and what the engines are doing.

mod clocks;
mod controls;

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use othello_core::{Clock, Ending, Game, Line, Move, Position, Record, Report, Side, random};

pub use self::clocks::Times;
use super::entry::{Entry, cells};
use super::event::Notice;
use super::kit::Kit;
use super::plan::{Mode, Plan};
use super::shelf::Shelved;
use super::words;
use super::work::{News, Task, Thinker};
use crate::logs::{self, Saved};

/// An engine ponders no longer than this, so that a game left open costs nothing.
const LONGEST_PONDERING: Duration = Duration::from_secs(60);

/// The search for the present move. Dropping it cancels the move.
pub struct Search {
    /// Gone once the report is final, and only waits until the move before has been seen.
    task: Option<Task<Report<Move>>>,
    taken: Duration,
    pub report: Option<Report<Move>>,
}

pub struct Session {
    pub plan: Plan,
    pub record: Record,
    pub entry: Entry,
    pub search: Option<Search>,
    /// An engine's search on the person's time, which fills its table.
    pub pondering: Option<Task<Report<Move>>>,
    pub hint: Option<Task<Report<Move>>>,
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
    /// Whether the game has changed since it was last shelved.
    pub is_unsaved: bool,
    name: u64,
    times: Times,
    since_move: Option<Duration>,
    /// The time of the last tick, unless the game has been out of sight since.
    now: Option<Instant>,
    kit: Kit,
    thinkers: [Option<Thinker>; 2],
    seed: u64,
}

impl Session {
    pub fn new(kit: &Kit, Shelved { name, plan, record, times }: Shelved, seed: u64) -> Self {
        let game = record.line().game();
        let mut session = Self {
            is_turned: plan.lone_person().is_some_and(|side| starts_at_top(game, side)),
            plan,
            record,
            entry: Entry::default(),
            search: None,
            pondering: None,
            hint: None,
            is_paused: false,
            scroll: 0,
            fault: None,
            logs: None,
            notice: None,
            is_unsaved: false,
            name,
            times,
            since_move: None,
            now: None,
            kit: kit.clone(),
            thinkers: [None, None],
            seed,
        };
        session.resume(kit);
        session
    }

    /// Stops the engines and the clock, while another screen is shown.
    pub fn suspend(&mut self) {
        (self.search, self.pondering, self.hint) = (None, None, None);
    }

    /// Goes on with the game. An engine is built anew only if it or its plugins have changed.
    pub fn resume(&mut self, kit: &Kit) {
        let has_same_plugins = self.kit.has_plugins_of(&kit.context);
        (self.kit, self.now) = (kit.clone(), None);
        self.thinkers = Side::BOTH.map(|side| {
            let spec = self.plan.engine(side)?;
            let old = self.thinkers[side.index()].take();
            let old = old.filter(|old| has_same_plugins && *old.spec == *spec);
            Some(old.unwrap_or_else(|| Thinker::new(&kit.crew, &kit.context, spec)))
        });
        self.advance();
    }

    /// Gives the rest of the game to other players. It counts from the next [`resume`](Self::resume).
    pub fn replan(&mut self, plan: Plan) {
        if plan.engines != self.plan.engines {
            self.record.players = plan.players();
            plan.mode.name().clone_into(&mut self.record.event);
        }
        self.plan = plan;
    }

    pub fn shelved(&self) -> Shelved {
        let (plan, record, times) = (self.plan.clone(), self.record.clone(), self.times.clone());
        Shelved { name: self.name, plan, record, times }
    }

    /// What `side` has left, if it plays on a clock: the game's, or else its engine's own.
    pub fn clock(&self, side: Side) -> Option<Clock> {
        let full = self.plan.clock.or_else(|| self.plan.engine(side)?.limits.clock)?;
        Some(self.times.clock(full, self.record.line(), side))
    }

    /// The mover's clock, if it is running.
    fn running_clock(&self) -> Option<Clock> {
        let side = self.position().side();
        let is_thinking = self.search.as_ref().is_some_and(|search| search.task.is_some());
        let runs = !self.is_over() && !self.is_paused && (self.plan.is_person(side) || is_thinking);
        self.clock(side).filter(|_| runs)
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
        self.kit.context.config.tui.hints && self.awaits_person()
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
        Some(words::verdict(&self.record.ending()?, self.position()))
    }

    pub fn hear(&mut self) {
        while let Some(search) = &mut self.search
            && let Some(news) = Task::hear(&mut search.task)
        {
            match news {
                News::Progress(report) | News::Done(report) => search.report = Some(report),
                News::Failed(cause) => (self.search, self.fault) = (None, Some(cause)),
            }
        }
        // A failure will show again when the engine is to move.
        while Task::hear(&mut self.pondering).is_some() {}
        while let Some(news) = Task::hear(&mut self.hint) {
            match news {
                News::Progress(_) => {}
                News::Done(report) => {
                    self.entry.cursor = self.position().path(report.best).first().copied();
                    self.entry.resting = None;
                    self.notice = Some(Notice::Info(words::hint(self.position(), &report)));
                }
                News::Failed(cause) => self.notice = Some(Notice::Refusal(cause)),
            }
        }
    }

    /// Runs the clock, and plays an engine's move if it is due.
    pub fn tick(&mut self, now: Instant) {
        let passed = self.now.replace(now).map_or(Duration::ZERO, |last| now - last);
        self.since_move = self.since_move.map(|time| time + passed);
        self.search.iter_mut().for_each(|search| search.taken += passed);
        if let Some(clock) = self.running_clock() {
            self.times.running += passed;
            if passed >= clock.remaining {
                self.record.forfeit(self.position().side(), "ran out of time");
                self.advance();
            }
        }
        let is_due =
            self.since_move.is_none_or(|time| time >= self.kit.context.config.tui.move_delay);
        let done = self.search.take_if(|search| search.task.is_none() && is_due);
        if let Some(report) = done.and_then(|search| search.report)
            && let Err(error) = self.play(report.best, Some(report))
        {
            self.fault = Some(error.to_string());
        }
    }

    /// How soon the screen changes with no event, if it does.
    pub fn next_tick(&self) -> Option<Duration> {
        let flip = self.flip().map(|_| Duration::from_millis(25));
        let search = self.search.as_ref().map(|_| Duration::from_millis(80));
        let second = self.running_clock().map(|clock| {
            Duration::from_nanos(clock.remaining.subsec_nanos().into()) + Duration::from_millis(1)
        });
        [flip, search, second].into_iter().flatten().min()
    }

    /// How far the discs of the last move have turned over, from 0 to 1, while they do.
    pub fn flip(&self) -> Option<f32> {
        let length = self.kit.context.config.tui.move_delay.min(Duration::from_millis(250));
        self.since_move.filter(|&time| time < length).map(|time| time.div_duration_f32(length))
    }

    pub fn thinking_time(&self) -> Option<Duration> {
        let search = self.search.as_ref()?;
        let taken = search.report.as_ref().filter(|_| search.task.is_none()).map(|it| it.elapsed);
        taken.or(Some(search.taken))
    }

    fn play(&mut self, mv: Move, report: Option<Report<Move>>) -> Result<()> {
        self.entry.resting = self.entry.cursor.filter(|_| report.is_none());
        let plies = self.record.line().moves().len();
        // A move is no way to play on with the clock stopped.
        self.is_paused &= self.plan.clock.is_none();
        self.record.play(mv, report)?;
        self.times.stop(plies);
        self.since_move = Some(Duration::ZERO);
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

    /// Takes back a resignation or a loss on time, or else the moves since a person last chose one. Between two
    /// engines it takes back one move and pauses.
    fn undo(&mut self) -> Result<()> {
        let line = self.record.line();
        let was_chosen = |&ply: &usize| {
            let position = &line.positions()[ply];
            !position.is_pass(line.moves()[ply])
                && (self.plan.is_person(position.side()) || !self.plan.has_person())
        };
        let plies = match self.record.ending() {
            Some(Ending::Resigned(_) | Ending::Forfeited(..)) => Some(line.moves().len()),
            _ => (0..line.moves().len()).rfind(was_chosen),
        };
        let Some(plies) = plies else { bail!("there is no move to undo") };
        self.record.truncate(plies);
        self.times.truncate(plies);
        (self.logs, self.since_move, self.entry.resting) = (None, None, None);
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
        self.suspend();
        (self.fault, self.scroll, self.is_unsaved) = (None, 0, true);
        self.record.pass_if_forced();
        if let Some(book) = self.kit.book.as_ref().filter(|_| self.plan.mode != Mode::Puzzle) {
            self.record.name_openings(&**book);
        }
        let side = self.position().side();
        if self.is_over() {
            self.entry = Entry::default();
            self.logs.get_or_insert_with(|| logs::save(&self.kit.context, &self.record));
        } else if !self.is_paused {
            self.search = self.search_for(side);
            self.pondering = self.ponder(!side);
        }
    }

    fn search_for(&self, side: Side) -> Option<Search> {
        let thinker = self.thinkers[side.index()].as_ref()?;
        let mut limits = thinker.spec.limits;
        limits.clock = self.clock(side);
        limits.time.take_if(|_| self.plan.clock.is_some());
        let task = Some(thinker.best_move(self.record.line(), limits, self.seed));
        Some(Search { task, taken: Duration::ZERO, report: None })
    }

    /// Has `side`'s engine search its answer to the move that it expects of the person.
    fn ponder(&self, side: Side) -> Option<Task<Report<Move>>> {
        let is_wanted = self.plan.ponders && self.plan.is_person(!side);
        let thinker = self.thinkers[side.index()].as_ref().filter(|_| is_wanted)?;
        let mut line = self.record.line().clone();
        let expected = self.record.plies().last()?.report?.continuation.first()?;
        line.play(*expected).ok()?;
        let mut limits = thinker.spec.limits;
        (limits.time, limits.clock) = (Some(LONGEST_PONDERING), None);
        line.outcome().is_none().then(|| thinker.best_move(&line, limits, self.seed))
    }
}

/// Whether `side` starts in the far half of the board, so that its player would sit there.
fn starts_at_top(game: Game, side: Side) -> bool {
    let start = game.start();
    let mut own = cells(game).filter(|&(square, ..)| start.owner(square) == Some(side));
    own.all(|(.., row)| row < game.grid().size / 2)
}
