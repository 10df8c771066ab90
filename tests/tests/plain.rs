//! `play --plain`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use othello_tests::Sandbox;

fn play(args: &[&str], input: impl AsRef<[u8]>) -> String {
    let sandbox = Sandbox::default();
    sandbox.write("config.toml", "tui.unicode = false");
    let args = [&["play", "--plain", "--engine", "beginner", "--seed", "1"], args].concat();
    sandbox.run_with_input(&args, input).success()
}

#[test]
fn the_board_marks_the_legal_moves_and_the_input_s_end_leaves() {
    let board = "  A B C D E F G H
1 . . . . . . . .
2 . . . . . . . .
3 . . . x . . . .
4 . . x w b . . .
5 . . . b w x . .
6 . . . . x . . .
7 . . . . . . . .
8 . . . . . . . .
Black (b) 2, White (w) 2
Legal moves: d3 c4 f5 e6
Black to move:
Game left.";
    let text = play(&[], "");
    assert!(text.contains(board), "{text}");
}

#[test]
fn a_pasted_transcript_is_played_whole_or_not_at_all() {
    let text = play(&["--human", "both"], "f5d6c4a1\n1. F5 d6 2. C4 g5\r\n");
    assert!(text.contains("Not played: move 4: a1"), "{text}");
    assert!(text.contains("Moves so far: f5d6c4g5\n"), "{text}");
}

#[test]
fn a_program_can_play_a_whole_game_through_pipes() {
    for (game, side, suffix) in [("othello", "black", "csv"), ("checkers", "white", "pdn")] {
        let sandbox = Sandbox::default();
        let args = ["play", "--plain", "--engine", "amateur", "--game", game, "--human", side];
        let mut command = sandbox.command(&args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let (mut input, mut text) = (child.stdin.take().unwrap(), String::new());
        for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
            if let Some(moves) = line.strip_prefix("Legal moves: ") {
                writeln!(input, "{}", moves.split(' ').next().unwrap()).unwrap();
            }
            text += &(line + "\n");
        }
        assert!(child.wait().unwrap().success());
        assert!(text.contains(", depth 3, ") && text.contains("Game over."), "{text}");
        let mut logs = sandbox.folder().join("logs").read_dir().unwrap();
        assert!(logs.any(|log| log.unwrap().path().extension().unwrap() == suffix));
    }
}

#[test]
fn bad_input_changes_nothing_and_q_quits() {
    let text = play(&["--human", "both"], b"\xef\xbb\xbfF5\r\na1\n\xff\x1b[2J\n\n d6 \nq\nc3\n");
    assert!(text.contains("Not played: a1 flips nothing"), "{text}");
    assert!(text.ends_with("Moves so far: f5d6\n") && !text.contains('\x1b'), "{text}");
}

#[test]
fn a_pass_is_announced_once_whether_it_is_typed_or_not() {
    for pass in ["", "pass "] {
        let moves = format!("d3 c3 b3 b2 f5 a3 a1 c1 {pass}e3").replace(' ', "\n");
        let text = play(&["--human", "both"], moves);
        assert_eq!(text.matches("Black has no move and passes.").count(), 1, "{text}");
        assert!(text.contains("White plays e3.") && !text.contains("Not played"), "{text}");
    }
}

#[test]
fn undo_goes_back_over_replies_and_passes() {
    assert!(play(&[], "f5\nundo\n").ends_with("No move has been played.\n"));
    assert!(play(&["--human", "white"], "undo\n").contains("no move of yours"));
    let text = play(&["--human", "both", "--moves", "d3c3b3b2f5a3a1c1"], "undo\n");
    assert!(text.ends_with("Moves so far: d3c3b3b2f5a3a1\n"), "{text}");
}

#[test]
fn a_game_ends_by_wipe_out_or_resignation() {
    let text = play(&["--human", "both"], "e6\nf4\ne3\nf6\ng5\nd6\ne7\nf5\nc5\n");
    assert!(text.ends_with("Game over. Black wins 13-0 (+64).\n"), "{text}");
    assert!(play(&[], "resign\n").ends_with("Game over. Black resigns. White wins.\n"));
}

#[test]
fn words_take_the_place_of_the_diagram() {
    let text = play(&["--words"], "hint\n");
    assert!(text.contains("Black has 2: e4, d5.\nWhite has 2: d4, e5.\nLegal moves:"), "{text}");
    assert!(text.contains("Hint: ") && !text.contains(". . ."), "{text}");
}

#[test]
fn checkers_has_its_square_numbers_beside_the_board_and_its_moves_in_order() {
    let text = play(&["--game", "checkers"], "");
    assert!(text.contains(" x   x   x   x    | 13  14  15  16\n"), "{text}");
    assert!(text.contains("Legal moves: 9-13 9-14 10-14 10-15 11-15 11-16 12-16\n"), "{text}");
}

#[test]
fn an_endless_line_is_refused() {
    let output = Sandbox::default().run_with_input(&["play", "--plain"], "x".repeat(1 << 20));
    assert!(output.failure(1).contains("over the limit"));
}
