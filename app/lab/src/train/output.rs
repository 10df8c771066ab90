//! The files of a training run. Each appears whole or not at all, so a run can be killed anywhere.

use std::path::{Path, PathBuf};

use othello_core::{Job, TrainerOutput};
use othello_host::files::{RunFolder, Target};
use othello_host::{Context as _, Result};

pub struct Output<'a> {
    job: &'a Job,
    /// The job's one file, or the marker of its folder. It may be written in place of what was there.
    claimed: Option<Target>,
    /// The files that are written again and again.
    folder: Option<RunFolder>,
    /// The run would take these for its own, so its first write removes them.
    leftovers: Vec<Target>,
}

impl<'a> Output<'a> {
    /// A single file that cannot be written is refused now, before the work.
    pub fn new(job: &'a Job, kind: TrainerOutput) -> Result<Self> {
        let mut claimed = None;
        if kind == TrainerOutput::File {
            claimed.insert(Target::claim(&job.out, job.force)?).ensure_writable()?;
        }
        Ok(Self { job, claimed, folder: None, leftovers: Vec::new() })
    }

    /// Writes the job's one file, and lets the next write replace it.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.target(&self.job.out).write(bytes)?;
        self.claimed = Some(Target::claim(&self.job.out, true)?);
        Ok(())
    }

    /// The path of `marker`, if something is there. A new run may replace it.
    pub fn claim_marker(&mut self, marker: &str) -> Result<Option<PathBuf>> {
        let target = self.claimed.insert(Target::claim(&self.job.out.join(marker), true)?);
        Ok((!target.was_vacant()).then(|| target.path().to_owned()))
    }

    pub fn start(&mut self, names: &[&str], leftovers: &[PathBuf]) -> Result<()> {
        self.folder = Some(RunFolder::start(&self.job.out, names, self.job.force)?);
        let claimed = leftovers.iter().map(|path| Target::claim(path, self.job.force));
        self.leftovers = claimed.collect::<Result<_>>()?;
        Ok(())
    }

    pub fn resume(&mut self, names: &[&str], looks_own: &dyn Fn(&Path) -> bool) -> Result<()> {
        self.folder = Some(RunFolder::resume(&self.job.out, names, self.job.force, looks_own)?);
        Ok(())
    }

    /// Writes the folder's file `name`, and returns where it is.
    pub fn save(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        self.leftovers.drain(..).try_for_each(|file| file.remove())?;
        let folder = self.folder()?;
        if folder.has(name) {
            folder.write(name, bytes)?;
            return Ok(folder.file(name).to_owned());
        }
        folder.begin()?;
        let path = self.job.out.join(name);
        self.target(&path).write(bytes)?;
        Ok(path)
    }

    pub fn folder(&mut self) -> Result<&mut RunFolder> {
        self.folder.as_mut().context("no run has been started")
    }

    /// Any file but the claimed one must be new.
    fn target(&mut self, path: &Path) -> Target {
        self.claimed.take_if(|it| it.path() == path).unwrap_or_else(|| Target::vacant(path))
    }
}
