//! What the menus set: the next game's players and rules, and the helpers of a study.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::Duration;

use othello_core::{Clock, EngineSpec, Limits, Line, PluginKind, Position, Side};
use othello_formats::filter::Filter;
use othello_host::config::{self, ThemeName};
use othello_host::{Host, Result};
use othello_lab::arena::openings::BOOK;
use othello_play::explorer::Archives;
use othello_play::live::engines::analyst;
use othello_play::live::plan::{Mode, Plan};
use othello_play::store::Change;

use super::field::{Field, Seat};
use crate::args::EngineArgs;

/// How a new game begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Usual,
    Balanced,
    Book,
    Listed,
}

pub struct Settings {
    pub host: Host,
    pub flags: EngineArgs,
    pub mode: Mode,
    pub puzzle: Position,
    pub colour: Side,
    pub theme: ThemeName,
    pub empties: u32,
    pub archives: Archives,
    /// The colour of the filter, which counts once it names a player.
    pub(super) filter_side: Option<Side>,
    pub shows_stable: bool,
    pub shows_numbers: bool,
    /// What the user is called in games from elsewhere.
    pub(super) name: String,
    pub(super) person_solves: bool,
    /// Which sides a person plays in the game whose engines are being swapped.
    pub(super) people: [bool; 2],
    pub(super) clock: Option<Clock>,
    pub(super) opening: Opening,
    /// The file that [`Opening::Listed`] draws from.
    pub(super) opening_list: PathBuf,
    pub(super) ponders: bool,
    pub(super) compared: Vec<String>,
    /// The file last opened or saved.
    pub(super) file: String,
    pub(super) sought: String,
    pub(super) engines: [EngineSpec; 3],
    /// The times that the user set. They outlast a change of engine.
    pub(super) times: [Option<Duration>; 3],
    /// What the user has set of all that is remembered, oldest first.
    pub(super) chosen: Vec<(Field, String)>,
    pub(super) unsaved: Vec<Change>,
}

impl Settings {
    pub fn new(host: Host, flags: EngineArgs) -> Result<Self> {
        let engine = engine(&host, &flags, flags.engine.as_deref())?;
        let tui = &host.config().tui;
        Ok(Self {
            mode: Mode::PlayerVsAi,
            puzzle: host.game().start(),
            colour: Side::Black,
            theme: tui.theme,
            empties: 10,
            archives: Archives::new(&tui.archives),
            filter_side: None,
            shows_stable: false,
            shows_numbers: false,
            name: String::new(),
            chosen: Vec::new(),
            unsaved: Vec::new(),
            person_solves: false,
            people: [true; 2],
            clock: None,
            opening: Opening::Usual,
            opening_list: tui.openings.clone().unwrap_or_default(),
            ponders: tui.ponder,
            compared: evaluators_to_compare(&host),
            file: String::new(),
            sought: String::new(),
            engines: [engine.clone(), engine, analyst(&host)?],
            times: [None, None, Some(tui.analysis_time)],
            host,
            flags,
        })
    }

    pub fn engine(&self, seat: Seat) -> EngineSpec {
        let mut spec = self.engines[seat.index()].clone();
        let time = self.times[seat.index()].map(Limits::time).unwrap_or_default();
        spec.limits = config::layer_limits(spec.limits, time);
        spec.book.take_if(|_| !self.has_book(seat));
        if seat == Seat::Analyst {
            spec.random_moves = 0;
        }
        spec
    }

    pub fn has_book(&self, seat: Seat) -> bool {
        seat != Seat::Analyst && self.mode != Mode::Puzzle
    }

    /// Has the engine of the command line analyse rather than play.
    pub fn analyse_with_flags(&mut self) -> Result<()> {
        let name = self.flags.engine.clone().unwrap_or_else(|| self.engine(Seat::Analyst).name);
        self.engines[Seat::Analyst.index()] = engine(&self.host, &self.flags, Some(&name))?;
        if let Some(time) = self.flags.overrides.limits().time {
            self.times[Seat::Analyst.index()] = Some(time);
        }
        Ok(())
    }

    /// The explorer gets the config's files and `more`, if there are any, and this `filter`.
    pub fn explore_with_flags(&mut self, more: &[PathBuf], filter: &Filter) {
        if !more.is_empty() {
            self.set_archives(&[&self.host.config().tui.archives[..], more].concat());
            self.remember_archives();
        }
        (self.archives, self.filter_side) = (self.archives.only(filter.clone()), filter.side);
    }

