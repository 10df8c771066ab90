//! A file that has a name only for a moment.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

/// A hidden file that is removed when this is dropped.
///
/// On Unix a watcher, which waits on a pipe from us, removes it even if we crash or are killed.
pub struct Transient {
    path: PathBuf,
    watcher: Option<Child>,
}

impl Transient {
    /// Writes `bytes` to a new file in `folder`.
    ///
    /// # Errors
    /// If the folder takes no such file.
    pub fn new(folder: &Path, bytes: &[u8]) -> io::Result<Self> {
        let path = folder.join(format!(".othello-{:016x}.tmp", RandomState::new().hash_one(0)));
        let this = Self { watcher: watch(&path), path };
        File::create_new(&this.path)?.write_all(bytes)?;
        Ok(this)
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

fn watch(path: &Path) -> Option<Child> {
    let mut watcher = Command::new("/bin/sh");
    watcher.args(["-c", "trap '' HUP INT TERM; read -r _; command -p rm -f -- \"$0\""]).arg(path);
    watcher.env_clear().stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut watcher, 0);
    cfg!(unix).then(|| watcher.spawn().ok()).flatten()
}

impl Drop for Transient {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        if let Some(watcher) = &mut self.watcher {
            let _ = watcher.kill();
            let _ = watcher.wait();
        }
    }
}
