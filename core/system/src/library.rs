//! Shared libraries.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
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

/// A file in memory that holds `bytes`, and keeps its size. It has no name to leave behind, and needs no
/// folder that lets programs run. `label` shows in the maps of a process that loads it.
///
/// # Errors
/// If the system has no such files, or no memory.
#[cfg(target_os = "linux")]
pub fn sealed_copy(label: &str, bytes: &[u8]) -> io::Result<File> {
    use std::io::Write;

    use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

    let mut file =
        File::from(memfd_create(label, MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
    file.write_all(bytes)?;
    fcntl_add_seals(&file, SealFlags::SHRINK | SealFlags::GROW)?;
    Ok(file)
}

/// Only Linux has such files.
#[cfg(not(target_os = "linux"))]
pub fn sealed_copy(_: &str, _: &[u8]) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A path by which this process, its children and a debugger reach the open `file`.
#[cfg(target_os = "linux")]
pub fn handle_path(file: &File) -> Option<PathBuf> {
    use std::os::fd::AsRawFd;
    let process = Path::new("/proc/self").canonicalize().ok()?;
    Some(process.join(format!("fd/{}", file.as_raw_fd())))
}

/// None, since here a file that has no name is out of reach.
#[cfg(not(target_os = "linux"))]
pub fn handle_path(_: &File) -> Option<PathBuf> {
    None
}

/// Whether the system keeps a loaded library from being written or removed.
pub const LOCKS_LOADED: bool = cfg!(windows);
