//! A game whose front end waits for each engine's move: `selfplay` and `play --plain`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use othello_core::{
    Book, Engine, EngineSpec, Line, Move, Player, Ply, Record, Report, Side, Stop, Turn,
};
use othello_host::{Error, Host, Result, unless_stopped, warn};

use crate::Driver;
use crate::driver::warn_of_caveat;
use crate::live::plan::{Mode, Plan};
use crate::store::{Shelved, Store};
use crate::work::stop_at;

pub struct HeadlessGame {
    pub driver: Driver,
    /// The players, as the store knows them.
    plan: Plan,
    /// One engine for both sides, or one for each.
    engines: Vec<Box<dyn Engine>>,
    pub book: Option<Arc<dyn Book>>,
    /// Whether each side's hints come from the book while it has values.
    has_book: [bool; 2],
    pub stop: Stop,
}

impl HeadlessGame {
    /// A game in which `people` play their sides. The engines play the rest, and give hints.
    pub fn new(
        host: &Host,
        line: Line,
        specs: [&EngineSpec; 2],
        people: &[Side],
        seed: u64,
        stop: Stop,
    ) -> Result<Self> {
        let players = Side::BOTH.map(|side| match specs[side.index()] {
            _ if people.contains(&side) => Player::person("Player"),
            spec => Player::engine(&spec.name, spec.limits),
        });
        let is_person = Side::BOTH.map(|side| people.contains(&side));
        let plan = Plan {
            mode: Mode::of_people(is_person),
            engines: [0, 1].map(|side| (!is_person[side]).then(|| specs[side].clone())),
            ..Plan::STUDY
        };
        let event = plan.mode.name();
        let distinct = if specs[0] == specs[1] { &specs[..1] } else { &specs };
        let mut engines: Vec<_> =
            distinct.iter().map(|spec| host.engine(spec)).collect::<Result<_>>()?;
        if specs.iter().any(|spec| spec.limits.clock.is_some()) {
            // This loads their weights before a clock runs.
            engines.iter_mut().for_each(|engine| engine.new_game());
        }
        tracing::debug!(target: "othello::game", seed, event, "starting a game");
        // A person's clock never runs, so that side's limits serve only its hints.
        let driver =
            Driver::new(Record::new(line, players, event), specs.map(|it| it.limits), seed);
        let (book, has_book) = (naming_book(host, specs[0])?, specs.map(|it| it.book.is_some()));
        let mut game = Self { driver, plan, engines, book, has_book, stop };
        game.name_openings();
        Ok(game)
    }

    /// Adds the game as it stands to the user's games.
    pub fn keep(&self, host: &Host, store: &Store) -> Result<()> {
        let mut game = Shelved::new(self.plan.clone(), self.driver.record().clone());
        game.times = self.driver.times().clone();
        store.put(host, &game).map(drop)
    }

    /// The book's best move, or else what the mover's engine would play.
    pub fn hint(&mut self) -> Result<Report<Move>> {
        let position = self.driver.position();
        if let Some(book) = self.book.as_deref().filter(|_| self.has_book[position.side().index()])
            && let Some(report) = crate::book::report(book, position)?
        {
            return Ok(report);
        }
        think(&mut self.engines, self.driver.turn(), &self.stop, None)
    }

    /// Plays the mover's forced pass, or else its engine's move. There is none if it lost on time.
    pub fn advance(&mut self) -> Result<Option<Ply<'_>>> {
        let plies = self.driver.line().moves().len();
        let allowed = self.driver.time_to_forfeit();
        self.driver.take_turn(|turn| think(&mut self.engines, turn, &self.stop, allowed))?;
        self.name_openings();
        Ok(self.driver.record().plies().nth(plies))
    }

    /// Plays a person's move.
    pub fn play(&mut self, mv: Move) -> Result<Option<Ply<'_>>> {
        self.driver.play(mv, None)?;
        self.name_openings();
        Ok(self.driver.record().plies().last())
    }

    fn name_openings(&mut self) {
        if let Some(book) = &self.book {
            self.driver.name_openings(book.as_ref());
        }
    }
}

/// Asks the mover's engine, and stops it once it has had the time `allowed`.
fn think(
    engines: &mut [Box<dyn Engine>],
    turn: Turn<'_>,
    stop: &Stop,
    allowed: Option<Duration>,
) -> Result<Report<Move>> {
    let engine = &mut engines[turn.line.position().side().index() % engines.len()];
    let cut_off = stop_at(stop, allowed.and_then(|it| Instant::now().checked_add(it)));
    let report = engine.think(&turn.stopped_by(&cut_off), &mut |_| {});
    unless_stopped(stop)?;
    report.inspect(warn_of_caveat).map_err(Error::engine)
}

/// The book that names the openings of `spec`'s games.
pub fn naming_book(host: &Host, spec: &EngineSpec) -> Result<Option<Arc<dyn Book>>> {
    match &spec.book {
        Some(_) => host.book_of(spec).map(Some),
        // An engine that plays without a book should not fail for want of one.
        None => Ok(host.book().map_err(warn).ok()),
    }
}
