//! Files that are made without a name.

use std::fs::File;
use std::io;
use std::path::Path;

/// Gives the name `path` to a `file` that was opened with `O_TMPFILE`.
///
/// # Errors
/// If the name is taken or on another file system, or the file is of any other kind.
#[cfg(target_os = "linux")]
pub fn link(file: &File, path: &Path) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};

    // Linking the descriptor itself takes a privilege.
    let source = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, source, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

/// Only Linux can name such a file.
#[cfg(not(target_os = "linux"))]
pub fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
