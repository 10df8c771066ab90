use crossterm::event::KeyCode::{Delete, Down, End, Home, Left, Right};
use othello_core::{Record, Side};
use othello_host::Host;
use othello_play::study::Tab;

use super::*;

fn studying(text: &str) -> Tui {
    let mut tui = Tui::new("othello");
    tui.paste(text).settle();
    tui
}

#[test]
fn every_legal_move_has_a_score_and_its_kind() {
    let mut tui = studying(&LOST[..108]);
    let (study, screen) = (tui.study(), tui.screen());
    let scored = study.scores.report().unwrap().candidates.len();
    assert_eq!((scored, screen.to_lowercase().matches("exact").count()), (4, 1), "{screen}");
    assert_eq!(study.position().moves().len(), scored);
    assert!(!tui.keys("s").shows("hidden").screen().contains("Exact"));
    assert_eq!(tui.keys("s\n").board_moves(), format!("{}e1", &LOST[..108]));
    studying("f5d6").shows("book").shows("Perpendicular");
    studying(&LOST[..60]).shows("Estimate");
}

#[test]
fn side_lines_are_kept_switched_promoted_and_deleted() {
    let mut tui = studying("f5d6c3d3");
    tui.press(&[Left, Left]).keys("c5\nf4\n").shows("side line").shows("(c3)");
    assert_eq!(tui.keys("]").press(&[End]).board_moves(), "f5d6c3d3");
    assert_eq!(tui.keys("[").press(&[End]).board_moves(), "f5d6c5f4");
    assert_eq!(tui.keys("j").press(&[Right]).board_moves(), "f5d6c3");
    tui.press(&[Delete]).shows("only a move of a side line").keys("]^");
    assert_eq!(tui.study().record.line().transcript(), "f5d6c5f4");
    tui.keys("]").press(&[Delete]);
    assert_eq!((tui.board_moves().as_str(), tui.study().record.variations().len()), ("f5d6", 0));
}

#[test]
fn stepping_goes_over_a_pass_both_ways() {
    let mut tui = studying(&format!("{PASS}e3"));
    assert_eq!(tui.press(&[Left]).study().position().side(), Side::White);
    assert_eq!(tui.press(&[Left]).board_moves(), PASS[..14]);
    assert_eq!(tui.press(&[Right, Right]).board_moves(), format!("{PASS}e3"));
}

#[test]
fn a_changed_study_is_resumed_with_its_variations() {
    let mut tui = studying("f5d6c3");
    assert_eq!(tui.press(&[Left]).keys("c5\nm9\n").board_moves(), "f5d6c3");
    assert_eq!(tui.keys("]").board_moves(), "f5d6c5");
}

#[test]
fn a_copy_holds_the_line_on_the_screen() {
    let mut tui = studying("f5d6c3d3");
    tui.press(&[Left, Left]).keys("c5\ny1").shows("clipboard");
    assert_eq!(tui.app.clipboard.take().unwrap(), "f5d6c5");
    for (format, side_lines) in [("ggf", 0), ("sgf", 1), ("json", 1)] {
        let game = tui.keys("y").choose(&format!("The game as {format}")).app.clipboard.take();
        let pasted = studying(&game.unwrap());
        assert_eq!(pasted.board_moves(), "f5d6c5");
        assert_eq!(pasted.study().record.variations().len(), side_lines, "{format}");
    }
}

/// The game on the screen, once it has been copied in `format` and pasted elsewhere.
fn copied(tui: &mut Tui, format: &str) -> Record {
    let text = tui.keys("y").choose(&format!("The game as {format}")).app.clipboard.take();
    studying(&text.unwrap()).study().record.clone()
}

