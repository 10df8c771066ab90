//! Shared libraries.
#![allow(unsafe_code)]

use std::fs::File;
use std::path::{Path, PathBuf};

use libloading::{Error, Library};

/// Loads the library at `path` and finds every symbol that it needs. With lazy binding, a missing
/// one would end the program at its first call.
///
/// # Errors
/// The system's reason is the error's source.
///
/// # Safety
/// The caller vouches for the code that runs when the library is loaded.
pub unsafe fn bind_now(path: &Path) -> Result<Library, Error> {
    #[cfg(unix)]
    {
        use libloading::os::unix::{self, RTLD_LOCAL, RTLD_NOW};
        // SAFETY: the caller's promise.
        unsafe { unix::Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Library::from)
    }
    #[cfg(not(unix))]
    // SAFETY: the caller's promise.
    unsafe {
        Library::new(path)
    }
}

/// A path by which another process reaches the open `file`, even once it has lost its name.
#[cfg(target_os = "linux")]
pub fn handle_path(file: &File) -> Option<PathBuf> {
    use std::os::fd::AsRawFd;
    Some(format!("/proc/{}/fd/{}", std::process::id(), file.as_raw_fd()).into())
}

/// None, since here a file that has lost its name is out of reach.
#[cfg(not(target_os = "linux"))]
pub fn handle_path(_: &File) -> Option<PathBuf> {
    None
}
