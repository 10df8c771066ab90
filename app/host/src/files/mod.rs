//! Writing files. Each appears whole or not at all, and nothing of the user's is replaced without
//! `--force`: [`Target`] holds that rule, and [`RunFolder`] tells a run's files from the user's.

mod run_folder;
mod target;
pub mod versioned;

use std::fs::{DirBuilder, File};
use std::io::{self, Read, Write};
use std::path::Path;

use othello_core::text::{path_text, read_bytes};
pub use othello_system::is_taken;
use sha2::{Digest, Sha256};

pub use self::run_folder::{LEDGER, RunFolder};
pub use self::target::Target;
use crate::{Context as _, Result};

/// Makes the file at `path` with `fill`, which runs only if the file may be written.
pub fn write_with<T>(
    path: &Path,
    may_replace: bool,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    Target::claim(path, may_replace)?.write_with(fill)
}

/// Makes the missing folders above the file `path`, for the user alone.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut folder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(path.parent().unwrap_or(path))
}

pub fn write(path: &Path, may_replace: bool, bytes: &[u8]) -> Result<()> {
    Target::claim(path, may_replace)?.write(bytes)
}

/// Reads a file that this program wrote, and so is UTF-8.
pub fn read_own(path: &Path, limit: u64) -> Result<String> {
    String::from_utf8(read_bytes(path, limit)?)
        .with_context(|| format!("{} is not UTF-8", path_text(path)))
}

pub fn hash(path: &Path) -> Result<String> {
    File::open(path).and_then(hash_of).with_context(|| format!("cannot read {}", path_text(path)))
}

fn hash_of(mut content: impl Read) -> io::Result<String> {
    let mut digest = Sha256::new();
    io::copy(&mut content, &mut digest)?;
    Ok(format!("sha256:{:x}", digest.finalize()))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path_text(path))
}