#[test]
fn a_line_tried_in_a_real_game_goes_along_as_a_variation() {
    for root in ["PB[north]", "DT[2001-02-03]", "EV[Open]", "RE[B+R]", "RE[B+12]"] {
        let mut tui = studying(&format!("(;GM[2]{root};B[f5];W[d6];B[c3])"));
        let real = tui.study().record.clone();
        tui.keys("d3\n").shows("side line").keys("j").shows("(d3)").keys("]");
        assert_eq!(tui.board_moves(), "f5d6c3d3");
        tui.press(&[Left, Left]).keys("c5\n^").shows("stays the main line");
        assert_eq!(tui.keys("y1").app.clipboard.take().unwrap(), "f5d6c5");
        for format in ["sgf", "json"] {
            let copy = copied(&mut tui, format);
            assert_eq!((copy.line(), copy.variations().len()), (real.line(), 2), "{root}");
            assert_eq!((copy.ending(), copy.awarded), (real.ending(), real.awarded), "{root}");
        }
        for format in ["ggf", "transcript"] {
            assert_eq!(copied(&mut tui, format).line(), real.line());
            tui.shows("variations");
        }
    }
}

#[test]
fn a_real_game_is_saved_and_stored_as_it_was_played() {
    let mut tui = studying("(;GM[2]PB[north]PW[south];B[f5];W[d6])");
    let path = tui.folder.path().join("game.sgf");
    tui.paste("f5d6c3d3").press(&[Home]).keys("e6\nk");
    tui.paste(&path.display().to_string()).keys("\n").settle();
    let saved = studying(&std::fs::read_to_string(path).unwrap()).study().record.clone();
    assert_eq!((&*saved.players[0].name, &*saved.line().transcript()), ("north", "f5d6"));
    assert!(saved.continuations(&[]).len() == 2 && tui.stored() == ["f5d6"]);
}

#[test]
fn a_save_names_what_its_format_leaves_out() {
    let mut tui = studying("f5d6");
    tui.size = (200, 24);
    let path = tui.folder.path().join("game.ggf").display().to_string();
    tui.press(&[Left])
        .keys("f6\nk")
        .paste(&path)
        .keys("\n")
        .settle()
        .shows("game.ggf, without variations");
}

#[test]
fn a_game_being_played_is_saved_as_it_was_played() {
    let mut tui = Tui::new("othello");
    let path = tui.folder.path().join("game.sgf");
    tui.keys("1f5\nzd6\nk").paste(&path.display().to_string()).keys("\n").settle();
    let saved = studying(&std::fs::read_to_string(path).unwrap()).study().record.clone();
    assert_eq!((saved.line().transcript().as_str(), saved.variations().len()), ("f5", 1));
}

#[test]
fn a_finished_transcript_stays_the_main_line_until_another_is_promoted() {
    let mut tui = studying(WIPE_OUT);
    let played = tui.study().record.line().clone();
    tui.press(&[Home]).keys("d3\n");
    assert_eq!(copied(&mut tui, "ggf").line(), &played);
    assert_eq!(copied(tui.keys("^"), "ggf").line().transcript(), "d3");
}

#[test]
fn a_saved_game_opens_again_and_replaces_no_file() {
    let mut tui = studying("f5d6c3");
    let path = tui.folder.path().join("my game.ggf").display().to_string();
    tui.size = (200, 24);
    tui.keys("kgame.doc\n").shows("must end in one of").keys("\x1b");
    tui.keys("k").paste(&path).keys("\n").settle().shows("Saved");
    tui.keys("d3\nk\n").shows("exists").keys("\x1bm52").paste("nowhere.ggf").keys("\n");
    tui.settle().shows("not opened").keys("\x1b2").paste(&format!("'{path}'")).keys("\n");
    assert_eq!(tui.settle().board_moves(), "f5d6c3");
}

#[test]
fn a_file_of_several_games_is_listed_and_explored() {
    let mut tui = studying("f5");
    let export = |moves| {
        let tui = studying(moves);
        let mut record = tui.study().record.clone();
        record.players = ["north", "south"].map(othello_core::Player::person);
        othello_host::game_files::export(tui.app.host(), "ggf", &record).unwrap()
    };
    let path = tui.folder.path().join("games.ggf");
    std::fs::write(&path, [WIPE_OUT, LOST, LOST].map(export).join("\n")).unwrap();
    let path = path.display().to_string();
    tui.keys("\t\t").shows("files").keys("w").choose("Files").paste(&path).keys("\n\x1b");
    tui.settle().shows("3 of 3 games").shows("67%").shows("2 south");
    assert_eq!(tui.press(&[Down, Down]).keys("\n").shows("1 of 3 games").board_moves(), "f5d6");
    tui.keys("m52").paste(&path).keys("\n").settle().shows("3 games").keys("/east\n");
    tui.shows("0 games").keys("\x1b/SOUTH north\n").shows("3 games");
    assert_eq!(tui.press(&[Down]).keys("\n").board_moves(), LOST);
    tui.paste(&std::fs::read_to_string(path).unwrap()).shows("3 games").keys("\n");
    assert_eq!(tui.board_moves(), WIPE_OUT);
}

