//! What earlier releases stored. Every later one must open these samples, so they never change.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use othello_core::{Clock, ScoreKind, Side};
use othello_play::live::plan::Mode;
use othello_play::store::Question;

use super::*;

const GAME: &str = "unfinished/othello.json";
const PUZZLE: &str = "unfinished/checkers-puzzle.json";
const STUDY: &str = "unfinished/study.json";
const DRILLS: &str = "drills.json";

fn sample(name: &str) -> String {
    fs::read_to_string(othello_tests::repository().join("tests/stored/v1/tui").join(name)).unwrap()
}

/// The store of schema version 1 has taken in all those files.
fn sample_store(version: u32) -> Vec<u8> {
    let name = format!("tests/stored/store-v{version}/store.sqlite");
    fs::read(othello_tests::repository().join(name)).unwrap()
}

/// At the main menu, with `bytes` as the stored file called `name`.
fn holding(name: &str, bytes: impl AsRef<[u8]>) -> (Tui, PathBuf) {
    let folder = folder("");
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    (Tui::start(folder, "othello", "amateur", |_| {}), path)
}

/// A terminal with version 1's file `name`, and one with the sample store.
fn both_holding(name: &str) -> [Tui; 2] {
    [holding(name, sample(name)).0, holding("store.sqlite", sample_store(1)).0]
}

/// Those terminals, once they have resumed the entry that `words` find.
fn resumed(name: &str, words: &str) -> [Tui; 2] {
    both_holding(name).map(|mut tui| {
        tui.choose("Resume").keys(&format!("/{words}\n\n"));
        tui
    })
}

/// A sample as a later release might write it, with the version at `pointer` raised.
fn newer(name: &str, pointer: &str) -> String {
    let mut json: serde_json::Value = serde_json::from_str(&sample(name)).unwrap();
    *json.pointer_mut(pointer).unwrap() = 99.into();
    json.to_string()
}

#[test]
fn a_game_has_its_engine_its_clocks_and_its_thoughts() {
    resumed(GAME, "keeper").into_iter().for_each(check_game);
}

fn check_game(mut tui: Tui) {
    let game = tui.game();
    let (plan, spec) = (&game.plan, game.plan.engine(Side::White).unwrap());
    assert_eq!((plan.mode, plan.lone_person()), (Mode::PlayerVsAi, Some(Side::Black)));
    assert_eq!((plan.ponders, plan.is_balanced), (true, true));
    assert_eq!(plan.clock, Some(Clock::new(Duration::from_secs(180), Duration::from_secs(2))));
    let settings = othello_host::spec::settings(spec);
    let settings: Vec<_> = settings.iter().map(|(key, it)| format!("{key}={it}")).collect();
    assert_eq!(
        settings.join(" "),
        "searcher=alphabeta evaluator=positional book=openings depth=3 threads=1 hash=16 \
         simd=portable isolate=false positional.corner=77 openings.max_loss=1.5"
    );
    let left = Side::BOTH.map(|side| game.driver.clock(side).unwrap().remaining.as_millis());
    assert_eq!(left, [179_542, 183_979]);
    let report = game.record().plies().last().unwrap().report.unwrap();
    assert_eq!((report.kind, report.depth, report.nodes), (ScoreKind::Heuristic, 3, 108));
    assert_eq!(game.record().players.each_ref().map(|it| &*it.name), ["Player", "keeper"]);
    assert_eq!(tui.transcript(), "f5f4d3d6g4c5b5b4b6d2c2h4d1a5");

    // It goes on, as the same entry.
    let count = tui.stored().len();
    assert_eq!(tui.keys("\t\n").settle().game().fault, None);
    assert_eq!(tui.keys("m").choose("Resume").shows("move 16").stored().len(), count);
    assert_eq!(tui.keys("\nr").another().stored().len(), count);
}

#[test]
fn a_puzzle_has_its_game_and_its_start() {
    for tui in resumed(PUZZLE, "puzzle") {
        let game = tui.game();
        assert_eq!((game.plan.mode, game.plan.lone_person()), (Mode::Puzzle, Some(Side::Black)));
        assert_eq!(game.plan.engine(Side::White).unwrap().name, "amateur");
        assert_eq!(game.record().line().start().to_string(), "B:W14,22,27,K30:B1,5,K10");
        assert_eq!(tui.transcript(), "10x26 30x23");
    }
}

#[test]
fn a_study_has_its_pass_and_its_variation() {
    for mut tui in resumed(STUDY, "study") {
        assert_eq!(tui.board_moves(), format!("{PASS}e3"));
        assert_eq!(tui.keys("]").board_moves(), format!("{PASS}f6"));
    }
}

#[test]
fn drills_have_their_questions_and_their_rests() {
    both_holding(DRILLS).into_iter().for_each(check_drills);
}

