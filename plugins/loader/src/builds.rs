//! Telling one build of a library from the next.

use std::collections::BTreeMap;
use std::fs::{self, File, Metadata};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use othello_abi::raw::{OTHELLO_ABI_VERSION, OthelloLibrary};
use othello_core::{Error, Result};
use othello_system::library::handle_path;

use crate::library::{self, Entry};
use crate::{refuse, shown};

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

/// The last build that was accepted from each path.
static BUILDS: Mutex<BTreeMap<PathBuf, Build>> = Mutex::new(BTreeMap::new());

/// Offers the contents of the library at `path` to `accept`. A build that it refuses does not
/// replace the earlier one.
pub fn load(path: &Path, accept: impl FnOnce(*const OthelloLibrary) -> Result<()>) -> Result<()> {
    // The system would look for a bare name in its own folders.
    let path = path::absolute(path)?;
    if !fs::metadata(&path)?.is_file() {
        return refuse("it is not a file; name the shared library itself");
    }
    let file = File::open(&path)?;
    let stamp = Stamp::from(file.metadata()?);
    let mut builds = BUILDS.lock().unwrap_or_else(PoisonError::into_inner);
    let known = builds.get(&path).filter(|build| build.stamp == stamp).map(|build| build.entry);
    let entry = known.map_or_else(|| library::entry(&path, &file), Ok)?;
    // SAFETY: the header gives the symbol this type, and the lock makes this the only call.
    accept(unsafe { entry(OTHELLO_ABI_VERSION) })?;
    if known.is_none() {
        builds.insert(path, Build { stamp, file, entry });
    }
    Ok(())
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
