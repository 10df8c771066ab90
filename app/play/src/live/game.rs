//! A game in progress: whose turn it is, and what the engines are doing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use othello_core::{Book, Clock, Ending, Line, Move, Position, Record, Report, Side, Turn, random};
use othello_host::{Host, Result, bail};

use super::plan::{Mode, Plan};
use crate::Driver;
use crate::driver::Times;
use crate::lines::is_pass;
use crate::work::{Crew, News, Task, Thinker};

/// An engine ponders no longer than this, so that a game left open costs nothing.
const LONGEST_PONDERING: Duration = Duration::from_secs(60);

/// What a game is played with.
#[derive(Clone)]
pub struct Tools {
    pub host: Host,
    pub crew: Crew,
    /// The names and the values of openings.
    pub book: Option<Arc<dyn Book>>,
}

/// The search for the present move. Dropping it cancels the move.
pub struct Search {
    /// `None` once the report is final. The move then waits only for the move delay.
    task: Option<Task<Report<Move>>>,
    taken: Duration,
    /// The time that it has waited for its turn, which no clock counts.
    queued: Duration,
    pub report: Option<Report<Move>>,
}

impl Search {
    /// Lets `time` pass, and gives the part of it in which the engine could think.
    fn run_for(&mut self, time: Duration) -> Duration {
        let queued = self.task.as_ref().map_or(self.queued, Task::queued);
        let time = time.saturating_sub(queued - std::mem::replace(&mut self.queued, queued));
        self.taken += time;
        time
    }
}

pub struct LiveGame {
    pub plan: Plan,
    pub driver: Driver,
    pub search: Option<Search>,
    /// An engine's search on the person's time, which fills its table.
    pub pondering: Option<Task<Report<Move>>>,
    pub is_paused: bool,
    /// Why the engine that is to move has not.
    pub fault: Option<String>,
    /// The time since the last move, unless that was taken back.
    pub since_move: Option<Duration>,
    has_changed: bool,
    /// The time of the last tick, unless the game has been out of sight since.
    now: Option<Instant>,
    tools: Tools,
    thinkers: [Option<Thinker>; 2],
}

impl LiveGame {
    pub fn new(tools: Tools, plan: Plan, record: Record, times: Times, seed: u64) -> Self {
        let mut game = Self {
            driver: Driver::new(record, plan.limits(), seed).with_times(times),
            plan,
            search: None,
            pondering: None,
            is_paused: false,
            fault: None,
            since_move: None,
            has_changed: false,
            now: None,
            tools: tools.clone(),
            thinkers: [None, None],
        };
        game.resume(tools);
        game
    }

    /// Whether the game has changed since this was last asked.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// Stops the engines and the clock, while another screen is shown.
    pub fn suspend(&mut self) {
        (self.search, self.pondering) = (None, None);
    }

    /// Goes on with the game. An engine is built anew only if it or its plugins have changed.
    pub fn resume(&mut self, tools: Tools) {
        let has_same_plugins = self.tools.host.has_plugins_of(&tools.host);
        (self.tools, self.now) = (tools, None);
        self.thinkers = Side::BOTH.map(|side| {
            let spec = self.plan.engine(side)?;
            let old = self.thinkers[side.index()].take();
            let old = old.filter(|old| has_same_plugins && *old.spec == *spec);
            Some(old.unwrap_or_else(|| Thinker::new(&self.tools.crew, &self.tools.host, spec)))
        });
        self.advance();
    }

    /// Gives the rest of the game to other players. It counts from the next [`resume`](Self::resume).
    pub fn replan(&mut self, plan: Plan) {
        if plan.engines != self.plan.engines {
            let record = self.driver.record_mut();
            (record.players, record.event) = (plan.players(), plan.mode.name().to_owned());
        }
        self.driver.set_limits(plan.limits());
        self.plan = plan;
    }

