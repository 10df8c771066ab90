//! The files of a training run. Each appears whole or not at all, so a run can be killed anywhere.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use othello_core::text::{printable, read_bytes, read_file};
use othello_learning::{Sample, read_samples};
use serde::{Deserialize, Serialize};

use crate::output::path_text;
use crate::{files, versioned};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    evaluator: String,
    seed: u64,
}

pub struct Folder {
    path: PathBuf,
    evaluator: &'static str,
    pub seed: u64,
}

impl Folder {
    /// Opens the `evaluator`'s run at `path`, or starts one there.
    pub fn open(path: &Path, evaluator: &'static str, seed: Option<u64>) -> Result<Self> {
        let (file, name) = (path.join("training.json"), path_text(path));
        if !file.exists() {
            fs::create_dir_all(path.join("games"))
                .with_context(|| format!("cannot make {name}"))?;
            let manifest =
                Manifest { version: VERSION, evaluator: evaluator.into(), seed: seed.unwrap_or(0) };
            files::write(&file, true, &serde_json::to_vec(&manifest)?)?;
        }
        let Manifest { evaluator: trained, seed: stored, .. } =
            versioned::parse(&read_file(&file, 1 << 16)?, VERSION)
                .with_context(|| format!("cannot read {}", path_text(&file)))?;
        ensure!(trained == evaluator, "{name} holds a run of `train {}`", printable(&trained, 40));
        ensure!(
            seed.is_none_or(|seed| seed == stored),
            "{name} holds a run with the seed {stored}"
        );
        Ok(Self { path: path.to_owned(), evaluator, seed: stored })
    }

    pub fn games(&self, batch: u64) -> PathBuf {
        self.path.join(format!("games/{batch:06}.games"))
    }

    /// The weights that were fitted once so many `batches` had been played.
    pub fn checkpoint(&self, batches: u64) -> PathBuf {
        self.path.join(format!("after-{batches:06}.weights"))
    }

    /// The batches behind the newest checkpoint.
    pub fn batches_fitted(&self) -> Result<u64> {
        let batches =
            |name: &str| name.strip_prefix("after-")?.strip_suffix(".weights")?.parse().ok();
        let entries = fs::read_dir(&self.path).with_context(|| path_text(&self.path))?;
        Ok(entries.flatten().filter_map(|it| batches(it.file_name().to_str()?)).max().unwrap_or(0))
    }

    /// New weights that still lack their error model.
    pub fn draft(&self) -> PathBuf {
        self.path.join("uncalibrated.weights")
    }

    pub fn result(&self) -> PathBuf {
        self.path.join(self.evaluator).with_extension("weights")
    }

    /// Adds a round to the learning curve, in place of any that was cut off before its checkpoint.
    pub fn note(&self, games: u64, positions: usize, errors: [f32; 6]) -> Result<()> {
        const HEADER: &str = "games,positions,error_1,error_11,error_21,error_31,error_41,error_51";
        let file = self.path.join("curve.csv");
        let old = if file.exists() { read_file(&file, 1 << 24)? } else { String::new() };
        let is_earlier = |row: &&str| {
            row.split(',').next().and_then(|it| it.parse().ok()).is_some_and(|it: u64| it < games)
        };
        let new =
            format!("{games},{positions},{}\n", errors.map(|it| format!("{it:.3}")).join(","));
        let rows: Vec<&str> =
            [HEADER].into_iter().chain(old.lines().filter(is_earlier)).chain([&*new]).collect();
        files::write(&file, true, rows.join("\n").as_bytes())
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
