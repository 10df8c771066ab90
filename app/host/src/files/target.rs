//! The rule: a file is replaced only if that was allowed, and it has not changed since.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use othello_core::text::path_text;
use othello_system::{Draft, sharing};

use super::{cannot_write, hash, hash_of, is_taken};
use crate::{Context as _, Error, ErrorKind, Result, ensure, invalid};

/// A file to be written, and what was there when the work began.
#[derive(PartialEq)]
pub struct Target {
    path: PathBuf,
    /// Where `path` leads, if it is a symbolic link.
    end: PathBuf,
    /// The hash of the file that was there.
    hash: Option<String>,
}

/// The error for a file that is in the way.
pub(super) fn refusal(path: &Path) -> Error {
    Error::new(
        ErrorKind::Exists,
        format!("{} exists already; --force replaces it", path_text(path)),
    )
}

impl Target {
    /// Fails if `path` is taken, unless the file that it now holds may be replaced. That file's
    /// permissions stay, and so does a symbolic link to it.
    pub fn claim(path: &Path, may_replace: bool) -> Result<Self> {
        const MOST_LINKS: usize = 40;
        if !is_taken(path) {
            return Ok(Self::vacant(path));
        }
        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let ends = std::iter::successors(Some(path.to_owned()), follow);
        let end = ends.take(MOST_LINKS).last().unwrap_or_default();
        let is_file = end.is_file();
        // The links of /proc and /dev/fd lead to pipes that have no path.
        ensure!(is_file || !(is_taken(&end) || path.exists()), "{} is not a file", path_text(path));
        if !may_replace {
            return Err(refusal(path));
        }
        Ok(Self { path: path.to_owned(), end, hash: is_file.then(|| hash(path)).transpose()? })
    }

