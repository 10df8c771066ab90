//! Opening libraries, and telling one build of a library from the next.

use std::collections::BTreeMap;
use std::error::Error as _;
use std::fs::{self, File, Metadata};
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use othello_abi::raw::{OTHELLO_ABI_VERSION, OthelloLibrary};
use othello_core::text::printable;
use othello_core::{Error, Result};
use othello_system::library::{bind_now, handle_path};

use crate::{refuse, shown};

type Entry = unsafe extern "C" fn(host_abi_version: u32) -> *const OthelloLibrary;

#[derive(PartialEq)]
struct Stamp(u64, Option<SystemTime>);

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Self {
        Self(metadata.len(), metadata.modified().ok())
    }
}

struct Build {
    stamp: Stamp,
    /// Keeps the build readable after a linker has put another in its place.
    file: File,
    entry: Entry,
}

/// The last build that was loaded from each path.
static BUILDS: Mutex<BTreeMap<PathBuf, Build>> = Mutex::new(BTreeMap::new());

/// Loads the library at `path`, and asks for its contents.
pub fn open(path: &Path) -> Result<*const OthelloLibrary> {
    // The system would look for a bare name in its own folders.
    let path = path::absolute(path)?;
    if !fs::metadata(&path)?.is_file() {
        return refuse("it is not a file; name the shared library itself");
    }
    let file = File::open(&path)?;
    let stamp = Stamp::from(file.metadata()?);
    let mut builds = BUILDS.lock().unwrap_or_else(PoisonError::into_inner);
    let entry = match builds.get(&path) {
        Some(build) if build.stamp == stamp => build.entry,
        earlier => {
            inspect(&file, stamp.0)?;
            let entry = if earlier.is_some() { link_copy(&path) } else { link(&path) }?;
            builds.insert(path, Build { stamp, file, entry });
            entry
        }
    };
    // SAFETY: the header gives the symbol this type.
    Ok(unsafe { entry(OTHELLO_ABI_VERSION) })
}

/// A path from which a child process gets the build that this process last loaded from `path`, so
/// that a rebuild does not change a running match.
///
/// # Errors
/// If that build is gone.
pub fn loaded_build(path: &Path) -> Result<PathBuf> {
    let absolute = path::absolute(path)?;
    let builds = BUILDS.lock().unwrap_or_else(PoisonError::into_inner);
    let Some(build) = builds.get(&absolute) else { return Ok(absolute) };
    let is_same = |path: &PathBuf| fs::metadata(path).is_ok_and(|it| build.stamp == it.into());
    [absolute].into_iter().chain(handle_path(&build.file)).find(is_same).ok_or_else(|| {
        Error::new(format!("{} has changed since it was loaded: reload it", shown(path)))
    })
}

/// Refuses what is plainly no library, and one that is cut short, on which the system would crash.
fn inspect(file: &File, length: u64) -> Result<()> {
    let mut header = Vec::new();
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
