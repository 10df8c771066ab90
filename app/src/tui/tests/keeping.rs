//! Nothing leaves the store unless the user deletes it.

use std::fs;
use std::time::SystemTime;

use crossterm::event::KeyCode::{Delete, Left};
use othello_core::Detail;

use super::*;

/// Makes every change to an entry fail as it does on a full disk.
const FILL_DISK: &str = "
    CREATE TRIGGER a BEFORE INSERT ON entries BEGIN SELECT RAISE(FAIL, 'disk is full'); END;
    CREATE TRIGGER b BEFORE UPDATE ON entries BEGIN SELECT RAISE(FAIL, 'disk is full'); END;
    CREATE TRIGGER c BEFORE INSERT ON cards BEGIN SELECT RAISE(FAIL, 'disk is full'); END;";
const FREE_DISK: &str = "DROP TRIGGER a; DROP TRIGGER b; DROP TRIGGER c;";

/// Two terminals that have both resumed what `keys` leave in the store.
fn both_resuming(keys: &str) -> [Tui; 2] {
    let mut first = Tui::with("othello", "amateur", "", |_| {});
    first.keys(keys).keys("m9\n");
    let mut second = first.another();
    second.keys("9\n");
    [first, second]
}

#[test]
fn two_terminals_that_resume_one_study_lose_no_move() {
    let [mut first, mut second] = both_resuming("51f5\n");
    first.keys("d6\n");
    second.keys("f6\n").shows("both versions");
    first.keys("c3\n");
    second.keys("e6\n");
    assert_eq!((&first.app.notice, &second.app.notice), (&None, &None));
    assert_eq!(first.stored(), ["f5d6c3", "f5f6e6"]);
}

#[test]
fn a_terminal_that_only_looks_at_a_game_neither_doubles_it_nor_brings_it_back() {
    let [mut first, mut second] = both_resuming("1f5\n");
    assert_eq!(first.keys("d6\n").app.notice, None);
    assert_eq!(second.keys("m").stored(), ["f5d6"]);
    second.keys("9\n");
    first.keys("m7d\n");
    assert!(second.keys("m").stored().is_empty());
}

#[test]
fn finishing_a_game_spares_what_another_terminal_makes_of_it() {
    let [mut first, mut second] = both_resuming("1f5\n");
    first.keys("d6\n");
    assert_eq!(second.keys("r").shows("both versions").stored(), ["f5", "f5d6"]);
}

#[test]
fn deleting_a_study_spares_what_another_terminal_makes_of_it() {
    let [mut first, mut second] = both_resuming("51f5\n!");
    second.keys("m9d");
    first.keys("d6\n");
    assert_eq!(second.keys("\n").shows("its version stays").stored(), ["f5d6"]);
    assert!(second.keys("d\n").stored().is_empty());
    assert_eq!(first.keys("c3\n").shows("yours").stored(), ["f5d6c3"]);
}

#[test]
fn thirty_one_games_push_out_no_study() {
    let mut tui = Tui::new("othello");
    tui.keys("51d3\n");
    for _ in 0..31 {
        tui.keys("m1f5\n");
    }
    tui.keys("m").shows("32 unfinished").keys("9").shows("Unfinished games: 32");
    tui.keys("/study\n").shows("Unfinished games: 1");
    assert_eq!(tui.keys("\n").board_moves(), "d3");
}

#[test]
fn the_oldest_of_thousands_of_entries_is_found_and_resumed() {
    let mut tui = Tui::new("othello");
    tui.keys("51d3\nm1f5\nm").sql(
        "WITH RECURSIVE copies (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM copies LIMIT 5000)
         INSERT INTO entries (revision, changed, summary, plan, times, record)
         SELECT 0, changed + n * 3600000, summary, plan, times, record FROM entries, copies
         WHERE summary ->> 'transcript' = 'f5'",
    );
    tui.shows("5002 unfinished").keys("9").shows("Unfinished games: 5002");
    assert_eq!(tui.keys("/study\n\n").board_moves(), "d3");
}

