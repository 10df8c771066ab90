//! `plugins check` on outside programs.
#![cfg(unix)]

use othello_tests::Sandbox;
use othello_tests::outside::{await_no_survivor, mock};
use serde_json::Value;

#[test]
fn a_sound_program_passes_in_either_protocol() {
    for protocol in ["gtp", "nboard"] {
        let sandbox = Sandbox::default();
        let spec = mock(protocol, "plain", "random") + ",time=30";
        let text = sandbox.run(&["plugins", "check", &spec]).success();
        assert!(text.starts_with("ok") && text.ends_with("7 checks\n"), "{text}");
        await_no_survivor(&sandbox);
    }
}

#[test]
fn a_program_that_is_not_told_its_time_passes_with_a_note() {
    let spec = mock("gtp", "egaroucid", "random") + ",time=30";
    let text = Sandbox::default().run(&["plugins", "check", &spec]).success();
    assert!(text.contains("note: it refuses GTP's time commands"), "{text}");
}

#[test]
fn an_author_is_told_the_step_the_problem_and_the_rule() {
    for (protocol, quirk, keys, [check, problem, rule]) in [
        ("gtp", "stillborn", "", ["starting", "weights.bin", "null"]),
        ("gtp", "mute", ",timeout=0.2", ["starting", "`protocol_version`", "flush"]),
        ("nboard", "mute", ",timeout=0.2", ["starting", "`ping", "`pong N`"]),
        ("gtp", "illegal", "", ["the first move", "d4", "row 1 is at the top"]),
        ("nboard", "crash", "", ["the first move", "out of cheese", "null"]),
        ("nboard", "unannounced", ",timeout=3", ["the first move", "`go`", "`=== F5`"]),
        ("gtp", "unclearing", "", ["a new game", "refused", "`clear_board`"]),
        ("gtp", "alternating", "", ["a pass", "", "twice in a row"]),
        ("gtp", "slow", ",time=1", ["keeping time", "for a move of 1 s", "`time_left"]),
    ] {
        let spec = mock(protocol, quirk, "random") + ",time=30" + keys;
        let output = Sandbox::default().run(&["plugins", "check", "--json", &spec]);
        let finding: Value = serde_json::from_str(&output.stdout).unwrap();
        assert!(output.failure(1).contains(check));
        let [failure] = &finding["failures"].as_array().unwrap()[..] else { panic!("{finding}") };
        for (key, part) in [("check", check), ("problem", problem), ("rule", rule)] {
            assert!(failure[key].to_string().contains(part), "{failure}");
        }
    }
}

#[test]
fn an_engine_that_is_no_program_and_a_missing_library_are_told_apart() {
    let sandbox = Sandbox::default();
    for (argument, cause) in [
        ("negascout", "starts no outside program"),
        ("gpt,command=x", "unknown engine or searcher `gpt`"),
        ("libnone.so", "libnone.so"),
        ("python3 bot.py", "a bot is named by a SPEC"),
    ] {
        let error = sandbox.run(&["plugins", "check", argument]).failure(1);
        assert!(error.contains(cause), "{error}");
    }
}
