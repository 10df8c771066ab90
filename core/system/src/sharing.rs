//! Files that others may have open. On Unix that hinders nothing, and a lock binds only those who
//! ask for it. On Windows a lock bars readers too, and an open file may not be replaced.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom};
use std::path::Path;
use std::time::{Duration, Instant};

use tempfile::TempPath;

/// Whether a file that this process has open can be replaced, on any file system.
pub const REPLACES_OPEN_FILES: bool = cfg!(unix);

/// Opens or makes a journal, for this writer alone and for any reader. It is `None` if another
/// writer has it. Call [`cut_journal`] before the first write.
///
/// # Errors
/// If the file cannot be written.
pub fn open_journal(path: &Path) -> io::Result<Option<File>> {
    let mut options = File::options();
    options.read(true).create(true);
    cfg_select! {
        windows => {
            use std::os::windows::fs::OpenOptionsExt;

            use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_DELETE, FILE_SHARE_READ};

            // A file that is open for appending cannot be cut.
            options.write(true).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE);
            match patiently(|| options.open(path)) {
                Err(cause) if is_in_use(&cause) => Ok(None),
                opened => opened.map(Some),
            }
        }
        _ => {
            let file = options.append(true).open(path)?;
            // Some network file systems have no locks, and the run goes on without one.
            Ok((!matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some(file))
        }
    }
}

/// Keeps the first `length` bytes of a journal, and writes on from there.
///
/// # Errors
/// If the file cannot be written.
pub fn cut_journal(mut journal: &File, length: u64) -> io::Result<()> {
    journal.set_len(length)?;
    journal.seek(SeekFrom::Start(length)).map(drop)
}

/// Opens or makes a file that serves only as a lock, and waits for its turn.
///
/// # Errors
/// If the file cannot be written or locked.
pub fn wait_for_lock(path: &Path) -> io::Result<File> {
    // Windows locks no file that is open only for appending.
    let file = patiently(|| File::options().read(true).append(true).create(true).open(path))?;
    file.lock().map(|()| file)
}

/// Puts the `hidden` file in the place of `path`.
///
/// # Errors
/// If that cannot be replaced. The hidden file is then removed.
pub fn replace(mut hidden: TempPath, path: &Path) -> io::Result<()> {
    // Unlike `persist`, this replaces a file that has readers, where Windows can do that at all.
    patiently(|| fs::rename(&hidden, path))?;
    hidden.disable_cleanup(true);
    Ok(())
}

/// On Windows a virus scanner, a reader or a removal under way bars a file for a moment.
fn patiently<T>(mut step: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const PATIENCE: Duration = Duration::from_secs(if cfg!(windows) { 2 } else { 0 });
    let may_pass =
        |cause: &io::Error| is_in_use(cause) || cause.kind() == ErrorKind::PermissionDenied;
    let since = Instant::now();
    loop {
        match step() {
            Err(cause) if since.elapsed() < PATIENCE && may_pass(&cause) => {}
            done => return done,
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn is_in_use(cause: &io::Error) -> bool {
    const ERROR_SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_journal_has_one_writer_and_any_readers_and_goes_on_where_it_is_cut() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        fs::write(&path, "one\ntw").unwrap();
        let mut journal = open_journal(&path).unwrap().unwrap();
        assert!(open_journal(&path).unwrap().is_none());
        cut_journal(&journal, 4).unwrap();
        journal.write_all(b"two\n").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"one\ntwo\n");
    }

    #[test]
    fn a_lock_keeps_others_out() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let _lock = wait_for_lock(file.path()).unwrap();
        assert!(matches!(file.as_file().try_lock(), Err(fs::TryLockError::WouldBlock)));
    }

    #[test]
    fn a_file_that_is_being_read_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("book");
        fs::write(&path, "old").unwrap();
        let reader = File::open(&path).unwrap();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(200));
            drop(reader);
        });
        let hidden = crate::hidden_file(folder.path(), b"new").unwrap();
        replace(hidden.into_temp_path(), &path).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
