//! Games against real engines.

use othello_tests::Sandbox;
use serde_json::Value;

/// Black must pass after it.
const BEFORE_PASS: &str = "d3c3b3b2f5a3a1c1";
const AFTER_F5: &str = "8/8/8/3WB3/3BBB2/8/8/8 W";

fn rhino() -> String {
    // Debian's folder for games, which root's PATH lacks.
    const DEBIANS: &str = "/usr/games/gtp-rhino";
    let program = if std::fs::exists(DEBIANS).unwrap() { DEBIANS } else { "gtp-rhino" };
    format!("gtp,command={program} -l 1")
}

fn ntest() -> String {
    let folder = std::env::var("OTHELLO_NTEST").expect("OTHELLO_NTEST names NTest's folder");
    format!("nboard,command=./ntest x,folder={folder},depth=4")
}

/// Plays `peer` against a random mover: in a match, and as each side from a pass and a set-up.
fn plays_whole_games(peer: &str) {
    let args = ["match", peer, "random", "--games", "10", "--json"];
    let totals = Sandbox::default().run(&args).json().pop().unwrap();
    assert!(totals["forfeits"] == 0 && totals["mean_margin"].as_f64() > Some(0.0), "{totals}");

    for start in [["--moves", BEFORE_PASS], ["--position", AFTER_F5]] {
        for [black, white] in [[peer, "random"], ["random", peer]] {
            let args = ["selfplay", "--json", "--no-log", "--engine", black, "--white", white];
            let lines = Sandbox::default().run(&[&args[..], &start].concat()).json();
            assert_eq!(lines[0]["move"] == "pass", start[0] == "--moves");
            assert!(lines.last().unwrap()["result"].is_i64(), "{lines:#?}");
        }
    }
}

#[test]
#[ignore = "needs gtp-rhino"]
fn rhino_passes_the_check_and_is_known_to_ignore_its_time() {
    let text = Sandbox::default().run(&["plugins", "check", &(rhino() + ",time=30")]).success();
    assert!(text.contains("note: GRhino ignores the time"), "{text}");
}

#[test]
#[ignore = "needs gtp-rhino"]
fn rhino_plays_whole_games() {
    plays_whole_games(&rhino());
}

#[test]
#[ignore = "needs NTest in OTHELLO_NTEST"]
fn ntest_plays_whole_games() {
    plays_whole_games(&ntest());
}

#[test]
#[ignore = "needs NTest in OTHELLO_NTEST"]
fn ntest_reports_a_solved_position() {
    // The first of the French federation's endgame problems.
    let position = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";
    let args = ["search", "--json", "--engine", &ntest(), "--depth", "16", "--position", position];
    let found = Sandbox::default().run(&args).json().remove(0);
    let expected: [Value; 3] = ["g8".into(), 18.0.into(), "exact".into()];
    assert_eq!(["move", "score", "kind"].map(|key| found[key].clone()), expected);
}
