//! Lists the SDK's sources, which `othello plugins new` copies into a Rust project.
//!
//! `sdk/` links to them, so that they are in this crate's package too. Cargo packages no folder
//! that holds a `Cargo.toml`, so the links to its own files have other names.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder = |name| env::var_os(name).map(PathBuf::from).expect("Cargo sets it");
    println!("cargo::rerun-if-changed=sdk");
    let mut rows = Vec::new();
    list(&folder("CARGO_MANIFEST_DIR").join("sdk"), "", &mut rows)?;
    rows.sort();
    fs::write(folder("OUT_DIR").join("sdk_files.rs"), format!("&[{}]", rows.join(",\n")))
}

fn list(folder: &Path, prefix: &str, rows: &mut Vec<String>) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let (path, link_name) = (entry.path(), entry.file_name());
        let name = match &*link_name.to_string_lossy() {
            "manifest.toml" => format!("{prefix}Cargo.toml"),
            "lock.toml" => format!("{prefix}Cargo.lock"),
            name => format!("{prefix}{name}"),
        };
        if path.is_dir() {
            list(&path, &format!("{name}/"), rows)?;
        } else if [".rs", ".h", ".toml", ".lock"].iter().any(|suffix| name.ends_with(suffix)) {
            rows.push(format!("({name:?}, include_str!({path:?}))"));
        }
    }
    Ok(())
}
