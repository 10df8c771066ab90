//! What decides the course of a run, and so must stay the same when it is resumed.

use std::path::Path;

use othello_core::{EngineSpec, Error, InternalLab, Result};
use same_file::is_same_file;
use serde::{Deserialize, Serialize};

/// The games that are played with the same weights, before the network learns from them.
pub const BATCH: u64 = 50;

/// The rate at which the labelled games start. It falls to zero at their end.
const LABELLED_RATE: f32 = 0.005;

/// The rate against the teacher of a network that has learned already, unless one is given.
const HEAD_START_RATE: f32 = 2e-4;

/// Each field has the name of its flag.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
    pub teacher: String,
    pub labelled_games: u64,
    pub from: Option<String>,
    pub random_moves: u32,
    pub shaping: f32,
    learning_rate: f32,
    pub seed: u64,
}

impl Settings {
    pub fn new(lab: &dyn InternalLab) -> Result<Self> {
        let (options, given) = (lab.options(), &lab.job().options);
        let mut settings = Self {
            teacher: options.text("teacher")?.to_owned(),
            labelled_games: options.int::<u64>("labelled-games")?.next_multiple_of(BATCH),
            from: given.text("from").ok().map(str::to_owned),
            random_moves: options.int("random-moves")?,
            shaping: options.float("shaping")? as f32,
            learning_rate: options.float("learning-rate")? as f32,
            seed: lab.seed(),
        };
        if settings.has_head_start() && given.get("learning-rate").is_none() {
            settings.learning_rate = HEAD_START_RATE;
        }
        Ok(settings)
    }

    /// Whether the network has learned something before it meets the teacher.
    fn has_head_start(&self) -> bool {
        self.labelled_games > 0 || self.from.is_some()
    }

    /// The learning rate once so many `games` have been played.
    pub fn rate(&self, games: u64) -> f32 {
        match self.labelled_games.saturating_sub(games) {
            0 => self.learning_rate,
            left => LABELLED_RATE * left as f32 / self.labelled_games as f32,
        }
    }

    /// The chance of a random move by then. It does not depend on the run's length, which may grow.
    pub fn epsilon(&self, games: u64) -> f64 {
        const LEAST: f64 = 0.05;
        if self.has_head_start() { LEAST } else { (200.0 / (200 + games) as f64).max(LEAST) }
    }
}

/// What the teacher and the first weights were, since the [`Settings`] hold only their names.
#[derive(Serialize, Deserialize)]
pub struct Sources {
    /// Its fingerprint.
    teacher: serde_json::Value,
    /// The hash of the first weights.
    from: Option<String>,
}

impl Sources {
    /// Once a run has begun, its first weights may be gone, or replaced by its own `result`.
    pub fn new(
        lab: &dyn InternalLab,
        settings: &Settings,
        teacher: &EngineSpec,
        result: &Path,
    ) -> Result<Self> {
        let from = settings.from.as_ref().map(Path::new);
        let from = from.filter(|it| it.is_file() && !is_same_file(it, result).unwrap_or(false));
        let from = from.map(|file| lab.hash(file)).transpose()?;
        Ok(Self { teacher: lab.fingerprint(teacher)?.parse().expect("it is JSON"), from })
    }

    pub fn ensure_same(&self, lab: &dyn InternalLab, given: &Self) -> Result<()> {
        if let (Some(was), Some(is)) = (&self.from, &given.from)
            && was != is
        {
            return Err(Error::new(format!(
                "the file of --from has changed: it was {was}, not {is}"
            )));
        }
        lab.ensure_same_engine(&self.teacher.to_string(), &given.teacher.to_string())
            .map_err(|cause| cause.within("the engine of --teacher has changed"))
    }
}
