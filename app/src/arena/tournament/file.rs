//! A tournament in a TOML file. Its keys are the flags, and a flag that is given beats its key.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use othello_core::text::{path_text, read_file};
use othello_core::{Error, PluginKind, version};
use othello_host::spec::{Pairs, SpecFile};
use othello_host::{Context as _, Host, Result, bail, config, ensure};
use toml::{Spanned, Value};

use super::Args;
use super::grid::{ALL, Axis};
use crate::arena::args::{GAMES, OPENING_COUNT, OPENING_MOVES, SECONDS, WORKERS};
use crate::args::{key, simd_level, within};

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

/// Fills in what the flags left open, and gives the host of the tournament's game.
pub fn read(host: &Host, path: &Path, args: &mut Args) -> Result<Host> {
    let (text, name) = (read_file(path, LARGEST_FILE)?, path_text(path));
    let located = |span: Range<usize>, cause: &dyn std::fmt::Display| {
        othello_host::located(&name, &text, span, format_args!("{cause}"))
    };
    let table: Table = toml::from_str(&text)
        .map_err(|cause| located(cause.span().unwrap_or_default(), &cause.message()))?;
    let mut entries: Vec<_> = table.iter().collect();
    // These decide how the rest is read.
    entries.sort_by_key(|(key, _)| {
        ["version", "game", "vary", "searchers"].map(|first| key.get_ref() != first)
    });

    let mut reader = Reader {
        host: host.with_spec_file(spec_file(path, &table, args)?),
        folder: path.parent().unwrap_or(path),
        flags_choose_openings: args.run.openings.is_some() || args.run.opening_moves.is_some(),
        flags_set_limits: !args.run.overrides.limits().is_empty(),
        args,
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

/// Tells the keys of the file's SPECs from those on the command line. Faults are left to the reader.
fn spec_file(path: &Path, table: &Table, args: &Args) -> Result<SpecFile> {
    let pairs = |specs: &[String], axes: &[Axis]| {
        let mut pairs = Pairs::default();
        specs.iter().for_each(|text| pairs.add_spec(text));
        axes.iter().for_each(|it| it.values.iter().for_each(|value| pairs.add(&it.key, value)));
        pairs
    };
    let Args { engines, grid, .. } = args;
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
    args: &'a mut Args,
    /// The keys of each of these groups give way together.
    flags_choose_openings: bool,
    flags_set_limits: bool,
}

impl Reader<'_> {
    fn set(&mut self, name: &str, value: &Value) -> Result<()> {
        let Args { engines, gauntlet, game, grid, run, .. } = self.args;
        let path = |text: &str| Ok(self.folder.join(text));
        match name {
            "openings" | "opening_moves" if self.flags_choose_openings => {}
            "time" | "clock" | "depth" | "nodes" if self.flags_set_limits => {}
            "version" => version::check(scalar(value)?, VERSION)?,
            "game" if game.is_some() => {}
            "game" => self.host = self.host.with_game(self.host.registry().game(&scalar(value)?)?),
            "engines" => {
                let listed = list(value)?;
                let scout = grid.scout(&self.host);
                listed.iter().try_for_each(|text| unless_unloadable(scout.spec(text)))?;
                engines.extend(listed);
            }
            "gauntlet" => *gauntlet |= flag(value)?,
            "searchers" if grid.searchers.is_empty() => {
                let scout = grid.scout(&self.host);
                let check = |text: &str| unless_unloadable(scout.evaluator_use(text));
                grid.searchers = names(value, check)?;
            }
            "evaluators" if grid.evaluators.is_empty() => {
                let scout = grid.scout(&self.host);
                // A searcher's own library may hold the evaluator.
                let is_open = grid.searchers.iter().any(|text| text.contains(config::LIBRARY));
                grid.evaluators = names(value, |name| {
                    match scout.registry().find_for(PluginKind::Evaluator, name, scout.game()) {
                        Err(cause) if !is_open => Err(cause.into()),
                        _ => Ok(()),
                    }
                })?;
            }
            "vary" => add_axes("", value, &mut grid.vary)?,
            "games" => fill(&mut run.games, value, within(GAMES))?,
            "seed" => fill(&mut run.seed, value, within(0..=u64::MAX))?,
            "workers" => fill(&mut run.workers, value, within(WORKERS))?,
            "out" => fill(&mut run.out, value, path)?,
            "timeout" => fill(&mut run.timeout, value, within(SECONDS))?,
            "clock_margin" => fill(&mut run.clock_margin, value, within(SECONDS))?,
            "openings" | "opening_moves"
                if run.openings.is_some() || run.opening_moves.is_some() =>
            {
                bail!("give either `openings` or `opening_moves`")
            }
            "openings" => fill(&mut run.openings, value, path)?,
            "opening_moves" => fill(&mut run.opening_moves, value, within(OPENING_MOVES))?,
            "opening_count" => fill(&mut run.opening_count, value, within(OPENING_COUNT))?,
            "time" => fill(&mut run.overrides.time, value, key("time"))?,
            "clock" => fill(&mut run.overrides.clock, value, config::parse_clock)?,
            "depth" => fill(&mut run.overrides.depth, value, key("depth"))?,
            "nodes" => fill(&mut run.overrides.nodes, value, key("nodes"))?,
            "threads" => fill(&mut run.overrides.threads, value, key("threads"))?,
            "hash" => fill(&mut run.overrides.hash, value, key("hash"))?,
            "no_book" => run.overrides.no_book |= flag(value)?,
            "simd" => fill(&mut run.overrides.simd, value, simd_level)?,
            _ => {}
        }
        Ok(())
    }
}

/// An entry whose library does not load is no mistake in the file.
fn unless_unloadable<T>(checked: Result<T>) -> Result<()> {
    checked.map(drop).or_else(|cause| {
        if cause.kind() == othello_host::ErrorKind::Library { Ok(()) } else { Err(cause) }
    })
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
