//! What the menus set. Every setting is read and written as text, so one form serves them all.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context as _, Result};
use othello_core::{
    Clock, EngineSpec, Error, EvaluatorUse, Limits, Line, OptionType, ParseError, PluginKind,
    Position, Setup, Side,
};

use super::typed;
use crate::cli::args::EngineArgs;
use crate::config::ThemeName;
use crate::context::Context;
use crate::tui::plan::{Mode, Plan, parts};
use crate::{review, spec};

/// Where an engine works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Side(Side),
    Analyst,
}

impl Seat {
    /// The seat whose engine also plays in the modes that have only one.
    pub const OPPONENT: Self = Self::Side(Side::White);

    fn index(self) -> usize {
        match self {
            Self::Side(side) => side.index(),
            Self::Analyst => 2,
        }
    }
}

const TIMES: [f64; 10] = [0.1, 0.2, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 30.0, 60.0];
/// The searcher that loses discs on purpose, and its option that says how many.
pub const HANDICAP: &str = "handicap";
pub const LOSS: &str = "handicap.loss";
const PLAYERS: [&str; 2] = ["the engine", "you"];
const LOSSES: [f64; 10] = [0.0, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0];
const SWITCH: [&str; 2] = ["off", "on"];
const STARTS: [&str; 2] = ["usual", "balanced"];
const CLOCKS: [&str; 8] = ["none", "1+0", "3+2", "5+0", "10+5", "15+0", "20+0", "30+0"];
const EMPTIES: std::ops::RangeInclusive<u32> = 4..=20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Game,
    /// The side of the person who plays an engine.
    Colour,
    Position,
    Mover,
    /// Who plays the side to move in a puzzle.
    Solver,
    /// Who plays a side for the rest of a game.
    Player(Side),
    Clock,
    Start,
    Ponder,
    Theme,
    /// The size of the endgames to drill.
    Empties,
    /// One of the two evaluators to compare.
    Compared(usize),
    /// The files of games that the explorer counts.
    Archives,
    /// A file to open.
    Open,
    SaveAs,
    Engine(Seat),
    Time(Seat),
    Plugin(Seat, PluginKind),
    Depth(Seat),
    /// An option that one of the engine's plugins declares, as `plugin.option`.
    Option(Seat, String),
}

/// A value that a field offers.
pub struct Offer {
    pub value: String,
    pub about: String,
}

impl Offer {
    fn new(value: impl ToString, about: impl ToString) -> Self {
        Self { value: value.to_string(), about: about.to_string() }
    }
}

pub struct Settings {
    pub context: Context,
    pub flags: EngineArgs,
    pub mode: Mode,
    pub puzzle: Position,
    pub colour: Side,
    pub theme: ThemeName,
    pub empties: u32,
    pub archives: Vec<PathBuf>,
    person_solves: bool,
    /// Which sides a person plays in the game whose engines are being swapped.
    people: [bool; 2],
    clock: Option<Clock>,
    is_balanced: bool,
    ponders: bool,
    compared: Vec<String>,
    /// The file last opened or saved.
    file: String,
    engines: [EngineSpec; 3],
    /// The times that the user set. They outlast a change of engine.
    times: [Option<Duration>; 3],
}

impl Settings {
    pub fn new(context: Context, flags: EngineArgs) -> Result<Self> {
        let engine = engine(&context, &flags, flags.engine.as_deref())?;
        let tui = &context.config.tui;
        Ok(Self {
            mode: Mode::PlayerVsAi,
            puzzle: context.game.start(),
            colour: Side::Black,
            theme: tui.theme,
            empties: 10,
            archives: tui.archives.clone(),
            person_solves: false,
            people: [true; 2],
            clock: None,
            is_balanced: false,
            ponders: tui.ponder,
            compared: evaluators_to_compare(&context),
            file: String::new(),
            engines: [engine.clone(), engine, analyst(&context)?],
            times: [None, None, Some(tui.analysis_time)],
            context,
            flags,
        })
    }

    pub fn engine(&self, seat: Seat) -> EngineSpec {
        let mut spec = self.engines[seat.index()].clone();
        let time = self.times[seat.index()].map(Limits::time).unwrap_or_default();
        spec.limits = spec::layer_limits(spec.limits, time);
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
        self.engines[Seat::Analyst.index()] = engine(&self.context, &self.flags, Some(&name))?;
        if let Some(time) = self.flags.overrides.limits()?.time {
            self.times[Seat::Analyst.index()] = Some(time);
        }
        Ok(())
    }

