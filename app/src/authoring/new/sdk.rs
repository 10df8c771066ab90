//! The SDK's sources as this program was built from them, so that a project needs no checkout.

use anyhow::{Context as _, Result};
use toml::{Table, Value};

use super::Files;

/// Paths in the workspace, with their contents. The build script lists them.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sdk_files.rs"));

/// Whether one of the SDK's crates is called `name`.
pub fn has_crate(name: &str) -> bool {
    let line = format!("\nname = \"{}\"", name.replace('_', "-"));
    FILES.iter().any(|(path, text)| path.ends_with("/Cargo.toml") && text.contains(&line))
}

/// The files that give a project its own SDK, in `sdk/`.
pub fn copy() -> Result<Files> {
    let root = FILES.iter().find(|(path, _)| *path == "Cargo.toml");
    let root: Table = root.context("the SDK lacks its workspace")?.1.parse()?;
    let mut files = Files::new();
    for &(path, text) in FILES {
        files.push(match path {
            "Cargo.toml" => continue,
            // The project starts from versions that are known to build. Cargo drops the rest.
            "Cargo.lock" => (path.to_owned(), text.to_owned()),
            _ if path.ends_with("/Cargo.toml") => {
                let manifest = standalone(text, &root["workspace"], path.matches('/').count());
                (format!("sdk/{path}"), manifest.with_context(|| format!("the SDK's {path}"))?)
            }
            _ => (format!("sdk/{path}"), text.to_owned()),
        });
    }
    Ok(files)
}

/// The manifest of a library `depth` folders down, with all that it inherits written out.
fn standalone(text: &str, workspace: &Value, depth: usize) -> Result<String> {
    let mut manifest: Table = text.parse()?;
    manifest.retain(|key, _| ["package", "dependencies", "features"].contains(&key));
    for (section, table) in &mut manifest {
        for (key, value) in table.as_table_mut().into_iter().flatten() {
            if value.get("workspace").is_some() {
                let inherited = workspace.get(section).and_then(|shared| shared.get(key));
                *value = inherited.with_context(|| format!("no {section}.{key}"))?.clone();
            }
            if let Some(Value::String(path)) = value.get_mut("path") {
                path.insert_str(0, &"../".repeat(depth));
            }
        }
    }
    // Unknown `cfg` values in a dependency's macro would otherwise warn in the author's build.
    manifest.insert("lints".to_owned(), toml::toml! { [rust] unexpected_cfgs = "allow" }.into());
    Ok(manifest.to_string())
}
