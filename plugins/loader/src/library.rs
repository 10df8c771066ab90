//! Having the system link a library.

use std::collections::BTreeSet;
use std::error::Error as _;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use othello_abi::raw::OthelloLibrary;
use othello_core::text::printable;
use othello_core::{Error, Result};
use othello_system::library::bind_now;

use crate::refuse;

pub type Entry = unsafe extern "C" fn(host_abi_version: u32) -> *const OthelloLibrary;

/// Links what is now in `file`, at the absolute `path`, and finds its entry point.
pub fn entry(path: &Path, file: &File) -> Result<Entry> {
    /// The paths that the system may know, those of refused builds included.
    static TRIED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    inspect(file)?;
    let is_new = TRIED.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
    if is_new { link(path) } else { link_copy(path) }
}

/// Refuses what is plainly no library, and one that is cut short, on which the system would crash.
fn inspect(file: &File) -> Result<()> {
    let (mut header, length) = (Vec::new(), file.metadata()?.len());
    file.take(64).read_to_end(&mut header)?;
    let number = |at: usize, width: usize| {
        header[at..at + width].iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
    };
    match header[..] {
        // The table of sections ends a 64-bit, little-endian ELF file.
        [0x7f, b'E', b'L', b'F', 2, 1, ..] => {
            let end = || number(40, 8).saturating_add(number(58, 2) * number(60, 2));
            if header.len() < 64 || end() > length {
                return refuse("it is cut short; is it still being built?");
            }
            Ok(())
        }
        // Other ELF, PE and Mach-O.
        [0x7f, b'E', b'L', b'F', ..] | [b'M', b'Z', ..] | [0xca | 0xce | 0xcf, 0xfa | 0xfe, ..] => {
            Ok(())
        }
        _ => refuse(format!("it is not a shared library (.{})", std::env::consts::DLL_EXTENSION)),
    }
}

/// The system answers a path that it knows with the old code, so a new build needs a new name. It
/// stays in its folder if it can, where it may have libraries of its own.
fn link_copy(path: &Path) -> Result<Entry> {
    let beside = path.parent().and_then(|folder| tempfile::NamedTempFile::new_in(folder).ok());
    let copy = beside.map_or_else(tempfile::NamedTempFile::new, Ok)?.into_temp_path();
    fs::copy(path, &copy)?;
    link(&copy)
}

fn link(path: &Path) -> Result<Entry> {
    // SAFETY: whoever names a library vouches for the code that runs when it is loaded.
    let library = unsafe { bind_now(path) }.map_err(|error| {
        let reason = error.source().map_or_else(|| error.to_string(), ToString::to_string);
        let own_name = format!("{}: ", path.display());
        Error::new(printable(reason.strip_prefix(&own_name).unwrap_or(&reason), 300))
    })?;
    // Its thread-local destructors may run at any later time.
    let library = Box::leak(Box::new(library));
    // SAFETY: the header gives the symbol this type.
    match unsafe { library.get::<Entry>("othello_plugins") } {
        Ok(entry) => Ok(*entry),
        Err(_) => refuse(
            "it has no entry symbol `othello_plugins`; define that in C, or use \
             `othello_sdk::export!` in Rust",
        ),
    }
}
