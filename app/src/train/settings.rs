//! What decides the games of a self-play run, and so must stay the same when it is resumed.

use othello_host::{Context as _, Result, warn};
use serde::{Deserialize, Serialize};

use super::flags;

const DEPTH: u32 = 4;
const EXACT: u32 = 12;

// A setting that is not given is the run's own, or else the default.
#[derive(clap::Args, Clone, Copy, Serialize, Deserialize)]
pub struct Settings {
    /// The depth of the searches that choose and score the moves [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=30))]
    depth: Option<u32>,
    /// Solve the games exactly from this many empty squares [default: 12]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=30))]
    exact: Option<u32>,
    /// The seed of the games and the fits [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Settings {
    pub const DEFAULT: Self = Self { depth: Some(DEPTH), exact: Some(EXACT), seed: Some(0) };

    pub fn depth(self) -> u32 {
        self.depth.unwrap_or(DEPTH)
    }

    pub fn exact(self) -> u32 {
        self.exact.unwrap_or(EXACT)
    }

    pub fn seed(self) -> u64 {
        self.seed.unwrap_or(0)
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            depth: self.depth.or(other.depth),
            exact: self.exact.or(other.exact),
            seed: self.seed.or(other.seed),
        }
    }

    /// The settings with which the run that stored these in `folder` goes on.
    pub fn resumed(self, given: Self, folder: &str) -> Result<Self> {
        let settings = self.or(given);
        flags::ensure_same(&settings, &given.or(self))
            .with_context(|| format!("cannot resume {folder}"))?;
        if self.depth.is_none() || self.exact.is_none() {
            warn(format_args!(
                "{folder} does not record its --depth and --exact, so they cannot be checked: its \
                 games and weights stay, and only new games are played with --depth {} --exact {}",
                settings.depth(),
                settings.exact()
            ));
        }
        Ok(settings)
    }
}
