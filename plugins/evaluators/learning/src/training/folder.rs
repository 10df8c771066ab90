//! The files of a self-play run.

use std::fs;
use std::path::{Path, PathBuf};

use othello_core::text::{path_text, printable, read_bytes};
use othello_core::{Error, InternalLab, Result, version};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Learner;
use super::checkpoint::{self, Place};
use super::inputs::{Checksums, Inputs};
use super::settings::Settings;
use crate::{Learned, Sample, WeightsFile, read_samples};

const VERSION: u32 = 1;
const MANIFEST: &str = "training.json";
const CURVE: &str = "curve.csv";
const CURVE_HEADER: &str = "games,positions,error_1,error_11,error_21,error_31,error_41,error_51";
const CHECKPOINT: &str = "checkpoint.state";
/// New weights that still lack their error model.
const UNCALIBRATED: &str = "uncalibrated.weights";

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    evaluator: String,
    #[serde(flatten)]
    settings: Settings,
    #[serde(default)]
    checksums: Checksums,
}

pub struct Folder<'a> {
    lab: &'a dyn InternalLab,
    result: String,
    /// The rows so far.
    curve: Vec<String>,
    pub settings: Settings,
    pub inputs: Inputs,
}

impl<'a> Folder<'a> {
    /// Opens the job's run of `W`, or starts one.
    pub fn open<W: Learned>(lab: &'a dyn InternalLab) -> Result<Self> {
        let (evaluator, path) = (W::FORMAT.evaluator, &lab.job().out);
        let (result, name) = (format!("{evaluator}.weights"), path_text(path));
        let names = [&result, CURVE, CHECKPOINT, UNCALIBRATED];
        // A parallel shard writes the manifest first. So files that are listed before the manifest
        // is found missing cannot be that shard's.
        let rounds = numbered(path, "after-", ".weights");
        let batches = numbered(&path.join("games"), "", ".games");
        let mut stored = None;
        lab.find_run(MANIFEST, &mut |file| Manifest::read(file).map(|it| stored = Some(it)))?;

        let Some(stored) = stored else {
            let leftovers: Vec<_> = rounds.into_iter().chain(batches).map(|it| it.1).collect();
            lab.start(&names, &leftovers)?;
            let settings = Settings::given(lab).or_default();
            let inputs = Inputs::read::<W>(lab, &settings.paths, true)?;
            let games = path.join("games");
            fs::create_dir_all(&games).map_err(|cause| {
                Error::new(format!("cannot make {}: {cause}", path_text(&games)))
            })?;
            if path.join(CHECKPOINT).exists() {
                lab.remove(CHECKPOINT);
            }
            let (evaluator, checksums) = (evaluator.into(), inputs.checksums());
            let manifest = Manifest { version: VERSION, evaluator, settings, checksums };
            let json = serde_json::to_vec(&manifest).map_err(|it| Error::new(it.to_string()))?;
            lab.save(MANIFEST, &json)?;
            let settings = manifest.settings;
            return Ok(Self { lab, result, curve: Vec::new(), settings, inputs });
        };
        let trained = printable(&stored.evaluator, 40);
        if trained != evaluator {
            return Err(Error::new(format!("{name} holds a run of `train {trained}`")));
        }
        let settings = stored.settings.resumed(lab, &name)?;
        let needs_start = rounds.is_empty() || Settings::given(lab).paths.from.is_some();
        let inputs = Inputs::read::<W>(lab, &settings.paths, needs_start)
            .and_then(|it| it.ensure_same(stored.checksums).map(|()| it))
            .map_err(|cause| cause.within(format_args!("cannot resume {name}")))?;
        lab.resume(&names, &|file| match file.file_name() {
            Some(it) if it == CURVE => curve_rows(file).is_some(),
            Some(it) if *it == *result && !rounds.is_empty() => {
                let bytes = fs::read(file).ok();
                rounds.iter().any(|(_, it)| fs::read(it).ok() == bytes)
            }
            _ => WeightsFile::read::<W>(file).is_ok(),
        })?;
        let curve = curve_rows(&path.join(CURVE)).unwrap_or_default();
        Ok(Self { lab, result, curve, settings, inputs })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.lab.job().out.join(name)
    }

