//! Loading a library again after it has been rebuilt.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::process::Command;

use othello_core::Registry;
use othello_loader::{Build, load_into};

/// Builds an evaluator called `name` behind the symbol `entry`, and gives the names that then load.
fn rebuild(library: &Path, entry: &str, name: &str) -> Result<Vec<String>, String> {
    let code = format!(
        r#"static int32_t score(void *worker, const OthelloPosition *position) {{ return 0; }}
        static OthelloEvaluator table = {{sizeof table, score}};
        static OthelloPlugin plugin = {{sizeof plugin, "{name}", .evaluator = &table}};
        static OthelloLibrary library = {{sizeof library, 1, &plugin, 1}};
        const OthelloLibrary *{entry}(uint32_t version) {{ return &library; }}"#
    );
    let (source, built) = (library.with_extension("c"), library.with_extension("new"));
    fs::write(&source, [othello_abi::HEADER, &code].concat()).unwrap();
    let mut cc = Command::new("cc");
    assert!(
        cc.args(["-shared", "-fPIC", "-o"]).args([&built, &source]).status().unwrap().success()
    );
    fs::rename(built, library).unwrap();

    let mut registry = Registry::default();
    load_into(&mut registry, library).map_err(|error| error.to_string())?;
    Ok(registry.plugins().iter().map(|plugin| plugin.name.clone()).collect())
}

#[test]
fn a_library_that_was_refused_loads_once_it_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let library = folder.path().join("mine.so");
    assert!(rebuild(&library, "other", "first").unwrap_err().contains("no entry symbol"));
    assert_eq!(rebuild(&library, "othello_plugins", "second").unwrap(), ["second"]);
}

#[test]
fn a_build_outlasts_its_file_being_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let library = folder.path().join("mine.so");
    rebuild(&library, "othello_plugins", "sound").unwrap();
    let build = Build::read(&library).unwrap();
    fs::write(&library, "cut short").unwrap();
    let inherited = Build::inherit(&library, &build.source().unwrap()).unwrap();
    assert_eq!(inherited.plugins().unwrap()[0].name, "sound");
}
