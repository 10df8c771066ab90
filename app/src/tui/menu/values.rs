//! Every setting read and written as text, so that one form serves them all.

use othello_core::{
    Clock, EngineSpec, EvaluatorUse, Limits, OptionType, ParseError, Plugin, PluginKind, Position,
    Role, Side,
};
use othello_formats::filter::Words;
use othello_host::config::ThemeName;
use othello_host::{Context as _, Result};
use othello_play::drill::EMPTIES;
use othello_play::live::engines::{self, about, is_player};

use super::field::{Field, Seat};
use super::settings::{Opening, Settings, engine};
use super::typed;

const TIMES: [f64; 10] = [0.1, 0.2, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 30.0, 60.0];
const PLAYERS: [&str; 2] = ["the engine", "you"];
const LOSSES: [f64; 10] = [0.0, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0];
const SWITCH: [&str; 2] = ["off", "on"];
const STARTS: [(Opening, &str, &str); 4] = [
    (Opening::Usual, "usual", "The usual start"),
    (Opening::Balanced, "balanced", "Random moves that are about even"),
    (Opening::Book, "book", "An even line of the book"),
    (Opening::Listed, "XOT list", "A random line of a file, such as XOT's"),
];
const CLOCKS: [&str; 8] = ["none", "1+0", "3+2", "5+0", "10+5", "15+0", "20+0", "30+0"];
const COLOURS: [&str; 3] = ["either", "Black", "White"];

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

/// Offers that need no description.
fn plain(values: impl IntoIterator<Item = impl ToString>) -> Vec<Offer> {
    values.into_iter().map(|value| Offer::new(value, "")).collect()
}

impl Settings {
    pub fn value(&self, field: &Field) -> String {
        let or_none = |value: Option<String>| value.unwrap_or_else(|| "none".to_owned());
        match field {
            Field::Game => self.host.game().to_string(),
            Field::Colour => self.colour.to_string(),
            Field::Position => self.puzzle.to_string(),
            Field::Mover => self.puzzle.side().to_string(),
            Field::Solver => PLAYERS[usize::from(self.person_solves)].to_owned(),
            Field::Player(side) => PLAYERS[usize::from(self.is_person(*side))].to_owned(),
            Field::Clock => or_none(self.clock.map(|Clock { remaining, increment, .. }| {
                format!("{}+{}", remaining.as_secs_f64() / 60.0, increment.as_secs_f64())
            })),
            Field::Start => STARTS[self.opening as usize].1.to_owned(),
            Field::OpeningList => self.opening_list.display().to_string(),
            Field::Ponder => SWITCH[usize::from(self.ponders)].to_owned(),
            Field::Theme => self.theme.name().to_owned(),
            Field::Empties => self.empties.to_string(),
            Field::Compared(index) => or_none(self.compared.get(*index).cloned()),
            Field::Archives => {
                let paths = self.archives.paths().iter().map(|path| path.display().to_string());
                paths.collect::<Vec<_>>().join("; ")
            }
            Field::Find => self.sought.clone(),
            Field::By => self.archives.filter().player.to_string(),
            Field::As => COLOURS[self.filter_side.map_or(0, |side| side.index() + 1)].to_owned(),
            Field::Years => {
                self.archives.filter().years.as_ref().map(ToString::to_string).unwrap_or_default()
            }
            Field::Event => self.archives.filter().event.to_string(),
            Field::Stable => SWITCH[usize::from(self.shows_stable)].to_owned(),
            Field::Numbers => SWITCH[usize::from(self.shows_numbers)].to_owned(),
            Field::Name => self.name.clone(),
            Field::Comment => String::new(),
            Field::Open | Field::Problems | Field::SaveAs => self.file.clone(),
            Field::Engine(seat) => self.engine(*seat).name,
            Field::Time(seat) => {
                let time = self.engine(*seat).limits.or_default().time;
                or_none(time.map(|time| time.as_secs_f64().to_string()))
            }
            Field::Depth(seat) => or_none(self.engine(*seat).limits.depth.map(|it| it.to_string())),
            Field::Plugin(seat, kind) => {
                let spec = self.engine(*seat);
                let found = spec.choices().find(|(other, _)| other == kind);
                or_none(found.map(|(_, choice)| choice.name.clone()))
            }
            Field::Option(seat, key) => {
                let (spec, (plugin, name)) = (self.engine(*seat), key.split_once('.').unzip());
                let mut owners = spec.choices().filter(|it| Some(&*it.1.name) == plugin);
                let given = owners.find_map(|(_, choice)| choice.options.get(name?).cloned());
                let default = || Some(self.host.option(&spec, key).ok()?.default);
                or_none(given.or_else(default).map(|value| value.to_string()))
            }
        }
    }

