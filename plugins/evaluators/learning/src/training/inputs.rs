//! The user's files that a run builds on: weights to start from, and an archive of games.

use std::path::{Path, PathBuf};

use othello_core::{Error, InternalLab, Result};
use serde::{Deserialize, Serialize};

use super::starts::Starts;
use crate::file::checksum;
use crate::{Learned, WeightsFile};

/// The word that `--from` takes for the weights in the program.
pub const BUILT_IN: &str = "built-in";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Paths {
    pub from: Option<PathBuf>,
    pub archive: Option<PathBuf>,
    pub exclude: Option<PathBuf>,
}

/// Files may move between two parts of a run, so it remembers what they held.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Checksums {
    from: Option<u32>,
    archive: Option<u32>,
}

pub struct Inputs {
    /// The weights of `--from`, and what `weights=` calls them.
    pub from: Option<(WeightsFile, PathBuf)>,
    pub starts: Starts,
}

impl Inputs {
    /// A run that has weights of its own no longer `needs_start`.
    pub fn read<W: Learned>(
        lab: &dyn InternalLab,
        paths: &Paths,
        needs_start: bool,
    ) -> Result<Self> {
        let from = match paths.from.as_ref().filter(|_| needs_start) {
            Some(path) if path == Path::new(BUILT_IN) => Some((W::built_in(), PathBuf::new())),
            Some(path) => Some((WeightsFile::read::<W>(path)?.0, path.clone())),
            None => None,
        };
        let starts = match (&paths.archive, paths.exclude.as_deref()) {
            (Some(archive), excluded) => Starts::read(lab, archive, excluded)?,
            (None, Some(_)) => return Err(Error::new("--exclude needs --archive")),
            (None, None) => Starts::default(),
        };
        Ok(Self { from, starts })
    }

    pub fn checksums(&self) -> Checksums {
        Checksums {
            from: self.from.as_ref().map(|(file, _)| checksum([file.bytes()])),
            archive: self.starts.games().next().map(|_| checksum(self.starts.games())),
        }
    }

    pub fn ensure_same(&self, stored: Checksums) -> Result<()> {
        let Checksums { from, archive } = self.checksums();
        let difference = match stored {
            Checksums { from: None, .. } if from.is_some() => "without --from",
            _ if from.is_some() && from != stored.from => "with other weights in --from",
            Checksums { archive: None, .. } if archive.is_some() => "without --archive",
            _ if archive != stored.archive => "with other games in --archive, or another --exclude",
            _ => return Ok(()),
        };
        Err(Error::new(format!("it was started {difference}")))
    }
}
