use crossterm::event::KeyCode::{Down, Left, PageUp, Right, Up};
use othello_core::{ScoreKind, Side};

use super::*;

fn two_people(game: &str) -> Tui {
    let mut tui = Tui::new(game);
    tui.keys("1");
    tui
}

#[test]
fn moves_are_typed_clicked_or_pointed_at() {
    let mut tui = two_people("othello");
    tui.keys("F5\n").click("d6").press(&[Up, Up, Up, Left, Left, Right]).keys(" ");
    assert_eq!(tui.transcript(), "f5d6c3");
}

#[test]
fn the_arrows_follow_a_turned_board() {
    let mut tui = two_people("othello");
    tui.click("f5").keys("o").press(&[Up, Right, Right, Down, Up]).keys("\n");
    assert_eq!(tui.transcript(), "f5d6");
}

#[test]
fn a_wrong_move_is_refused_with_its_cause() {
    let mut tui = two_people("othello");
    tui.click("a1").shows("a1 flips nothing; Black can play d3 c4 f5 e6");
    tui.keys("d4\n").shows("d4 is taken");
    tui.keys("a9\n").shows("`a9` is not a square from a1 to h8");
    tui.input(Input::Click(Target::GridLine)).shows("the line between two squares");
    assert_eq!(tui.transcript(), "");
}

#[test]
fn a_pass_shows_once_and_is_undone_with_the_move_before() {
    let mut tui = two_people("othello");
    tui.paste(PASS).shows("Black has no move and passes").shows("White to move");
    assert_eq!(tui.screen().matches("○  pass").count(), 1);
    tui.keys("u").shows("White to move");
    assert_eq!(tui.transcript(), PASS[..14]);
    tui.click("c1").keys("m9\n");
    assert_eq!(tui.screen().matches("○  pass").count(), 1);
    tui.click("a8").shows("White can play e3 f6");
}

#[test]
fn undo_goes_back_to_the_persons_turn() {
    let mut tui = Tui::new("othello");
    let opening = tui.keys("221").settle().transcript();
    assert_eq!(tui.keys("\t\n").settle().transcript().len(), 6);
    assert_eq!(tui.keys("u").transcript(), opening);
    tui.keys("u").shows("there is no move to undo");
}

#[test]
fn a_cancelled_move_never_lands() {
    for (key, transcript) in [("u", ""), ("r", "f5"), ("p", "f5"), ("n", "")] {
        let mut tui = Tui::with("othello", "alphabeta,depth=60", "exporters = []", |_| {});
        tui.keys("21f5\n");
        while !tui.screen().contains("line  ") {
            tui.hear();
        }
        tui.shows("White is thinking").shows("depth ");
        tui.click("d6").shows("it is the engine's turn").keys(key);
        assert!(tui.game().search.is_none());
        tui.app.hear();
        tui.wait(1);
        assert_eq!(tui.transcript(), transcript, "{key}");
    }
}

#[test]
fn a_resignation_ends_the_game_and_can_be_taken_back() {
    let mut tui = two_people("othello");
    tui.keys("f5\nr").shows("Black wins: White resigned").click("d6").shows("the game is over");
    assert_eq!(tui.keys("ud6\n").transcript(), "f5d6");
}

#[test]
fn two_engines_play_every_game_to_its_end() {
    for game in ["othello", "othello6", "othello4", "checkers"] {
        let mut tui = Tui::with(game, "random", "exporters = []", |_| {});
        tui.keys("31").settle().shows("Game over");
        assert!(tui.game().record().line().outcome().is_some());
        let plies = tui.game().record().line().moves().len();
        tui.keys("u").shows("Paused");
        assert!(tui.game().record().line().moves().len() < plies);
        tui.keys(" ").settle().shows("Game over");
    }
}

#[test]
fn the_list_of_moves_scrolls() {
    let mut tui = Tui::with("othello", "greedy", "exporters = []", |_| {});
    assert!(!tui.keys("31").settle().screen().contains("  1  ○ "));
    tui.press(&[PageUp; 20]).shows("  1  ○ ");
}

#[test]
fn the_book_plays_and_names_openings_except_in_a_puzzle() {
    for (keys, uses_book) in [("31", true), ("41", false)] {
        let mut tui = Tui::with("othello", "greedy,book=true", "exporters = []", |_| {});
        let record = tui.keys(keys).settle().game().record();
        let mut reports = record.plies().filter_map(|ply| ply.report);
        assert_eq!(reports.any(|report| report.kind == ScoreKind::Book), uses_book);
        assert_eq!(record.opening().is_some(), uses_book);
    }
}

#[test]
fn a_paste_opens_or_continues_a_game_and_fires_no_key() {
    let mut tui = two_people("othello");
    assert_eq!(tui.paste("1. F5 d6\r\n2. C4 g5\r\n").transcript(), "f5d6c4g5");
    tui.paste("f5d6c4a1").shows("move 4: a1 flips nothing");
    tui.paste("quit, undo, resign").shows("not pasted");
    tui.paste(&"f5".repeat(600_000)).shows("over the limit");
    assert_eq!(tui.paste("c6").transcript(), "f5d6c4g5c6");
    assert!(!tui.app.wants_to_quit);
    assert_eq!(tui.keys("n1. F5 d6 2. C4 g5\n").transcript(), "f5d6c4g5");
}

