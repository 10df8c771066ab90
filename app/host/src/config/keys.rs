//! The keys that every engine has, whatever its plugins.

use std::sync::LazyLock;
use std::time::Duration;

use othello_core::text::printable;
use othello_core::{Clock, EngineSpec, Limits, OptionSpec, OptionType, Value};

use crate::{Context as _, Result, bail, ensure, machine};

/// The key of the library that an engine's plugins come from.
pub const LIBRARY: &str = "library";

pub const NEXT_BOOK: &str = "next_book";

const LEAST_SECONDS: f64 = 0.001;
const MOST_SECONDS: f64 = 1e6;

/// The declarations of the keys.
pub fn engine_keys() -> &'static [OptionSpec] {
    static KEYS: LazyLock<Vec<OptionSpec>> = LazyLock::new(|| {
        let text =
            |name, help| OptionSpec::new(name, OptionType::Text, Value::Text(String::new()), help);
        let (hash, memory) = (EngineSpec::DEFAULT_HASH_MIB as i64, machine::memory_mib());
        vec![
            text("searcher", "The searcher"),
            text("evaluator", "The evaluator, or auto for the game's best"),
            text("book", "The book, or none"),
            text(NEXT_BOOK, "The book to go on in when that one has no move, or none"),
            OptionSpec::path(LIBRARY, "The library that the engine's plugins come from"),
            OptionSpec::float("time", LEAST_SECONDS..=MOST_SECONDS, 1.0, "Seconds a move"),
            text("clock", "Seconds a game, as SECONDS[+INCREMENT]"),
            OptionSpec::int("depth", 1..=Limits::MAX_DEPTH.into(), 6, "Moves to look ahead"),
            OptionSpec::int("nodes", 1..=i64::MAX, 1_000_000, "Positions to visit"),
            OptionSpec::int("threads", 1..=1_000_000, 1, "Threads to search on"),
            OptionSpec::int("hash", 1..=memory, hash, "MiB for tables and trees"),
            OptionSpec::int("random_moves", 0..=1000, 0, "First moves to play at random"),
            text("simd", "The instruction set"),
            OptionSpec::flag("isolate", false, "Whether to run in a child process"),
            text("name", "The name in menus, logs and tables"),
        ]
    });
    &KEYS
}

pub(crate) fn engine_key(name: &str) -> Option<&'static OptionSpec> {
    engine_keys().iter().find(|option| option.name == name)
}

/// Reads and checks the typed value of an engine's key.
pub fn parse_key(name: &str, text: &str) -> Result<Value> {
    let option = engine_key(name).context("no such key")?;
    match text.trim().parse() {
        Ok(0.0) if name == "time" => Ok(option.default.clone()),
        _ => Ok(option.parse(text)?),
    }
}

/// Reads `SECONDS[+INCREMENT]`.
pub fn parse_clock(text: &str) -> Result<Clock> {
    let seconds = |text: &str, least: f64| {
        let number = text.trim().parse().ok().filter(|it| (least..=MOST_SECONDS).contains(it));
        number.map(Duration::from_secs_f64)
    };
    let (remaining, increment) = text.split_once('+').unwrap_or((text, "0"));
    match (seconds(remaining, LEAST_SECONDS), seconds(increment, 0.0)) {
        (Some(remaining), Some(increment)) => Ok(Clock::new(remaining, increment)),
        _ => bail!(
            "`clock` must be SECONDS[+INCREMENT], with {LEAST_SECONDS} to {MOST_SECONDS} seconds, \
             not `{}`",
            printable(text, 40)
        ),
    }
}

/// Sets a key that names no plugin.
pub(crate) fn set_key(spec: &mut EngineSpec, name: &str, text: &str) -> Result<()> {
    match (name, parse_key(name, text)?) {
        ("time", Value::Float(seconds)) => {
            spec.limits.time = Some(Duration::from_secs_f64(seconds))
        }
        ("clock", _) => spec.limits.clock = Some(parse_clock(text)?),
        ("depth", Value::Int(depth)) => spec.limits.depth = Some(depth.try_into()?),
        ("nodes", Value::Int(nodes)) => spec.limits.nodes = Some(nodes.try_into()?),
        ("threads", Value::Int(threads)) => spec.threads = threads.try_into()?,
        ("hash", Value::Int(mib)) => spec.hash_mib = mib.try_into()?,
        ("random_moves", Value::Int(moves)) => spec.random_moves = moves.try_into()?,
        ("simd", Value::Text(level)) => spec.simd = Some(level.parse()?),
        ("isolate", Value::Flag(isolate)) => spec.isolate = Some(isolate),
        ("name", Value::Text(name)) => {
            ensure!(!name.is_empty(), "`name` must not be empty");
            spec.name = name;
        }
        _ => bail!("`{name}` decides which plugins there are"),
    }
    Ok(())
}

/// The limits that hold when a higher layer gives `over`.
///
/// A depth or node count asks for a search of that size, so no older limit may cut it short. A time
/// only bounds the wait: a level that is defined by its depth stays that level.
pub fn layer_limits(under: Limits, mut over: Limits) -> Limits {
    if over.is_empty() {
        return under;
    }
    if over.depth.is_none() && over.nodes.is_none() {
        (over.depth, over.nodes) = (under.depth, under.nodes);
    }
    over
}
