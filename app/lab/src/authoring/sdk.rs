//! The SDK's sources as this program was built from them, so that a project needs no checkout.

use include_dir::{Dir, DirEntry};
use toml::{Table, Value};

/// Each file's path in the project, and its contents.
pub type Files = Vec<(String, String)>;

/// Each crate's name, manifest and `src` folder.
const CRATES: [(&str, (&str, Dir<'_>)); 6] = [
    ("othello-abi", othello_abi::__SOURCES),
    ("othello-board", othello_sdk::board::__SOURCES),
    ("othello-checkers", othello_sdk::checkers::__SOURCES),
    ("othello-conformance", othello_conformance::__SOURCES),
    ("othello-core", othello_core::__SOURCES),
    ("othello-sdk", othello_sdk::__SOURCES),
];

const WORKSPACE: &str = include_str!(concat!(env!("OUT_DIR"), "/Cargo.toml"));
const LOCK: &str = include_str!(concat!(env!("OUT_DIR"), "/Cargo.lock"));

/// Whether one of the SDK's crates is called `name`.
pub fn has_crate(name: &str) -> bool {
    CRATES.iter().any(|(known, _)| *known == name.replace('_', "-"))
}

/// The files that give a project its own SDK, in `sdk/`.
pub fn copy() -> Files {
    let mut files = vec![
        // The project starts from versions that are known to build. Cargo drops the rest.
        ("Cargo.lock".to_owned(), LOCK.to_owned()),
        ("sdk/othello-abi/include/othello_plugin.h".to_owned(), othello_abi::HEADER.to_owned()),
    ];
    for (name, (manifest, sources)) in &CRATES {
        files.push((format!("sdk/{name}/Cargo.toml"), standalone(manifest, WORKSPACE)));
        list(sources, &format!("sdk/{name}/src"), &mut files);
    }
    files
}

fn list(folder: &Dir<'_>, prefix: &str, files: &mut Files) {
    for entry in folder.entries() {
        let path = format!("{prefix}/{}", entry.path().display());
        match entry {
            DirEntry::Dir(inner) => list(inner, prefix, files),
            DirEntry::File(file) if path.ends_with(".rs") => {
                files.push((path, String::from_utf8_lossy(file.contents()).into_owned()));
            }
            DirEntry::File(_) => {}
        }
    }
}

/// A manifest that inherits nothing, and finds the SDK's other crates beside its own. In a package,
/// Cargo has already written out what `manifest` inherits from `workspace`.
fn standalone(manifest: &str, workspace: &str) -> String {
    let [mut manifest, workspace] =
        [manifest, workspace].map(|text| text.parse::<Table>().expect("Cargo has read it"));
    manifest.retain(|key, _| ["package", "lib", "dependencies", "features"].contains(&key));
    for (section, table) in &mut manifest {
        for (key, value) in table.as_table_mut().into_iter().flatten() {
            if has_crate(key) {
                *value = Table::from_iter([("path".into(), format!("../{key}").into())]).into();
            } else if value.get("workspace").is_some() {
                *value = inherit(value, &workspace["workspace"][section][key]);
            }
        }
    }
    // Unknown `cfg` values in a dependency's macro would otherwise warn in the author's build.
    manifest.insert("lints".to_owned(), toml::toml! { [rust] unexpected_cfgs = "allow" }.into());
    manifest.to_string()
}

/// The `shared` value, with the keys that a dependency adds to it, such as `optional`.
fn inherit(own: &Value, shared: &Value) -> Value {
    let mut added = own.as_table().cloned().unwrap_or_default();
    added.remove("workspace");
    match shared {
        _ if added.is_empty() => return shared.clone(),
        Value::Table(shared) => added.extend(shared.clone()),
        version => _ = added.insert("version".to_owned(), version.clone()),
    }
    added.into()
}
