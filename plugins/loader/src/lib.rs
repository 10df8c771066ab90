//! Loads othello plugins from shared libraries.

use std::path::Path;

use othello_core::{Error, Registry, Result};

/// Adds the plugins of the library at `path` to `registry`. This runs the library's code.
///
/// # Errors
/// Names the library and why it cannot be used.
pub fn load_into(_registry: &mut Registry, path: &Path) -> Result<()> {
    Err(Error::new(format!("{}: the loader is not built yet", path.display())))
}