    pub(super) fn set_archives(&mut self, paths: &[PathBuf]) {
        self.archives = Archives::new(paths).only(self.archives.filter().clone());
    }

    pub(super) fn change_filter(&mut self, change: impl FnOnce(&mut Filter)) {
        let mut filter = Filter { side: self.filter_side, ..self.archives.filter().clone() };
        change(&mut filter);
        (self.filter_side, self.archives) = (filter.side, self.archives.only(filter));
    }

    /// An engine around each of the evaluators to compare.
    pub(super) fn compared(&self) -> Vec<EngineSpec> {
        let around = |name| self.host.spec(&format!("greedy+{name}")).ok();
        self.compared.iter().filter_map(around).collect()
    }

    pub fn plan(&self) -> Plan {
        let opponent = || self.engine(Seat::OPPONENT);
        let against = |person| Side::BOTH.map(|it| (it != person).then(opponent));
        let engines = match self.mode {
            Mode::PlayerVsPlayer | Mode::Study => [None, None],
            Mode::PlayerVsAi => against(self.colour),
            Mode::AiVsAi => Side::BOTH.map(|side| Some(self.engine(Seat::Side(side)))),
            Mode::Puzzle if self.person_solves => against(self.puzzle.side()),
            Mode::Puzzle => Side::BOTH.map(|_| Some(opponent())),
        };
        let is_game = matches!(self.mode, Mode::PlayerVsAi | Mode::AiVsAi);
        let (clock, is_balanced) =
            (self.clock.filter(|_| is_game), self.opening != Opening::Usual && is_game);
        let openings = match self.opening {
            Opening::Book if is_game => Some(BOOK.into()),
            Opening::Listed if is_game => Some(self.opening_list.clone()),
            _ => None,
        };
        Plan { mode: self.mode, engines, clock, ponders: self.ponders, is_balanced, openings }
    }

    /// Takes over the players of a game, so that they can be changed.
    pub fn adopt(&mut self, plan: &Plan) {
        (self.mode, self.clock, self.ponders) = (plan.mode, plan.clock, plan.ponders);
        self.people = Side::BOTH.map(|side| plan.is_person(side));
        for (index, spec) in plan.engines.iter().enumerate() {
            if let Some(spec) = spec {
                (self.engines[index], self.times[index]) = (spec.clone(), None);
            }
        }
    }

    pub fn is_person(&self, side: Side) -> bool {
        self.people[side.index()]
    }

    /// The `adopted` plan, with the changes made since.
    pub fn replan(&self, adopted: &Plan) -> Plan {
        let engine = |side| (!self.is_person(side)).then(|| self.engine(Seat::Side(side)));
        let mode = match adopted.mode {
            Mode::Puzzle => Mode::Puzzle,
            _ => Mode::of_people(self.people),
        };
        let (engines, clock, ponders) = (Side::BOTH.map(engine), self.clock, self.ponders);
        Plan { mode, engines, clock, ponders, ..adopted.clone() }
    }

    pub fn start(&self) -> Line {
        Line::new(if self.mode == Mode::Puzzle { self.puzzle } else { self.host.game().start() })
    }

    /// Each side keeps its engine if that can play the new game.
    pub(super) fn change_game(&mut self, name: &str) -> Result<()> {
        let host = self.host.with_game(self.host.registry().game(name)?);
        let [black, white] = [&self.engines[0], &self.engines[1]].map(|old| {
            let build = |name| engine(&host, &self.flags, name);
            build(Some(&old.name)).or_else(|_| build(None))
        });
        self.engines = [black?, white?, analyst(&host)?];
        self.compared = evaluators_to_compare(&host);
        self.puzzle = host.game().start();
        self.host = host;
        // What came of reading them was for the other game.
        let paths = self.archives.paths().to_vec();
        self.set_archives(&paths);
        Ok(())
    }
}

pub(super) fn engine(host: &Host, flags: &EngineArgs, name: Option<&str>) -> Result<EngineSpec> {
    let mut spec = host.spec_or_default(name)?;
    flags.overrides.apply(&mut spec);
    Ok(spec)
}

/// The game's two best evaluators, or its only one twice.
fn evaluators_to_compare(host: &Host) -> Vec<String> {
    let mut all: Vec<_> = host.registry().for_game(PluginKind::Evaluator, host.game()).collect();
    all.sort_by_key(|plugin| Reverse(plugin.rank));
    all.iter().cycle().take(2).map(|plugin| plugin.name.clone()).collect()
}
