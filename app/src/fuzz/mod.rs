//! A way in to each parser, for the fuzzer in `fuzz/` and for the seeded test beside this.
//!
//! A target may refuse its input. It must not panic, and what it accepts must hold up when used.

pub mod games;
pub mod messages;
pub mod settings;
pub mod stored;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::LazyLock;

use othello_host::{Host, Result};
use tempfile::TempDir;

static HOST: LazyLock<Host> = LazyLock::new(|| Host::built_in().unwrap());

/// Tries `read` in every game, and succeeds if it does in any.
fn in_any_game(read: impl Fn(&Host) -> Result<()>) -> Result<()> {
    let results = HOST.registry().games().map(|game| read(&HOST.with_game(game)));
    results.reduce(Result::or).unwrap()
}

/// A file of this thread's own that holds `bytes`.
fn file(name: &str, bytes: &[u8]) -> PathBuf {
    thread_local!(static FOLDER: TempDir = TempDir::new().unwrap());
    let path = FOLDER.with(|folder| folder.path().join(name));
    std::fs::write(&path, bytes).unwrap();
    path
}
