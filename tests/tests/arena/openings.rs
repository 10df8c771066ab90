use othello_tests::{Sandbox, data};

use crate::*;

const AFTER_F5: &str = "---------------------------OX------XXX-------------------------- O";

#[test]
fn a_file_holds_transcripts_and_positions_as_people_save_them() {
    let sandbox = Sandbox::default();
    sandbox.write("clean", format!("f5d6c4g5\nd3c3b3b2f5a3a1c1\n{AFTER_F5}\n"));
    let messy = "\u{feff}# openings\r\n; e6f4\r\n1. F5 d6 2. C4 g5; then c6\r\n\r\nPass|d3c3b3b2f5a3a1c1 pa # a pass\r\n";
    sandbox.write("messy", format!("{messy}{AFTER_F5}; d6:+0;"));
    let [clean, messy] = ["clean", "messy"].map(|file| {
        run(
            &sandbox,
            &format!("match random random --games 12 --openings {file} --out {file}.out"),
        )
        .success();
        games(&sandbox, &format!("{file}.out"))
    });
    assert_eq!(clean, messy);
    let mut openings = texts(&clean, "opening");
    assert_eq!(openings[..6], openings[6..]);
    openings.sort_unstable();
    openings.dedup();
    assert_eq!(openings, ["", "d3c3b3b2f5a3a1c1", "f5d6c4g5"]);
    for game in &clean {
        assert_eq!(game["start"] == AFTER_F5, game["opening"] == "");
    }
}

#[test]
fn an_opening_that_a_file_repeats_comes_up_no_more_often() {
    let sandbox = Sandbox::default();
    sandbox.write("book", "A|f5d6c3\nB|f5d6c5\nC|f5f6e6\n");
    let output = run(&sandbox, "match random random --games 4 --openings book --opening-moves 2");
    assert_has(&output.stderr, &["repeating an earlier one: 1"]);
    assert_has(&output.success(), &["2 from a file"]);
}

#[test]
fn a_bad_line_is_refused_at_its_place() {
    let sandbox = Sandbox::default();
    for (line, parts) in [
        ("f5d6c4a1", ["book:2:7", "move 4"]),
        ("z9", ["book:2:1", "z"]),
        (&AFTER_F5[1..64], ["book:2:", "63"]),
        (&format!("{} X", "-".repeat(64)), ["book, opening 2", "already over"]),
        ("e6f4e3f6g5d6e7f5c5", ["book, opening 2", "already over"]),
    ] {
        sandbox.write("book", format!("f5\n{line}\n"));
        assert_has(&run(&sandbox, "match random random --openings book").failure(1), &parts);
    }
    sandbox.write("book", "# nothing\n");
    assert_has(&run(&sandbox, "match random random --openings book").failure(1), &["no game or"]);
}

#[test]
#[ignore = "needs the data folder"]
fn the_xot_list_is_read_whole() {
    let list = data("xot-large.txt");
    let output =
        run_with(&Sandbox::default(), "match random random --openings", &[list.to_str().unwrap()]);
    assert_has(&output.success(), &["10784 from a file", "100 distinct"]);
}
