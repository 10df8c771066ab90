//! Copies of libraries. Windows removes no library that is loaded, and has no file without a name,
//! so a copy outlasts its process. The next one to be made in its folder clears it away.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::windows::ffi::OsStringExt;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::path::{Path, PathBuf};

use windows_sys::Win32::Storage::FileSystem::{
    FILE_ATTRIBUTE_HIDDEN, FILE_SHARE_READ, FILE_SHARE_WRITE, GetFinalPathNameByHandleW,
};

/// Makes the file `path`, which cannot be removed while the result is open. The files beside it that
/// are copies too, by `is_copy`, are removed unless they are so held.
pub fn create(path: &Path, bytes: &[u8], is_copy: impl Fn(&str) -> bool) -> io::Result<File> {
    for entry in path.parent().unwrap_or(path).read_dir()?.flatten() {
        if entry.file_name().to_str().is_some_and(&is_copy) {
            let _ = fs::remove_file(entry.path());
        }
    }
    let mut options = File::options();
    options.write(true).create_new(true).attributes(FILE_ATTRIBUTE_HIDDEN);
    let mut writer = options.share_mode(FILE_SHARE_READ).open(path)?;
    writer.write_all(bytes)?;
    // A file that is open for writing cannot be loaded.
    File::options().read(true).share_mode(FILE_SHARE_READ | FILE_SHARE_WRITE).open(path)
}

/// Where the open `file` is.
pub fn path_of(file: &File) -> Option<PathBuf> {
    const LONGEST_PATH: u32 = 1 << 15;
    let mut path = vec![0; LONGEST_PATH as usize];
    // SAFETY: the handle is open, and the buffer has that length.
    let length = unsafe {
        GetFinalPathNameByHandleW(file.as_raw_handle(), path.as_mut_ptr(), LONGEST_PATH, 0)
    };
    (1..LONGEST_PATH)
        .contains(&length)
        .then(|| OsString::from_wide(&path[..length as usize]).into())
}