    /// An engine around each of the evaluators to compare.
    pub fn compared(&self) -> Vec<EngineSpec> {
        let around = |name| self.context.spec(Some(&format!("greedy+{name}"))).ok();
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
        let (clock, is_balanced) = (self.clock.filter(|_| is_game), self.is_balanced && is_game);
        Plan { mode: self.mode, engines, clock, ponders: self.ponders, is_balanced }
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
        let mode = match self.people {
            _ if adopted.mode == Mode::Puzzle => Mode::Puzzle,
            [true, true] => Mode::PlayerVsPlayer,
            [false, false] => Mode::AiVsAi,
            _ => Mode::PlayerVsAi,
        };
        let (engines, clock, ponders) = (Side::BOTH.map(engine), self.clock, self.ponders);
        Plan { mode, engines, clock, ponders, is_balanced: adopted.is_balanced }
    }

    pub fn start(&self) -> Line {
        Line::new(if self.mode == Mode::Puzzle { self.puzzle } else { self.context.game.start() })
    }

    pub fn value(&self, field: &Field) -> String {
        let or_none = |value: Option<String>| value.unwrap_or_else(|| "none".to_owned());
        match field {
            Field::Game => self.context.game.to_string(),
            Field::Colour => self.colour.to_string(),
            Field::Position => self.puzzle.to_string(),
            Field::Mover => self.puzzle.side().to_string(),
            Field::Solver => PLAYERS[usize::from(self.person_solves)].to_owned(),
            Field::Player(side) => PLAYERS[usize::from(self.is_person(*side))].to_owned(),
            Field::Clock => or_none(self.clock.map(|Clock { remaining, increment }| {
                format!("{}+{}", remaining.as_secs_f64() / 60.0, increment.as_secs_f64())
            })),
            Field::Start => STARTS[usize::from(self.is_balanced)].to_owned(),
            Field::Ponder => SWITCH[usize::from(self.ponders)].to_owned(),
            Field::Theme => self.theme.name().to_owned(),
            Field::Empties => self.empties.to_string(),
            Field::Compared(index) => or_none(self.compared.get(*index).cloned()),
            Field::Archives => {
                let paths = self.archives.iter().map(|path| path.display().to_string());
                paths.collect::<Vec<_>>().join("; ")
            }
            Field::Open | Field::SaveAs => self.file.clone(),
            Field::Engine(seat) => self.engine(*seat).name,
            Field::Time(seat) => {
                let time = self.engine(*seat).limits.or_default().time;
                or_none(time.map(|time| time.as_secs_f64().to_string()))
            }
            Field::Depth(seat) => or_none(self.engine(*seat).limits.depth.map(|it| it.to_string())),
            Field::Plugin(seat, kind) => {
                let spec = self.engine(*seat);
                let found = spec::choices(&spec).find(|(other, _)| other == kind);
                or_none(found.map(|(_, choice)| choice.name.clone()))
            }
            Field::Option(seat, key) => {
                let (spec, (plugin, name)) = (self.engine(*seat), key.split_once('.').unzip());
                let mut owners = spec::choices(&spec).filter(|it| Some(&*it.1.name) == plugin);
                let given = owners.find_map(|(_, choice)| choice.options.get(name?).cloned());
                let default = || Some(spec::option(&self.context, &spec, key).ok()?.default);
                or_none(given.or_else(default).map(|value| value.to_string()))
            }
        }
    }

