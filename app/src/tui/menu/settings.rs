//! What the menus set. Every setting is read and written as text, so one form serves them all.

use std::time::Duration;

use anyhow::{Context as _, Result, bail};
use othello_core::text::printable;
use othello_core::{
    EngineSpec, EvaluatorUse, Limits, Line, OptionType, ParseError, PluginKind, Position, Setup,
    Side,
};

use crate::cli::args::EngineArgs;
use crate::context::Context;
use crate::spec;
use crate::tui::plan::{Mode, Plan, parts};

/// The side whose engine also plays in the modes that have only one.
pub const OPPONENT: Side = Side::White;

const TIMES: [f64; 10] = [0.1, 0.2, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 30.0, 60.0];
const SOLVERS: [&str; 2] = ["the engine", "you"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Game,
    /// The side of the person who plays an engine.
    Colour,
    Position,
    Mover,
    /// Who plays the side to move in a puzzle.
    Solver,
    Engine(Side),
    Time(Side),
    Plugin(Side, PluginKind),
    Depth(Side),
    /// An option that one of the engine's plugins declares, as `plugin.option`.
    Option(Side, String),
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
    colour: Side,
    person_solves: bool,
    engines: [EngineSpec; 2],
    /// The times that the user set. They outlast a change of engine.
    times: [Option<Duration>; 2],
}

impl Settings {
    pub fn new(context: Context, flags: EngineArgs) -> Result<Self> {
        let engine = engine(&context, &flags, flags.engine.as_deref())?;
        Ok(Self {
            mode: Mode::PlayerVsAi,
            puzzle: context.game.start(),
            colour: Side::Black,
            person_solves: false,
            engines: [engine.clone(), engine],
            times: [None; 2],
            context,
            flags,
        })
    }

    pub fn engine(&self, side: Side) -> EngineSpec {
        let mut spec = self.engines[side.index()].clone();
        let time = self.times[side.index()].map(Limits::time).unwrap_or_default();
        spec.limits = spec::layer_limits(spec.limits, time);
        spec.book.take_if(|_| self.mode == Mode::Puzzle);
        spec
    }

