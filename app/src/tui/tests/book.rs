use othello_core::{Candidate, Move, ScoreKind};

use super::*;

/// The moves that the panel shows as the book's.
fn values(tui: &Tui) -> Vec<Candidate<Move>> {
    let all = tui.study().scores.report().into_iter().flat_map(|report| &report.candidates);
    all.filter(|it| it.kind == Some(ScoreKind::Book)).cloned().collect()
}

#[test]
fn a_study_shows_values_and_openings_before_the_analyst_answers_and_keeps_them_after() {
    let mut tui = Tui::new("othello");
    tui.paste("f5").shows("d6").shows("book end Perpendicular").shows("Diagonal");
    let at_once = values(&tui);
    assert!(at_once.len() == 3 && tui.study().scores.searched().is_none());
    assert!(tui.settle().study().scores.searched().is_some());
    assert_eq!(values(&tui), at_once);
}

#[test]
fn a_hint_is_the_book_s_best_move_with_its_opening() {
    let mut tui = Tui::new("othello");
    tui.keys("1f5\nd6\nc3\nd3\ni").shows("Hint: c4 (").shows(", book ").shows("), towards Tiger");
}

#[test]
fn deepening_gives_every_move_a_value_that_the_next_terminal_has_too() {
    let mut tui = Tui::new("othello6");
    tui.paste("c2b4").settle();
    assert!(values(&tui).is_empty());
    tui.keys("+").shows("Deepening").settle().shows("Kept in your book");
    let book =
        |tui: &Tui| tui.study().kit.book.as_ref().unwrap().values(tui.study().position()).unwrap();
    let first = book(&tui);
    assert_eq!(first.len(), tui.study().position().moves().len());
    assert!(first.iter().all(|it| it.depth == 14), "{first:?}");

    let mut other = Tui::start(Rc::clone(&tui.folder), "othello6", "amateur", |_| {});
    assert_eq!(book(other.paste("c2b4")), first);
}

#[test]
fn extending_adds_positions_below_the_board_and_its_key_stops_it() {
    let mut tui = Tui::new("othello4");
    tui.paste("b1").keys("*").settle().shows("Kept in your book");
    let (book, line) = (tui.study().kit.book.clone().unwrap(), tui.study().line_so_far());
    let values = book.values(line.position()).unwrap();
    assert_eq!((values.len(), values[0].score.number()), (3, 10.0));

    let mut tui = Tui::new("othello");
    tui.paste("f5f4").keys("*").shows("Extending").keys("*").settle();
    let searches = &tui.study().learning.as_ref().unwrap().searches;
    assert!(searches.as_ref().is_ok_and(|&done| done < 200), "{searches:?}");
}

#[test]
fn a_damaged_book_of_one_s_own_is_named_when_a_study_begins_and_when_it_should_learn() {
    let folder = folder("");
    std::fs::write(folder.path().join("own.book"), "notes").unwrap();
    let mut tui = Tui::start(folder, "othello", "amateur", |_| {});
    tui.paste("f5").is_told("own.book: it is not a book").keys("+").is_told("move it away");
}

#[test]
fn a_game_starts_from_a_line_of_the_book_or_of_a_list() {
    let mut tui = Tui::new("othello");
    let first = tui.keys("2").choose("Opening").choose("book").keys("1").settle().transcript();
    let second = tui.keys("n").settle().transcript();
    assert!(first.len() >= 20 && second.len() >= 20 && first != second);

    let mut tui = Tui::new("othello");
    tui.keys("2").choose("Opening").choose("XOT list").keys("1").settle().is_told("name the file");
    let list = tui.folder.path().join("xot.txt");
    std::fs::write(&list, "f5d6c4d3c2b3b4b5\n").unwrap();
    tui.choose("List").paste(list.to_str().unwrap()).keys("\n1");
    assert_eq!(tui.settle().transcript(), "f5d6c4d3c2b3b4b5");
}
