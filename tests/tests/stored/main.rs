//! What users store opens in every later release, and a newer format is refused unharmed.
//!
//! The samples in `tests/stored/v1` are from 1.0.0, and those in `v1.1` are what 1.1.0 adds. They
//! are never written again: a new format adds a folder. The tests of the terminal game and of the
//! web page open the samples of the store and of a tab.

mod books;
mod games;
mod runs;
mod settings;
mod training;

use std::fs;

use othello_learning::WeightsFile;
use othello_tests::{Output, Sandbox, files_below, repository};
use serde_json::{Value, json};

const PATTERN_RUN: &str = "train pattern --out pattern --games 1000 --json";

/// A working folder with a copy of the samples.
struct Samples(Sandbox);

impl Samples {
    fn v1() -> Self {
        Self::of("v1")
    }

    fn v1_1() -> Self {
        Self::of("v1.1")
    }

    fn of(name: &str) -> Self {
        let (sandbox, folder) = (Sandbox::default(), repository().join("tests/stored").join(name));
        for (path, bytes) in files_below(&folder) {
            sandbox.write(path.strip_prefix(&folder).unwrap(), bytes);
        }
        Self(sandbox)
    }

    fn run(&self, line: &str) -> Output {
        self.0.run(&line.split(' ').collect::<Vec<_>>())
    }

    /// The last object that a command prints.
    #[track_caller]
    fn ask(&self, line: &str) -> Value {
        self.run(&format!("{line} --json")).json().pop().unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.folder().join(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    fn remove(&self, name: &str) {
        fs::remove_file(self.0.folder().join(name)).unwrap();
    }

    /// Restores the file `name` of so many `bytes` from `NAME.packed`. A checkpoint is megabytes of
    /// mostly zeros, so its sample is deflated as weights are, behind a blank header.
    fn unpack(&self, name: &str, bytes: usize) {
        let packed = WeightsFile::trusted(self.read(&format!("{name}.packed")).leak());
        self.0.write(name, packed.weights(bytes).unwrap());
    }

    /// Asserts that `line` refuses the file `name` once the version after its `mark` has become 9.
    #[track_caller]
    fn assert_newer_is_refused(&self, name: &str, mark: &str, line: &str) {
        let mut bytes = self.read(name);
        let start = bytes.windows(mark.len()).position(|it| it == mark.as_bytes()).expect(name);
        let version = &mut bytes[start + mark.len()];
        *version = if version.is_ascii_digit() { b'9' } else { 9 };
        self.0.write(name, bytes);
        let before = files_below(&self.0.folder());
        let error = self.run(line).failure(1);
        let file_name = name.rsplit('/').next().unwrap();
        assert!(error.contains(file_name) && error.contains("format version 9"), "{error}");
        assert!(files_below(&self.0.folder()) == before, "`{line}` has changed the folder");
    }
}

/// Asserts that `found` has all that is `expected`. A later release may add keys.
#[track_caller]
fn assert_holds(found: &Value, expected: &Value) {
    fn holds(found: &Value, expected: &Value) -> bool {
        match (found, expected) {
            (_, Value::Object(keys)) => keys.iter().all(|(key, it)| holds(&found[key], it)),
            (Value::Array(found), Value::Array(items)) => {
                found.len() == items.len() && found.iter().zip(items).all(|(a, b)| holds(a, b))
            }
            (Value::Number(a), Value::Number(b)) => {
                (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-6
            }
            _ => found == expected,
        }
    }
    assert!(holds(found, expected), "{found}\ndoes not hold\n{expected}");
}

#[test]
fn our_own_files_are_only_utf_8() {
    for (name, line) in [
        ("match/manifest.json", "merge match"),
        ("pattern/training.json", PATTERN_RUN),
        ("error-model.toml", "search --engine negascout+classic,error_model=error-model.toml"),
    ] {
        let samples = Samples::v1();
        samples.0.write(name, [samples.read(name), b"\n# caf\xe9".into()].concat());
        let error = samples.run(line).failure(1);
        assert!(error.contains(name) && error.contains("not UTF-8"), "{error}");
    }
}
