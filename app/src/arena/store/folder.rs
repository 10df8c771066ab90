//! Writing to an output folder so that a kill at any moment loses no finished game.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, bail, ensure};

use super::journal::{self, Reader};
use super::{Kind, Manifest};
use crate::arena::played::Played;
use crate::files;
use crate::output::path_text;

/// A game reaches the system at once, which is enough to survive a kill. It reaches the disk with
/// the first that ends this long after the last flush.
const FLUSH_PERIOD: Duration = Duration::from_secs(5);

pub struct Folder {
    pub path: PathBuf,
    resumes: bool,
    /// Open and locked once the run has begun.
    journal: Option<File>,
    flushed: Instant,
}

impl Folder {
    /// Touches nothing yet. With `resumes`, a run that the folder holds goes on.
    pub fn new(path: &Path, resumes: bool) -> Self {
        Self { path: path.to_owned(), resumes, journal: None, flushed: Instant::now() }
    }

    /// Takes the folder for the run of `manifest`, and hands each game that it holds to `replay`.
    pub fn begin(
        &mut self,
        manifest: &Manifest,
        mut replay: impl FnMut(Played) -> Result<()>,
    ) -> Result<()> {
        let name = path_text(&self.path);
        let journal = fs::create_dir_all(&self.path)
            .and_then(|()| {
                File::options().append(true).create(true).open(self.path.join(journal::FILE))
            })
            .with_context(|| format!("cannot write to {name}"))?;
        // Some network file systems have no locks, and the run goes on without one.
        if let Err(TryLockError::WouldBlock) = journal.try_lock() {
            bail!("another run is writing to {name}");
        }
        if self.path.join(Manifest::FILE).exists() || journal.metadata()?.len() > 0 {
            ensure!(self.resumes, "{name} holds a run already: add --resume, or name a new folder");
            let stored = Manifest::read(&self.path)?;
            ensure_resumable(stored, manifest.reread()?)
                .with_context(|| format!("cannot resume {name}, as the run has changed"))?;
            let mut reader = Reader::open(&self.path)?;
            while reader.read(&mut replay)? {}
            journal.set_len(reader.length).with_context(|| format!("cannot write to {name}"))?;
        }
        self.journal = Some(journal);
        self.write(Manifest::FILE, |out| {
            Ok(writeln!(out, "{}", serde_json::to_string_pretty(manifest)?)?)
        })
    }

    pub fn append(&mut self, game: &Played) -> Result<()> {
        let mut line = serde_json::to_vec(game)?;
        line.push(b'\n');
        let written = self.journal.as_ref().context("the run has not begun")?.write_all(&line);
        written.with_context(|| self.cannot_write(journal::FILE))?;
        if self.flushed.elapsed() > FLUSH_PERIOD { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.flushed = Instant::now();
        let flushed = self.journal.iter().try_for_each(File::sync_data);
        flushed.with_context(|| self.cannot_write(journal::FILE))
    }

    /// Writes a file whole or not at all.
    pub fn write(&self, name: &str, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let fill = |out: &mut dyn Write| fill(out).with_context(|| self.cannot_write(name));
        files::write_with(&self.path.join(name), true, fill)
    }

    fn cannot_write(&self, name: &str) -> String {
        format!("cannot write {}", path_text(&self.path.join(name)))
    }
}

/// A run may grow longer, unless it tunes: the size of each step depends on how many there are.
fn ensure_resumable(mut stored: Manifest, manifest: Manifest) -> Result<()> {
    if !matches!(stored.kind, Kind::Tune(_)) {
        stored.games = stored.games.max(manifest.games);
    }
    stored.ensure_same(&manifest)
}
