//! Preparing against a player, repertoires, puzzles and progress.

use crossterm::event::KeyCode::{End, Left};
use othello_core::ScoreKind;
use othello_play::drill::Stage;

use super::drills::{answer_best, drill};
use super::*;

/// On the Prepare page, with the club's games.
pub fn preparing() -> Tui {
    let mut tui = Tui::new("othello");
    tui.keys("8").choose("Files").paste(&club()).keys("\n").settle();
    tui
}

#[test]
fn a_list_reaches_the_last_of_more_than_20000_games() {
    let mut tui = Tui::new("othello");
    let path = tui.folder.path().join("many.csv");
    let rows = (0..20_001).map(|number| format!("p{number}x,south,f5d6\n"));
    std::fs::write(&path, "black,white,moves\n".to_owned() + &rows.collect::<String>()).unwrap();
    tui.keys("52").paste(&path.display().to_string()).keys("\n").settle().shows("20001 games");
    tui.press(&[End]).keys("\n");
    assert_eq!(tui.study().record.players[0].name, "p0x");
}

#[test]
fn a_game_of_an_archive_joins_my_games_once_it_is_annotated() {
    let mut tui = preparing();
    tui.choose("Games").settle().shows("5 games").keys("\n");
    assert!(tui.stored().is_empty());
    assert_eq!(tui.keys(";mine\n\x1b\n").shows("mine").stored(), ["f5f6e6f4"]);
}

#[test]
fn a_move_leaves_a_repertoire_only_after_those_that_follow_it() {
    let mut tui = Tui::new("othello");
    tui.paste("f5d6c3d3c4").keys("=").press(&[Left, Left]).keys("=").is_told("goes on after c3");
    tui.press(&[End]).keys("=").shows("c4 has left");
    let own = tui.app.menu.store.repertoire(tui.app.host().game(), othello_core::Side::Black);
    let lines: Vec<_> = own.unwrap().lines().iter().map(|it| it.transcript()).collect();
    assert_eq!(lines, ["f5d6c3"]);
}

#[test]
fn a_puzzle_has_one_winning_move_among_three_or_more() {
    let mut tui = Tui::new("othello");
    tui.keys("6").choose("Empties").choose("6").choose("One move wins");
    for _ in 0..3 {
        let drill = drill(tui.settle());
        let (report, expected) = (drill.report.as_ref().unwrap(), drill.question.expected.clone());
        let wins = report.candidates.iter().filter(|it| it.score.number() > 0.0);
        assert_eq!(wins.map(|it| it.mv).collect::<Vec<_>>(), expected);
        assert!(report.kind == ScoreKind::Exact && report.candidates.len() >= 3);
        answer_best(&mut tui);
    }
    tui.keys("m").choose("Progress").settle().shows("5-8 empty").shows("100% of 3");
}

#[test]
fn a_position_in_which_every_move_is_right_does_not_count() {
    let mut tui = Tui::new("othello");
    let start = tui.app.host().game().start();
    tui.paste(&format!("{start}\n{start}")).shows("2 problems").keys("tf5\n").settle();
    assert!(matches!(&drill(&tui).stage, Stage::Graded(grade) if grade.is_trivial));
    tui.shows("0 right, 0 missed").keys("m").choose("Progress").settle().shows("0 answers");
}

#[test]
fn versions_of_a_game_are_announced_and_count_once() {
    let mut tui = Tui::new("othello");
    let game = |note| format!("[Black \"north\"]\nc4 {note} {} *", &LOST[2..]);
    tui.paste(&game("")).keys(";mine\nm").paste(&game("{other}")).shows("both versions are kept");
    tui.keys("\\!m7").shows("My games: 3").shows("1 note");
    tui.keys("m").choose("Progress").keys("nnorth\n").settle().shows("1 finished game");
}

#[test]
fn an_archive_s_list_is_exported_with_my_notes() {
    let mut tui = preparing();
    let path = tui.folder.path().join("out.pgn");
    tui.choose("Games").settle().keys("\n;mine\n\x1bk").paste(&path.display().to_string());
    tui.keys("\n").settle().shows("5 games");
    assert_eq!(std::fs::read_to_string(path).unwrap().matches("{mine}").count(), 1);
}

#[test]
fn a_drill_names_what_its_file_skipped_and_is_left_after_a_click() {
    let mut tui = Tui::new("othello");
    let (path, board) =
        (tui.folder.path().join("two.obf"), ".".repeat(27) + "OX......XXX" + &".".repeat(26));
    std::fs::write(&path, format!("{board} O; D6:+0; F6:+0; F4:-8;\nXXXOO-- X; a1:+2\n")).unwrap();
    tui.keys("6").choose("From a file").paste(&path.display().to_string()).keys("\n").settle();
    tui.is_told("two.obf:2:").click("d6").shows("Right").keys("\x1b").shows("· Drills");
}
