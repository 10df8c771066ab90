//! Writing a file so that it appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use tempfile::NamedTempFile;

use crate::output::path_text;

/// Makes the file at `path` with `fill`. A file that it replaces keeps its permissions and any
/// symbolic link to it.
pub fn write_with<T>(
    path: &Path,
    may_replace: bool,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let (name, old) = (path_text(path), path.metadata().ok());
    if let Some(old) = &old {
        ensure!(old.is_file(), "{name} is not a file");
        ensure!(may_replace, "{name} exists already; --force replaces it");
    }
    let failed = || format!("cannot write {name}");
    let path = path.canonicalize().or_else(|_| std::path::absolute(path)).with_context(failed)?;
    let draft = draft(path.parent().unwrap_or(&path), &[]).with_context(failed)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions()).with_context(failed)?;
    }
    let mut out = BufWriter::new(draft);
    let filled = fill(&mut out)?;
    let finish = || -> io::Result<File> {
        let draft = out.into_inner()?;
        draft.as_file().sync_data()?;
        // Another program may have taken the name while `fill` ran.
        Ok(if may_replace { draft.persist(&path) } else { draft.persist_noclobber(&path) }?)
    };
    finish().with_context(failed)?;
    Ok(filled)
}

pub fn write(path: &Path, may_replace: bool, bytes: &[u8]) -> Result<()> {
    write_with(path, may_replace, |file| {
        file.write_all(bytes).with_context(|| format!("cannot write {}", path_text(path)))
    })
}

/// A hidden file in `folder` that holds `bytes`, ready to be given its name.
pub fn draft(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    // Opened by hand, the file gets the usual permissions rather than a temporary file's.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_appears_meanwhile_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        assert!(write_with(&path, false, |_| Ok(fs::write(&path, "theirs")?)).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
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
}
