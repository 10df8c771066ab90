//! Outside engines to seat: `examples/mock_engine.rs`, and what it leaves in its folder.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::conversation::PATIENCE;
use crate::{Sandbox, binary, repository};

/// The SPEC of a mock with `quirk`, in front of `othello PROTOCOL --engine ENGINE`.
pub fn mock(protocol: &str, quirk: &str, engine: &str) -> String {
    let (mock, othello) = (mock_binary().display(), binary().display());
    let command = format!("'{mock}' {quirk} '{othello}' {protocol} --engine {engine}");
    format!("{protocol},command={}", command.replace(',', "\\,"))
}

fn mock_binary() -> &'static Path {
    static MOCK: OnceLock<PathBuf> = OnceLock::new();
    MOCK.get_or_init(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(repository()).args(["build", "--quiet", "--package", "othello-tests"]);
        assert!(cargo.args(["--example", "mock_engine"]).status().unwrap().success());
        let target = binary().ancestors().nth(2).unwrap();
        target.join(format!("debug/examples/mock_engine{}", std::env::consts::EXE_SUFFIX))
    })
}

/// The lines that the mocks in `sandbox` have been sent.
pub fn heard(sandbox: &Sandbox) -> Vec<String> {
    lines(sandbox, "heard")
}

/// The process ids of the mocks that have been started in `sandbox`.
pub fn started(sandbox: &Sandbox) -> Vec<String> {
    lines(sandbox, "pids")
}

/// Waits until every mock that was started in `sandbox` has ended.
#[track_caller]
pub fn await_no_survivor(sandbox: &Sandbox) {
    let pids = started(sandbox).join(",");
    assert!(!pids.is_empty(), "no mock was started");
    await_that("no mock is left", || {
        let states = Command::new("ps").args(["-o", "stat=", "-p", &pids]).output().unwrap();
        assert!(states.stderr.is_empty(), "{states:?}");
        // An orphan stays a zombie where nothing collects it, as in many containers.
        String::from_utf8_lossy(&states.stdout).split_whitespace().all(|it| it.starts_with('Z'))
    });
}

/// Waits until `holds`.
#[track_caller]
pub fn await_that(what: &str, mut holds: impl FnMut() -> bool) {
    let since = Instant::now();
    while !holds() {
        assert!(since.elapsed() < PATIENCE, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn lines(sandbox: &Sandbox, file: &str) -> Vec<String> {
    let text = std::fs::read_to_string(sandbox.folder().join(file)).unwrap_or_default();
    text.lines().map(str::to_owned).collect()
}
