//! The groups of options that commands share.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use othello_core::simd::Level;
use othello_core::{EngineSpec, Line, Side};

use crate::context::Context;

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
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// Start from this position
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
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
        let mut line = Line::new(match &self.position {
            Some(text) => context.game.parse_position(text, self.player)?,
            None => context.game.start(),
        });
        line.play_transcript(self.moves.as_deref().unwrap_or_default())?;
        Ok(line)
    }
}

/// The flags that override an engine's own settings: limits, threads, hash, book and SIMD level.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Limits")]
pub struct OverrideArgs {
    /// Seconds a move
    #[arg(long, value_name = "SECONDS")]
    pub time: Option<f64>,
    /// Moves to look ahead
    #[arg(long, value_name = "N")]
    pub depth: Option<u32>,
    /// Threads to search on
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,
    /// Memory for the search's table
    #[arg(long, value_name = "MIB")]
    pub hash: Option<usize>,
    /// The instruction set: portable, avx2 or avx512
    #[arg(long, value_name = "LEVEL")]
    pub simd: Option<Level>,
}

impl OverrideArgs {
    pub fn apply(&self, spec: &mut EngineSpec) -> Result<()> {
        if self.time.is_some() || self.depth.is_some() {
            spec.limits.time = self.time.map(std::time::Duration::try_from_secs_f64).transpose()?;
            spec.limits.depth = self.depth;
        }
        spec.threads = self.threads.unwrap_or(spec.threads);
        spec.hash_mib = self.hash.unwrap_or(spec.hash_mib);
        spec.simd = self.simd.or(spec.simd);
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
    pub fn spec(&self, context: &Context) -> Result<EngineSpec> {
        let mut spec = context.spec(self.engine.as_deref())?;
        self.overrides.apply(&mut spec)?;
        Ok(spec)
    }

    /// The given seed, or a fresh one.
    pub fn seed(&self) -> u64 {
        use std::hash::BuildHasher;
        self.seed.unwrap_or_else(|| std::hash::RandomState::new().hash_one(0))
    }
}
