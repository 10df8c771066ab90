//! Studying, preparing and practising.

use super::*;

const LEFT: &str = "\x1b[D";

/// With quick judges, and five games as `club.pgn`.
fn study_room() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write(
        "config.toml",
        "tui.move_delay = 0\n[engines]\nreview.depth = 6\nanalyst.depth = 12",
    );
    sandbox.write("club.pgn", fs::read(repository().join("tests/inputs/club.pgn")).unwrap());
    sandbox
}

fn restart(sandbox: &Sandbox, pty: &mut Pty) -> Pty {
    assert!(pty.send("q").wait().success());
    open(&sandbox.command(&[]))
}

fn lacks(pty: &Pty, text: &str) {
    pty.until(&format!("lack of {text}"), |it| (!it.contents().contains(text)).then_some(()));
}

/// In this game move 55 loses 16 discs.
const LOST: &str = "c4c3c2e3f3b2a2d6d3g2c5b1f4c6d7g4b4a5b3a4a3f2c7b8e7b5d2e2f6b7\
                    g3f7c8f5e8c1a8b6g5a7h2h6g7h3f8d1d8a1f1g1e6h1h4g6h7h5a6e1h8g8";

#[test]
fn a_lost_game_is_pasted_reviewed_and_drilled_and_the_miss_comes_back() {
    let sandbox = study_room();
    let mut pty = open(&sandbox.command(&[]));
    pty.paste(LOST).shows("· Study").click_on("review").shows("Totals").send("p");
    pty.shows("Move 55: Black played h7 and lost 16; best was e1").send("t").click_on("Black's");
    let shown = |pty: &Pty, texts: [&'static str; 2]| {
        pty.until("a question", |screen| {
            texts.into_iter().find(|it| screen.contents().contains(it))
        })
    };
    pty.shows("find the best move");
    while shown(&pty, ["Move 55 lost 16", "find the best move"]) != "Move 55 lost 16" {
        pty.send("i").shows("The move is").send("n").shows("find the best move").shows("i show");
    }
    assert!(!pty.screen().contents().contains("exact"));
    click(&mut pty, "h7");
    assert!(pty.shows("Missed: h7 loses 16; best is e1").send("q").wait().success());
    let mut pty = open(&sandbox.command(&[]));
    pty.click_on(" due").click_on("Missed").shows("find the best move");
}

#[test]
fn a_game_in_lines_is_kept_and_can_be_resumed() {
    let sandbox = sandbox();
    for typed in ["q\n", "f5\nq\n"] {
        sandbox.run_with_input(&["play", "--plain", "--engine", "beginner"], typed).success();
    }
    let mut pty = open(&sandbox.command(&[]));
    pty.click_on("My games").shows("My games: 1").shows("beginner");
    let mut pty = restart(&sandbox, &mut pty);
    pty.click_on("Resume").shows("beginner");
}

#[test]
fn a_copy_reaches_the_terminals_clipboard() {
    let sandbox = sandbox();
    let mut pty = open(&sandbox.command(&["study", "--moves", "f5d6c3"]));
    pty.send("\x1b[Dy").click_on("The moves up to here");
    assert_eq!(pty.clipboard().as_deref(), Some("ZjVkNg=="), "f5d6");
}

#[test]
fn a_game_is_annotated_deepened_found_again_exported_and_deleted() {
    let sandbox = study_room();
    let mut pty = open(&sandbox.command(&[]));
    pty.paste("d3c3").shows("· Study").send("m").paste(LOST).send("r").shows("Totals").send("p");
    pty.shows("Move 55").shows("Slips").send("i").shows("side line").send(";Café wins\r!");
    pty.shows("e1!").send("j").shows("(e1)").send("r").shows("Deepened");

    let mut pty = restart(&sandbox, &mut pty);
    pty.click_on("My games").shows("My games: 2").send("/cafe\r").shows("My games: 1");
    pty.send("kmine.pgn\r").shows("Saved mine.pgn: 1 game");
    let saved = fs::read_to_string(sandbox.folder().join("mine.pgn")).unwrap();
    assert!(saved.contains("e1! {Café wins}"), "{saved}");
    pty.send("\rp").shows("Move 55: Black played h7").shows("Deepened");
    pty.send("m7")
        .shows("My games: 2")
        .send("d")
        .shows("Delete")
        .send("\r")
        .shows("My games: 1")
        .shows("d3c3");
}

