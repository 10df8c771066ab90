//! What the TUI keeps between runs, as JSON files with a format version.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use etcetera::BaseStrategy;
use othello_core::text;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{files, versioned};

const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 16 << 20;

#[derive(Clone)]
pub struct Store {
    folder: Option<PathBuf>,
}

impl Store {
    /// The folder is the user's own and never the working one, because a stored engine can name a
    /// command to run.
    pub fn of_user() -> Self {
        let base = etcetera::choose_base_strategy().ok();
        let state = base.map(|base| base.state_dir().unwrap_or_else(|| base.data_dir()));
        Self { folder: state.map(|state| state.join("othello")) }
    }

    #[cfg(test)]
    pub fn at(folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()) }
    }

    pub fn path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.folder.as_ref().context("there is no home folder")?.join(name))
    }
}

/// Replaces the file whole or not at all, and never by one that is too large to read back.
pub fn write(path: &Path, content: &impl Serialize) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let write = || -> Result<()> {
        let mut json = serde_json::to_value(content)?;
        json["version"] = VERSION.into();
        let bytes = serde_json::to_vec(&json)?;
        let fits = bytes.len() as u64 <= LARGEST_FILE;
        ensure!(fits, "the file would be over the limit of {LARGEST_FILE} bytes");
        // Unlike `files::write`, this keeps nobody waiting for the disk.
        files::draft(folder, &bytes)?.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write to {}", folder.display()))
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    versioned::parse(&text::read_file(path, LARGEST_FILE)?, VERSION)
}
