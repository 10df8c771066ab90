//! Loads `othello` plugins from shared libraries. In a [`Registry`] they are like built-in ones.
//!
//! The loader checks every move and score that a plugin gives. It cannot check memory or time: only
//! a child process survives a crash or a hang.
#![allow(unsafe_code)]

mod builds;
mod descriptor;
mod instance;
mod kinds;
mod library;
mod rules;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::{Mutex, PoisonError};

#[doc(hidden)]
pub use builds::Build;
use othello_core::text::printable;
use othello_core::{Error, Registry, Result};

/// Adds the plugins of the library at `path`, as it is now built, to `registry`. This runs the
/// library's code. No library is ever unloaded, so the plugins of an earlier build keep working.
/// What is loaded is a copy, so the file may then be replaced or overwritten.
///
/// # Errors
/// Names the library and why it cannot be used, and leaves `registry` as it was.
pub fn load_into(registry: &mut Registry, path: &Path) -> Result<()> {
    static BUILDS: Mutex<Vec<Build>> = Mutex::new(Vec::new());
    let mut builds = BUILDS.lock().unwrap_or_else(PoisonError::into_inner);
    let known = builds.iter().rposition(|it| it.path() == path && it.is_current());
    let build = match known {
        Some(place) => &builds[place],
        None => builds.push_mut(Build::read(path)?),
    };
    *registry = build.extend(registry, &build.plugins()?)?;
    Ok(())
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy(), 300)
}

fn refuse<T>(problem: impl Into<String>) -> Result<T> {
    Err(Error::new(problem))
}
