//! The files of a training run. Each appears whole or not at all, so a run can be killed anywhere.

use std::fs;
use std::path::{Path, PathBuf};

use othello_core::text::{path_text, printable, read_bytes};
use othello_host::files::{self, RunFolder, Target, versioned};
use othello_host::{Context as _, Result, ensure, warn};
use othello_learning::{Learned, Sample, WeightsFile, read_samples};
use serde::{Deserialize, Serialize};

use super::run_in;
use super::settings::Settings;

const VERSION: u32 = 1;
const MANIFEST: &str = "training.json";
const CURVE: &str = "curve.csv";
const CURVE_HEADER: &str = "games,positions,error_1,error_11,error_21,error_31,error_41,error_51";
/// New weights that still lack their error model.
const UNCALIBRATED: &str = "uncalibrated.weights";

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    evaluator: String,
    #[serde(flatten)]
    settings: Settings,
}

pub struct Folder {
    path: PathBuf,
    rewritten: RunFolder,
    result: String,
    /// The rows so far.
    curve: Vec<String>,
    pub settings: Settings,
}

impl Folder {
    /// Opens the run of `W` at `path`, or starts one there.
    pub fn open<W: Learned>(path: &Path, given: Settings, force: bool) -> Result<Self> {
        let (evaluator, name) = (W::FORMAT.evaluator, path_text(path));
        let result = format!("{evaluator}.weights");
        let names = [&result, CURVE, UNCALIBRATED];
        // Listed before the manifest is looked for, none of these is a parallel shard's without it.
        let checkpoints = numbered(path, "after-", ".weights");
        let batches = numbered(&path.join("games"), "", ".games");
        let manifest = Target::claim(&path.join(MANIFEST), true)?;
        let stored = (!manifest.was_vacant()).then(|| Manifest::read(manifest.path()));

        let (mut rewritten, settings, curve);
        if let Some(stored) = run_in(stored, force)? {
            let trained = printable(&stored.evaluator, 40);
            ensure!(trained == evaluator, "{name} holds a run of `train {trained}`");
            settings = stored.settings.resumed(given, &name)?;
            let looks_own = |file: &Path| match file.file_name() {
                Some(it) if it == CURVE => curve_rows(file).is_some(),
                Some(it) if *it == *result && !checkpoints.is_empty() => {
                    let bytes = fs::read(file).ok();
                    checkpoints.iter().any(|(_, it)| fs::read(it).ok() == bytes)
                }
                _ => WeightsFile::read::<W>(file).is_ok(),
            };
            rewritten = RunFolder::resume(path, &names, force, looks_own)?;
            curve = curve_rows(&path.join(CURVE)).unwrap_or_default();
            rewritten.begin()?;
        } else {
            (settings, curve) = (given.or(Settings::DEFAULT), Vec::new());
            rewritten = RunFolder::start(path, &names, force)?;
            // The run would take these for its own, so they go at once.
            let strays = checkpoints.iter().chain(&batches).map(|it| Target::claim(&it.1, force));
            let strays = strays.collect::<Result<Vec<_>>>()?;
            let games = path.join("games");
            fs::create_dir_all(&games)
                .with_context(|| format!("cannot make {}", path_text(&games)))?;
            strays.iter().try_for_each(Target::remove)?;
            rewritten.begin()?;
            let new = Manifest { version: VERSION, evaluator: evaluator.into(), settings };
            manifest.write(&serde_json::to_vec(&new)?)?;
        }
        Ok(Self { path: path.to_owned(), rewritten, result, curve, settings })
    }

    pub fn games(&self, batch: u64) -> PathBuf {
        self.path.join(format!("games/{batch:06}.games"))
    }

    /// The weights that were fitted once so many `batches` had been played.
    pub fn checkpoint(&self, batches: u64) -> PathBuf {
        self.path.join(format!("after-{batches:06}.weights"))
    }

    /// The batches behind the newest checkpoint.
    pub fn batches_fitted(&self) -> u64 {
        numbered(&self.path, "after-", ".weights").last().map_or(0, |it| it.0)
    }

    /// Lends `weights` to `read` as a file.
    pub fn with_uncalibrated<T>(
        &mut self,
        weights: &[u8],
        read: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<T> {
        self.rewritten.write(UNCALIBRATED, weights)?;
        let found = read(self.rewritten.file(UNCALIBRATED));
        if let Err(cause) = self.rewritten.remove(UNCALIBRATED) {
            warn(format_args!("{cause}"));
        }
        found
    }

    pub fn write_result(&mut self, weights: &[u8]) -> Result<()> {
        self.rewritten.write(&self.result, weights)
    }

    /// Where the newest weights are, provided that every file is in its place.
    pub fn result(&self) -> Result<&Path> {
        self.rewritten.ensure_in_place().map(|()| self.rewritten.file(&self.result))
    }

    /// Adds a round to the learning curve, in place of any that was cut off before its checkpoint.
    pub fn note(&mut self, games: u64, positions: usize, errors: [f32; 6]) -> Result<()> {
        self.curve.retain(|row| {
            row.split(',').next().and_then(|it| it.parse().ok()).is_some_and(|it: u64| it < games)
        });
        let errors = errors.map(|it| format!("{it:.3}")).join(",");
        self.curve.push(format!("{games},{positions},{errors}"));
        let text = format!("{CURVE_HEADER}\n{}\n", self.curve.join("\n"));
        self.rewritten.write(CURVE, text.as_bytes())
    }

    pub fn samples(&self, batches: impl Iterator<Item = u64>) -> Result<Vec<Sample>> {
        let mut samples = Vec::new();
        for path in batches.map(|batch| self.games(batch)) {
            read_samples(&read_bytes(&path, 1 << 24)?, &mut samples)
                .with_context(|| path_text(&path))?;
        }
        Ok(samples)
    }
}

impl Manifest {
    fn read(file: &Path) -> Result<Self> {
        versioned::parse(&files::read_own(file, 1 << 16)?, VERSION)
            .with_context(|| format!("cannot read {}", path_text(file)))
    }
}

/// The rows of `file`, if it is a learning curve.
fn curve_rows(file: &Path) -> Option<Vec<String>> {
    let text = files::read_own(file, 1 << 24).ok()?;
    let mut lines = text.lines();
    let is_row = |row: &str| row.split(',').all(|cell| cell.parse::<f64>().is_ok());
    (lines.next()? == CURVE_HEADER && lines.clone().all(is_row))
        .then(|| lines.map(str::to_owned).collect())
}

/// The files of `folder` that are named as a run numbers its own, in order.
fn numbered(folder: &Path, prefix: &str, suffix: &str) -> Vec<(u64, PathBuf)> {
    let number = |name: &str| {
        let digits = name.strip_prefix(prefix)?.strip_suffix(suffix)?;
        digits.parse().ok().filter(|number: &u64| format!("{number:06}") == digits)
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        entries.filter_map(|it| Some((number(it.file_name().to_str()?)?, it.path()))).collect();
    files.sort();
    files
}