#[test]
fn a_study_keeps_its_comments_tags_and_variations_through_the_store_and_a_save() {
    let mut tui = Tui::new("othello");
    let studied = tui.paste("(;GM[2]PB[north]RO[3];B[f5]C[a note];W[d6])").press(&[Left]);
    let record = studied.keys("f6\n").study().record.clone();
    let mut tui = tui.another();
    assert_eq!(tui.keys("9\n").study().record, record);
    for name in ["notes.sgf", "notes.pgn"] {
        let path = tui.folder.path().join(name);
        tui.keys("k").paste(&path.display().to_string()).keys("\n").settle();
        let text = fs::read_to_string(path).unwrap();
        let saved = Tui::new("othello").paste(&text).study().record.clone();
        assert_eq!(saved.variations(), record.variations(), "{text}");
        assert!(text.contains("a note") && saved.has(Detail::Tags), "{text}");
    }
}

#[test]
fn an_entry_is_deleted_only_after_a_question() {
    let mut tui = Tui::new("othello");
    tui.keys("51d3\nm1f5\nm9")
        .shows("d delete")
        .press(&[Delete])
        .shows("Delete the marked")
        .shows("f5");
    assert_eq!(tui.keys("\x1b").stored(), ["d3", "f5"]);
    assert_eq!(tui.keys("d\n").shows("Unfinished games").stored(), ["d3"]);
    assert!(tui.keys("d\n").stored().is_empty());
}

#[test]
fn a_question_is_listed_drilled_and_deleted() {
    let mut tui = Tui::new("othello");
    tui.keys("62").choose("Tiger").keys("i").settle().keys("ni").settle();
    tui.keys("m").shows("2 due").keys("6").choose("All questions").keys("1").shows("Tiger");
    tui.keys("c3\n").settle().shows("Right").keys("\x1b").shows("in 1 day").keys("d\nm");
    let cards = tui.app.menu.store.cards(tui.app.host().game()).unwrap();
    assert_eq!(cards.iter().map(|card| card.rest(SystemTime::now())).collect::<Vec<_>>(), [1]);
}

#[test]
fn a_finished_game_stays_whether_or_not_its_logs_are_written() {
    let mut tui = Tui::with("othello", "amateur", "", |_| {});
    let logs = tui.folder.path().join("logs");
    fs::write(&logs, "in the way").unwrap();
    tui.keys("1").paste(WIPE_OUT).shows("cannot save");
    fs::remove_file(&logs).unwrap();
    tui.keys("m1f5\nr").shows("Saved in");

    let mut tui = tui.another();
    assert_eq!(tui.keys("9").shows("Unfinished games: 0").stored(), [WIPE_OUT, "f5"]);
    tui.keys("m7").shows("My games: 2").keys("\n").shows("White resigned");
}

#[test]
fn an_undo_loses_neither_a_finished_game_nor_a_line() {
    let mut tui = Tui::new("othello");
    assert_eq!(tui.keys("1").paste(WIPE_OUT).keys("uu").stored(), [&WIPE_OUT[..14], WIPE_OUT]);
    let variations = tui.keys("m9\n").game().record().variations().to_vec();
    assert_eq!(variations.iter().map(Vec::len).collect::<Vec<_>>(), [9]);
}

#[test]
fn a_game_undone_to_its_start_and_a_position_set_up_by_hand_are_kept() {
    let mut tui = Tui::new("othello");
    assert!(tui.keys("1m").stored().is_empty());
    assert_eq!(tui.keys("1f5\num9\nm").stored(), [""]);
    let position = *tui.keys("53bw\n").study().position();
    assert_eq!(*tui.keys("m9\n").study().position(), position);
}