    /// The mover's clock, if it is running.
    pub fn running_clock(&self) -> Option<Clock> {
        let side = self.position().side();
        let is_thinking = self.search.as_ref().is_some_and(|search| search.task.is_some());
        let runs = !self.is_over() && !self.is_paused && (self.plan.is_person(side) || is_thinking);
        self.driver.clock(side).filter(|_| runs)
    }

    pub fn record(&self) -> &Record {
        self.driver.record()
    }

    pub fn line(&self) -> &Line {
        self.driver.line()
    }

    pub fn position(&self) -> &Position {
        self.driver.position()
    }

    pub fn is_over(&self) -> bool {
        self.driver.is_over()
    }

    /// Whether a person may move now: on their own turn, or in place of an engine that failed.
    pub fn awaits_person(&self) -> bool {
        !self.is_over() && (self.plan.is_person(self.position().side()) || self.fault.is_some())
    }

    /// Plays the rest of `line` if it continues this game, and says whether it does.
    pub fn go_on_to(&mut self, line: &Line) -> Result<bool> {
        let own = self.driver.line();
        let rest = line.moves().strip_prefix(own.moves());
        let continues = line.start() == own.start() && !self.is_over();
        let Some(rest) = rest.filter(|_| continues) else { return Ok(false) };
        rest.iter().try_for_each(|&mv| self.driver.record_mut().play(mv, None))?;
        self.advance();
        Ok(true)
    }

    /// Whether a pasted `line` is a whole game to look at, which must not count as a person's own
    /// against the engine.
    pub fn is_foreign(&self, line: &Line) -> bool {
        const MOST_OWN: usize = 10;
        self.plan.lone_person().is_some()
            && line.outcome().is_some()
            && line.moves().len() > self.line().moves().len() + MOST_OWN
    }

    /// Takes over the side lines, notes and tags that a study has given this same game.
    pub fn take_notes(&mut self, studied: &Record) {
        if studied.line() == self.line() {
            self.driver.record_mut().clone_from(studied);
        }
    }

    /// The side that has had to pass since a person last moved. Between two engines, or two people,
    /// only the last ply counts.
    pub fn passer(&self) -> Option<Side> {
        let line = self.line();
        let own = self.plan.lone_person().map(|own| self.driver.last_choice(|side| side == own));
        let since = own.map_or(line.moves().len().saturating_sub(1), Option::unwrap_or_default);
        let pass = (since..line.moves().len()).rfind(|&ply| is_pass(line, ply));
        pass.filter(|_| !self.is_over()).map(|ply| line.positions()[ply].side())
    }

    /// Whether an engine's expected line would give away the person's best move.
    pub fn keeps_line_secret(&self) -> bool {
        self.plan.lone_person().is_some() && !self.is_over()
    }

    /// How the game ended, in words.
    pub fn verdict(&self) -> Option<String> {
        Some(self.record().ending()?.text(self.position()))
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
    }

    /// Runs the clock, and plays an engine's move if it is due.
    pub fn tick(&mut self, now: Instant) {
        let passed = self.now.replace(now).map_or(Duration::ZERO, |last| now - last);
        self.since_move = self.since_move.map(|time| time + passed);
        let passed = self.search.as_mut().map_or(passed, |search| search.run_for(passed));
        if self.awaits_person() && !self.is_paused {
            self.driver.think(passed);
        }
        if self.running_clock().is_some() {
            self.driver.spend(passed);
            if self.is_over() {
                self.advance();
            }
        }
        let is_due = self.move_due_in() == Some(Duration::ZERO);
        let done = self.search.take_if(|_| is_due);
        if let Some(report) = done.and_then(|search| search.report)
            && let Err(error) = self.play(report.best, Some(report))
        {
            self.fault = Some(error.to_string());
        }
    }

