//! Input past a stated limit is refused, in little memory.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::process::Command;

use othello_tests::{Sandbox, binary};

/// Just over the limit of one game.
const LARGE: usize = (4 << 20) + 100;

/// What a run that may allocate only 96 MiB says when it fails.
fn refusal(sandbox: &Sandbox, args: &str) -> String {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -d 98304; exec \"$0\" {args}")]).arg(binary());
    shell.current_dir(sandbox.folder()).env("HOME", sandbox.home()).env_remove("XDG_CONFIG_HOME");
    let output = shell.output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && error.len() < 2000, "{args}: {error:.2000}");
    error
}

#[test]
fn a_file_over_its_limit_is_refused_unread() {
    let sandbox = Sandbox::default();
    File::create(sandbox.folder().join("huge.toml")).unwrap().set_len(1 << 30).unwrap();
    for args in [
        "convert huge.toml -",
        "solve huge.toml",
        "book dump huge.toml",
        "search --config huge.toml",
        "search --config /dev/zero",
        "search --engine default,weights=huge.toml",
        "search --engine default,error_model=huge.toml",
        "search --engine greedy+resnet,weights=huge.toml",
        "tournament huge.toml",
        "match random random --openings huge.toml",
    ] {
        assert!(refusal(&sandbox, args).contains("over the limit of"), "{args}");
    }
}

#[test]
fn a_game_over_its_limit_is_refused_in_every_format() {
    let sandbox = Sandbox::default();
    for (game, start, filler, end) in [
        ("othello", "", "f5", ""),
        ("othello", "{\"moves\":[", "[],", "0]}"),
        ("othello", "(;GM[Othello]B[", "/", "];)"),
        ("othello", "(;GM[2]C[", "x", "])"),
        ("othello", "", "[a \"\"]\n", "f5"),
        ("othello", "Game log, format 1", "\n", ""),
        ("othello4", "-----OX--XO----- X;", "b1:0;", ""),
        ("checkers", "", "11-15 ", ""),
    ] {
        sandbox.write("game", [start, &filler.repeat(LARGE / filler.len()), end].concat());
        let error = refusal(&sandbox, &format!("convert game - --game {game}"));
        assert!(error.contains("a game is over the limit of"), "{start}{filler}: {error}");
    }
}

#[test]
fn endless_faults_and_openings_are_cut_off() {
    let sandbox = Sandbox::default();
    sandbox.write("games", "(;GM[Othello]".repeat(100_001));
    assert!(refusal(&sandbox, "convert games -").contains("limit of 100000 faulty games in a row"));
    sandbox.write("openings", "f5\n".repeat(1_000_001));
    let error = refusal(&sandbox, "match random random --openings openings");
    assert!(error.contains("limit of 1000000 openings"), "{error}");
}

#[test]
fn a_fault_is_placed_after_millions_of_lines() {
    let sandbox = Sandbox::default();
    sandbox.write("openings", "\n".repeat(3_000_000) + "f5a1");
    let error = refusal(&sandbox, "match random random --openings openings");
    assert!(error.contains("openings:3000001:3"), "{error}");
}

#[test]
fn settings_are_limited_in_number_and_in_depth() {
    let sandbox = Sandbox::default();
    let engines = (0..2001).map(|number| format!("engines.e{number}.depth = 1\n"));
    sandbox.write("many.toml", engines.collect::<String>());
    assert!(refusal(&sandbox, "search --config many.toml").contains("limit of 2000 settings"));
    sandbox.write("deep.toml", format!("a = {}{}", "[".repeat(30_000), "]".repeat(30_000)));
    for args in ["search --config deep.toml", "tournament deep.toml"] {
        assert!(refusal(&sandbox, args).contains("recursion"), "{args}");
    }
}
