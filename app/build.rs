//! Lists the SDK's sources, which `othello plugins new` copies into a Rust project.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const CRATES: [&str; 5] =
    ["core", "plugins/abi", "plugins/board", "plugins/checkers", "plugins/sdk"];

fn main() -> io::Result<()> {
    let folder = |name| env::var_os(name).map(PathBuf::from).expect("Cargo sets it");
    let root = folder("CARGO_MANIFEST_DIR").join("..");
    let mut files = Vec::new();
    println!("cargo::rerun-if-changed=build.rs");
    // A package from a registry has no workspace around it, but then the SDK is in that registry.
    if root.join("plugins/sdk").is_dir() {
        let parts = CRATES.map(|name| ["Cargo.toml", "src"].map(|part| format!("{name}/{part}")));
        let shared = ["Cargo.toml", "Cargo.lock", "plugins/abi/include"];
        for name in parts.iter().flatten().map(String::as_str).chain(shared) {
            println!("cargo::rerun-if-changed={}", root.join(name).display());
            list(&root, name.to_owned(), &mut files)?;
        }
    }
    files.sort();
    let mut table = String::new();
    for name in files {
        let _ = writeln!(table, "({name:?}, include_str!({:?})),", root.join(&name));
    }
    fs::write(folder("OUT_DIR").join("sdk_files.rs"), format!("&[{table}]"))
}

fn list(root: &Path, name: String, files: &mut Vec<String>) -> io::Result<()> {
    let path = root.join(&name);
    if path.is_dir() {
        for entry in path.read_dir()? {
            list(root, format!("{name}/{}", entry?.file_name().display()), files)?;
        }
    } else if path.is_file() && [".rs", ".h", ".toml", ".lock"].iter().any(|it| name.ends_with(it))
    {
        files.push(name);
    }
    Ok(())
}
