//! A file that has a name only for a moment.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
#[cfg(unix)]
use std::process::{Child, Command, Stdio};

/// A hidden file that is removed when this is dropped.
///
/// On Unix a watcher, which waits on a pipe from us, removes it even if we crash or are killed. On
/// Windows such a one, or one that is loaded, stays until the next is made in its folder.
pub struct Transient {
    path: PathBuf,
    #[cfg(unix)]
    watcher: Option<Child>,
    #[cfg(windows)]
    hold: Option<File>,
}

impl Transient {
    /// Writes `bytes` to a new file in `folder`.
    ///
    /// # Errors
    /// If the folder takes no such file.
    pub fn new(folder: &Path, bytes: &[u8]) -> io::Result<Self> {
        let path = folder.join(new_name(""));
        #[cfg(unix)]
        {
            let this = Self { watcher: watch(&path), path };
            io::Write::write_all(&mut File::create_new(&this.path)?, bytes)?;
            Ok(this)
        }
        #[cfg(windows)]
        Ok(Self { hold: Some(crate::windows::held::create(&path, bytes, is_name)?), path })
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// A name that no other file has.
pub fn new_name(label: &str) -> String {
    format!("{label}.othello-{:016x}.tmp", RandomState::new().hash_one(0))
}

/// Whether [`new_name`] could have given `name`.
#[cfg(windows)]
pub fn is_name(name: &str) -> bool {
    let number = name.strip_suffix(".tmp").and_then(|it| it.rsplit_once(".othello-"));
    number.is_some_and(|(_, it)| it.len() == 16 && u64::from_str_radix(it, 16).is_ok())
}

#[cfg(unix)]
fn watch(path: &Path) -> Option<Child> {
    let mut watcher = Command::new("/bin/sh");
    watcher.args(["-c", "trap '' HUP INT TERM; read -r _; command -p rm -f -- \"$0\""]).arg(path);
    watcher.env_clear().stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    std::os::unix::process::CommandExt::process_group(&mut watcher, 0).spawn().ok()
}

impl Drop for Transient {
    fn drop(&mut self) {
        #[cfg(windows)]
        drop(self.hold.take());
        let _ = fs::remove_file(&self.path);
        #[cfg(unix)]
        if let Some(watcher) = &mut self.watcher {
            let _ = watcher.kill();
            let _ = watcher.wait();
        }
    }
}
