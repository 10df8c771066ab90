//! `OUT.partial`: the settings on its first line, and then each game that is done.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use othello_core::Stop;
use othello_core::text::path_text;
use othello_host::files::versioned;
use othello_host::{Context as _, Error, ErrorKind, Result, bail, unless_stopped};
use othello_system::sharing::{cut_journal, open_journal};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::example::Labelled;
use crate::arena::{Entrant, ensure_same};
use crate::json_lines::{self, Reader};

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub version: u32,
    pub engine: Option<Entrant>,
    pub settings: Value,
}

impl Header {
    pub const VERSION: u32 = 1;

    fn ensure_same(&self, wanted: &Self) -> Result<()> {
        ensure_same("", &self.settings, &wanted.settings)?;
        match (&self.engine, &wanted.engine) {
            (Some(old), Some(new)) => old.ensure_same(new).context("the engine"),
            (None, None) => Ok(()),
            _ => bail!("only one of the two runs has --no-scores"),
        }
    }
}

pub struct Journal {
    path: PathBuf,
    /// It is locked while the run lasts.
    file: File,
    pub games: u64,
}

impl Journal {
    /// Begins the journal of the output `out`, or with `resume` goes on with the one that is there.
    pub fn open(out: &Path, header: &Header, resume: bool, force: bool) -> Result<Self> {
        let path = path(out);
        let name = path_text(&path);
        let open = || {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            open_journal(&path)
        };
        let Some(mut file) = open().with_context(|| format!("cannot write {name}"))? else {
            bail!("another run is writing {name}");
        };
        let (games, length) = match file.metadata()?.len() {
            0 => (0, 0),
            _ if resume => count(&path, header).context("cannot resume")?,
            _ if force => (0, 0),
            _ => {
                let advice = "add --resume to go on with it, or --force to start afresh";
                return Err(Error::new(ErrorKind::Exists, format!("{name} holds a run: {advice}")));
            }
        };
        cut_journal(&file, length)?;
        if length == 0 {
            json_lines::write(&mut file, header).with_context(|| format!("cannot write {name}"))?;
        }
        Ok(Self { path, file, games })
    }

    pub fn add(&mut self, game: &Labelled) -> Result<()> {
        let added = json_lines::write(&mut self.file, game);
        added.with_context(|| format!("cannot write {}", path_text(&self.path)))?;
        self.games += 1;
        Ok(())
    }

    pub fn each(&self, stop: &Stop, mut take: impl FnMut(Labelled) -> Result<()>) -> Result<()> {
        let mut reader = Reader::open(&self.path)?;
        reader.read(|IgnoredAny| Ok(()))?;
        while let Some(game) = reader.game()? {
            unless_stopped(stop)?;
            take(game)?;
        }
        Ok(())
    }

    /// Removes the journal, unless it holds work that the output lacks.
    pub fn close(self, is_written: bool) -> Result<()> {
        if is_written || self.games == 0 {
            let removed = fs::remove_file(&self.path);
            removed.with_context(|| format!("cannot remove {}", path_text(&self.path)))?;
        }
        Ok(())
    }
}

pub fn path(out: &Path) -> PathBuf {
    out.with_added_extension("partial")
}

/// The whole games in the journal at `path`, and their bytes with those of its header.
fn count(path: &Path, wanted: &Header) -> Result<(u64, u64)> {
    let (mut reader, mut games) = (Reader::open(path)?, 0);
    let check = |stored: Value| {
        versioned::parse::<Header>(&stored.to_string(), Header::VERSION)?.ensure_same(wanted)
    };
    if !reader.read(check)? {
        bail!("{} has no whole line: --force replaces it", path_text(path));
    }
    while reader.read(|_: Labelled| Ok(()))? {
        games += 1;
    }
    Ok((games, reader.length))
}
