//! The groups of options that commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use clap::{ArgAction, Args};
use othello_core::simd::Level;
use othello_core::{Clock, EngineSpec, Limits, Line, Side};

use crate::context::Context;
use crate::{output, spec};

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Set-up")]
pub struct SetupArgs {
    /// Read the settings from FILE
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Load plugins from a shared library; may be repeated
    #[arg(long, global = true, value_name = "LIB")]
    pub plugin: Vec<PathBuf>,
    /// The game: othello, othello6, othello4 or checkers
    #[arg(long, global = true)]
    pub game: Option<String>,
    /// Print only JSON objects, one a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Print diagnostics; twice for more. OTHELLO_LOG takes a filter instead
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub verbose: u8,
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// Start from this position: FEN-like rows, 64 squares, or any other form of the game
    #[arg(long, visible_aliases = ["fen", "64"], value_name = "TEXT", allow_hyphen_values = true)]
    pub position: Option<String>,
    /// Play these moves first
    #[arg(long, value_name = "TRANSCRIPT")]
    pub moves: Option<String>,
    /// The side to move in the start position
    #[arg(long, value_name = "B|W")]
    pub player: Option<Side>,
}

impl PositionArgs {
    pub fn line(&self, context: &Context) -> Result<Line> {
        let start = match &self.position {
            Some(text) => {
                let position = context.game.parse_position(text, self.player);
                position.map_err(|it| output::located("--position", text, it.span, it.message))?
            }
            None => {
                let start = *context.game.start().setup();
                context.game.position(&start.with_side(self.player.unwrap_or(start.side)))?
            }
        };
        self.play_moves(Line::new(start))
    }

    /// `line`, followed by the given moves.
    pub fn play_moves(&self, mut line: Line) -> Result<Line> {
        if let Some(text) = &self.moves {
            let played = line.play_transcript(text);
            played.map_err(|it| output::located("--moves", text, it.span, it.message))?;
        }
        Ok(line)
    }
}

/// The flags that override an engine's own settings: limits, threads, hash, book and SIMD level.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Limits")]
pub struct OverrideArgs {
    /// Seconds a move, from 0.001; 0 means 1
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, value_parser = key::<f64>("time"))]
    pub time: Option<f64>,
    /// Seconds a game, and seconds added after each move
    #[arg(long, value_name = "SECONDS[+INCREMENT]", allow_hyphen_values = true, value_parser = spec::parse_clock)]
    pub clock: Option<Clock>,
    /// Moves to look ahead
    #[arg(long, value_name = "N", value_parser = key::<u32>("depth"))]
    pub depth: Option<u32>,
    /// Positions to visit for each move
    #[arg(long, value_name = "N", value_parser = key::<u64>("nodes"))]
    pub nodes: Option<u64>,
    /// Threads to use
    #[arg(long, value_name = "N", value_parser = key::<usize>("threads"))]
    pub threads: Option<usize>,
    /// Memory for the search's table
    #[arg(long, value_name = "MIB", value_parser = key::<usize>("hash"))]
    pub hash: Option<usize>,
    /// Search from the first move, with no opening book
    #[arg(long, help_heading = "Engine")]
    pub no_book: bool,
    /// The instruction set: portable, avx2 or avx512
    #[arg(long, value_name = "LEVEL", help_heading = "Engine", value_parser = simd_level)]
    pub simd: Option<Level>,
}

/// A parser of the numbers in `range`.
pub fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T> + Clone
where
    T: FromStr + PartialOrd + Clone + std::fmt::Display,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number
            .with_context(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

/// A parser for a flag that takes what the engine's key called `name` takes.
pub fn key<T>(name: &'static str) -> impl Fn(&str) -> Result<T> + Clone
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static>,
{
    move |text| Ok(spec::parse_key(name, text)?.to_string().parse()?)
}

/// Reads a level that this CPU runs.
pub fn simd_level(text: &str) -> Result<Level> {
    let level: Level = text.parse()?;
    ensure!(level.is_supported(), "this CPU lacks {level}; its best is {}", Level::best());
    Ok(level)
}

impl OverrideArgs {
    /// The limits that the flags give.
    pub fn limits(&self) -> Result<Limits> {
        let mut limits = Limits::default();
        limits.time = self.time.map(Duration::try_from_secs_f64).transpose()?;
        (limits.clock, limits.depth, limits.nodes) = (self.clock, self.depth, self.nodes);
        Ok(limits)
    }

    pub fn apply(&self, spec: &mut EngineSpec) -> Result<()> {
        spec.limits = spec::layer_limits(spec.limits, self.limits()?);
        spec.threads = self.threads.unwrap_or(spec.threads);
        if spec::has_explicit_threads(spec) {
            spec.threads = spec::threads(spec);
        }
        spec.hash_mib = self.hash.unwrap_or(spec.hash_mib);
        spec.simd = self.simd.or(spec.simd);
        spec.book.take_if(|_| self.no_book);
        Ok(())
    }
}

/// The options of a command that runs one engine.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Engine")]
pub struct EngineArgs {
    /// A named engine or SEARCHER[+EVALUATOR], then any ,key=value
    #[arg(long, value_name = "SPEC")]
    pub engine: Option<String>,
    /// The seed of every random choice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub overrides: OverrideArgs,
}

impl EngineArgs {
    /// The engine, with the flags applied and its thread count settled.
    pub fn spec(&self, context: &Context) -> Result<EngineSpec> {
        let mut spec = context.spec(self.engine.as_deref())?;
        self.overrides.apply(&mut spec)?;
        spec.threads = spec::threads(&spec);
        Ok(spec)
    }

    /// The given seed, or a fresh one.
    pub fn seed(&self) -> u64 {
        use std::hash::BuildHasher;
        // It is short enough to type again, and to pass through any JSON reader.
        self.seed.unwrap_or_else(|| std::hash::RandomState::new().hash_one(0) >> 32)
    }

    /// The seed of a single search, in which ties must fall alike if it is to repeat.
    pub fn search_seed(&self, spec: &EngineSpec) -> u64 {
        if spec::is_repeatable(spec) { self.seed.unwrap_or(0) } else { self.seed() }
    }
}