    /// How soon an engine's move is played, if it is ready.
    pub fn move_due_in(&self) -> Option<Duration> {
        self.search.as_ref().filter(|search| search.task.is_none())?;
        let delay = self.tools.host.config().tui.move_delay;
        Some(self.since_move.map_or(Duration::ZERO, |time| delay.saturating_sub(time)))
    }

    pub fn thinking_time(&self) -> Option<Duration> {
        let search = self.search.as_ref()?;
        let taken = search.report.as_ref().filter(|_| search.task.is_none()).map(|it| it.elapsed);
        taken.or(Some(search.taken))
    }

    pub fn play(&mut self, mv: Move, report: Option<Report<Move>>) -> Result<()> {
        // Playing a move restarts a paused clock.
        self.is_paused &= self.plan.clock.is_none();
        self.driver.play(mv, report)?;
        self.since_move = Some(Duration::ZERO);
        self.advance();
        Ok(())
    }

    /// Plays a random move for an engine that failed. The engine is asked again for the next one.
    pub fn skip(&mut self) -> Result<()> {
        let seed = random::derive(self.driver.turn().seed, self.driver.line().moves().len() as u64);
        let mv = random::pick(&mut random::generator(seed), self.position().moves().into_iter());
        mv.map_or(Ok(()), |mv| self.play(mv, None))
    }

    /// The plies that an undo would leave. It takes back a resignation or a loss on time, or else
    /// the moves since a person last chose one. Between two engines it takes back one move.
    pub fn plies_after_undo(&self) -> Option<usize> {
        match self.record().ending() {
            Some(Ending::Resigned(_) | Ending::Forfeited(..)) => Some(self.line().moves().len()),
            _ => {
                self.driver.last_choice(|side| self.plan.is_person(side) || !self.plan.has_person())
            }
        }
    }

    /// The moves that are taken back stay as a side line. Two engines then pause.
    pub fn undo(&mut self) -> Result<()> {
        let Some(plies) = self.plies_after_undo() else { bail!("there is no move to undo") };
        self.driver.take_back(plies);
        self.since_move = None;
        self.is_paused = !self.plan.has_person();
        self.advance();
        Ok(())
    }

    /// Resigns for the person who plays an engine, or else for the side to move.
    pub fn resign(&mut self) {
        self.driver.resign(self.plan.lone_person().unwrap_or(self.position().side()));
        self.advance();
    }

    pub fn pause(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.advance();
    }

    /// Cancels any search, and does what the position now calls for.
    pub fn advance(&mut self) {
        self.suspend();
        (self.fault, self.has_changed) = (None, true);
        self.driver.pass_if_forced();
        if let Some(book) = self.tools.book.as_ref().filter(|_| self.plan.mode != Mode::Puzzle) {
            self.driver.name_openings(&**book);
        }
        if !self.is_over() && !self.is_paused {
            let side = self.position().side();
            self.search = self.search_for(side);
            self.pondering = self.ponder(!side);
        }
    }

    fn search_for(&self, side: Side) -> Option<Search> {
        let thinker = self.thinkers[side.index()].as_ref()?;
        let Turn { line, limits, seed, .. } = self.driver.turn();
        let task = Some(thinker.best_move(line, limits, seed));
        Some(Search { task, taken: Duration::ZERO, queued: Duration::ZERO, report: None })
    }

    /// Has `side`'s engine search its answer to the move that it expects of the person.
    fn ponder(&self, side: Side) -> Option<Task<Report<Move>>> {
        let is_wanted = self.plan.ponders && self.plan.is_person(!side);
        let thinker = self.thinkers[side.index()].as_ref().filter(|_| is_wanted)?;
        let mut line = self.driver.line().clone();
        let expected = self.record().plies().last()?.report?.continuation.first()?;
        line.play(*expected).ok()?;
        let mut limits = thinker.spec.limits;
        (limits.time, limits.clock) = (Some(LONGEST_PONDERING), None);
        line.outcome().is_none().then(|| thinker.best_move(&line, limits, self.driver.turn().seed))
    }
}
