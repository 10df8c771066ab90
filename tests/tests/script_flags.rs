//! The flags that stand in for a command.

use othello_tests::Sandbox;

fn run(args: &[&str]) -> String {
    Sandbox::default().run(args).success()
}

/// The words of `line`, with `#` for each whole number.
fn shape(line: &str) -> String {
    let words = line.split(' ').map(|word| if word.parse::<i64>().is_ok() { "#" } else { word });
    words.collect::<Vec<_>>().join(" ")
}

fn field(line: &str, name: &str) -> i64 {
    line.split_whitespace().skip_while(|&word| word != name).nth(1).unwrap().parse().unwrap()
}

#[test]
fn search_prints_one_line_and_uses_no_book() {
    let text = run(&["--search", "--time", "0.1", "--threads", "1"]);
    let is_it = |mv| shape(text.trim_end()) == format!("MOVE {mv} SCORE # DEPTH # NODES #");
    assert!(["D3", "C4", "F5", "E6"].into_iter().any(is_it), "{text}");
    assert!(field(&text, "DEPTH") >= 0);
}

#[test]
fn both_position_forms_give_the_same_fixed_depth_search_on_any_thread_count() {
    let squares = "...........................WB......BBB..........................";
    let search = ["--search", "--fixed-depth", "6", "--player", "W"];
    let by_rows = run(&[&search[..], &["--fen", "8/8/8/3WB3/3BBB2/8/8/8"]].concat());
    let by_squares =
        Sandbox::default().run(&[&search[..], &["--64", squares, "--threads", "999"]].concat());
    assert_eq!(by_squares.stderr, "");
    assert_eq!(by_squares.success(), by_rows);
    assert_eq!(field(&by_rows, "DEPTH"), 6);
}

#[test]
fn without_the_table_a_search_visits_other_nodes_for_the_same_score() {
    let search = ["--search", "--fixed-depth", "8", "--engine", "negascout+positional"];
    let (with, without) = (run(&search), run(&[&search[..], &["--no-tt"]].concat()));
    assert_eq!(field(&with, "SCORE"), field(&without, "SCORE"));
    assert_ne!(field(&with, "NODES"), field(&without, "NODES"));
}

#[test]
fn selfplay_prints_each_move_and_the_result() {
    let text = run(&["--selfplay", "--moves", "f5d6c3d3", "--depth", "2", "--engine", "default"]);
    let lines: Vec<&str> = text.lines().collect();
    assert!(lines[0].starts_with("MOVE 5 B "), "{text}");
    assert!(lines[0].contains(" SCORE 0 DEPTH -1 NODES 0 OPENING "), "{text}");
    let result = lines[lines.len() - 1];
    assert_eq!(shape(result), "RESULT BLACK # WHITE #");
    let moves = lines.iter().filter(|line| line.starts_with("MOVE")).count() as i64;
    assert_eq!(field(result, "BLACK") + field(result, "WHITE"), 8 + moves);
}

#[test]
fn passes_and_finished_games_have_lines_of_their_own() {
    let text = run(&["--selfplay", "--fen", "WB6/8/8/8/8/8/8/8"]);
    assert!(text.starts_with("PASS B\nMOVE 1 W C1 SCORE 64 "), "{text}");
    assert!(text.ends_with("OPENING none\nRESULT BLACK 0 WHITE 3\n"), "{text}");
    assert_eq!(run(&["--search", "--moves", "e6f4e3f6g5d6e7f5c5"]), "RESULT BLACK 13 WHITE 0\n");
}

#[test]
fn perft_counts_a_pass_as_no_move() {
    assert_eq!(run(&["--perft", "9"]), "PERFT depth=9 nodes=3005320\n");
    assert_eq!(
        run(&["--perft", "6", "--verify-zobrist"]),
        "PERFT depth=6 nodes=8200\nZOBRIST OK\n"
    );
}

#[test]
fn an_opening_is_named_from_its_position() {
    let tiger = "8/8/2BW4/2BBB3/3WBB2/3W4/8/8";
    assert_eq!(run(&["--opening-name", "--fen", tiger, "--player", "W"]), "OPENING Tiger\n");
    assert_eq!(run(&["--opening-name"]), "OPENING none\n");
}

#[test]
fn book_dump_gives_position_move_and_line() {
    let sandbox = Sandbox::default();
    sandbox.write("mine.txt", "# mine\nFirst|f5\n");
    let start = "---------------------------OX------XO--------------------------- X";
    let text = sandbox.run(&["--book-dump", "mine.txt"]).success();
    assert_eq!(text, format!("{start}\tF5\tline 2\tFirst\n"));
}