#[test]
fn a_failed_save_is_tried_again_by_itself_for_screens_that_were_left() {
    let mut tui = Tui::new("othello");
    tui.keys("1f5\n").sql(FILL_DISK).keys("d6\n").shows("Not saved yet").is_told("disk is full");
    tui.keys("m51d3\nm621i").settle().keys("m").shows("Not saved yet").sql(FREE_DISK);
    while !tui.screen().contains("Everything is saved") {
        tui.events.recv_timeout(PATIENCE).unwrap();
        tui.app.hear();
    }
    assert_eq!(tui.shows("1 due").stored(), ["d3", "f5d6"]);
}

#[test]
fn quitting_tries_again_and_else_prints_what_recovers_the_moves() {
    let mut tui = Tui::new("othello");
    tui.sql(FILL_DISK).keys("51f5\nd6\n").press(&[Left]).keys("f6\nm1d3\n");
    let (lines, saved) = tui.app.farewell();
    assert!(saved.unwrap_err().to_string().contains("store.sqlite: disk is full"));
    let text = lines.join("\n");
    assert!(!text.contains("is kept"), "{text}");
    assert!(text.contains("--moves f5d6\n") && text.contains("--moves d3\n"), "{text}");
    let json = lines.iter().find(|line| line.starts_with('{')).unwrap();
    assert_eq!(Tui::new("othello").paste(json).keys("]").board_moves(), "f5f6");

    let (lines, saved) = tui.sql(FREE_DISK).app.farewell();
    let text = lines.join("\n");
    assert!(
        text.contains("The game is kept") && !text.contains("not saved") && saved.is_ok(),
        "{text}"
    );
    assert_eq!(tui.stored(), ["d3", "f5d6"]);
}

#[test]
fn keys_are_answered_while_another_program_locks_the_store() {
    let mut tui = Tui::new("othello");
    let other = tui.keys("1f5\n").database();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    for key in "d6\nc3\nm9".chars().map(key) {
        tui.app.handle(Input::Key(key));
        tui.app.tick(tui.now);
    }
    tui.shows("move 1").wait(0).is_told("database is locked");
    drop(other);
    assert_eq!(tui.wait(0).shows("move 3").stored(), ["f5d6c3"]);
}

#[test]
fn a_newer_or_damaged_store_is_named_and_left_as_it_was() {
    for cause in ["it has format version 99", "file is not a database"] {
        let folder = folder("");
        let copy = folder.path().join("store.sqlite");
        if cause.contains("version") {
            let newer = rusqlite::Connection::open(&copy).unwrap();
            newer.execute_batch("PRAGMA user_version = 99; CREATE TABLE later (x)").unwrap();
        } else {
            fs::write(&copy, "my notes ".repeat(100)).unwrap();
        }
        let (bytes, named) = (fs::read(&copy).unwrap(), format!("store.sqlite: {cause}"));
        let mut tui = Tui::start(folder, "othello", "amateur", |_| {});
        tui.is_told(&named).keys("9").is_told(&named).keys("m1f5\n").is_told(&named);
        assert!(tui.app.farewell().0.join("\n").contains("--moves f5"));
        assert!(fs::read(&copy).unwrap() == bytes);
    }
}

#[test]
fn a_store_that_a_newer_release_takes_over_is_not_changed() {
    let mut tui = Tui::with("othello", "amateur", "", |_| {});
    tui.keys("1f5\n").sql("PRAGMA user_version = 99").keys("d6\n").is_told("format version 99");
    let sql = "SELECT summary ->> 'transcript' FROM entries";
    let stored = tui.keys("r").database().query_one(sql, [], |row| row.get::<_, String>(0));
    assert_eq!(stored.unwrap(), "f5");
}

#[test]
fn the_same_bare_moves_are_kept_once_and_no_window_loses_them() {
    let mut first = Tui::new("othello");
    let mut second = first.keys("51f5\nd6\n").another();
    assert_eq!(second.keys("51f5\nd6\n").stored(), ["f5d6"]);
    assert_eq!(first.keys("c3\n").stored(), ["f5d6", "f5d6c3"]);
    assert_eq!(first.app.notice, None);
}