    /// The values to choose from. A field with none is typed.
    pub fn offers(&self, field: &Field) -> Vec<Offer> {
        let (registry, game) = (self.host.registry(), self.host.game());
        let described = |plugin: &Plugin| Offer::new(&plugin.name, &plugin.about);
        match field {
            Field::Game => registry.of_kind(PluginKind::Game).map(described).collect(),
            Field::Colour | Field::Mover => plain(Side::BOTH),
            Field::Solver | Field::Player(_) => plain(PLAYERS),
            Field::Start => STARTS.map(|(_, name, about)| Offer::new(name, about)).into(),
            Field::Ponder | Field::Stable | Field::Numbers => plain(SWITCH),
            Field::As => plain(COLOURS),
            Field::Theme => plain(ThemeName::ALL.map(ThemeName::name)),
            Field::Empties => plain(EMPTIES),
            Field::Compared(_) => {
                registry.for_game(PluginKind::Evaluator, game).map(described).collect()
            }
            Field::Engine(seat) => {
                let mut engines = self.host.named_engines();
                engines.retain(|spec| match seat {
                    Seat::Side(_) => is_player(spec),
                    Seat::Analyst => self.host.key_for(spec, Role::Handicap).is_none(),
                });
                let given = self.flags.engine.as_deref().map(|it| self.host.spec(it));
                let is_new = |spec: &EngineSpec| engines.iter().all(|it| it.name != spec.name);
                engines.extend(given.and_then(Result::ok).filter(is_new));
                engines.sort_by_key(engines::rank);
                engines.iter_mut().for_each(|spec| self.flags.overrides.apply(spec));
                engines.iter().map(|it| Offer::new(&it.name, about(&self.host, it))).collect()
            }
            Field::Plugin(seat, kind) => {
                let registry = self.host.plugins_of(&self.engine(*seat));
                let searcher =
                    registry.find(PluginKind::Searcher, &self.engine(*seat).searcher.name);
                let uses = searcher.map_or(EvaluatorUse::Never, |it| it.evaluator_use);
                let (takes_one, takes_none) = match kind {
                    PluginKind::Searcher => (true, false),
                    PluginKind::Book => (true, true),
                    _ => (uses != EvaluatorUse::Never, uses != EvaluatorUse::Required),
                };
                let plugins = registry.for_game(*kind, game).filter(|_| takes_one);
                let none = takes_none.then(|| Offer::new("none", format_args!("No {kind}")));
                plugins.map(described).chain(none).collect()
            }
            Field::Option(seat, key) => {
                match self.host.option(&self.engine(*seat), key).map(|it| it.takes) {
                    Ok(OptionType::Flag) => plain(["true", "false"]),
                    Ok(OptionType::Choice(words)) => plain(words),
                    _ => Vec::new(),
                }
            }
            _ => Vec::new(),
        }
    }

    /// The value that Right, or else Left, leads to.
    pub fn neighbour(&self, field: &Field, forward: bool) -> Option<String> {
        let value = self.value(field);
        let ladder: Vec<f64> = match field {
            Field::Time(_) => TIMES.into(),
            _ if self.is_handicap(field) => LOSSES.into(),
            Field::Depth(_) => (0..=Limits::MAX_DEPTH).map(f64::from).collect(),
            _ => {
                let mut offers = match field {
                    Field::Clock => plain(CLOCKS),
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
                let setup = self.puzzle.setup().with_side(text.parse()?);
                self.puzzle = self.host.game().position(&setup)?;
            }
            Field::Solver => self.person_solves = text == PLAYERS[1],
            Field::Player(side) => self.people[side.index()] = text == PLAYERS[1],
            Field::Clock => self.clock = typed::clock(text)?,
            Field::Start => {
                self.opening = STARTS.iter().find(|it| it.1 == text).unwrap_or(&STARTS[0]).0
            }
            Field::OpeningList => self.opening_list = typed::path(text),
            Field::Ponder => self.ponders = text == SWITCH[1],
            Field::Theme => self.theme = ThemeName::called(text).unwrap_or_default(),
            Field::Empties => self.empties = text.parse()?,
            Field::Compared(index) => {
                *self.compared.get_mut(index).context("the game has no evaluator")? = text.into();
            }
            Field::Archives => {
                let paths = text.split(';').filter(|it| !it.trim().is_empty()).map(typed::path);
                self.set_archives(&paths.collect::<Vec<_>>());
            }
            Field::By => self.change_filter(|it| it.player = Words::new(text)),
            Field::As => self.change_filter(|it| it.side = text.parse().ok()),
            Field::Years => {
                let years = (!text.trim().is_empty()).then(|| text.parse()).transpose()?;
                self.change_filter(|it| it.years = years);
            }
            Field::Event => self.change_filter(|it| it.event = Words::new(text)),
            Field::Stable => self.shows_stable = text == SWITCH[1],
            Field::Numbers => self.shows_numbers = text == SWITCH[1],
            Field::Name => text.trim().clone_into(&mut self.name),
            Field::Comment => {}
            Field::Find => text.clone_into(&mut self.sought),
            Field::Open | Field::Problems | Field::SaveAs => text.trim().clone_into(&mut self.file),
            Field::Engine(Seat::Analyst) => {
                self.engines[Seat::Analyst.index()] = self.host.spec(text)?;
            }
            Field::Engine(seat) => {
                self.engines[seat.index()] = engine(&self.host, &self.flags, Some(text))?;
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
        let read = |text: &str| self.host.game().parse_position(text, None);
        let position = read(text)?;
        Ok(read(&format!("{text} {}", self.puzzle.side().letter())).unwrap_or(position))
    }

    fn set_key(&mut self, seat: Seat, key: &str, text: &str) -> Result<()> {
        let mut spec = self.engines[seat.index()].clone();
        self.host.set(&mut spec, key, text)?;
        self.engines[seat.index()] = spec;
        self.rename(seat);
        Ok(())
    }

    /// The option by which the engine in `seat` gives discs away, if it has one.
    pub fn handicap(&self, seat: Seat) -> Option<Field> {
        let spec = &self.engines[seat.index()];
        let key = self.host.key_for(spec, Role::Handicap)?;
        Some(Field::Option(seat, format!("{}.{key}", spec.searcher.name)))
    }

    pub fn is_handicap(&self, field: &Field) -> bool {
        matches!(field, Field::Option(seat, _) if self.handicap(*seat).as_ref() == Some(field))
    }

    /// An engine that was changed is no longer the one that the config names.
    fn rename(&mut self, seat: Seat) {
        let spec = &mut self.engines[seat.index()];
        spec.name = engines::name(&self.host, spec);
    }
}
