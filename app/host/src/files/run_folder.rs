//! The files that a run writes again and again in its `--out` folder.
//!
//! A ledger there gets the hash of each before it takes its place. So wherever a run is killed, the
//! next knows its own files from those that the user has put there or edited.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use othello_core::text::{path_text, read_bytes};
use othello_system::Draft;

use super::target::refusal;
use super::{Target, cannot_write, hash_of};
use crate::{Context as _, Result, ensure, warn};

pub const LEDGER: &str = "othello.written";
const HEADER: &str = "# What othello wrote here. It replaces nothing else without --force.\n";

pub struct RunFolder {
    path: PathBuf,
    targets: BTreeMap<String, Target>,
    /// A ledger that is yet to be begun, and its first lines.
    new_ledger: Option<(Target, String)>,
    /// Why some files are under other names.
    displaced: Vec<String>,
}

impl RunFolder {
    /// Claims the `names` in `path` for a new run, and touches nothing yet.
    pub fn start(path: &Path, names: &[&str], force: bool) -> Result<Self> {
        Self::claim(path, names, force, |_, _| false)
    }

    /// The same for a run that goes on. In a folder with no ledger, `looks_own` judges each file.
    pub fn resume(
        path: &Path,
        names: &[&str],
        force: bool,
        looks_own: impl Fn(&Path) -> bool,
    ) -> Result<Self> {
        Self::claim(path, names, force, |file, is_listed| {
            is_listed.unwrap_or_else(|| looks_own(file))
        })
    }

    fn claim(
        path: &Path,
        names: &[&str],
        force: bool,
        is_own: impl Fn(&Path, Option<bool>) -> bool,
    ) -> Result<Self> {
        let ledger = path.join(LEDGER);
        Draft::near(&ledger).with_context(|| format!("cannot write to {}", path_text(path)))?;
        let claim = |&name: &&str| Ok((name.to_owned(), Target::claim(&path.join(name), true)?));
        let targets: BTreeMap<String, Target> = names.iter().map(claim).collect::<Result<_>>()?;

        // It is read last, since another shard may be adding files.
        let old = Target::claim(&ledger, true)?;
        let text = if ledger.is_file() { read_bytes(&ledger, 1 << 30)? } else { Vec::new() };
        let text = String::from_utf8_lossy(&text);
        let has_ledger = text.starts_with(HEADER);
        let is_blank = text.is_empty() && !ledger.is_symlink();
        if !(has_ledger || is_blank || force) {
            return Err(refusal(&ledger));
        }

        let mut first_lines = String::new();
        for (name, target) in targets.iter().filter(|(_, target)| !target.was_vacant()) {
            let own_line = target.hash().map(|hash| entry(hash, name));
            match own_line.filter(|it| is_own(target.path(), has_ledger.then(|| text.contains(it))))
            {
                Some(line) => first_lines += &line,
                None if force => {}
                None => return Err(refusal(target.path())),
            }
        }
        let old = if is_blank { Target::vacant(&ledger) } else { old };
        let new_ledger = (!has_ledger).then_some((old, first_lines));
        Ok(Self { path: path.to_owned(), targets, new_ledger, displaced: Vec::new() })
    }

    /// Makes the folder and its ledger, if no write has.
    pub fn begin(&mut self) -> Result<()> {
        let Some((old, lines)) = self.new_ledger.take() else { return Ok(()) };
        if old.was_vacant() {
            self.append(&lines)
        } else {
            old.write([HEADER, &lines].concat().as_bytes())
        }
    }

    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.write_with(name, |out| Ok(out.write_all(bytes)?))
    }

    /// If the file has changed meanwhile, the run goes on with another name for it.
    pub fn write_with(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let draft = self.targets[name].draft()?;
        draft.fill(self.file(name), fill)?;
        let hash =
            draft.rewound().and_then(hash_of).with_context(|| cannot_write(self.file(name)))?;
        let listed = self.begin().and_then(|()| self.append(&entry(&hash, name)));
        let target = self.targets.get_mut(name).expect("the name was claimed");
        if let Err(cause) = listed.and_then(|()| target.put(&draft)) {
            let (kept, error) = target.rescue(&draft, &cause)?;
            warn(error);
            self.displaced.push(format!("{} in place of {name}", path_text(&kept)));
            *target = Target::vacant(&kept);
        }
        target.renew(hash);
        Ok(())
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        self.targets[name].remove()
    }

    /// Whether `name` is one of the run's files.
    pub fn has(&self, name: &str) -> bool {
        self.targets.contains_key(name)
    }

    /// Where the run's file of this name is.
    pub fn file(&self, name: &str) -> &Path {
        self.targets[name].path()
    }

    /// Fails if any file is under another name, since a script would read the wrong one.
    pub fn ensure_in_place(&self) -> Result<()> {
        ensure!(self.displaced.is_empty(), "the run wrote {}", self.displaced.join(", and "));
        Ok(())
    }

    fn append(&self, lines: &str) -> Result<()> {
        let path = self.path.join(LEDGER);
        let append = || {
            fs::create_dir_all(&self.path)?;
            let mut ledger = File::options().append(true).create(true).open(&path)?;
            let header = if ledger.metadata()?.len() == 0 { HEADER } else { "" };
            ledger.write_all([header, lines].concat().as_bytes())?;
            ledger.sync_data()
        };
        append().with_context(|| cannot_write(&path))
    }
}

fn entry(hash: &str, name: &str) -> String {
    format!("{hash} {name}\n")
}
