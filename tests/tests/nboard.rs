//! `othello nboard`, as NBoard uses it.

use othello_tests::Sandbox;
use othello_tests::conversation::Conversation;

const BEFORE_PASS: &str = "B[D3]W[C3]B[B3]W[B2]B[F5]W[A3]B[A1]W[C1]";
/// One move before Black takes every disc, with c5.
const BEFORE_WIPE_OUT: &str = "B[E6]W[F4]B[E3]W[F6]B[G5]W[D6]B[E7]W[F5]";

struct Gui {
    engine: Conversation,
    _sandbox: Sandbox,
}

impl Gui {
    fn new(spec: &str) -> Self {
        let sandbox = Sandbox::default();
        let mut engine = Conversation::start(sandbox.command(&["nboard", "--engine", spec]));
        engine.send("nboard 2");
        assert_eq!(engine.until(""), ["set myname othello"]);
        Self { engine, _sandbox: sandbox }
    }

    /// The lines that `commands` bring. `learn` marks their end, since it stops no search.
    fn ask(&mut self, commands: &str) -> Vec<String> {
        self.engine.send(&format!("{commands}\nlearn"));
        let mut lines = self.engine.until("learned");
        lines.pop();
        lines
    }

    fn go(&mut self, commands: &str) -> String {
        self.ask(&format!("{commands}\ngo")).pop().unwrap()
    }
}

fn set_game(tags: &str) -> String {
    let board = "8 ---------------------------O*------*O--------------------------- *";
    format!("set game (;GM[Othello]PC[NBoard]PB[a]PW[b]RE[?]TY[8]BO[{board}]{tags};)")
}

/// The first move and the depth of each `search` line.
fn findings(lines: &[String]) -> Vec<(&str, &str)> {
    let searches = lines.iter().filter_map(|line| line.strip_prefix("search "));
    searches.map(|line| (&line[..2], line.split(' ').nth(3).unwrap())).collect()
}

#[test]
fn go_names_a_move_without_playing_it() {
    let mut gui = Gui::new("alphabeta+discs");
    let lines = gui.ask(&format!("set depth 3\n{}\nping 1\ngo", set_game(BEFORE_WIPE_OUT)));
    assert_eq!(lines[0], "pong 1");
    assert!(lines.iter().any(|line| line.starts_with("nodestats ")), "{lines:#?}");
    assert!(lines.last().unwrap().starts_with("=== C5/64.00/"), "{lines:#?}");
    assert!(gui.go("").starts_with("=== C5/"));
    assert_eq!(gui.go("move C5/64.00/0.1"), "=== PA");
}

#[test]
fn a_pass_is_asked_for_sent_or_left_out() {
    let mut gui = Gui::new("alphabeta+positional,depth=2");
    let before = set_game(BEFORE_PASS);
    assert!(gui.go(&before).starts_with("=== PA"));
    assert_eq!(findings(&gui.ask("hint 3")).last().unwrap().0, "PA");
    for passed in ["move PA".to_owned(), set_game(&format!("{BEFORE_PASS}B[PA//3.1]"))] {
        let answer = gui.go(&passed);
        assert!(answer.starts_with("=== E3") || answer.starts_with("=== F6"), "{answer}");
    }
    assert!(gui.ask(&format!("{before}\nmove E3")).is_empty());
}

#[test]
fn hints_score_the_best_moves_though_a_book_with_no_values_has_them() {
    let mut gui = Gui::new("alphabeta+positional,book=openings");
    let lines = gui.ask("set depth 4\nmove F5\nhint 64");
    let mut deepest = findings(&lines);
    deepest.retain(|finding| finding.1 == "4");
    deepest.sort_unstable();
    deepest.dedup();
    assert_eq!(deepest, [("D6", "4"), ("F4", "4"), ("F6", "4")], "{lines:#?}");
    assert_eq!(lines.last().unwrap(), "status");
    assert!(gui.ask("go")[0].starts_with("book "));
}

#[test]
fn the_guis_depth_replaces_the_usual_time_but_not_a_level() {
    for (spec, depth) in [("alphabeta+positional,time=0.001", "6"), ("amateur", "3")] {
        let lines = Gui::new(spec).ask("set depth 6\nmove F5\nhint 1");
        assert_eq!(findings(&lines).last().unwrap().1, depth, "{spec}");
    }
}

#[test]
fn the_games_clock_or_the_engines_own_ends_a_search() {
    for (spec, clock) in [("alphabeta+discs", "TI[5:00]"), ("alphabeta+discs,clock=300", "")] {
        let game = set_game(&format!("{clock}B[F5//299.99]W[D6]"));
        let answer = Gui::new(spec).go(&format!("set depth 60\n{game}"));
        assert!(answer.starts_with("=== C"), "{answer}");
    }
}

#[test]
fn a_ping_ends_a_search_and_all_its_output() {
    let mut gui = Gui::new("alphabeta+positional");
    for (number, request) in ["hint 2", "go", "analyze"].iter().enumerate() {
        gui.engine.send(&format!("set depth 60\n{request}"));
        gui.engine.until(if *request == "analyze" { "status" } else { "search" });
        let lines = gui.ask(&format!("ping {number}"));
        assert_eq!(lines.last(), Some(&format!("pong {number}")));
    }
}

#[test]
fn quit_or_the_end_of_input_ends_a_search_and_the_program() {
    for leave in [Conversation::hang_up, |engine: &mut Conversation| engine.send("quit")] {
        let mut gui = Gui::new("alphabeta+positional");
        gui.engine.send("set depth 60\nhint 1");
        gui.engine.until("search");
        gui.engine.pause();
        leave(&mut gui.engine);
        assert_eq!(gui.engine.end(), Some(0));
    }
}

#[test]
fn analysis_scores_every_position_for_black() {
    let game = set_game(&format!("{BEFORE_WIPE_OUT}B[C5]"));
    let mut lines = Gui::new("alphabeta+discs,depth=2").ask(&format!("{game}\nanalyze"));
    lines.retain(|line| line.starts_with("analysis "));
    assert_eq!(lines[..2], ["analysis 9 64.00", "analysis 8 64.00"]);
    // White is to move, and behind.
    assert_eq!(lines[2], "analysis 7 5.00");
    assert_eq!(lines.len(), 10);
}

#[test]
fn bad_input_is_reported_and_changes_nothing() {
    let mut gui = Gui::new("alphabeta+discs,depth=1");
    gui.ask(&set_game(BEFORE_WIPE_OUT));
    let faults = [
        (set_game("B[F5]W[D6]B[C4]W[A1]"), "move 4"),
        ("set game (;B[F5]".to_owned(), "cut short"),
        ("set game (;TY[10];)".to_owned(), "8x8"),
        ("set game".to_owned(), "no GGF game"),
        ("move A1".to_owned(), "a1"),
        ("set depth -3".to_owned(), "`-3` is not a depth"),
        ("x".repeat(1 << 20), "limit of 65536 bytes"),
    ];
    for (command, cause) in faults {
        let status = gui.ask(&command).concat();
        assert!(status.starts_with("status error: ") && status.contains(cause), "{status}");
    }
    assert!(gui.ask("\nset contempt 2\nwhat is this").is_empty());
    assert!(gui.go("").starts_with("=== C5/"));
}
