//! What decides the course of a run, and so must stay the same when it is resumed.

use anyhow::{Result, bail};
use othello_core::text::printable;
use othello_dqn::Network;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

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

    /// Names a flag that differs from the `stored` run's.
    pub fn ensure_same(&self, stored: &Self) -> Result<()> {
        let (given, stored) = (json!(self), json!(stored));
        let mut flags = stored.as_object().into_iter().flatten();
        let Some((flag, value)) = flags.find(|(flag, value)| given[flag] != **value) else {
            return Ok(());
        };
        let text = match value {
            Value::Null => bail!("it was started without --{flag}"),
            Value::String(text) => printable(text, 200),
            Value::Number(number) if number.is_f64() => {
                (number.as_f64().unwrap_or_default() as f32).to_string()
            }
            other => other.to_string(),
        };
        bail!("it was started with --{flag} {text}")
    }
}
