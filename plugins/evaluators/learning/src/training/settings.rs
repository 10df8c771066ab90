//! What decides the games of a self-play run, and so must stay the same when it is resumed.

use othello_core::{InternalLab, OptionSpec, Result, SelfPlay};
use serde::{Deserialize, Serialize};
use serde_json::json;

const DEPTH: u32 = 4;
const EXACT: u32 = 12;

/// A setting that is not given is the run's own, or else the default.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Settings {
    depth: Option<u32>,
    exact: Option<u32>,
    seed: Option<u64>,
}

impl Settings {
    pub const DEFAULT: Self = Self { depth: Some(DEPTH), exact: Some(EXACT), seed: Some(0) };

    pub fn options() -> [OptionSpec; 2] {
        [
            ("depth", DEPTH, "The depth of the searches that choose and score the moves"),
            ("exact", EXACT, "Solve the games exactly from this many empty squares"),
        ]
        .map(|(name, default, help)| OptionSpec::int(name, 1..=30, default.into(), help))
    }

    pub fn given(lab: &dyn InternalLab) -> Self {
        let given = |name| lab.job().options.int(name).ok();
        Self { depth: given("depth"), exact: given("exact"), seed: lab.job().seed }
    }

    pub fn plan(self) -> SelfPlay {
        let mut plan = SelfPlay::new(self.depth.unwrap_or(DEPTH), self.seed.unwrap_or(0));
        plan.exact = self.exact.unwrap_or(EXACT);
        plan
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            depth: self.depth.or(other.depth),
            exact: self.exact.or(other.exact),
            seed: self.seed.or(other.seed),
        }
    }

    /// The settings with which the run that stored these in `folder` goes on.
    pub fn resumed(self, lab: &dyn InternalLab, folder: &str) -> Result<Self> {
        let given = Self::given(lab);
        let settings = self.or(given);
        lab.ensure_same_flags(&json!(settings).to_string(), &json!(given.or(self)).to_string())
            .map_err(|cause| cause.within(format_args!("cannot resume {folder}")))?;
        if self.depth.is_none() || self.exact.is_none() {
            let SelfPlay { depth, exact, .. } = settings.plan();
            lab.warn(&format!(
                "{folder} does not record its --depth and --exact, so they cannot be checked: its \
                 games and weights stay, and only new games are played with --depth {depth} --exact {exact}"
            ));
        }
        Ok(settings)
    }
}