#[test]
fn a_folder_gives_the_list_of_its_games() {
    let mut tui = Tui::new("othello");
    let folder = TempDir::new().unwrap();
    for (name, text) in [("a.log", WIPE_OUT), ("b.sgf", "(;GM[2];B[fe])"), ("c.txt", "Hello")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    tui.keys("52").paste(&folder.path().display().to_string()).keys("\n").settle();
    assert_eq!(tui.shows("2 games").shows("c.txt").press(&[Down]).keys("\n").board_moves(), "f5");
}

#[test]
fn a_comment_and_a_mark_show_with_their_move() {
    let mut tui = studying("[Event \"x\"]\n1. f5 d6?! {Rather \x1b[2J sharp} 2. c3 *");
    assert!(!tui.shows("d6?!").screen().contains("sharp"));
    tui.press(&[Left]).shows("Comment").shows("Rather \\u{1b}[2J sharp");
}

#[test]
fn mirroring_takes_the_variations_along() {
    let mut tui = studying("f5d6c3");
    assert_eq!(tui.press(&[Left]).keys("c5\n\\").board_moves(), "e6f4e3");
    assert_eq!(tui.keys("/").board_moves(), "c4e3f4");
    assert_eq!(tui.study().record.line().transcript(), "c4e3f6");
    Tui::new("checkers").keys("51\\").shows("no mirror image");
}

#[test]
fn mirroring_takes_the_markup_along() {
    let mut tui = studying("(;GM[2];B[fe]TR[df]LB[ff:ab]SQ[aa:bc]AR[aa:bc]N[aa])");
    let record = &tui.keys("/").study().record;
    let markup = &record.annotation(record.line().moves()).unwrap().markup;
    let values: Vec<_> = markup.iter().map(|it| it.1.as_str()).collect();
    assert_eq!(values, ["ce", "cc:ab", "fg:hh", "hh:fg", "aa"]);
}

#[test]
fn a_round_makes_a_real_game() {
    let mut tui = studying("[Round \"3\"]\n1. f5 d6 *");
    tui.press(&[Home]).keys("d3\n");
    assert_eq!(copied(&mut tui, "ggf").line().transcript(), "f5d6");
}

#[test]
fn the_editor_keeps_the_colours_when_the_side_changes() {
    let mut tui = studying("f5");
    tui.keys("xxbww.").click("h8").click("h8").click("h7").keys("ut\n");
    let position = tui.study().position();
    assert_eq!(position.side(), Side::Black);
    assert_eq!(position.setup().pieces, [0b1, 0b110 | 1 << 63]);
    assert_eq!(tui.keys("\x1b").board_moves(), "f5");
}

#[test]
fn a_review_finds_the_mistake_and_its_best_move() {
    let mut tui = studying(LOST);
    tui.keys("n").shows("review the game first").keys("r").settle().keys("p");
    tui.shows("Move 55: Black played h7 and lost 16; best was e1").shows("? -16");
    let first = tui.keys("n").study().ply;
    assert!(first < 54);
    assert_eq!(tui.press(&[Home]).keys("n").study().ply, first);
}

#[test]
fn two_evaluators_are_compared_term_by_term() {
    let mut tui = studying("f5");
    tui.keys("w").choose("First").choose("discs").choose("Second").choose("positional");
    tui.keys("\x1b").input(Input::Click(Target::Tab(Tab::Terms))).settle();
    tui.shows("For White").shows("mobility");
    let discs = tui.study().opinions[0].answer.clone().unwrap().unwrap();
    assert!(discs.value < 0 && discs.terms.iter().map(|it| it.value).sum::<i32>() == discs.value);
}

#[test]
fn a_game_is_studied_midway_and_goes_on() {
    let mut tui = Tui::new("othello");
    let moves = tui.keys("21f5\n").settle().transcript();
    tui.keys("z").shows("· Study").press(&[Home]).keys("d3\n\x1b");
    assert_eq!(tui.shows("Player vs AI").transcript(), moves);
    tui.keys("z").press(&[Left]).keys("z");
    assert!(tui.transcript() == "f5" && tui.game().awaits_person());
}

#[test]
fn a_move_that_ends_the_game_is_exact_among_estimates() {
    let screen = studying(&WIPE_OUT[..16]).shows("c5   +64 exact").screen();
    assert!(screen.contains("Estimate") && screen.contains("depth 6"), "{screen}");
}

fn analyst(name: Option<&str>) -> impl FnOnce(&mut Host) {
    move |host| {
        let mut config = host.config().clone();
        config.tui.analyst = name.map(str::to_owned);
        *host = host.with_settings(config);
    }
}

#[test]
fn the_opponent_s_evaluator_is_not_the_analyst_s() {
    let mut tui =
        Tui::with("othello", "default", "engines.default.evaluator = 'classic'", analyst(None));
    let analyst = &tui.paste("f5").study().kit.analyst.spec;
    assert_eq!(analyst.evaluator.as_ref().unwrap().name, "nnue");
}

#[test]
fn an_evaluator_s_points_are_not_put_down_to_the_book() {
    let mut tui = Tui::with("othello", "default", "", analyst(Some("amateur")));
    assert!(!tui.paste("f5d6").settle().shows("Estimate").screen().contains("book"));
}

#[test]
fn a_record_s_own_figures_are_shown_on_its_main_line_alone() {
    let start = "8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *";
    let mut tui = studying(&format!("(;GM[Othello]TY[8]BO[{start}]B[f5]W[d6/-16.70/0.999]B[c3];)"));
    let is_logged = |tui: &mut Tui| tui.screen().contains("Logged");
    assert!(!is_logged(tui.press(&[Home])));
    tui.press(&[Right]).shows("Logged d6 -16.7, 999 ms");
    assert!(!is_logged(tui.keys("s")));
    assert!(!is_logged(tui.keys("sf6\n").press(&[Left])));
}

#[test]
fn a_mirror_of_a_real_game_is_a_copy() {
    let mut tui = studying("[Black \"north\"]\n1. f5 d6 *");
    assert_eq!(tui.keys("\\").stored(), ["f5d6"]);
    assert_eq!(tui.keys("!").stored(), ["e6f4", "f5d6"]);
}

#[test]
fn a_review_is_kept_deepened_and_leaves_out_imposed_moves() {
    let mut tui = studying(LOST);
    let verdicts = |tui: &Tui| tui.study().reviewed().unwrap().review.verdicts.len();
    tui.keys("r").settle().keys("r").settle().keys("p|");
    assert_eq!(verdicts(&tui), 6);
    let mut tui = tui.another();
    let reviewed = tui.paste(LOST).study().reviewed().unwrap();
    assert_eq!((reviewed.level(), reviewed.is_running()), (Some(1), false));
    assert_eq!(verdicts(&tui), 6);
    assert_eq!(verdicts(tui.press(&[Home]).keys("|")), 60);
}

#[test]
fn a_side_line_with_notes_is_deleted_only_by_a_second_delete() {
    let mut tui = studying("f5d6c3");
    tui.press(&[Left]).keys("c5\nf4\n;mine\n").press(&[Left, Delete]).is_told("Delete again");
    let lines = |tui: &Tui| tui.study().record.variations().len();
    assert_eq!(lines(tui.press(&[Right, Left, Delete])), 1);
    assert_eq!(lines(tui.press(&[Delete])), 0);
}

#[test]
fn a_long_comment_can_be_read_whole() {
    let mut tui = studying("f5");
    tui.keys(";").paste(&format!("First {} last", "word ".repeat(150))).keys("\n");
    assert!(!tui.screen().contains("word last"));
    tui.keys(";").shows("First word").shows("last");
}

#[test]
fn only_a_review_of_the_whole_game_is_listed() {
    let mut tui = studying("f5d6");
    tui.keys("r").settle().keys("m7").shows("reviewed").keys("\nc3\n").shows("To move 2");
    assert!(!tui.keys("\x1b").screen().contains("reviewed"));
}
