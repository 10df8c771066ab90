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

#[doc(hidden)]
pub use builds::loaded_build;
use othello_core::text::printable;
use othello_core::{Error, Registry, Result};

/// Adds the plugins of the library at `path`, as it is now built, to `registry`. This runs the
/// library's code. No library is ever unloaded, so the plugins of an earlier build keep working.
///
/// # Errors
/// Names the library and why it cannot be used, and leaves `registry` as it was.
pub fn load_into(registry: &mut Registry, path: &Path) -> Result<()> {
    let mut extended = registry.clone();
    let loaded = builds::load(path, |library| {
        // SAFETY: whoever names a library vouches that it keeps the header's rules.
        let plugins = unsafe { descriptor::plugins(library, path) }?;
        plugins.into_iter().try_for_each(|plugin| extended.add(plugin))
    });
    loaded.map_err(|cause| cause.within(format!("cannot load {}", shown(path))))?;
    *registry = extended;
    Ok(())
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy(), 300)
}

fn refuse<T>(problem: impl Into<String>) -> Result<T> {
    Err(Error::new(problem))
}