fn check_drills(tui: Tui) {
    let store = Store::at(tui.folder.path());
    let day = |day: u64| SystemTime::UNIX_EPOCH + Duration::from_secs(1_798_212_100 + day * 86_400);
    let due = |game, today| -> Vec<String> {
        let text = |Question { title, line, expected, .. }| {
            let expected =
                expected.first().map_or("the best".into(), |&mv| line.position().move_text(mv));
            format!("{title}: {}, then {expected}", line.transcript())
        };
        let game = tui.app.host().registry().game(game).unwrap();
        store.due(game, day(today)).unwrap().into_iter().map(text).collect()
    };
    let questions = [
        "Athens Central Tiger: f5d6c3d3, then c4",
        "Endgame, 10 empty: e6d6c7f3c4b4c3e7c5c6d7b5a6b6a3d3e3a4f4c2f5d2f2f6b3\
         e2f8g6g5g3f7e1a7a2b7c8d1h5c1g4b8b1d8e8h2h3g1h1f1g2, then the best",
        "Athens Central Tiger: f5d6, then c3",
    ];
    assert_eq!(due("othello", 0), questions[..2]);
    assert_eq!(due("othello", 2), questions);
    assert_eq!(
        due("othello6", 0),
        ["Endgame, 10 empty: c2b2e4e3e2c5b4f3a1f1f2a3f4f5d2b3a5d5e5d1c1b5, then the best"]
    );

    // The last has been right once, so it now rests for three days.
    let rested = store.due(tui.app.host().game(), day(2)).unwrap().remove(2);
    store.answer(&rested, true, Duration::ZERO, day(2)).unwrap();
    assert_eq!([4, 5].map(|today| due("othello", today).len()), [2, 3]);
}

#[test]
fn what_an_earlier_release_took_in_is_not_taken_in_again() {
    let (mut tui, _) = holding("store.sqlite", sample_store(1));
    fs::create_dir(tui.folder.path().join("unfinished")).unwrap();
    for name in [GAME, PUZZLE, STUDY, DRILLS] {
        fs::write(tui.folder.path().join(name), sample(name)).unwrap();
    }
    let tui = tui.sql("DELETE FROM entries; DELETE FROM cards").another();
    assert_eq!((tui.stored().len(), &tui.app.notice), (0, &None));
    assert!(tui.app.menu.store.cards(tui.app.host().game()).unwrap().is_empty());
}

#[test]
fn what_is_deleted_does_not_come_back_and_its_file_stays() {
    let (mut tui, path) = holding(STUDY, sample(STUDY));
    assert_eq!(tui.another().stored().len(), 1);
    assert!(tui.keys("9d\n").another().stored().is_empty());
    assert_eq!(fs::read_to_string(path).unwrap(), sample(STUDY));

    let (mut tui, path) = holding(DRILLS, sample(DRILLS));
    let count = |tui: Tui| tui.app.menu.store.cards(tui.app.host().game()).unwrap().len();
    assert_eq!(count(tui.keys("6").choose("All questions").keys("d\n").another()), 2);
    assert_eq!(fs::read_to_string(&path).unwrap(), sample(DRILLS));
    // Version 1 is used again, and adds to its file.
    fs::write(
        path,
        sample(DRILLS).replace("\"f5d6\"", "\"f5d6c3d3c4f4c5b3\"").replace("\"c3\"", "null"),
    )
    .unwrap();
    assert_eq!(count(tui.another()), 3);
}

#[test]
fn a_file_that_cannot_be_read_is_named_at_each_start_until_it_can() {
    for (name, text, cause) in [
        (GAME, newer(GAME, "/version"), "othello.json: it has format version 99"),
        (GAME, newer(GAME, "/record/version"), "othello.json: it has format version 99"),
        (STUDY, sample(STUDY).replace("othello", "go"), "`go`"),
        (DRILLS, newer(DRILLS, "/version"), "drills.json: it has format version 99"),
        (DRILLS, sample(DRILLS).replace("othello6", "go"), "`go`"),
        (DRILLS, "{".to_owned(), "drills.json: EOF"),
    ] {
        let (mut tui, path) = holding(name, &text);
        tui.is_told(cause).another().is_told(cause).keys("9").shows("Not taken in from version 1");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);

        fs::write(path, sample(name)).unwrap();
        let tui = tui.another();
        let cards = tui.app.menu.store.cards(tui.app.host().game()).unwrap();
        assert_eq!(tui.app.menu.unread_files, [""; 0]);
        assert_eq!((tui.stored().len(), cards.len()), if name == DRILLS { (0, 3) } else { (1, 0) });
    }
}

#[test]
fn a_store_of_version_2_has_its_review_its_repertoire_its_history_and_its_choices() {
    let (mut tui, _) = holding("store.sqlite", sample_store(2));
    tui.keys("7/hasty\n\np").shows("Move 55: Black played h7 and lost 16");
    assert_eq!(tui.study().reviewed().unwrap().level(), Some(1));
    tui.press(&[KeyCode::Right]).shows("h7?").shows("Too hasty");
    tui.keys("m8").choose("As Black").settle().shows("f5d6c3").shows("f5d6c5");
    tui.keys("m").choose("Progress").settle().shows("50% of 2");
    tui.keys("m61").settle().shows("play a move of your repertoire");
    assert_eq!(tui.keys("m21").game().plan.clock.unwrap().increment, Duration::from_secs(3));
}