    /// A name that was free when the work began.
    pub fn vacant(path: &Path) -> Self {
        Self { path: path.to_owned(), end: path.to_owned(), hash: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn hash(&self) -> Option<&str> {
        self.hash.as_deref()
    }

    /// Whether there was neither a file nor a link.
    pub fn was_vacant(&self) -> bool {
        *self == Self::vacant(&self.path)
    }

    /// Fails now if the folder takes no files, rather than after the work.
    pub fn ensure_writable(&self) -> Result<()> {
        self.draft().map(drop)
    }

    /// Fails if a write would destroy anything but what was claimed.
    pub fn ensure_unchanged(&self) -> Result<()> {
        ensure!(self.covers(&Self::claim(&self.path, true)?), "{}", self.changed());
        Ok(())
    }

    /// Makes the file with `fill`. If its place cannot be had, the error says where it is kept.
    pub fn write_with<T>(&self, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        let draft = self.draft()?;
        let filled = draft.fill(&self.path, fill)?;
        match self.put(&draft) {
            Ok(()) => Ok(filled),
            Err(cause) => Err(self.rescue(&draft, &cause)?.1),
        }
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|out| Ok(out.write_all(bytes)?))
    }

    /// Saves `bytes` under another name because of `cause`, and fails saying where.
    pub fn write_aside(&self, bytes: &[u8], cause: &Error) -> Result<()> {
        let draft = self.draft()?;
        draft.fill(&self.path, |out| out.write_all(bytes))?;
        Err(self.rescue(&draft, cause)?.1)
    }

    /// Removes the file that was claimed, unless it has changed.
    pub fn remove(&self) -> Result<()> {
        self.ensure_unchanged()?;
        match fs::remove_file(&self.path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
            done => done.with_context(|| format!("cannot remove {}", path_text(&self.path))),
        }
    }

    pub(super) fn draft(&self) -> Result<Draft> {
        Draft::near(&self.end).with_context(|| cannot_write(&self.path))
    }

    pub(super) fn put(&self, draft: &Draft) -> Result<()> {
        let stamp = || self.path.metadata().ok().map(|it| (it.len(), it.modified().ok()));
        let before = stamp();
        let now = Self::claim(&self.path, true)?;
        if !self.covers(&now) {
            // Shards that run side by side write some files alike.
            ensure!(now.hash == Some(draft.rewound().and_then(hash_of)?), "{}", self.changed());
            return Ok(());
        }
        let permissions = now.end.metadata().ok().map(|it| it.permissions());
        let is_put = draft.publish(&now.end, permissions, |hidden| -> io::Result<bool> {
            let renamed = match now.hash {
                _ if stamp() != before => return Ok(false),
                Some(_) => sharing::replace(hidden, &now.end),
                None => hidden.persist_noclobber(&now.end).map_err(Into::into),
            };
            match renamed {
                Err(it) if it.kind() == io::ErrorKind::AlreadyExists => Ok(false),
                done => done.map(|()| true),
            }
        });
        // Another program may have come between the look and the renaming.
        if is_put.with_context(|| cannot_write(&self.path))? { Ok(()) } else { self.put(draft) }
    }

    /// Takes what has just been put there as the file that may be replaced.
    pub(super) fn renew(&mut self, hash: String) {
        if !self.path.is_symlink() {
            self.end.clone_from(&self.path);
        }
        self.hash = Some(hash);
    }

    /// Keeps a draft that `cause` barred from its place. It gives the path, and an error with both.
    pub(super) fn rescue(&self, draft: &Draft, cause: &Error) -> Result<(PathBuf, Error)> {
        let kept = draft.keep(&self.path).with_context(|| format!("{cause}; no copy is kept"))?;
        let error = invalid!("{cause}; the new file is kept as {}", path_text(&kept));
        Ok((kept, error))
    }

    fn covers(&self, now: &Self) -> bool {
        now == self || now.was_vacant()
    }

    fn changed(&self) -> String {
        let verb = if self.was_vacant() { "appeared" } else { "changed" };
        format!(
            "{} has {verb} since the command began, and is left as it is",
            path_text(&self.path)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    #[cfg(unix)]
    use crate::files::write;
    use crate::files::write_with;

    #[test]
    fn a_file_that_appears_or_changes_meanwhile_stays_and_so_does_the_work() {
        for (old, force) in [(None, false), (None, true), (Some("before"), true)] {
            let folder = tempfile::tempdir().unwrap();
            let [path, taken, kept] =
                ["a.pgn", "a.new.pgn", "a.new-2.pgn"].map(|name| folder.path().join(name));
            old.inspect(|old| fs::write(&path, old).unwrap());
            fs::write(&taken, "other").unwrap();
            let written = write_with(&path, force, |out| {
                fs::write(&path, "theirs")?;
                Ok(out.write_all(b"ours")?)
            });
            assert!(written.unwrap_err().to_string().ends_with("a.new-2.pgn"));
            let texts = [path, taken, kept].map(|it| fs::read_to_string(it).unwrap());
            assert_eq!(texts, ["theirs", "other", "ours"]);
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
        }
    }

    #[test]
    fn a_folder_in_its_place_loses_no_work() {
        let folder = tempfile::tempdir().unwrap();
        let target = Target::claim(&folder.path().join("game"), true).unwrap();
        fs::create_dir(target.path()).unwrap();
        assert!(target.write(b"ours").unwrap_err().to_string().contains("is not a file"));
        assert_eq!(fs::read(folder.path().join("game.new")).unwrap(), b"ours");
    }

    #[test]
    fn the_same_bytes_from_another_writer_are_no_conflict() {
        let folder = tempfile::tempdir().unwrap();
        let targets = [(); 8].map(|()| Target::vacant(&folder.path().join("game")));
        std::thread::scope(|scope| {
            for target in &targets {
                scope.spawn(|| target.write(b"same").unwrap());
            }
        });
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn nothing_has_a_name_until_the_file_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/folder/game");
        let count = || fs::read_dir(&folder).unwrap().count();
        assert!(write_with(&path, false, |_| Err::<(), _>(invalid!("failed"))).is_err());
        // Windows names a draft, and removes it however the program ends.
        assert_eq!(write_with(&path, false, |_| Ok(count())).unwrap(), usize::from(cfg!(windows)));
        let usual = fs::File::create(folder.path().join("usual")).unwrap();
        assert_eq!(path.metadata().unwrap().permissions(), usual.metadata().unwrap().permissions());
    }

    #[cfg(unix)]
    #[test]
    fn a_replaced_file_keeps_its_link_and_its_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [path, link] = ["game", "link"].map(|name| folder.path().join(name));
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&path, &link).unwrap();
        write(&link, true, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_that_leads_nowhere_is_the_users_too() {
        use std::os::unix::fs::symlink;
        let folder = tempfile::tempdir().unwrap();
        let [path, link, circle] = ["game", "link", "circle"].map(|name| folder.path().join(name));
        symlink("game", &link).and_then(|()| symlink("circle", &circle)).unwrap();
        assert!(write(&link, false, b"new").unwrap_err().to_string().contains("--force"));
        assert!(!path.exists());
        write(&link, true, b"new").unwrap();
        assert!(link.is_symlink() && fs::read(&path).unwrap() == b"new");
        assert!(write(&circle, true, b"new").unwrap_err().to_string().contains("is not a file"));
    }
}
