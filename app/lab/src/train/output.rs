//! The files of a training run. Each appears whole or not at all, so a run can be killed anywhere.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use othello_core::{Job, TrainerOutput};
use othello_host::files::{RunFolder, Target};
use othello_host::{Context as _, Result, ensure};

pub struct Output<'a> {
    job: &'a Job,
    /// The files that are written once, in place of what was there when the run began.
    claimed: BTreeMap<String, Target>,
    /// The files that are written again and again, and their names.
    rewritten: Option<(RunFolder, Vec<String>)>,
    /// The run would take these for its own, so its first write removes them.
    leftovers: Vec<Target>,
}

impl<'a> Output<'a> {
    /// A single file that cannot be written is refused now, before the work.
    pub fn new(job: &'a Job, kind: TrainerOutput) -> Result<Self> {
        let mut claimed = BTreeMap::new();
        if kind == TrainerOutput::File {
            let file = Target::claim(&job.out, job.force)?;
            file.ensure_writable()?;
            claimed.insert(String::new(), file);
        }
        Ok(Self { job, claimed, rewritten: None, leftovers: Vec::new() })
    }

    /// The path of `marker`, if something is there. A new run may replace it.
    pub fn claim_marker(&mut self, marker: &str) -> Result<Option<PathBuf>> {
        let target = Target::claim(&self.job.out.join(marker), true)?;
        let path = (!target.was_vacant()).then(|| target.path().to_owned());
        self.claimed.insert(marker.to_owned(), target);
        Ok(path)
    }

    pub fn start(&mut self, names: &[&str], leftovers: &[PathBuf]) -> Result<()> {
        self.open(RunFolder::start(&self.job.out, names, self.job.force)?, names);
        let claimed = leftovers.iter().map(|path| Target::claim(path, self.job.force));
        self.leftovers = claimed.collect::<Result<_>>()?;
        Ok(())
    }

    pub fn resume(&mut self, names: &[&str], looks_own: &dyn Fn(&Path) -> bool) -> Result<()> {
        self.open(RunFolder::resume(&self.job.out, names, self.job.force, looks_own)?, names);
        Ok(())
    }

    fn open(&mut self, folder: RunFolder, names: &[&str]) {
        self.rewritten = Some((folder, names.iter().map(|&name| name.to_owned()).collect()));
    }

    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        self.leftovers.drain(..).try_for_each(|file| file.remove())?;
        if let Some((folder, names)) = &mut self.rewritten {
            if names.iter().any(|it| it == name) {
                folder.write(name, bytes)?;
                return Ok(folder.file(name).to_owned());
            }
            folder.begin()?;
        }
        let new = || Target::vacant(&self.job.out.join(name));
        let target = self.claimed.remove(name).unwrap_or_else(new);
        target.write(bytes).map(|()| target.path().to_owned())
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        let (folder, names) = self.rewritten.as_ref().context("no run has been started")?;
        ensure!(names.iter().any(|it| it == name), "{name} is not one of the run's files");
        folder.remove(name)
    }

    /// Fails if a file had to be written under another name.
    pub fn ensure_in_place(&self) -> Result<()> {
        self.rewritten.as_ref().map_or(Ok(()), |(folder, _)| folder.ensure_in_place())
    }
}
