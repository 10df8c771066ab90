//! What decides the games and the fits of a run, and so must stay the same when it is resumed.

use othello_core::{InternalLab, OptionSpec, Result, SelfPlay};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::inputs::{BUILT_IN, Paths};
use super::{BATCH, Recipe};

const DEPTH: u32 = 3;
const EXACT: u32 = 12;
const RELABEL: u32 = 8;
const EPOCHS: u32 = 2;

/// The rate of a run from existing weights. At 1 they forget more than a usual run teaches.
const GENTLE_RATE: f32 = 0.1;

/// A setting that is not given is the run's own, or else the default.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Settings {
    depth: Option<u32>,
    exact: Option<u32>,
    seed: Option<u64>,
    relabel: Option<u32>,
    round: Option<u64>,
    window: Option<u64>,
    epochs: Option<u32>,
    rate: Option<f32>,
    #[serde(flatten)]
    pub paths: Paths,
}

impl Settings {
    pub fn options() -> [OptionSpec; 10] {
        let int =
            |name, range, default: u32, help| OptionSpec::int(name, range, default.into(), help);
        [
            OptionSpec::path("from", "Weights to start from: a file, or `built-in`"),
            int(
                "depth",
                1..=30,
                DEPTH,
                "The depth of the searches that choose and score the moves",
            ),
            int("exact", 1..=30, EXACT, "Solve the games exactly from this many empty squares"),
            int(
                "relabel",
                0..=128,
                RELABEL,
                "Search deeper where the score jumps by this many discs; 0 for never",
            ),
            OptionSpec::path(
                "archive",
                "A file or folder of games, from which most new games branch",
            ),
            OptionSpec::path(
                "exclude",
                "Test positions: a game of --archive that reaches one is left out",
            ),
            int("round", 0..=100_000_000, 0, "The games between two fits; 0 for rounds that grow"),
            int(
                "window",
                0..=1_000_000_000,
                0,
                "Fit only this many of the newest games; 0 for the usual share",
            ),
            int("epochs", 1..=100, EPOCHS, "The passes that a fit makes over its games"),
            OptionSpec::float(
                "rate",
                0.01..=4.0,
                1.0,
                "The factor of the learning rates; with --from, the default is 0.1",
            ),
        ]
    }

    pub fn given(lab: &dyn InternalLab) -> Self {
        let options = &lab.job().options;
        let path = |name| match options.text(name).ok().filter(|it| !it.is_empty())? {
            BUILT_IN if name == "from" => Some(BUILT_IN.into()),
            path => Some(std::path::absolute(path).unwrap_or_else(|_| path.into())),
        };
        Self {
            depth: options.int("depth").ok(),
            exact: options.int("exact").ok(),
            seed: lab.job().seed,
            relabel: options.int("relabel").ok(),
            round: options.int("round").ok(),
            window: options.int("window").ok(),
            epochs: options.int("epochs").ok(),
            rate: options.float("rate").ok().map(|it| it as f32),
            paths: Paths { from: path("from"), archive: path("archive"), exclude: path("exclude") },
        }
    }

    /// The settings of a new run.
    pub fn or_default(self) -> Self {
        let rate = if self.paths.from.is_some() { GENTLE_RATE } else { 1.0 };
        self.or(Self {
            depth: Some(DEPTH),
            exact: Some(EXACT),
            seed: Some(0),
            relabel: Some(RELABEL),
            round: Some(0),
            window: Some(0),
            epochs: Some(EPOCHS),
            rate: Some(rate),
            paths: Paths::default(),
        })
    }

    fn or(self, other: Self) -> Self {
        Self {
            depth: self.depth.or(other.depth),
            exact: self.exact.or(other.exact),
            seed: self.seed.or(other.seed),
            relabel: self.relabel.or(other.relabel),
            round: self.round.or(other.round),
            window: self.window.or(other.window),
            epochs: self.epochs.or(other.epochs),
            rate: self.rate.or(other.rate),
            paths: Paths {
                from: self.paths.from.or(other.paths.from),
                archive: self.paths.archive.or(other.paths.archive),
                exclude: self.paths.exclude.or(other.paths.exclude),
            },
        }
    }

    /// The settings with which the run that stored these in `folder` goes on.
    pub fn resumed(self, lab: &dyn InternalLab, folder: &str) -> Result<Self> {
        let given = Self::given(lab);
        let flags = |it: Self| json!(Self { paths: Paths::default(), ..it }).to_string();
        let settings = given.clone().or(self.clone());
        lab.ensure_same_flags(&flags(self.clone().or(given)), &flags(settings.clone()))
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

    pub fn plan(&self) -> SelfPlay {
        let mut plan = SelfPlay::new(self.depth.unwrap_or(DEPTH), self.seed.unwrap_or(0));
        plan.exact = self.exact.unwrap_or(EXACT);
        plan
    }

    pub fn relabel(&self) -> u32 {
        self.relabel.unwrap_or(RELABEL)
    }

    pub fn epochs(&self) -> u32 {
        self.epochs.unwrap_or(EPOCHS)
    }

    pub fn rate(&self) -> f32 {
        self.rate.unwrap_or(1.0)
    }

    /// The batches in the round that follows so many `played`.
    pub fn round_after<W: Recipe>(&self, played: u64) -> u64 {
        batches(self.round).unwrap_or_else(|| W::round_after(played))
    }

    /// The first of so many `played` batches that a fit learns from.
    pub fn oldest_fitted<W: Recipe>(&self, played: u64) -> u64 {
        played.saturating_sub(batches(self.window).unwrap_or_else(|| W::worth_fitting(played)))
    }
}

/// So many `games`, unless that is none. It takes two batches to fit one and hold one out.
fn batches(games: Option<u64>) -> Option<u64> {
    games.filter(|&it| it > 0).map(|it| it.div_ceil(BATCH).max(2))
}
