//! A tournament in a TOML file. Its keys are the flags, and a flag that is given beats its key.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use othello_core::text::{self, path_text};
use othello_core::{Error, PluginKind, version};
use othello_host::config::{self, key, simd_level, within};
use othello_host::spec::{Pairs, SpecFile};
use othello_host::{Context as _, ErrorKind, Host, Result, bail, ensure};
use toml::{Spanned, Value};

use super::entries::Tournament;
use super::grid::{ALL, Axis};
use crate::arena::openings::BOOK;
use crate::arena::options::{GAMES, OPENING_COUNT, OPENING_MOVES, SECONDS, WORKERS};

const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 64 << 10;

const KEYS: [&str; 24] = [
    "version",
    "game",
    "engines",
    "gauntlet",
    "searchers",
    "evaluators",
    "vary",
    "games",
    "seed",
    "workers",
    "out",
    "timeout",
    "clock_margin",
    "openings",
    "opening_moves",
    "opening_count",
    "time",
    "clock",
    "depth",
    "nodes",
    "threads",
    "hash",
    "no_book",
    "simd",
];

type Table = BTreeMap<Spanned<String>, Spanned<Value>>;

/// Fills in what the flags left open, and gives the host of the tournament's game. With
/// `keeps_game`, that is the game of `host` whatever the file says.
pub fn read_file(
    host: &Host,
    path: &Path,
    tournament: &mut Tournament,
    keeps_game: bool,
) -> Result<Host> {
    let (text, name) = (text::read_file(path, LARGEST_FILE)?, path_text(path));
    let located =
        |span: Range<usize>, cause: &dyn Display| othello_host::located(&name, &text, span, cause);
    let table: Table = toml::from_str(&text)
        .map_err(|cause| located(cause.span().unwrap_or_default(), &cause.message()))?;
    let mut entries: Vec<_> = table.iter().collect();
    // These decide how the rest is read.
    entries.sort_by_key(|(key, _)| {
        ["version", "game", "vary", "searchers"].map(|first| key.get_ref() != first)
    });

    let mut reader = Reader {
        host: host.with_spec_file(spec_file(path, &table, tournament)?),
        folder: path.parent().unwrap_or(path),
        flags_choose_openings: tournament.options.openings.is_some()
            || tournament.options.opening_moves.is_some(),
        flags_set_limits: !tournament.options.limits.is_empty(),
        keeps_game,
        tournament,
    };
    for (key, value) in entries {
        let name = key.get_ref().replace('-', "_");
        if !KEYS.contains(&name.as_str()) {
            return Err(located(key.span(), &Error::unknown("key", key.get_ref(), KEYS)));
        }
        reader.set(&name, value.get_ref()).map_err(|cause| located(value.span(), &cause))?;
    }
    Ok(reader.host)
}

/// Records which keys of the SPECs come from the file, and which from the command line. Mistakes
/// are ignored here, since the [`Reader`] reports them.
fn spec_file(path: &Path, table: &Table, tournament: &Tournament) -> Result<SpecFile> {
    let pairs = |specs: &[String], axes: &[Axis]| {
        let mut pairs = Pairs::default();
        specs.iter().for_each(|text| pairs.add_spec(text));
        axes.iter().for_each(|it| it.values.iter().for_each(|value| pairs.add(&it.key, value)));
        pairs
    };
    let Tournament { engines, grid, .. } = tournament;
    let values = |key| table.get(key).and_then(|it| list(it.get_ref()).ok()).unwrap_or_default();
    let (mut specs, mut axes) = (values("engines"), grid.vary.clone());
    // A flag beats its key.
    specs.extend(values("searchers").into_iter().filter(|_| grid.searchers.is_empty()));
    let _ = table.get("vary").map(|vary| add_axes("", vary.get_ref(), &mut axes));
    let typed = pairs(&[&engines[..], &grid.searchers].concat(), &grid.vary);
    SpecFile::new(path, pairs(&specs, &axes[grid.vary.len()..]), typed)
}

struct Reader<'a> {
    host: Host,
    folder: &'a Path,
    tournament: &'a mut Tournament,
    keeps_game: bool,
    /// A flag of either group overrides all the keys of that group.
    flags_choose_openings: bool,
    flags_set_limits: bool,
}