#[test]
fn a_finished_or_stuck_position_is_reported() {
    let mut tui = two_people("othello");
    tui.paste("8/8/8/8/8/8/8/8").shows("A draw, 0-0");
    tui.paste("8/8/8/3WW3/8/8/8/8").shows("White wins 2-0 (+64)");
    tui.paste("WB6/8/8/8/8/8/8/8 B").shows("Black has no move and passes");
}

#[test]
fn a_jump_is_clicked_square_by_square() {
    let mut tui = two_people("checkers");
    tui.paste("B:W14,15,22,23,K30:B1,K10").click("1").shows("no move starts on 1");
    tui.click("10").click("19").click("26");
    assert_eq!(tui.transcript(), "");
    assert_eq!(tui.click("17").click("10").transcript(), "10x19x26x17x10");
}

#[test]
fn checkers_takes_typed_moves_and_the_last_square_of_a_lone_route() {
    let mut tui = two_people("checkers");
    tui.keys("11-15\n22\n18\n").click("15").click("22");
    assert_eq!(tui.transcript(), "11-15 22-18 15x22");
    tui.paste("B:W6,15,32:B1").click("1").click("19");
    assert_eq!(tui.game().position().count(Side::White), 1);
}

#[test]
fn a_game_that_was_left_is_resumed_whole() {
    let mut tui = Tui::with("othello", "amateur", "", |_| {});
    let mut record = tui.keys("21f5\n").settle().game().record().clone();
    tui.keys("m").shows("1 unfinished").keys("9\n");
    // The start is stored to the second.
    let started = std::mem::replace(&mut record.started, tui.game().record().started);
    assert_eq!(started.duration_since(record.started).unwrap().as_secs(), 0);
    assert_eq!(tui.game().record(), &record);
    assert!(!tui.keys("rm").screen().contains("unfinished"));
}

#[test]
fn a_spoilt_stored_game_is_named_with_its_cause() {
    let mut tui = two_people("othello");
    tui.keys("f5\nm");
    for (text, cause) in [
        ("json_set(record, '$.version', 99)", "entry 1: it has format version 99"),
        ("json_set(record, '$.game', 'go')", "`go`"),
        ("'{'", "line 1"),
    ] {
        tui.sql(&format!("UPDATE entries SET record = {text}")).keys("m9\n").is_told(cause);
    }
    assert!(tui.keys("d\n").stored().is_empty());
}

#[test]
fn a_hint_names_the_best_move_and_points_at_it() {
    let mut tui = two_people("othello");
    tui.paste(&LOST[..108]).keys("i").settle().shows("Hint: e1 (").shows("exact").keys("\n");
    assert!(tui.transcript().ends_with("e1"));
}

#[test]
fn a_clock_gains_its_increment_stops_for_a_pause_and_runs_out() {
    let mut tui = Tui::new("othello");
    // Its clocks are text, and not drawn.
    tui.theme = ASCII;
    tui.keys("2").choose("Clock").keys("soon\n").shows("MINUTES+SECONDS").keys("1+2\n1");
    tui.shows("1:00").wait(10).shows("0:50").keys("f5\n").settle().shows("0:52");
    tui.keys("p").wait(500).keys("p").shows("0:52").keys("m9\n").shows("0:52");
    tui.wait(53).shows("White wins: Black ran out of time").keys("u").shows("0:52");
}

#[test]
fn balanced_starts_differ_from_game_to_game() {
    let mut tui = Tui::new("othello");
    let first = tui.keys("2").choose("Opening").choose("balanced").keys("1").settle().transcript();
    let second = tui.keys("n").settle().transcript();
    assert!(first.len() >= 16 && second.len() >= 16 && first != second);
}

#[test]
fn an_engine_ponders_only_if_asked_and_plays_the_same_game() {
    let games = [false, true].map(|ponders| {
        let mut tui = Tui::new("othello");
        tui.keys("2");
        if ponders {
            tui.choose("Ponder");
        }
        tui.keys("1f5\n");
        while tui.game().search.is_some() {
            tui.hear();
        }
        assert_eq!(tui.game().pondering.is_some(), ponders);
        tui.keys("\t\n").settle().transcript()
    });
    assert_eq!(games[0], games[1]);
}

#[test]
fn an_evaluator_or_a_player_is_swapped_mid_game() {
    let mut tui = Tui::new("othello");
    let moves = tui.keys("21f5\n").settle().transcript();
    tui.keys("w").choose("Parts").choose("Evaluator").choose("discs").keys("\x1b\x1b");
    assert_eq!(tui.shows("alphabeta+discs").transcript(), moves);
    tui.keys("w1\x1b").settle().shows("AI vs AI").shows("Game over");
}

#[test]
fn a_whole_game_that_is_pasted_over_mine_is_studied() {
    let mut tui = Tui::new("othello");
    tui.keys("21").paste(LOST).shows("· Study");
    assert_eq!(tui.study().record.players[0].name, "Black");
}
