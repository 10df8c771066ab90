//! Outside engines in matches.
#![cfg(unix)]

use std::process::{Command, Stdio};

use othello_tests::Sandbox;
use othello_tests::outside::{await_no_survivor, await_that, heard, mock};
use serde_json::Value;

const PROTOCOLS: [&str; 2] = ["gtp", "nboard"];
const ENGINE: &str = "alphabeta+discs,depth=2";

fn arguments<'a>(spec: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["match", spec, "random", "--json", "--workers", "1", "--games", "6"], more].concat()
}

fn totals(stdout: &str) -> [Value; 5] {
    let last: Value = serde_json::from_str(stdout.lines().last().unwrap()).unwrap();
    ["games", "forfeits", "wins", "losses", "mean_margin"].map(|key| last[key].clone())
}

#[test]
fn an_engine_plays_alike_over_either_protocol() {
    let sandbox = Sandbox::default();
    let play = |spec: &str| totals(&sandbox.run(&arguments(spec, &[])).success());
    let [gtp, nboard] = PROTOCOLS.map(|protocol| {
        play(&(mock(protocol, "plain", &format!("{ENGINE} --seed 1")) + ",depth=2"))
    });
    assert_eq!(gtp[..2], [6, 0]);
    assert_eq!(gtp, nboard);
}

#[test]
fn an_engine_that_never_starts_stops_the_match_before_game_1() {
    for protocol in PROTOCOLS {
        let spec = mock(protocol, "stillborn", ENGINE);
        let output = Sandbox::default().run(&arguments(&spec, &[]));
        assert_eq!(output.stdout, "");
        let error = output.failure(1);
        assert!(error.contains("weights.bin"), "{error}");
    }
}

#[test]
fn a_crash_forfeits_one_game_and_the_match_goes_on() {
    for protocol in PROTOCOLS {
        let spec = mock(protocol, "crash-once", ENGINE) + ",depth=2";
        let output = Sandbox::default().run(&arguments(&spec, &[]));
        let notice = &output.stderr;
        assert!(notice.contains("forfeits as") && notice.contains("out of cheese"), "{notice}");
        assert_eq!(totals(&output.success())[..2], [6, 1]);
    }
}

#[test]
fn a_hang_forfeits_with_or_without_a_clock() {
    for protocol in PROTOCOLS {
        for (limit, cause) in [("clock=0.2", "ran out of time"), ("depth=2", "made no move")] {
            let (sandbox, spec) = (Sandbox::default(), mock(protocol, "hang", ENGINE));
            let output = sandbox.run(&arguments(&format!("{spec},{limit}"), &["--timeout", "0.2"]));
            assert!(output.stderr.contains(cause), "{output:#?}");
            assert_eq!(totals(&output.success())[..4], [6, 6, 0, 6]);
            await_no_survivor(&sandbox);
        }
    }
}

#[test]
fn a_hang_loses_selfplay_on_time_and_scripts_are_told() {
    let (sandbox, spec) = (Sandbox::default(), mock("gtp", "hang", ENGINE));
    let output = sandbox.run(&["--selfplay", "--engine", &spec, "--clock", "0.2"]);
    assert!(output.stderr.contains("Black ran out of time"), "{output:#?}");
    assert!(output.success().ends_with("RESULT BLACK 2 WHITE 2\n"));
    await_no_survivor(&sandbox);
}

#[test]
fn a_killed_match_leaves_no_engine_and_resumes_only_with_the_same_one() {
    for (protocol, signal) in [("gtp", "-KILL"), ("nboard", "-INT")] {
        let sandbox = Sandbox::default();
        sandbox.write("engine.toml", "");
        let engine = format!("{ENGINE} --seed 1 --config engine.toml");
        let spec = mock(protocol, "hang-later", &engine) + ",depth=2";
        let resume = arguments(&spec, &["--out", "run", "--resume"]);

        let mut broken = sandbox.command(&resume).stdout(Stdio::null()).spawn().unwrap();
        await_that("it hangs", || sandbox.folder().join("hung").exists());
        let pid = broken.id().to_string();
        assert!(Command::new("kill").args([signal, &pid]).status().unwrap().success());
        broken.wait().unwrap();
        await_no_survivor(&sandbox);

        sandbox.write("engine.toml", "# changed");
        let sent = heard(&sandbox).len();
        let refusal = sandbox.run(&resume).failure(1);
        assert!(refusal.contains("engine.toml"), "{refusal}");
        assert!(!heard(&sandbox)[sent..].iter().any(|it| it == "go" || it.starts_with("genmove")));

        sandbox.write("engine.toml", "");
        let resumed = totals(&sandbox.run(&resume).success());
        assert_eq!(resumed[..2], [6, 0]);
        assert_eq!(resumed, totals(&sandbox.run(&arguments(&spec, &[])).success()));
    }
}
