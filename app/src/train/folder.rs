//! The files of a training run. Each appears whole or not at all, so a run can be killed anywhere.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use othello_pattern::training::{self, Sample};
use serde::{Deserialize, Serialize};

use crate::output::path_text;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    seed: u64,
}

pub struct Folder {
    path: PathBuf,
    pub seed: u64,
}

impl Folder {
    /// Opens the run at `path`, or starts one there.
    pub fn open(path: &Path, seed: Option<u64>) -> Result<Self> {
        let (file, name) = (path.join("training.json"), path_text(path));
        if !file.exists() {
            fs::create_dir_all(path.join("games"))
                .with_context(|| format!("cannot make {name}"))?;
            write(
                &file,
                &serde_json::to_vec(&Manifest { version: VERSION, seed: seed.unwrap_or(0) })?,
            )?;
        }
        let manifest: Manifest =
            serde_json::from_str(&othello_core::text::read_file(&file, 1 << 16)?)
                .with_context(|| format!("{} is damaged", path_text(&file)))?;
        let Manifest { version, seed: stored } = manifest;
        ensure!(version == VERSION, "{name} has format version {version}, not {VERSION}");
        ensure!(
            seed.is_none_or(|seed| seed == stored),
            "{name} holds a run with the seed {stored}"
        );
        Ok(Self { path: path.to_owned(), seed: stored })
    }

    pub fn games(&self, batch: u64) -> PathBuf {
        self.path.join(format!("games/{batch:06}.games"))
    }

    /// The weights that were fitted once so many `batches` had been played.
    pub fn checkpoint(&self, batches: u64) -> PathBuf {
        self.path.join(format!("after-{batches:06}.weights"))
    }

    pub fn result(&self) -> PathBuf {
        self.path.join("pattern.weights")
    }

    pub fn samples(&self, batches: impl Iterator<Item = u64>) -> Result<Vec<Sample>> {
        let mut samples = Vec::new();
        for path in batches.map(|batch| self.games(batch)) {
            let mut read =
                || -> Result<()> { Ok(training::read_samples(&fs::read(&path)?, &mut samples)?) };
            read().with_context(|| format!("{} (delete it to play it again)", path_text(&path)))?;
        }
        Ok(samples)
    }
}

/// Replaces the file at `path` in one step.
pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let draft = path.with_added_extension(format!("{}.part", std::process::id()));
    let written = fs::File::create(&draft)
        .and_then(|mut file| file.write_all(contents).and_then(|()| file.sync_all()))
        .and_then(|()| fs::rename(&draft, path));
    written
        .inspect_err(|_| drop(fs::remove_file(&draft)))
        .with_context(|| format!("cannot write {}", path_text(path)))
}
