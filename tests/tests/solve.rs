//! `solve`, and the files of problems that it shares with `bench`.

#[cfg(unix)]
use std::io::{BufRead, BufReader};
#[cfg(unix)]
use std::process::{Command, Stdio};

use othello_tests::{Sandbox, data};
use serde_json::json;

/// Black, to move, wins by 16 with e1. It has six empty squares.
const GAME: &str = "c4c3c2e3f3b2a2d6d3g2c5b1f4c6d7g4b4a5b3a4a3f2c7b8e7b5d2e2f6b7g3f7c8f5e8c1a8b6g5a7h2h6g7h3f8d1d8a1f1g1e6h1h4g6";

/// On 4x4, Black loses by 10 whichever of its four moves it plays.
const START: &str = "-----OX--XO----- X";

fn solve_4x4(file: impl AsRef<[u8]>, flags: &[&str]) -> othello_tests::Output {
    let sandbox = Sandbox::default();
    sandbox.write("set.obf", file);
    sandbox.run(&[&["solve", "set.obf", "--game", "othello4"], flags].concat())
}

#[test]
fn every_move_gets_its_result_and_wld_gets_its_sign() {
    let sandbox = Sandbox::default();
    let all = sandbox.run(&["solve", "--moves", GAME, "--all", "--json"]).json().remove(0);
    assert_eq!((&all["move"], &all["kind"]), (&json!("e1"), &json!("exact")));
    let moves = all["candidates"].as_array().unwrap();
    let score = |name: &str| moves.iter().find(|it| it["move"] == name).unwrap()["score"].as_f64();
    assert_eq!(score("e1").unwrap() - score("h7").unwrap(), 16.0);

    let wld = sandbox.run(&["solve", "--moves", GAME, "--wld", "--json"]).json().remove(0);
    assert_eq!(wld["score"], score("e1").unwrap().signum());
    assert!(sandbox.run(&["solve", "--game", "othello4", "--wld"]).success().contains("loss"));
    let over = sandbox.run(&["solve", "--moves", "e6f4e3f6g5d6e7f5c5", "--wld", "--json"]).json();
    assert_eq!((&over[0]["score"], &over[0]["unit"]), (&json!(-1.0), &json!("outcome")));
}

#[test]
fn a_depth_short_of_the_end_is_not_called_exact() {
    let found =
        Sandbox::default().run(&["solve", "--moves", GAME, "--depth", "5", "--json"]).json();
    assert_eq!((&found[0]["kind"], &found[0]["depth"]), (&json!("heuristic"), &json!(5)));
}

#[test]
fn answers_are_checked_in_every_form() {
    let file = format!(
        "\u{feff}% a comment\r\n\r\n{START}; B1:-10; a2:-10; --:-127;\r\n{START}; -10;\r\n{START}\r\nXXXXXXXXXXXXXXXO O; -14;"
    );
    let text = solve_4x4(file, &["--all"]).success();
    assert!(text.contains("4 positions, 3 checked, 0 wrong"), "{text}");
}

#[test]
fn a_wrong_answer_fails_after_the_rest_are_solved() {
    let output = solve_4x4(format!("{START}; B1:-8;\n{START}; -10;"), &[]);
    assert!(output.stdout.contains("2 positions, 2 checked, 1 wrong"), "{output:?}");
    assert!(output.failure(1).contains("1 of 2 results differ"));
}

#[test]
fn a_wrong_answer_for_a_lesser_move_is_the_one_named() {
    let output = solve_4x4(format!("{START}; B1:-10; A2:-12;"), &["--all"]);
    assert!(output.stdout.contains("wrong: a2 is -10, but the file says -12"), "{output:?}");
}

#[test]
fn a_game_file_is_solved_at_its_end_and_a_forced_pass_is_told() {
    let sandbox = Sandbox::default();
    sandbox.write("game.txt", "d3c3b3b2f5a3a1c1");
    let solve = ["solve", "game.txt", "--depth", "1"];
    assert!(sandbox.run(&solve).success().contains("Black has no move and passes."));
    let found = sandbox.run(&[&solve[..], &["--json"]].concat()).json();
    assert_eq!((&found[0]["side"], &found[0]["after_pass"]), (&json!("white"), &json!(true)));
}

#[test]
fn a_bad_line_is_refused_by_its_number() {
    for (line, cause) in [
        ("--OX X;".to_owned(), "squares"),
        (format!("{START}; B1:ten;"), "`B1:ten` is not a move and its score"),
        (format!("{START}; A1:+2;"), "in the answers"),
    ] {
        let error = solve_4x4(format!("{START}\n{line}"), &[]).failure(1);
        assert!(error.contains(cause) && error.contains("set.obf:2:"), "{error}");
    }
    assert!(solve_4x4("% nothing\n", &[]).failure(1).contains("no game or position"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_gives_the_best_so_far_and_keeps_the_earlier_results() {
    let sandbox = Sandbox::default();
    let start = format!("{0}OX------XO{0} X", "-".repeat(27));
    sandbox.write("set.obf", format!("{}O- O\n{start}\n{start}", "X".repeat(62)));
    let mut command = sandbox.command(&["solve", "set.obf", "--json"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains(r#""kind":"exact""#));
    assert!(
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success()
    );
    // The signal may come before the second position has started.
    let rest: Vec<String> = lines.collect();
    assert!(rest.len() <= 1 && rest.iter().all(|it| it.contains("heuristic")), "{rest:?}");
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
#[ignore = "needs OTHELLO_DATA"]
fn published_endgames_are_solved_on_one_thread_and_two() {
    for (file, flags) in [
        ("fforum-1-19", &["--threads", "1", "--all"][..]),
        ("fforum-1-19", &["--threads", "2", "--wld"]),
        ("fforum-1-19", &["--engine", "negascout+classic,threads=2,hash=1"]),
        ("hard-20", &["--threads", "2"]),
    ] {
        let file = data(&format!("problems/{file}.obf"));
        let results = Sandbox::default()
            .run(&[&["solve", file.to_str().unwrap(), "--json"], flags].concat())
            .json();
        assert!(results.len() >= 19 && results.iter().all(|it| it["right"] == true));
    }
}
