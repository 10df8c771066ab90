//! The groups of options that commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ArgAction, Args};
use othello_core::simd::Level;
use othello_core::{Clock, EngineSpec, Limits, Line, Side};
use othello_formats::filter::{Filter, Words, Years};
use othello_host::config::{self, key, simd_level};
use othello_host::game_files::Input;
use othello_host::spec::Overrides;
use othello_host::{Host, HostOptions, Result, located, machine};
use othello_play::lines;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Set-up")]
pub struct SetupArgs {
    /// Read the settings from FILE
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Load plugins from a shared library or a Python file; may be repeated
    #[arg(long, global = true, value_name = "LIB")]
    pub plugin: Vec<PathBuf>,
    #[arg(long, global = true, help = game_help())]
    pub game: Option<String>,
    /// Print only JSON objects, one a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Print diagnostics; twice for more. OTHELLO_LOG takes a filter instead
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub verbose: u8,
}

fn game_help() -> String {
    // A faulty registry is reported when a command needs it.
    let registry = othello_builtin::registry().unwrap_or_default();
    format!("The game: {}", registry.games().map(|it| it.name()).collect::<Vec<_>>().join(", "))
}

impl SetupArgs {
    pub fn options(&self) -> HostOptions {
        let mut options = HostOptions::default();
        (options.config, options.game) = (self.config.clone(), self.game.clone());
        options.libraries.clone_from(&self.plugin);
        options
    }

    pub fn host(&self) -> Result<Host> {
        Host::load(&self.options())
    }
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
    pub fn line(&self, host: &Host) -> Result<Line> {
        let start = lines::start(host.game(), "--position", self.position.as_deref(), self.player)?;
        self.play_moves(Line::new(start))
    }

    /// `line`, followed by the given moves.
    pub fn play_moves(&self, mut line: Line) -> Result<Line> {
        if let Some(text) = &self.moves {
            let played = line.play_transcript(text);
            played.map_err(|it| located("--moves", text, it.span, it.message))?;
        }
        Ok(line)
    }
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Filter")]
pub struct FilterArgs {
    /// Only the games of a player whose name holds these words, whatever their case and accents
    #[arg(long, value_name = "NAME", value_parser = words)]
    by: Option<Words>,
    /// Only those in which that player had this colour
    #[arg(long = "as", value_name = "B|W", requires = "by")]
    side: Option<Side>,
    /// Only the games of these years, such as 2015-2020, 2015- or 2015
    #[arg(long, value_name = "A-B", allow_hyphen_values = true)]
    years: Option<Years>,
    /// Only the games of an event whose name holds these words
    #[arg(long, value_name = "TEXT", value_parser = words)]
    event: Option<Words>,
}

impl FilterArgs {
    pub fn get(&self) -> Filter {
        let Self { by, side, years, event } = self.clone();
        Filter { player: by.unwrap_or_default(), side, years, event: event.unwrap_or_default() }
    }
}

fn words(text: &str) -> Result<Words, &'static str> {
    Some(Words::new(text)).filter(|it| !it.is_empty()).ok_or("it holds no word")
}

/// The flags that override an engine's own settings: limits, threads, hash, book and SIMD level.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Limits")]
pub struct OverrideArgs {
    /// Seconds a move, from 0.001; 0 means 1
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, value_parser = key::<f64>("time"))]
    pub time: Option<f64>,
    /// Seconds a game, and seconds added after each move
    #[arg(long, value_name = "SECONDS[+INCREMENT]", allow_hyphen_values = true, value_parser = config::parse_clock)]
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
    /// The instruction set: portable, neon, avx2 or avx512
    #[arg(long, value_name = "LEVEL", help_heading = "Engine", value_parser = simd_level)]
    pub simd: Option<Level>,
}

/// The games that an argument stands for: `-` is standard input.
pub fn games(host: &Host, argument: &Path) -> Result<Input> {
    match argument.to_str() {
        Some("-") => Input::of_reader(host, "standard input", std::io::stdin()),
        _ => Input::of_argument(host, argument),
    }
}

impl OverrideArgs {
    /// The limits that the flags give.
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.time = self.time.map(Duration::from_secs_f64);
        (limits.clock, limits.depth, limits.nodes) = (self.clock, self.depth, self.nodes);
        limits
    }

    pub fn get(&self) -> Overrides {
        let &Self { threads, hash: hash_mib, no_book, simd, .. } = self;
        Overrides { limits: self.limits(), threads, hash_mib, no_book, simd }
    }

    pub fn apply(&self, spec: &mut EngineSpec) {
        self.get().apply(spec);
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
    pub fn spec(&self, host: &Host) -> Result<EngineSpec> {
        let mut spec = host.spec_or_default(self.engine.as_deref())?;
        self.overrides.apply(&mut spec);
        spec.threads = host.threads(&spec);
        Ok(spec)
    }

    /// The given seed, or a fresh one.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(machine::fresh_seed)
    }

    /// The given seed, or the one that suits a single search.
    pub fn search_seed(&self, host: &Host, spec: &EngineSpec) -> u64 {
        self.seed.unwrap_or_else(|| host.search_seed(spec))
    }
}
