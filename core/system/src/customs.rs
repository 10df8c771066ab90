//! What the users of this system type, and what its terminals send.

use std::path::{self, PathBuf};

/// The command that runs Python.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Whether `make` comes with the C compiler.
pub const HAS_MAKE: bool = cfg!(unix);

/// Whether a paste is marked as one. A Windows console gives it as so many keys.
pub const MARKS_PASTES: bool = cfg!(unix);

/// Where `path` leads, if it starts from `~`.
pub fn from_home(path: &str) -> Option<PathBuf> {
    let rest = path.strip_prefix('~')?.strip_prefix(path::is_separator)?;
    Some(std::env::home_dir()?.join(rest))
}
