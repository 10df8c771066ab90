//! Taking the standard streams away from the plugins of this process.

use std::ffi::{c_char, c_int};
use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, IntoRawHandle};

use libloading::os::windows::Library;
use windows_sys::Win32::Foundation::{
    HANDLE_FLAG_INHERIT, HANDLE_FLAG_PROTECT_FROM_CLOSE, SetHandleInformation,
};
use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle};

use super::checked;

/// See [`take_stdio`](crate::child::take_stdio).
pub fn take() -> io::Result<(File, File)> {
    let input = File::from(io::stdin().as_handle().try_clone_to_owned()?);
    let output = File::from(io::stdout().as_handle().try_clone_to_owned()?);
    for old in [io::stdin().as_raw_handle(), io::stdout().as_raw_handle()] {
        // Each C runtime will close it, and by the second time its number could be another file's.
        let mask = HANDLE_FLAG_INHERIT | HANDLE_FLAG_PROTECT_FROM_CLOSE;
        // SAFETY: the handle is open.
        checked(unsafe { SetHandleInformation(old, mask, HANDLE_FLAG_PROTECT_FROM_CLOSE) })?;
    }
    // A runtime that is loaded has noted the old handles. One that comes later asks for the new.
    let runtimes = ["msvcrt.dll", "ucrtbase.dll"].into_iter();
    runtimes.flat_map(Library::open_already_loaded).try_for_each(|it| redirect(&it))?;
    let errors = io::stderr().as_handle().try_clone_to_owned()?;
    for (stream, new) in [
        (STD_INPUT_HANDLE, File::open("NUL")?.into_raw_handle()),
        (STD_OUTPUT_HANDLE, errors.into_raw_handle()),
    ] {
        // SAFETY: the handle is open, and has no other owner.
        checked(unsafe { SetStdHandle(stream, new) })?;
    }
    Ok((input, output))
}

fn redirect(runtime: &Library) -> io::Result<()> {
    type Open = unsafe extern "C" fn(*const c_char, c_int, ...) -> c_int;
    type Dup2 = unsafe extern "C" fn(c_int, c_int) -> c_int;
    const READ_ONLY: c_int = 0;
    // SAFETY: these are the types in <io.h>, and `_dup2` gets only open descriptors.
    let is_done = unsafe {
        let open = runtime.get::<Open>("_open").map_err(io::Error::other)?;
        let dup2 = runtime.get::<Dup2>("_dup2").map_err(io::Error::other)?;
        let nothing = open(c"NUL".as_ptr(), READ_ONLY);
        nothing >= 0 && dup2(nothing, 0) == 0 && dup2(2, 1) == 0
    };
    checked(is_done.into())
}
