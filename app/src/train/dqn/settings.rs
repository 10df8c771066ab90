//! What decides the course of a run, and so must stay the same when it is resumed.

use std::path::Path;

use othello_core::EngineSpec;
use othello_dqn::Network;
use othello_host::{Context as _, Host, Result, ensure, files};
use othello_lab::arena::Entrant;
use same_file::is_same_file;
use serde::{Deserialize, Serialize};

use super::Args;

/// The games that are played with the same weights, before the network learns from them.
pub const BATCH: u64 = 50;

/// The rate at which the labelled games start. It falls to zero at their end.
const LABELLED_RATE: f32 = 0.005;

/// Each field has the name of its flag.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
    pub teacher: String,
    pub labelled_games: u64,
    from: Option<String>,
    pub random_moves: u32,
    pub shaping: f32,
    learning_rate: f32,
    pub seed: u64,
}

impl Settings {
    pub fn new(network: Network, args: &Args) -> Self {
        let teacher = if network == Network::Resnet { "teacher-easy" } else { "random" };
        let has_head_start = args.labelled_games > 0 || args.from.is_some();
        Self {
            teacher: args.teacher.as_deref().unwrap_or(teacher).to_owned(),
            labelled_games: args.labelled_games.next_multiple_of(BATCH),
            from: args.from.as_ref().map(|file| file.to_string_lossy().into_owned()),
            random_moves: args.random_moves,
            shaping: args.shaping,
            learning_rate: args.learning_rate.unwrap_or(if has_head_start { 2e-4 } else { 1e-3 }),
            seed: args.seed,
        }
    }

    /// The learning rate once so many `games` have been played.
    pub fn rate(&self, games: u64) -> f32 {
        match self.labelled_games.saturating_sub(games) {
            0 => self.learning_rate,
            left => LABELLED_RATE * left as f32 / self.labelled_games as f32,
        }
    }

    /// The chance of a random move then. It does not depend on the run's length, which may grow.
    pub fn epsilon(&self, games: u64) -> f64 {
        const LEAST: f64 = 0.05;
        let is_trained = self.labelled_games > 0 || self.from.is_some();
        if is_trained { LEAST } else { (200.0 / (200 + games) as f64).max(LEAST) }
    }
}

/// What the names among the [`Settings`] stood for.
#[derive(Serialize, Deserialize)]
pub struct Sources {
    teacher: Entrant,
    /// The hash of the first weights.
    from: Option<String>,
}

impl Sources {
    /// Once a run has begun, its first weights may be gone, or replaced by its own `result`.
    pub fn new(host: &Host, args: &Args, teacher: &EngineSpec, result: &Path) -> Result<Self> {
        let from = args
            .from
            .as_deref()
            .filter(|it| it.is_file() && !is_same_file(it, result).unwrap_or(false));
        let from = from.map(files::hash).transpose()?;
        Ok(Self { teacher: Entrant::of(host, teacher, true)?, from })
    }

    pub fn ensure_same(&self, given: &Self) -> Result<()> {
        if let (Some(was), Some(is)) = (&self.from, &given.from) {
            ensure!(was == is, "the file of --from has changed: it was {was}, not {is}");
        }
        self.teacher.ensure_same(&given.teacher).context("the engine of --teacher has changed")
    }
}
