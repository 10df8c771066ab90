//! Limits, diagnostics and wrong usage.

use crate::*;

#[test]
fn limits_out_of_range_are_refused_with_the_range() {
    let times = ["-1", "nan", "inf", "1e30"].map(|time| ("--time", time, "from 0.001 to"));
    let others = [
        ("--threads", "0", "from 1 to"),
        ("--depth", "0", "from 1 to 100"),
        ("--hash", "999999999999", "from 1 to"),
        ("--clock", "5+x", "SECONDS[+INCREMENT]"),
    ];
    for (flag, value, range) in times.into_iter().chain(others) {
        let error = Sandbox::default().run(&["search", flag, value]).failure(2);
        assert!(error.contains(range), "{error}");
    }
}

#[test]
fn a_time_of_zero_is_the_default() {
    let sandbox = Sandbox::default();
    sandbox.run(&["selfplay", "--position", MUST_PASS, "--time", "0"]).success();
    assert!(logs(&sandbox, "csv")[0].trim_end().ends_with(",1,1"));
}

#[test]
fn too_many_threads_are_lowered_with_a_notice() {
    let run = |threads| Sandbox::default().run(&["search", "--json", "--threads", threads]).stderr;
    assert_eq!(run("5000").matches("threads lowered from 5000").count(), 1);
    assert_eq!(run("1"), "");
}

#[test]
fn wrong_usage_never_starts_a_game() {
    for (args, cause) in [
        (&["--search", "--selfplay"][..], "cannot be used with"),
        (&["--search", "selfplay"], "before the command"),
        (&["--time", "2", "search"], "before the command"),
        (&["--frobnicate"], "unexpected argument"),
        (&["serach"], "did you mean `search`"),
        (&["--no-tt"], "--search"),
        (&["--selfplay", "--fixed-depth", "3"], "--fixed-depth"),
        (&["--search", "--verify-zobrist"], "--verify-zobrist"),
        (&["--json"], "--json"),
        (&["perft", "-1"], "0..=100"),
        (&["match", "random", "random", "--timeout", "-1"], "invalid value '-1' for '--timeout"),
    ] {
        let error = Sandbox::default().run(args).failure(2);
        assert!(error.contains(cause), "{args:?}: {error}");
    }
}

#[test]
fn diagnostics_go_to_standard_error_only_when_asked_for() {
    let sandbox = Sandbox::default();
    assert_eq!(sandbox.run(&["search", "--json"]).stderr, "");
    let verbose = sandbox.run(&["search", "--json", "-v"]);
    assert!(verbose.stderr.contains("building an engine"));
    assert_eq!(verbose.json().len(), 1);
    let filtered =
        sandbox.command(&["search"]).env("OTHELLO_LOG", "othello::config=debug").output();
    let filtered = String::from_utf8(filtered.unwrap().stderr).unwrap();
    assert!(filtered.contains("reading settings") && !filtered.contains("building"), "{filtered}");
}

#[test]
fn the_terminal_game_keeps_its_diagnostics_in_a_file() {
    let sandbox = Sandbox::default();
    let error = sandbox.run(&["-v"]).failure(1);
    assert!(error.contains("play --plain") && !error.contains("opening the terminal"), "{error}");
    assert!(logs(&sandbox, "log")[0].contains("opening the terminal game"));
}