    /// The values to choose from. A field with none is typed.
    pub fn offers(&self, field: &Field) -> Vec<Offer> {
        let Context { registry, game, .. } = &self.context;
        let plain = |words: &[&str]| words.iter().map(|word| Offer::new(word, "")).collect();
        match field {
            Field::Game => {
                let games = registry.of_kind(PluginKind::Game);
                games.map(|it| Offer::new(&it.name, &it.about)).collect()
            }
            Field::Colour | Field::Mover => Side::BOTH.map(|side| Offer::new(side, "")).into(),
            Field::Solver | Field::Player(_) => plain(&PLAYERS),
            Field::Start => plain(&STARTS),
            Field::Ponder => plain(&SWITCH),
            Field::Theme => plain(&ThemeName::ALL.map(ThemeName::name)),
            Field::Empties => EMPTIES.map(|count| Offer::new(count, "")).collect(),
            Field::Compared(_) => {
                let evaluators = registry.for_game(PluginKind::Evaluator, *game);
                evaluators.map(|it| Offer::new(&it.name, &it.about)).collect()
            }
            Field::Engine(seat) => {
                let mut engines = self.context.named_engines();
                engines.retain(|spec| match seat {
                    Seat::Side(_) => spec.name != review::ENGINE,
                    Seat::Analyst => spec.searcher.name != HANDICAP,
                });
                let given = self.flags.engine.as_deref().map(|it| self.context.spec(Some(it)));
                let is_new = |spec: &EngineSpec| engines.iter().all(|it| it.name != spec.name);
                engines.extend(given.and_then(Result::ok).filter(is_new));
                engines.retain_mut(|spec| self.flags.overrides.apply(spec).is_ok());
                let offer = |it: &EngineSpec| match it.searcher.options.get("loss") {
                    Some(loss) if it.searcher.name == HANDICAP => {
                        Offer::new(&it.name, format_args!("discs lost a move: {loss}"))
                    }
                    _ => Offer::new(&it.name, format_args!("{}, {}", parts(it), it.limits)),
                };
                engines.iter().map(offer).collect()
            }
            Field::Plugin(seat, kind) => {
                let searcher =
                    registry.find(PluginKind::Searcher, &self.engine(*seat).searcher.name);
                let uses = searcher.map_or(EvaluatorUse::Never, |it| it.evaluator_use);
                let (takes_one, takes_none) = match kind {
                    PluginKind::Searcher => (true, false),
                    PluginKind::Book => (true, true),
                    _ => (uses != EvaluatorUse::Never, uses != EvaluatorUse::Required),
                };
                let plugins = registry.for_game(*kind, *game).filter(|_| takes_one);
                let none = takes_none.then(|| Offer::new("none", format_args!("No {kind}")));
                plugins.map(|it| Offer::new(&it.name, &it.about)).chain(none).collect()
            }
            Field::Option(seat, key) => {
                match spec::option(&self.context, &self.engine(*seat), key).map(|it| it.takes) {
                    Ok(OptionType::Flag) => plain(&["true", "false"]),
                    Ok(OptionType::Choice(words)) => {
                        words.iter().map(|word| Offer::new(word, "")).collect()
                    }
                    _ => Vec::new(),
                }
            }
            Field::Position | Field::Time(_) | Field::Depth(_) | Field::Clock => Vec::new(),
            Field::Archives | Field::Open | Field::SaveAs => Vec::new(),
        }
    }

    /// The value that Right, or else Left, leads to.
    pub fn neighbour(&self, field: &Field, forward: bool) -> Option<String> {
        let value = self.value(field);
        let ladder: Vec<f64> = match field {
            Field::Time(_) => TIMES.into(),
            Field::Option(_, key) if key == LOSS => LOSSES.into(),
            Field::Depth(_) => (0..=Limits::MAX_DEPTH).map(f64::from).collect(),
            _ => {
                let mut offers = match field {
                    Field::Clock => CLOCKS.map(|clock| Offer::new(clock, "")).into(),
                    _ => self.offers(field),
                };
                if !forward {
                    offers.reverse();
                }
                let now = offers.iter().position(|offer| offer.value == value);
                let next = offers.get(now.map_or(0, |now| (now + 1) % offers.len()))?;
                return (next.value != value).then(|| next.value.clone());
            }
        };
        let (now, mut rungs) = (value.parse().unwrap_or(0.0), ladder.into_iter());
        let next = if forward { rungs.find(|&it| it > now) } else { rungs.rfind(|&it| it < now) };
        next.map(|next| next.to_string())
    }

