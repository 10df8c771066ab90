//! The games and engines that visitors choose from.
//!
//! A visitor's words are only ever compared with the names listed here. They never become a SPEC
//! or an option, so they cannot name a path, a library or a command.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use othello_core::{
    Book, EngineSpec, Error, EvaluatorUse, Limits, Line, OptionType, Plugin, PluginKind,
};
use othello_host::{Context as _, Host, Result, config, ensure, machine, warn};
use othello_lab::arena::openings::{BOOK, Openings};
use othello_play::drill::{EMPTIES, sources};
use othello_play::live::plan::{Mode, Plan};
use othello_play::live::{engines, import};
use othello_play::review;
use othello_play::share::Form;
use serde_json::{Number, Value, json};

use super::request::{Seat, Seats, TimeControl};

pub struct Catalog {
    /// The game that a new tab opens with comes first.
    games: Vec<Offer>,
}

/// One game, and what can play it.
pub struct Offer {
    pub host: Host,
    pub book: Option<Arc<dyn Book>>,
    pub analyst: EngineSpec,
    pub forms: Vec<Form>,
    /// For one search.
    pub most_time: Duration,
    /// The lists of openings that a game can start from, by their names on the page.
    starts: Vec<(&'static str, PathBuf)>,
    /// The default comes first.
    engines: Vec<EngineSpec>,
}

impl Catalog {
    /// Only the host's own game must work. Another that does not is left out, with a warning.
    pub fn new(host: &Host, most_time: Duration) -> Result<Self> {
        let mut games = vec![Offer::new(host.clone(), most_time)?];
        if let Some(list) = &host.config().tui.openings {
            match Openings::draw(host, list, 0) {
                Ok(_) => games[0].starts.push(("XOT list", list.clone())),
                Err(cause) => warn(format_args!("the list of openings is not offered: {cause}")),
            }
        }
        for game in host.registry().games().filter(|&game| game != host.game()) {
            match Offer::new(host.with_game(game), most_time) {
                Ok(offer) => games.push(offer),
                Err(cause) => warn(format_args!("{game} is not offered: {cause}")),
            }
        }
        Ok(Self { games })
    }

    pub fn first(&self) -> &Offer {
        &self.games[0]
    }

    pub fn game(&self, name: &str) -> Result<&Offer> {
        find("game", name, &self.games, |offer| offer.host.game().name())
    }

    /// Everything that the page's forms need.
    pub fn listing(&self) -> Value {
        json!({
            "games": self.games.iter().map(Offer::listing).collect::<Vec<_>>(),
            "most_time": self.first().most_time.as_secs_f64(),
            "most_depth": Limits::MAX_DEPTH,
            "longest_paste": import::LONGEST,
        })
    }
}

impl Offer {
    fn new(host: Host, most_time: Duration) -> Result<Self> {
        let mut engines = vec![host.default_spec()?];
        // A searcher that runs a command is offered only as an engine of the config, which gives it.
        let runs_nothing =
            |it: &&Plugin| it.options.iter().all(|option| option.takes != OptionType::Command);
        let searchers = host.registry().for_game(PluginKind::Searcher, host.game());
        let bare = searchers.filter(runs_nothing).filter_map(|it| host.spec(&it.name).ok());
        for spec in host.named_engines().into_iter().chain(bare) {
            if engines::is_player(&spec) && engines.iter().all(|it| it.name != spec.name) {
                engines.push(spec);
            }
        }
        let mut analyst = engines::analyst(&host)?;
        (analyst.book, analyst.random_moves) = (None, 0);
        let time = Limits::time(host.config().tui.analysis_time);
        analyst.limits = config::layer_limits(analyst.limits, time);
        let book =
            host.book().map_err(|cause| warn(format_args!("the book is not used: {cause}"))).ok();
        let has_values =
            |it: &Arc<dyn Book>| it.values(&host.game().start()).is_ok_and(|it| !it.is_empty());
        let balanced =
            book.as_ref().filter(|it| has_values(it)).map(|_| ("Even book line", BOOK.into()));
        review::spec(&host)?;
        let mut forms = Form::all(&host);
        // A video needs another program to be run.
        forms.retain(|form| form.name != "mp4");
        Ok(Self {
            book,
            starts: Vec::from_iter(balanced),
            analyst: bounded(&host, analyst, most_time),
            forms,
            engines,
            most_time,
            host,
        })
    }

    /// A person with Black against the default engine.
    pub fn usual_seats(&self) -> Seats {
        [None, Some(Seat { engine: self.engines[0].name.clone(), ..Seat::default() })]
    }

    /// A random line of the list called `name`, or the usual start.
    pub fn start(&self, name: Option<&str>) -> Result<Line> {
        let Some(name) = name else { return Ok(Line::new(self.host.game().start())) };
        let (_, list) = find("opening", name, &self.starts, |it| it.0)?;
        // The cause can name the server's files.
        let line = Openings::draw(&self.host, list, machine::fresh_seed()).map_err(warn);
        line.ok().context("no opening could be drawn; the server's terminal has the cause")
    }

    pub fn plan(&self, seats: &Seats, clock: Option<TimeControl>) -> Result<Plan> {
        let engine = |seat: &Option<Seat>| seat.as_ref().map(|it| self.engine(it)).transpose();
        let engines = [engine(&seats[0])?, engine(&seats[1])?];
        let mode = Mode::of_people(engines.each_ref().map(Option::is_none));
        Ok(Plan { mode, engines, clock: clock.map(TimeControl::clock).transpose()?, ..Plan::STUDY })
    }

