//! A file that has no name until it is whole, so that no ending of the program leaves a part of it.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use othello_core::text::path_text;
use tempfile::{Builder, NamedTempFile, TempPath};

use crate::{signals, unnamed};

pub struct Draft(File);

impl Draft {
    /// An empty draft on the file system of `path`. It makes no folder.
    pub fn near(path: &Path) -> io::Result<Self> {
        let path = std::path::absolute(path)?;
        let folder = path.ancestors().skip(1).find(|it| is_taken(it)).unwrap_or(&path);
        signals::deferring(|| tempfile::tempfile_in(folder)).map(Self)
    }

    /// Writes the draft of the file `name` through to the disk.
    pub fn fill<T, E: From<io::Error>>(
        &self,
        name: &Path,
        fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut out = BufWriter::new(Labelled { file: &self.0, name });
        let filled = fill(&mut out)?;
        out.flush()?;
        self.0.sync_data().map_err(|cause| cannot_write(name, &cause))?;
        Ok(filled)
    }

    /// Gives the draft a hidden name in the folder of `path`, for `rename` to change. A signal
    /// waits until that name is gone.
    pub fn publish<T>(
        &self,
        path: &Path,
        permissions: Option<Permissions>,
        rename: impl FnOnce(TempPath) -> io::Result<T>,
    ) -> io::Result<T> {
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path);
        let permit =
            |file: &File| permissions.clone().map_or(Ok(()), |it| file.set_permissions(it));
        permit(&self.0)?;
        signals::deferring(|| {
            fs::create_dir_all(folder)?;
            if let Ok(link) = Builder::new().make_in(folder, |it| unnamed::link(&self.0, it)) {
                return rename(link.into_temp_path());
            }
            let mut copy = hidden_file(folder, &[])?;
            permit(copy.as_file())?;
            io::copy(&mut self.rewound()?, copy.as_file_mut())?;
            copy.as_file().sync_data()?;
            rename(copy.into_temp_path())
        })
    }

    /// Saves a draft that cannot be `path` under a free name: beside it, or else with the system's
    /// temporary files.
    pub fn keep(&self, path: &Path) -> io::Result<PathBuf> {
        let keep_by = |path: &Path| {
            let mut names = (1..).map(|copy| spare_name(path, copy));
            self.publish(path, None, |mut hidden| {
                loop {
                    let name = names.next().ok_or(ErrorKind::AlreadyExists)?;
                    match hidden.persist_noclobber(&name) {
                        Err(it) if it.error.kind() == ErrorKind::AlreadyExists => hidden = it.path,
                        done => return Ok(done.map(|()| name)?),
                    }
                }
            })
        };
        let name = path.file_name().unwrap_or("othello".as_ref());
        keep_by(path).or_else(|_| keep_by(&std::env::temp_dir().join(name)))
    }

    /// The contents, from their start.
    pub fn rewound(&self) -> io::Result<&File> {
        (&self.0).rewind().map(|()| &self.0)
    }
}

/// For `results.csv`: `results.new.csv`, then `results.new-2.csv`.
fn spare_name(path: &Path, copy: u32) -> PathBuf {
    let mark = if copy == 1 { "new".to_owned() } else { format!("new-{copy}") };
    path.with_extension(mark).with_added_extension(path.extension().unwrap_or_default())
}

/// A file whose errors name it.
struct Labelled<'a> {
    file: &'a File,
    name: &'a Path,
}

impl Write for Labelled<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|cause| cannot_write(self.name, &cause))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn cannot_write(path: &Path, cause: &io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("cannot write {}: {cause}", path_text(path)))
}

/// Whether anything has this name, if only a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// A hidden file in `folder` that holds `bytes`, ready to be given its name.
pub fn hidden_file(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    // Opened by hand, the file gets the usual permissions rather than a temporary file's.
    let mut file = Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_that_cannot_be_linked_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        // No system links a file that has had a name and lost it.
        let draft = Draft(hidden_file(folder.path(), b"f5d6").unwrap().into_file());
        draft.publish(&path, None, |hidden| Ok(hidden.persist(&path)?)).unwrap();
        drop(draft);
        assert_eq!(fs::read(&path).unwrap(), b"f5d6");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