#[test]
fn imposed_moves_are_left_out_of_the_totals() {
    let sandbox = study_room();
    let mut pty = open(&sandbox.command(&["study", "--moves", LOST]));
    pty.send("r").shows("/30").send("p|").shows("up to 54 were imposed").shows("/3");
    lacks(&pty, "/30");
}

#[test]
fn a_player_is_filtered_explored_listed_and_summed_up() {
    let sandbox = study_room();
    let mut pty = open(&sandbox.command(&[]));
    pty.resize(160, 50).until("a tall screen", |it| {
        it.rows(0, 160).skip(30).any(|row| row.contains("q quit")).then_some(())
    });
    pty.click_on("Prepare").click_on("Files").send("club.pgn\r").click_on("Player").send("north\r");
    pty.shows("4 games").click_on("Summary").shows("by phase").shows("2 of 2");
    pty.send("m8").click_on("Explore").send("f5\r").shows("4 of 4 games").send("\x1b[B\r@");
    pty.shows("2 games of north with f5").shows("Nörth").send("\r").shows("· Study").shows("South");

    // The files are remembered.
    restart(&sandbox, &mut pty).send("8").shows("club.pgn").click_on("Games").shows("5 games");
}

#[test]
fn a_repertoire_is_marked_checked_for_gaps_and_drilled() {
    let sandbox = study_room();
    let mut pty = open(&sandbox.command(&["study", "--archive", "club.pgn", "--moves", "f5d6c3"]));
    pty.send("=").shows("in your repertoire as Black").send(LEFT).send("c5\r=").shows("up to c5");
    pty.send(LEFT).send(LEFT).click_on("Lines").shows("prepared").shows("missing");
    pty.send("m8")
        .shows("My repertoire")
        .click_on("As Black")
        .shows("f5d6c5")
        .shows("lacks")
        .shows("f5f6")
        .send("t");
    for (mv, grade) in [("c5", "Right: c5"), ("c3", "Right: c3"), ("c7", "Missed: you play")] {
        pty.shows("play a move of").send(&format!("{mv}\r")).shows(grade).send("\r");
    }
    restart(&sandbox, &mut pty).click_on("1 due").click_on("Missed").shows("play a move of");
}

#[test]
fn problems_and_puzzles_are_drilled_and_charted_with_the_games() {
    let sandbox = study_room();
    let board = "---------------------------OX------XXX-------------------------- O";
    sandbox.write(
        "two.obf",
        format!("{board}; D6:+0; F6:+0; F4:-8;\n{board}; F4:+2; D6:+0; F6:+0;\n"),
    );
    let mut pty = open(&sandbox.command(&["study", "two.obf"]));
    pty.shows("2 problems").shows("Empty").shows("59").shows("White").send("t").shows("Problem 1");
    pty.send("f6\r").shows("Right: f6").send("m6").click_on("One move wins");
    pty.shows("only winning move").send("i").shows("The move is").send("m").shows("Main menu");
    pty.paste(&format!("[Black \"north\"]\n{LOST} *")).shows("· Study").resize(120, 50);
    pty.send("m").click_on("Progress").shows("100% of 1").shows("0% of 1").send("nNorth\r");
    pty.shows("Discs lost a game").shows("moves with no mistake");
}

#[test]
fn a_study_is_saved_as_a_page_and_as_a_picture() {
    let sandbox = study_room();
    let mut pty = open(&sandbox.command(&["study", "--moves", LOST]));
    pty.send("k")
        .click_on("A page to hand over")
        .shows("game.html")
        .send("\r")
        .shows("Saved game.html");
    pty.send("kboard.png\r").shows("Saved board.png");
    let read = |name| fs::read(sandbox.folder().join(name)).unwrap();
    assert!(String::from_utf8(read("game.html")).unwrap().contains("Move 55: Black played h7"));
    assert!(read("board.png").starts_with(b"\x89PNG"));
}

#[test]
fn the_board_marks_stable_discs_and_numbers_the_moves() {
    let sandbox = sandbox();
    let mut pty = open(
        sandbox
            .command(&["--moves", "d3c3b3b2f5a3a1c1e3"])
            .env("NO_COLOR", "1")
            .arg("--engine=random"),
    );
    pty.shows("to move").send("%").shows("=○=").send("#").shows("○7");
}

#[test]
fn the_engine_s_line_is_hidden_until_it_is_asked_for() {
    let sandbox = sandbox();
    let mut pty = open(&sandbox.command(&["--engine", "professional"]));
    pty.send("21f5\r").shows("White played").shows("depth").shows("x shows").send("x");
    lacks(&pty, "x shows");
}