    /// Changes nothing if `text` is refused.
    pub fn set(&mut self, field: &Field, text: &str) -> Result<()> {
        if text == self.value(field) {
            return Ok(());
        }
        match *field {
            Field::Game => self.change_game(text)?,
            Field::Colour => self.colour = text.parse()?,
            Field::Position => self.puzzle = self.read_position(text)?,
            Field::Mover => {
                let setup = Setup { side: text.parse()?, ..*self.puzzle.setup() };
                self.puzzle = self.context.game.position(&setup)?;
            }
            Field::Solver => self.person_solves = text == PLAYERS[1],
            Field::Player(side) => self.people[side.index()] = text == PLAYERS[1],
            Field::Clock => self.clock = typed::clock(text)?,
            Field::Start => self.is_balanced = text == STARTS[1],
            Field::Ponder => self.ponders = text == SWITCH[1],
            Field::Theme => self.theme = ThemeName::called(text).unwrap_or_default(),
            Field::Empties => self.empties = text.parse()?,
            Field::Compared(index) => {
                *self.compared.get_mut(index).context("the game has no evaluator")? = text.into();
            }
            Field::Archives => {
                let paths = text.split(';').filter(|it| !it.trim().is_empty()).map(typed::path);
                self.archives = paths.collect();
            }
            Field::Open | Field::SaveAs => text.trim().clone_into(&mut self.file),
            Field::Engine(Seat::Analyst) => {
                self.engines[Seat::Analyst.index()] = self.context.spec(Some(text))?;
            }
            Field::Engine(seat) => {
                self.engines[seat.index()] = engine(&self.context, &self.flags, Some(text))?;
            }
            Field::Time(seat) => self.times[seat.index()] = Some(typed::seconds(text)?),
            Field::Depth(seat) if matches!(text.trim(), "" | "0" | "none") => {
                self.engines[seat.index()].limits.depth = None;
                self.rename(seat);
            }
            Field::Depth(seat) => self.set_key(seat, "depth", text)?,
            Field::Plugin(seat, kind) => self.set_key(seat, &kind.to_string(), text)?,
            Field::Option(seat, ref key) => self.set_key(seat, key, text)?,
        }
        Ok(())
    }

    /// A text that names no side to move keeps the one that the menu shows.
    pub fn read_position(&self, text: &str) -> Result<Position, ParseError> {
        let read = |text: &str| self.context.game.parse_position(text, None);
        let position = read(text)?;
        Ok(read(&format!("{text} {}", self.puzzle.side().letter())).unwrap_or(position))
    }

    fn set_key(&mut self, seat: Seat, key: &str, text: &str) -> Result<()> {
        let mut spec = self.engines[seat.index()].clone();
        spec::set(&self.context, &mut spec, key, text)?;
        self.engines[seat.index()] = spec;
        self.rename(seat);
        Ok(())
    }

    /// An engine that was changed is no longer the one that the config names.
    fn rename(&mut self, seat: Seat) {
        let spec = &mut self.engines[seat.index()];
        spec.name = match spec.searcher.options.get("loss") {
            Some(loss) if spec.searcher.name == HANDICAP => format!("lose-{loss}"),
            _ => parts(spec),
        };
    }

    /// Each side keeps its engine if that can play the new game.
    fn change_game(&mut self, name: &str) -> Result<()> {
        let context = self.context.with_game(self.context.registry.game(name)?);
        let [black, white] = [&self.engines[0], &self.engines[1]].map(|old| {
            let build = |name| engine(&context, &self.flags, name);
            build(Some(&old.name)).or_else(|_| build(None))
        });
        self.engines = [black?, white?, analyst(&context)?];
        self.compared = evaluators_to_compare(&context);
        self.puzzle = context.game.start();
        self.context = context;
        Ok(())
    }
}

fn engine(context: &Context, flags: &EngineArgs, name: Option<&str>) -> Result<EngineSpec> {
    let mut spec = context.spec(name)?;
    flags.overrides.apply(&mut spec)?;
    Ok(spec)
}

/// The analyst of the config, or the default engine in a game that it cannot play.
fn analyst(context: &Context) -> Result<EngineSpec> {
    let Some(name) = context.config.tui.analyst.as_deref() else { return context.spec(None) };
    let names = context.config.engine_names();
    if !names.contains(&name) {
        return Err(Error::unknown("engine", name, names)).context("`analyst` in [tui]");
    }
    context.spec(Some(name)).or_else(|_| context.spec(None))
}

/// The game's two best evaluators, or its only one twice.
fn evaluators_to_compare(context: &Context) -> Vec<String> {
    let mut all: Vec<_> = context.registry.for_game(PluginKind::Evaluator, context.game).collect();
    all.sort_by_key(|plugin| Reverse(plugin.rank));
    all.iter().cycle().take(2).map(|plugin| plugin.name.clone()).collect()
}