    pub fn plan(&self) -> Plan {
        let against = |person| Side::BOTH.map(|it| (it != person).then(|| self.engine(OPPONENT)));
        let engines = match self.mode {
            Mode::PlayerVsPlayer => [None, None],
            Mode::PlayerVsAi => against(self.colour),
            Mode::AiVsAi => Side::BOTH.map(|side| Some(self.engine(side))),
            Mode::Puzzle if self.person_solves => against(self.puzzle.side()),
            Mode::Puzzle => Side::BOTH.map(|_| Some(self.engine(OPPONENT))),
        };
        Plan { mode: self.mode, engines }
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
            Field::Solver => SOLVERS[usize::from(self.person_solves)].to_owned(),
            Field::Engine(side) => self.engine(*side).name,
            Field::Time(side) => {
                let time = self.engine(*side).limits.or_default().time;
                or_none(time.map(|time| time.as_secs_f64().to_string()))
            }
            Field::Depth(side) => or_none(self.engine(*side).limits.depth.map(|it| it.to_string())),
            Field::Plugin(side, kind) => {
                let spec = self.engine(*side);
                let found = spec::choices(&spec).find(|(other, _)| other == kind);
                or_none(found.map(|(_, choice)| choice.name.clone()))
            }
            Field::Option(side, key) => {
                let (spec, (plugin, name)) = (self.engine(*side), key.split_once('.').unzip());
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
            Field::Solver => plain(&SOLVERS),
            Field::Engine(_) => {
                let mut engines = self.context.named_engines();
                let given = self.flags.engine.as_deref().map(|it| self.context.spec(Some(it)));
                let is_new = |spec: &EngineSpec| engines.iter().all(|it| it.name != spec.name);
                engines.extend(given.and_then(Result::ok).filter(is_new));
                engines.retain_mut(|spec| self.flags.overrides.apply(spec).is_ok());
                let offer = |it: &EngineSpec| {
                    Offer::new(&it.name, format_args!("{}, {}", parts(it), it.limits))
                };
                engines.iter().map(offer).collect()
            }
            Field::Plugin(side, kind) => {
                let searcher =
                    registry.find(PluginKind::Searcher, &self.engine(*side).searcher.name);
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
            Field::Option(side, key) => {
                match spec::option(&self.context, &self.engine(*side), key).map(|it| it.takes) {
                    Ok(OptionType::Flag) => plain(&["true", "false"]),
                    Ok(OptionType::Choice(words)) => {
                        words.iter().map(|word| Offer::new(word, "")).collect()
                    }
                    _ => Vec::new(),
                }
            }
            Field::Position | Field::Time(_) | Field::Depth(_) => Vec::new(),
        }
    }

    /// The value that Right, or else Left, leads to.
    pub fn neighbour(&self, field: &Field, forward: bool) -> Option<String> {
        let value = self.value(field);
        let ladder: Vec<f64> = match field {
            Field::Time(_) => TIMES.into(),
            Field::Depth(_) => (0..=Limits::MAX_DEPTH).map(f64::from).collect(),
            _ => {
                let mut offers = self.offers(field);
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
            Field::Solver => self.person_solves = text == SOLVERS[1],
            Field::Engine(side) => {
                self.engines[side.index()] = engine(&self.context, &self.flags, Some(text))?;
            }
            Field::Time(side) => self.times[side.index()] = Some(seconds(text)?),
            Field::Depth(side) if matches!(text.trim(), "" | "0" | "none") => {
                self.engines[side.index()].limits.depth = None;
                self.rename(side);
            }
            Field::Depth(side) => self.set_key(side, "depth", text)?,
            Field::Plugin(side, kind) => self.set_key(side, &kind.to_string(), text)?,
            Field::Option(side, ref key) => self.set_key(side, key, text)?,
        }
        Ok(())
    }

    /// A text that names no side to move keeps the one that the menu shows.
    pub fn read_position(&self, text: &str) -> Result<Position, ParseError> {
        let read = |text: &str| self.context.game.parse_position(text, None);
        let position = read(text)?;
        Ok(read(&format!("{text} {}", self.puzzle.side().letter())).unwrap_or(position))
    }

    fn set_key(&mut self, side: Side, key: &str, text: &str) -> Result<()> {
        let mut spec = self.engines[side.index()].clone();
        spec::set(&self.context, &mut spec, key, text)?;
        self.engines[side.index()] = spec;
        self.rename(side);
        Ok(())
    }

    /// An engine that was changed is no longer the one that the config names.
    fn rename(&mut self, side: Side) {
        let spec = &mut self.engines[side.index()];
        spec.name = parts(spec);
    }

    /// Each side keeps its engine if that can play the new game.
    fn change_game(&mut self, name: &str) -> Result<()> {
        let context = self.context.with_game(self.context.registry.game(name)?);
        let [black, white] = self.engines.each_ref().map(|old| {
            let build = |name| engine(&context, &self.flags, name);
            build(Some(&old.name)).or_else(|_| build(None))
        });
        self.engines = [black?, white?];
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

/// Reads a time as people type it: `2`, `0.5 s` or `0,5`.
fn seconds(text: &str) -> Result<Duration> {
    const MOST: f64 = 86_400.0;
    let number = text.trim().trim_end_matches('s').trim_end();
    // `1,000` could be one second or a thousand.
    let is_decimal_comma = number.split_once(',').is_some_and(|(_, rest)| rest.len() < 3);
    let number = if is_decimal_comma { number.replace(',', ".") } else { number.to_owned() };
    let refusal = || {
        let (least, text) = (TIMES[0], printable(text, 20));
        format!("the time must be {least} to {MOST} seconds, or 0 for the default, not `{text}`")
    };
    match number.parse().ok().with_context(refusal)? {
        0.0 => Ok(Limits::DEFAULT_TIME),
        seconds if (TIMES[0]..=MOST).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => bail!(refusal()),
    }
}
