//! Having the system link a library.

use std::collections::BTreeSet;
use std::error::Error as _;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use othello_abi::raw::OthelloLibrary;
use othello_core::text::printable;
use othello_core::{Error, Result};
use othello_system::Transient;
use othello_system::library::{SIGNS_OF_NEIGHBOURS, bind_now, handle_path};

use crate::refuse;

pub type Entry = unsafe extern "C" fn(host_abi_version: u32) -> *const OthelloLibrary;

/// Links `bytes`, a build of the library at the absolute `path`, and finds its entry point.
///
/// The system runs a library straight from its file, so one that is overwritten crashes its users,
/// or on Windows cannot be rebuilt. It also answers a path that it knows with the old code. It is
/// therefore given a copy: the `sealed` one, or for a library that looks for other files beside
/// itself, one in its folder.
pub fn entry(path: &Path, bytes: &[u8], sealed: Option<&File>) -> Result<Entry> {
    let folder = path.parent().unwrap_or(path);
    if let Some(copy) = sealed.filter(|_| !minds_its_folder(bytes)) {
        return link_open(copy, folder);
    }
    let may_link_itself = || fs::read(path).is_ok_and(|now| now == bytes) && is_new(path);
    match (Transient::new(folder, bytes), sealed) {
        (Ok(beside), _) => link(beside.path(), folder),
        // A folder that takes no new file is seldom one in which a library is rebuilt.
        _ if may_link_itself() => link(path, folder),
        (_, Some(copy)) => link_open(copy, folder),
        _ => link(Transient::new(&std::env::temp_dir(), bytes)?.path(), folder),
    }
}

fn minds_its_folder(bytes: &[u8]) -> bool {
    SIGNS_OF_NEIGHBOURS.iter().any(|sign| memchr::memmem::find(bytes, sign.as_bytes()).is_some())
}

/// Whether the system is given `path` for the first time.
fn is_new(path: &Path) -> bool {
    static GIVEN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    GIVEN.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned())
}

/// Whether `bytes` is only the start of a 64-bit, little-endian ELF file, which its table of sections
/// ends. The system refuses any other faulty file itself, but crashes on such a one.
pub fn is_cut_short(bytes: &[u8]) -> bool {
    let field = |at: usize, width: usize| {
        bytes[at..at + width].iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
    };
    let end = || field(40, 8).saturating_add(field(58, 2) * field(60, 2));
    bytes.starts_with(b"\x7fELF\x02\x01") && (bytes.len() < 64 || end() > bytes.len() as u64)
}

fn link_open(file: &File, folder: &Path) -> Result<Entry> {
    // The system remembers the path, so no other file may ever get this handle.
    let file = Box::leak(Box::new(file.try_clone()?));
    link(&handle_path(file).ok_or_else(|| Error::new("its copy is out of reach"))?, folder)
}

fn link(path: &Path, folder: &Path) -> Result<Entry> {
    // SAFETY: whoever names a library vouches for the code that runs when it is loaded.
    let library = unsafe { bind_now(path, folder) }.map_err(|error| {
        let reason = error.source().map_or_else(|| error.to_string(), ToString::to_string);
        let own_name = format!("{}: ", path.display());
        let reason = printable(reason.strip_prefix(&own_name).unwrap_or(&reason), 300);
        Error::new(format!("it is not a shared library that this system can link: {reason}"))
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
