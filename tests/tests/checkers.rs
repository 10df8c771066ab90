//! Checkers through the same commands as Othello.

use othello_tests::{Output, Sandbox, data};
use serde_json::Value;

fn checkers(sandbox: &Sandbox, args: &[&str]) -> Output {
    sandbox.run(&[args, &["--game", "checkers"]].concat())
}

fn search(args: &[&str]) -> Value {
    checkers(&Sandbox::default(), &[&["search", "--json"], args].concat()).json().pop().unwrap()
}

#[test]
fn perft_counts_a_jump_sequence_as_one_ply() {
    let counts = checkers(&Sandbox::default(), &["perft", "7", "--json"]).json();
    assert_eq!(counts.last().unwrap()["nodes"], 179_740);
}

#[test]
fn captures_are_searched_past_the_horizon() {
    // Black gives a man with 14-18, and after 23x14 takes the last two with 9x18x25.
    for engine in ["alphabeta", "negascout"] {
        let found =
            search(&["--position", "B:W22,23:B5,9,14,15", "--engine", engine, "--depth", "1"]);
        assert!(found["score"].as_f64().unwrap() > 30_000.0, "{engine}: {found}");
    }
}

#[test]
fn the_search_ends_when_the_tree_is_exhausted() {
    for engine in ["alphabeta", "alphabeta,step=2", "negascout"] {
        let found = search(&["--position", "B:W10:B2", "--engine", engine, "--time", "600"]);
        assert_eq!(found["kind"], "exact", "{engine}: {found}");
    }
}

#[test]
fn two_kings_drive_one_from_the_double_corner() {
    let args = ["selfplay", "--position", "B:WK32:BK1,K4", "--engine", "alphabeta,depth=8"];
    let game = checkers(&Sandbox::default(), &args).success();
    assert!(game.contains("Black wins"), "{game}");
}

#[test]
fn every_log_of_a_game_loads_back() {
    let sandbox = Sandbox::default();
    let args = [
        "play",
        "--plain",
        "--game",
        "checkers",
        "--position",
        "B:W6,15:B1",
        "--engine",
        "beginner",
    ];
    assert!(sandbox.run_with_input(&args, "1-5\n1x19\n").success().contains("1x19"));
    let mut suffixes = Vec::new();
    for entry in sandbox.folder().join("logs").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let suffix = path.extension().unwrap().to_str().unwrap().to_owned();
        if suffix != "csv" {
            let counts = checkers(&sandbox, &["perft", "1", path.to_str().unwrap(), "--json"]);
            assert_eq!(counts.json().last().unwrap()["nodes"], 0, "{suffix}");
        }
        suffixes.push(suffix);
    }
    suffixes.sort();
    assert_eq!(suffixes, ["csv", "log", "pdn", "txt"]);
}

#[test]
fn a_bad_board_file_is_refused_with_line_and_cause() {
    let sandbox = Sandbox::default();
    sandbox.write("board.txt", format!("0 0 0 0\r\n0 7 0 0\r\n{}1\r\n", "0 0 0 0\r\n".repeat(6)));
    let error = checkers(&sandbox, &["search", "board.txt"]).failure(1);
    assert!(error.contains("board.txt:2:3") && error.contains("square 6 is `7`"), "{error}");
}

#[test]
#[ignore = "needs OTHELLO_DATA"]
fn every_sample_board_is_searched() {
    let files: Vec<_> = data("checkers").read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    assert_eq!(files.len(), 12);
    for file in files {
        let found = search(&[file.to_str().unwrap(), "--depth", "8"]);
        assert!(found["move"].as_str().unwrap().contains(['-', 'x']), "{file:?}: {found}");
    }
}
