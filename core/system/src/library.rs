//! Shared libraries.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use libloading::{Error, Library};

/// Loads the library at `path` and finds every symbol that it needs. With lazy binding, a missing
/// one would end the program at its first call. Windows also looks in `folder` for the libraries that
/// it needs, and not in the working folder.
///
/// # Errors
/// The system's reason is the error's source.
///
/// # Safety
/// The caller vouches for the code that runs when the library is loaded.
pub unsafe fn bind_now(path: &Path, folder: &Path) -> Result<Library, Error> {
    #[cfg(unix)]
    {
        use libloading::os::unix::{self, RTLD_LOCAL, RTLD_NOW};
        let _ = folder;
        // SAFETY: the caller's promise.
        unsafe { unix::Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Library::from)
    }
    #[cfg(windows)]
    {
        use std::os::windows::ffi::OsStrExt;
        use std::sync::{Mutex, PoisonError};

        use windows_sys::Win32::System::LibraryLoader::SetDllDirectoryW;

        // The folder is the whole process's. The flags for one call would leave out PATH.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = Vec::from_iter(folder.as_os_str().encode_wide().chain([0]));
        // SAFETY: the caller's promise. The folder's name ends in a zero, and null means none.
        unsafe {
            SetDllDirectoryW(folder.as_ptr());
            let library = Library::new(path);
            SetDllDirectoryW(std::ptr::null());
            library
        }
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

/// Here it is among the user's temporary files, and cannot be removed while it is open.
#[cfg(windows)]
pub fn sealed_copy(label: &str, bytes: &[u8]) -> io::Result<File> {
    use crate::transient::{is_name, new_name};

    let folder = std::env::temp_dir().join("othello-plugins");
    std::fs::create_dir_all(&folder)?;
    crate::windows::held::create(&folder.join(new_name(label)), bytes, is_name)
}

/// Other systems have no such files.
#[cfg(not(any(target_os = "linux", windows)))]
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

/// Here it is the file's own.
#[cfg(windows)]
pub fn handle_path(file: &File) -> Option<PathBuf> {
    crate::windows::held::path_of(file)
}

/// None, since here a file that has no name is out of reach.
#[cfg(not(any(target_os = "linux", windows)))]
pub fn handle_path(_: &File) -> Option<PathBuf> {
    None
}

/// What a library holds if it may look for other files beside itself.
pub const SIGNS_OF_NEIGHBOURS: &[&str] = cfg_select! {
    windows => &["GetModuleFileName"],
    target_vendor = "apple" => &["@loader_path", "_dladdr"],
    _ => &["$ORIGIN", "${ORIGIN}", "\0dladdr"],
};
