//! Copies the `Cargo.toml` and `Cargo.lock` that this crate was resolved with, for `plugins new`.
//! They are the workspace's in a checkout, and the crate's own in a package.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let mut folders = [".", "../.."].map(Path::new).into_iter();
    let root = folders.find(|it| it.join("Cargo.lock").exists()).unwrap_or(Path::new("."));
    for name in ["Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={}", root.join(name).display());
        // Some distributions remove lock files. Cargo fills an empty one.
        fs::write(out.join(name), fs::read(root.join(name)).unwrap_or_default())?;
    }
    Ok(())
}
