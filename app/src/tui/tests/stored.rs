//! What version 1 stored. Every later release must open these samples, so they never change.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;

use othello_core::{Clock, ScoreKind, Side};

use super::*;
use crate::live::plan::Mode;
use crate::tui::drill::{Deck, Question};
use crate::tui::event::Notice;

const GAME: &str = "unfinished/othello.json";
const PUZZLE: &str = "unfinished/checkers-puzzle.json";
const STUDY: &str = "unfinished/study.json";
const DRILLS: &str = "drills.json";

fn sample(name: &str) -> String {
    fs::read_to_string(othello_tests::repository().join("tests/stored/v1/tui").join(name)).unwrap()
}

/// At the main menu, with `text` as the stored file called `name`.
fn holding(name: &str, text: &str) -> (Tui, PathBuf) {
    let mut tui = Tui::new("othello");
    let path = tui.folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    tui.keys("m");
    (tui, path)
}

fn resumed(name: &str) -> (Tui, PathBuf) {
    let (mut tui, path) = holding(name, &sample(name));
    tui.choose("Resume").keys("1");
    (tui, path)
}

/// A sample as a later release might write it, with the version at `pointer` raised.
fn newer(name: &str, pointer: &str) -> String {
    let mut json: serde_json::Value = serde_json::from_str(&sample(name)).unwrap();
    *json.pointer_mut(pointer).unwrap() = 2.into();
    json.to_string()
}

#[track_caller]
fn assert_refused(tui: &Tui, file: &str) {
    let Some(Notice::Refusal(text)) = &tui.app.notice else { panic!("{}", tui.screen()) };
    assert!(text.contains(&format!("{file}: it has format version 2")), "{text}");
}

#[test]
fn a_game_has_its_engine_its_clocks_and_its_thoughts() {
    let (mut tui, path) = resumed(GAME);
    let game = &tui.session().game;
    let (plan, spec) = (&game.plan, game.plan.engine(Side::White).unwrap());
    assert_eq!((plan.mode, plan.lone_person()), (Mode::PlayerVsAi, Some(Side::Black)));
    assert_eq!((plan.ponders, plan.is_balanced), (true, true));
    assert_eq!(plan.clock, Some(Clock::new(Duration::from_secs(180), Duration::from_secs(2))));
    let settings = crate::spec::settings(spec);
    let settings: Vec<_> = settings.iter().map(|(key, it)| format!("{key}={it}")).collect();
    assert_eq!(
        settings.join(" "),
        "searcher=alphabeta evaluator=positional book=openings depth=3 threads=1 hash=16 \
         simd=portable isolate=false positional.corner=77 openings.max_loss=1.5"
    );
    let left = Side::BOTH.map(|side| game.clock(side).unwrap().remaining.as_millis());
    assert_eq!(left, [179_542, 183_979]);
    let report = game.record.plies().last().unwrap().report.unwrap();
    assert_eq!((report.kind, report.depth, report.nodes), (ScoreKind::Heuristic, 3, 108));
    assert_eq!(game.record.players.each_ref().map(|it| &*it.name), ["Player", "keeper"]);
    assert_eq!(tui.transcript(), "f5f4d3d6g4c5b5b4b6d2c2h4d1a5");

    // It goes on, in the same file.
    assert_eq!(tui.keys("\t\n").settle().session().game.fault, None);
    tui.keys("m").shows("1 unfinished").choose("Resume").shows("move 16").keys("1r");
    assert!(!path.exists());
}

#[test]
fn a_puzzle_has_its_game_and_its_start() {
    let (tui, _) = resumed(PUZZLE);
    let game = &tui.session().game;
    assert_eq!((game.plan.mode, game.plan.lone_person()), (Mode::Puzzle, Some(Side::Black)));
    assert_eq!(game.plan.engine(Side::White).unwrap().name, "amateur");
    assert_eq!(game.record.line().start().to_string(), "B:W14,22,27,K30:B1,5,K10");
    assert_eq!(tui.transcript(), "10x26 30x23");
}

#[test]
fn a_study_has_its_pass_and_its_variation() {
    let (mut tui, _) = resumed(STUDY);
    assert_eq!(tui.board_moves(), format!("{PASS}e3"));
    assert_eq!(tui.keys("]").board_moves(), format!("{PASS}f6"));
}

#[test]
fn drills_have_their_questions_and_their_rests() {
    let (tui, _) = holding(DRILLS, &sample(DRILLS));
    let deck = Deck(Store::at(tui.folder.path()));
    let day = |day: u64| SystemTime::UNIX_EPOCH + Duration::from_secs(1_798_212_100 + day * 86_400);
    let due = |game, today| -> Vec<String> {
        let text = |Question { title, line, expected }| {
            let expected = expected.map_or("the best".into(), |mv| line.position().move_text(mv));
            format!("{title}: {}, then {expected}", line.transcript())
        };
        let game = tui.app.context().registry.game(game).unwrap();
        deck.due(game, day(today)).unwrap().into_iter().map(text).collect()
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
    let rested = deck.due(tui.app.context().game, day(2)).unwrap().remove(2);
    deck.note(&rested, true, day(2)).unwrap();
    assert_eq!([4, 5].map(|today| due("othello", today).len()), [2, 3]);
}

#[test]
fn a_newer_game_is_named_and_is_not_pruned() {
    for pointer in ["/version", "/record/version"] {
        let text = newer(GAME, pointer);
        let (mut tui, path) = holding(GAME, &text);
        tui.choose("Resume").keys("1");
        assert_refused(&tui, "othello.json");
        let file = File::options().write(true).open(&path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        for _ in 0..32 {
            tui.keys("m1f5\n");
        }
        tui.keys("m").shows("31 unfinished");
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_game_that_a_newer_release_has_taken_over_is_not_replaced_or_removed() {
    let ((mut tui, path), text) = (resumed(GAME), newer(GAME, "/version"));
    fs::write(&path, &text).unwrap();
    assert_refused(tui.keys("u"), "othello.json");
    tui.keys("r").shows("resigned");
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn newer_drills_are_named_and_are_not_replaced() {
    let text = newer(DRILLS, "/version");
    let (mut tui, path) = holding(DRILLS, &text);
    assert_refused(tui.keys("61"), DRILLS);
    assert_refused(tui.keys("21i").settle(), DRILLS);
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn a_file_that_could_not_be_read_back_is_not_written() {
    let (_tui, path) = holding(DRILLS, "old");
    let large = serde_json::json!({ "cards": "x".repeat(16 << 20) });
    let error = crate::tui::store::write(&path, &large).unwrap_err();
    assert!(format!("{error:#}").contains("limit of 16777216 bytes"));
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
}