    /// The batches behind the newest round's weights.
    pub fn batches_fitted(&self) -> u64 {
        numbered(&self.lab.job().out, "after-", ".weights").last().map_or(0, |it| it.0)
    }

    /// Lends `weights` to `read` as a file.
    pub fn with_uncalibrated<T>(
        &self,
        weights: &[u8],
        read: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<T> {
        let found = read(&self.lab.save(UNCALIBRATED, weights)?);
        self.lab.remove(UNCALIBRATED);
        found
    }

    pub fn write_result(&self, weights: &[u8]) -> Result<PathBuf> {
        self.lab.save(&self.result, weights)
    }

    /// Adds a round to the learning curve, in place of any that was cut off before its weights were saved.
    pub fn note(&mut self, games: u64, positions: u64, errors: [f32; 6]) -> Result<()> {
        self.curve.retain(|row| {
            row.split(',').next().and_then(|it| it.parse().ok()).is_some_and(|it: u64| it < games)
        });
        let errors = errors.map(|it| format!("{it:.3}")).join(",");
        self.curve.push(format!("{games},{positions},{errors}"));
        let text = format!("{CURVE_HEADER}\n{}\n", self.curve.join("\n"));
        self.lab.save(CURVE, text.as_bytes()).map(drop)
    }

    /// Replaces `samples` with those of the `batches`, in their order.
    pub fn load(&self, batches: &[u64], samples: &mut Vec<Sample>) -> Result<()> {
        samples.clear();
        for batches in batches.chunks(2 * rayon::current_num_threads()) {
            let read = |&batch: &u64| {
                let path = self.path(&games(batch));
                read_samples(&read_bytes(&path, 1 << 24)?).map_err(|it| it.within(path_text(&path)))
            };
            for found in batches.par_iter().map(read).collect::<Vec<_>>() {
                samples.extend(found?);
            }
        }
        Ok(())
    }

    pub fn save_checkpoint<W>(&self, place: Place, learner: &mut impl Learner<W>) -> Result<()> {
        self.lab.save(CHECKPOINT, &checkpoint::write(place, learner)).map(drop)
    }

    /// The learner as the run last saved it, if it has.
    pub fn checkpoint<W, L: Learner<W>>(&self) -> Result<Option<(L, Place)>> {
        let path = self.path(CHECKPOINT);
        let read = || {
            let (file, mut learner) = (read_bytes(&path, 1 << 28)?, L::new(0));
            let place = checkpoint::read(&file, &mut learner);
            Ok((learner, place.map_err(|cause| cause.within(path_text(&path)))?))
        };
        path.exists().then(read).transpose()
    }
}

impl Manifest {
    fn read(file: &Path) -> Result<Self> {
        let (bytes, name) = (read_bytes(file, 1 << 16)?, path_text(file));
        let text = str::from_utf8(&bytes)
            .map_err(|cause| Error::new(format!("{name} is not UTF-8: {cause}")))?;
        Self::parse(text).map_err(|cause| cause.within(format_args!("cannot read {name}")))
    }

    fn parse(text: &str) -> Result<Self> {
        let damaged = |cause: serde_json::Error| Error::new(cause.to_string());
        let object: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
        let found = object.get("version");
        version::check(found.ok_or_else(|| Error::new("the format version is missing"))?, VERSION)?;
        serde_json::from_str(text).map_err(damaged)
    }
}

/// The name of a batch of games.
pub fn games(batch: u64) -> String {
    format!("games/{batch:06}.games")
}

/// The name of the weights that were fitted once so many `batches` had been played.
pub fn weights_after(batches: u64) -> String {
    format!("after-{batches:06}.weights")
}

/// The rows of `file`, if it is a learning curve.
fn curve_rows(file: &Path) -> Option<Vec<String>> {
    let text = String::from_utf8(read_bytes(file, 1 << 24).ok()?).ok()?;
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