impl Reader<'_> {
    fn set(&mut self, name: &str, value: &Value) -> Result<()> {
        let Tournament { engines, gauntlet, grid, options } = self.tournament;
        let path = |text: &str| Ok(self.folder.join(text));
        let seconds = |text: &str| key("time")(text).map(Duration::from_secs_f64);
        match name {
            "openings" | "opening_moves" if self.flags_choose_openings => {}
            "time" | "clock" | "depth" | "nodes" if self.flags_set_limits => {}
            "version" => version::check(scalar(value)?, VERSION)?,
            "game" if self.keeps_game => {}
            "game" => self.host = self.host.with_game(self.host.registry().game(&scalar(value)?)?),
            "engines" => {
                let listed = list(value)?;
                let host = grid.with_libraries(&self.host);
                listed.iter().try_for_each(|text| unless_unloadable(host.spec(text)))?;
                engines.extend(listed);
            }
            "gauntlet" => *gauntlet |= flag(value)?,
            "searchers" if grid.searchers.is_empty() => {
                let host = grid.with_libraries(&self.host);
                let check = |text: &str| unless_unloadable(host.evaluator_use(text));
                grid.searchers = names(value, check)?;
            }
            "evaluators" if grid.evaluators.is_empty() => {
                let host = grid.with_libraries(&self.host);
                // A searcher's own library may hold the evaluator.
                let is_open = grid.searchers.iter().any(|text| text.contains(config::LIBRARY));
                grid.evaluators = names(value, |name| {
                    match host.registry().find_for(PluginKind::Evaluator, name, host.game()) {
                        Err(cause) if !is_open => Err(cause.into()),
                        _ => Ok(()),
                    }
                })?;
            }
            "vary" => add_axes("", value, &mut grid.vary)?,
            "games" => fill(&mut options.games, value, within(GAMES))?,
            "seed" => fill(&mut options.seed, value, within(0..=u64::MAX))?,
            "workers" => fill(&mut options.workers, value, within(WORKERS))?,
            "out" => fill(&mut options.out, value, path)?,
            "timeout" => fill(&mut options.timeout, value, within(SECONDS))?,
            "clock_margin" => fill(&mut options.clock_margin, value, within(SECONDS))?,
            "openings" | "opening_moves"
                if options.openings.is_some() || options.opening_moves.is_some() =>
            {
                bail!("give either `openings` or `opening_moves`")
            }
            "openings" => fill(&mut options.openings, value, |text| match text {
                BOOK if !self.folder.join(BOOK).exists() => Ok(BOOK.into()),
                _ => path(text),
            })?,
            "opening_moves" => fill(&mut options.opening_moves, value, within(OPENING_MOVES))?,
            "opening_count" => fill(&mut options.opening_count, value, within(OPENING_COUNT))?,
            "time" => fill(&mut options.limits.time, value, seconds)?,
            "clock" => fill(&mut options.limits.clock, value, config::parse_clock)?,
            "depth" => fill(&mut options.limits.depth, value, key("depth"))?,
            "nodes" => fill(&mut options.limits.nodes, value, key("nodes"))?,
            "threads" => fill(&mut options.overrides.threads, value, key("threads"))?,
            "hash" => fill(&mut options.overrides.hash_mib, value, key("hash"))?,
            "no_book" => options.overrides.no_book |= flag(value)?,
            "simd" => fill(&mut options.overrides.simd, value, simd_level)?,
            _ => {}
        }
        Ok(())
    }
}

/// An entry whose library does not load is no mistake in the file.
fn unless_unloadable<T>(checked: Result<T>) -> Result<()> {
    match checked {
        Err(cause) if cause.kind() != ErrorKind::Library => Err(cause),
        _ => Ok(()),
    }
}

fn fill<T>(slot: &mut Option<T>, value: &Value, parse: impl Fn(&str) -> Result<T>) -> Result<()> {
    slot.get_or_insert(parse(&scalar(value)?)?);
    Ok(())
}

/// A value as it would be typed after its flag.
fn scalar(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        Value::Boolean(flag) => Ok(flag.to_string()),
        _ => bail!("expected a number or text, found {}", value.type_str()),
    }
}

fn flag(value: &Value) -> Result<bool> {
    value.as_bool().context("expected true or false")
}

fn list(value: &Value) -> Result<Vec<String>> {
    match value {
        Value::Array(items) => items.iter().map(scalar).collect(),
        _ => Ok(vec![scalar(value)?]),
    }
}

/// The names of one side of the grid, each of which passes `check`.
fn names(value: &Value, check: impl Fn(&str) -> Result<()>) -> Result<Vec<String>> {
    let names = list(value)?;
    names.iter().filter(|name| *name != ALL).try_for_each(|name| check(name))?;
    Ok(names)
}

/// Adds the keys of a table, where `plugin.key` is a table within it.
fn add_axes(prefix: &str, table: &Value, axes: &mut Vec<Axis>) -> Result<()> {
    for (name, value) in table.as_table().context("expected a table of key = [values]")? {
        let key = format!("{prefix}{name}");
        if value.is_table() {
            add_axes(&format!("{key}."), value, axes)?;
        } else if axes.iter().all(|axis| axis.key != key) {
            let values = list(value)?;
            ensure!(!values.is_empty(), "a key to vary needs a value");
            axes.push(Axis { key, values });
        }
    }
    Ok(())
}
