//! Where a command starts: positions, moves and files.

use crate::*;

const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1c1";

#[test]
fn a_pass_counts_once_whether_it_is_written_or_not() {
    for moves in [BEFORE_A_PASS.to_owned(), format!("{BEFORE_A_PASS} pass")] {
        let found = search(&["--moves", &moves, "--depth", "2"]);
        assert!(found["move"] == "e3" || found["move"] == "f6", "{found}");
        for command in ["search", "selfplay"] {
            let args = [command, "--moves", &moves, "--engine", "beginner"];
            let text = Sandbox::default().run(&args).success();
            let before_white_moves = text.lines().take_while(|line| !line.contains("White"));
            assert_eq!(before_white_moves.filter(|line| line.contains("passes")).count(), 1);
        }
    }
}

#[test]
fn a_mover_with_no_move_passes() {
    assert_eq!(search(&["--position", MUST_PASS, "--depth", "2"])["move"], "pass");
    let plies = Sandbox::default().run(&["selfplay", "--position", MUST_PASS, "--json"]).json();
    assert_eq!([&plies[0]["move"], &plies[1]["move"]], ["pass", "c1"]);
    assert_eq!(plies[2]["result"], -64);
}

#[test]
fn a_finished_game_gives_its_result() {
    let found = search(&["--moves", WIPE_OUT]);
    assert_eq!((&found["move"], &found["score"]), (&Value::Null, &json!(-64.0)));
    for command in ["search", "selfplay"] {
        let text = Sandbox::default().run(&[command, "--moves", WIPE_OUT]).success();
        assert!(text.contains("Black wins 13-0 (+64)"), "{text}");
    }
    assert_eq!(search(&["--position", &".".repeat(64)])["score"], 0.0);
    assert_eq!(search(&["--position", &"B".repeat(64)])["score"], 64.0);
}

#[test]
fn bad_positions_and_moves_are_refused_at_their_place() {
    let (short, long) = (".".repeat(63), ".".repeat(65));
    for (flag, text, cause) in [
        ("--position", &*short, "63 squares"),
        ("--position", &*long, "65 squares"),
        ("--position", "8/8/8/3WB4/3BW3/8/8/8", "row 4 has 9"),
        ("--position", "8/8/8/3Wé3/3BW3/8/8/8", "`é`"),
        ("--position", "8/8/8/3W–3/3BW3/8/8/8", "`–`"),
        ("--moves", "f5d6c4a1", "move 4"),
    ] {
        let error = Sandbox::default().run(&["search", flag, text]).failure(1);
        assert!(error.contains(cause) && error.contains(flag) && error.contains('^'), "{error}");
    }
}

#[test]
fn a_file_may_hold_a_transcript_or_a_position_as_people_save_them() {
    let sandbox = Sandbox::default();
    let count = |args: &[&str]| {
        sandbox.run(&[&["perft", "4", "--json"], args].concat()).json()[0]["nodes"].clone()
    };
    sandbox.write("game.txt", "\u{feff}1. F5 d6\r\n2. C4 g5\r\n");
    assert_eq!(count(&["game.txt"]), count(&["--moves", "f5d6c4g5"]));
    sandbox.write("position.txt", "  8/8/8/3WB3/3BBB2/8/8/8\r\n");
    assert_eq!(count(&["position.txt", "--player", "W"]), count(&["--moves", "f5"]));

    for (text, cause) in [
        ("f5 d6\nc4 a1\n", "bad.txt:2:4"),
        ("a1", "a1 flips nothing"),
        ("b3", "b3 flips nothing"),
        ("8/8/8/3WB4/3BW3/8/8/8", "row 4 has 9"),
        ("\n", "is empty"),
    ] {
        sandbox.write("bad.txt", text);
        let error = sandbox.run(&["search", "bad.txt"]).failure(1);
        assert!(error.contains(cause), "{error}");
    }
    assert!(sandbox.run(&["missing.txt"]).failure(1).contains("cannot read missing.txt"));
}

/// `B:W26,27:B22`, with a thousandth of a second a move.
const BOARD_FILE: &str = "0 0 0 0\r\n0 0 0 0\r\n0 0 0 0\r\n0 0 0 0\r\n0 0 0 0\r\n0 1 0 0\r\n0 2 2 0\r\n0 0 0 0\r\n1\r\n0.001\r\n";

#[test]
fn a_checkers_board_file_gives_the_position_and_the_time() {
    let sandbox = Sandbox::default();
    sandbox.write("board.txt", BOARD_FILE);
    let plies = sandbox.run(&["--game", "checkers", "selfplay", "board.txt", "--json"]).json();
    assert_eq!(plies[0]["move"], "22x31");
    assert!(logs(&sandbox, "csv")[0].contains(",0.001,0.001"));

    let error = sandbox.run(&["search", "board.txt"]).failure(1);
    assert!(error.contains("add --game checkers"), "{error}");
    sandbox.write("board.txt", BOARD_FILE.replace("0 2 2 0", "0 2 7 0"));
    let error = sandbox.run(&["--game", "checkers", "board.txt"]).failure(1);
    assert!(error.contains("board.txt:7:5"), "{error}");
}