    /// The seats that give `plan`, as far as seats can tell it.
    pub fn seats(&self, plan: &Plan) -> Seats {
        let seat = |spec: &EngineSpec| {
            let is_listed = self.engines.iter().any(|it| it.name == spec.name);
            let (engine, evaluator) = match spec.name.rsplit_once('+').filter(|_| !is_listed) {
                Some((engine, evaluator)) => (engine.to_owned(), Some(evaluator.to_owned())),
                None => (spec.name.clone(), None),
            };
            let Limits { time, depth, nodes, .. } = self.own_limits(spec);
            let time = time.and_then(|it| Number::from_f64(it.as_secs_f64()));
            Seat {
                engine,
                evaluator,
                time,
                depth: depth.map(Number::from),
                nodes: nodes.map(Number::from),
            }
        };
        plan.engines.each_ref().map(|spec| spec.as_ref().map(seat))
    }

    /// A plan of the owner's, within the server's limits.
    pub fn bound(&self, plan: Plan) -> Plan {
        let engines =
            plan.engines.map(|spec| spec.map(|it| bounded(&self.host, it, self.most_time)));
        Plan { engines, ..plan }
    }

    /// An engine's limits, without the server's cap on time if it has a depth or a count of nodes.
    pub fn own_limits(&self, spec: &EngineSpec) -> Limits {
        let mut limits = spec.limits;
        let is_sized = limits.depth.is_some() || limits.nodes.is_some();
        limits.time.take_if(|time| is_sized && *time == self.most_time);
        limits
    }

    fn engine(&self, seat: &Seat) -> Result<EngineSpec> {
        let mut spec = find("engine", &seat.engine, &self.engines, |it| &it.name)?.clone();
        if let Some(name) = &seat.evaluator {
            let evaluators = self.evaluators();
            let name = &find("evaluator", name, &evaluators, |it| &it.name)?.name;
            self.host.set(&mut spec, "evaluator", name)?;
            spec.name = format!("{}+{name}", spec.name);
        }
        if let Some(time) = &seat.time {
            let most = self.most_time.as_secs_f64();
            let is_allowed = time.as_f64().is_some_and(|time| (0.001..=most).contains(&time));
            ensure!(is_allowed, "this server allows 0.001 to {most} seconds a move, not {time}");
        }
        let limits = [("time", &seat.time), ("depth", &seat.depth), ("nodes", &seat.nodes)];
        if limits.iter().any(|(_, value)| value.is_some()) {
            spec.limits = Limits::default();
        }
        for (key, value) in limits {
            if let Some(value) = value {
                self.host.set(&mut spec, key, &value.to_string())?;
            }
        }
        Ok(bounded(&self.host, spec, self.most_time))
    }

    fn evaluators(&self) -> Vec<&Plugin> {
        self.host.registry().for_game(PluginKind::Evaluator, self.host.game()).collect()
    }

    fn listing(&self) -> Value {
        let (host, game) = (&self.host, self.host.game());
        let named = host.config().engine_names();
        let mut ranked: Vec<_> = self.engines.iter().collect();
        ranked.sort_by_key(|spec| engines::rank(spec));
        let engines = ranked.into_iter().map(|spec| {
            let plugins = self.host.plugins_of(spec);
            let searcher = plugins.find(PluginKind::Searcher, &spec.searcher.name).ok();
            let is_named = named.contains(&spec.name.as_str());
            let mut own = bounded(&self.host, spec.clone(), self.most_time);
            own.limits = self.own_limits(&own);
            json!({
                "name": spec.name,
                "is_named": is_named,
                "level": engines::level(host, spec).filter(|_| is_named),
                "searcher": spec.searcher.name,
                "about": searcher.filter(|_| !is_named).map_or(engines::about(host, &own), |it| it.about.clone()),
                "takes_evaluator": searcher.is_some_and(|it| it.evaluator_use != EvaluatorUse::Never),
                "evaluator": spec.evaluator.as_ref().map(|it| &it.name),
                "time": own.limits.time.filter(|_| !host.is_repeatable(spec)).map(|it| it.as_secs_f64()),
                "depth": own.limits.depth,
                "nodes": own.limits.nodes,
            })
        });
        let evaluators = self.evaluators().into_iter().map(|it| &it.name);
        let openings =
            self.book.iter().flat_map(|book| sources::openings(&**book, game)).map(|it| it.0);
        json!({
            "name": game.name(),
            "about": host.registry().find(PluginKind::Game, game.name()).ok().map(|it| &it.about),
            "size": game.grid().size,
            "engines": engines.collect::<Vec<_>>(),
            "evaluators": evaluators.collect::<Vec<_>>(),
            "starts": self.starts.iter().map(|it| it.0).collect::<Vec<_>>(),
            "default": self.engines[0].name,
            "formats": self.forms,
            "openings": openings.collect::<BTreeSet<_>>(),
            "empties": game.start().moves_left().map(|_| [EMPTIES.start(), EMPTIES.end()]),
        })
    }
}

/// `spec` with no more than `most_time` for a search. It has no clock, which would also run while
/// the search waits its turn.
fn bounded(host: &Host, mut spec: EngineSpec, most_time: Duration) -> EngineSpec {
    // Settled first, since a time limit would give a fixed level more threads.
    spec.threads = host.threads(&spec);
    if let Some(clock) = spec.limits.clock.take() {
        spec.limits.time.get_or_insert(clock.share(None));
    }
    if !host.is_repeatable(&spec) {
        spec.limits = spec.limits.or_default();
    }
    spec.limits.time = Some(spec.limits.time.map_or(most_time, |time| time.min(most_time)));
    spec
}

fn find<'a, T>(noun: &str, name: &str, all: &'a [T], name_of: fn(&T) -> &str) -> Result<&'a T> {
    let found = all.iter().find(|it| name_of(it) == name);
    Ok(found.ok_or_else(|| Error::unknown(noun, name, all.iter().map(name_of)))?)
}
