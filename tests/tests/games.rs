//! Games in and out, reviews, the explorer and the levels.

use othello_tests::{Sandbox, data};
use serde_json::{Value, json};

const GAME: &str = "c4c3c2e3f3b2a2d6d3g2c5b1f4c6d7g4b4a5b3a4a3f2c7b8e7b5d2e2f6b7g3f7c8f5e8c1a8b6g5a7\
                    h2h6g7h3f8d1d8a1f1g1e6h1h4g6h7h5a6e1h8g8";
const WIPE_OUT: &str = "f5d6c5f4e7f6g5e6e3";

fn convert(sandbox: &Sandbox, text: impl AsRef<[u8]>, format: &str) -> String {
    sandbox.run_with_input(&["convert", "-", "-", "--to", format], text).success()
}

fn read(sandbox: &Sandbox, text: impl AsRef<[u8]>) -> Value {
    serde_json::from_str(&convert(sandbox, text, "json")).unwrap()
}

/// A WTHOR file of 1999 that claims `count` games, in each of which player 0 has Black.
fn wthor(count: u32, games: &[(&str, u8)]) -> Vec<u8> {
    let mut bytes =
        [&[20, 26, 2, 24][..], &count.to_le_bytes(), &[0, 0, 0xcf, 7, 8, 0, 24, 0]].concat();
    for (moves, score) in games {
        let end = bytes.len() + 68;
        bytes.extend([0, 0, 0, 0, 1, 0, *score, *score]);
        bytes.extend(moves.as_bytes().chunks(2).map(|it| 10 * (it[1] - b'0') + it[0] - b'a' + 1));
        bytes.resize(end, 0);
    }
    bytes
}

#[test]
fn every_format_gives_back_the_game_with_its_names_and_date() {
    let sandbox = Sandbox::default();
    let set_up = "---------------------------OX------XXX-------------------------- O";
    for extra in [
        json!({ "moves": ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "pass"] }),
        json!({ "moves": ["f5"], "conceded": "white", "date": "2003-12-15T12:33:18Z" }),
        json!({ "moves": ["d6"], "start": set_up, "result": -12, "date": "1977" }),
        json!({ "start": format!("{} X", "-".repeat(64)) }),
    ] {
        let mut game =
            json!({ "version": 1, "game": "othello", "black": "Zoé \"Z\" \\", "white": "=B, <b>" });
        game.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
        let expected = read(&sandbox, game.to_string());
        game.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(expected[key], *value));
        for format in ["json", "ggf", "sgf", "pgn"] {
            let text = convert(&sandbox, game.to_string(), format);
            assert_eq!(read(&sandbox, &text), expected, "{text}");
        }
    }
}

#[test]
fn sgf_keeps_variations() {
    let sandbox = Sandbox::default();
    let game = read(&sandbox, r"(;GM[2]PB[a\]b];B[fe](;W[df](;)(;B[cc]))(;W[f6];B[e6]))");
    assert_eq!((&game["black"], &game["moves"]), (&json!("a]b"), &json!(["f5", "d6"])));
    assert_eq!(game["variations"], json!([["f5", "d6", "c3"], ["f5", "f6", "e6"]]));
    assert_eq!(read(&sandbox, convert(&sandbox, game.to_string(), "sgf")), game);
    let deep = sandbox.run_with_input(&["convert", "-", "-"], "(;".repeat(100_000));
    assert!(deep.failure(1).contains("over the limit"));
}

#[test]
fn files_as_people_save_them_read_alike() {
    let sandbox = Sandbox::default();
    for text in [
        "\u{feff}Paris open, round 2\r\n\r\n1. F5 d6\r\n2. C4 g5\r\n",
        "[Event \"?\"]\n\n1. F5 {good (very)} d6 (1... f6) 2. C4! g5 $1\n0-1\n",
        "(;FF[4]GM[2]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]RE[Void]B[f5];W[d6];B[c4];W[g5];)",
    ] {
        assert_eq!(convert(&sandbox, text, "transcript"), "f5d6c4g5\n");
    }
    assert_eq!(convert(&sandbox, "f5d6\nf5f6\nf5a1\n", "transcript"), "f5d6\nf5f6\n");
    assert!(sandbox.run(&["convert", "f5d6c4a1", "-"]).failure(1).contains("move 4"));
}

#[test]
fn numbered_lines_are_one_game_unless_each_is_long() {
    let sandbox = Sandbox::default();
    let one = sandbox.run_with_input(&["convert", "-", "-"], "1. f5 d6\n2. d3 c3\n");
    assert!(one.failure(1).contains("move 3: d3"));
    assert_eq!(convert(&sandbox, "1. f5d6c3\n2. f5f6e6\n", "transcript"), "f5d6c3\nf5f6e6\n");
}

#[test]
fn no_name_makes_a_file_pass_for_another_format() {
    let sandbox = Sandbox::default();
    let game = json!({ "version": 1, "game": "othello", "black": "(;BO[x", "moves": ["f5"] });
    for format in ["txt", "pgn", "sgf", "json"] {
        let again = read(&sandbox, convert(&sandbox, game.to_string(), format));
        assert_eq!((&again["black"], &again["moves"]), (&game["black"], &game["moves"]));
    }
}

#[test]
fn the_games_after_a_broken_one_are_read() {
    let sandbox = Sandbox::default();
    for (game, moves, format) in [
        ("othello", "f5d6", "json"),
        ("othello", "f5d6", "ggf"),
        ("checkers", "11-15 22-18", "json"),
        ("checkers", "11-15 22-18", "pdn"),
    ] {
        let good = sandbox.run(&["convert", moves, "-", "--to", format, "--game", game]).success();
        let cut = &good[..good.rfind(&moves[moves.len() - 2..]).or(good.rfind("D6")).unwrap()];
        let file = format!("{good}{cut}\n\u{feff}{good}");
        let run = sandbox.run_with_input(&["convert", "-", "-", "--game", game], &file);
        assert!(run.stderr.ends_with(": 1\n"), "{file}: {run:?}");
        assert_eq!(run.success(), format!("{moves}\n").repeat(2), "{file}");
    }
    sandbox.write("cut.wtb", wthor(12, &[(WIPE_OUT, 64)]));
    assert!(sandbox.run(&["convert", "cut.wtb", "-"]).stderr.contains("cut short: 11"));
}

#[test]
fn convert_draws_one_game_and_names_the_game_of_a_file() {
    let sandbox = Sandbox::default();
    assert!(convert(&sandbox, "f5d6", "svg").contains("<svg"));
    sandbox.write("checkers.txt", "W:W18:B1");
    let error = sandbox.run(&["convert", "checkers.txt", "out.pdn"]).failure(1);
    assert!(error.contains("add --game checkers"), "{error}");
}

#[test]
fn a_damaged_archive_keeps_its_good_games_and_nothing_is_overwritten() {
    let sandbox = Sandbox::default();
    let games = [(WIPE_OUT, 64), ("f5a1", 32), (WIPE_OUT, 30), ("f5d6", 20)];
    sandbox.write("1999.WTB", [wthor(u32::MAX, &games), vec![0; 30]].concat());
    sandbox.write("wth.jou", [&[0; 16][..], b"Ren\xe9", &[0; 16]].concat());
    let args = ["convert", "1999.WTB", "out.pgn", "--json"];
    let skipped = json!({
        "an illegal move": 1, "a record that is cut short": 1, "a score that does not fit the moves": 1
    });
    assert_eq!(sandbox.run(&args).json(), [json!({ "games": 2, "skipped": skipped })]);
    assert!(sandbox.run(&args).failure(1).contains("--force"));
    let game = &sandbox.run(&["convert", "out.pgn", "-", "--json"]).json()[1];
    let facts = ["black", "white", "date", "result"].map(|key| game[key].clone());
    assert_eq!(facts, [json!("René"), json!("Player 1"), json!("1999"), json!(-24)]);
}

#[test]
fn the_explorer_merges_symmetric_positions() {
    let sandbox = Sandbox::default();
    sandbox.write("games/a.wtb", wthor(2, &[(WIPE_OUT, 64), ("f5f6", 20)]));
    sandbox.write("games/b.ggf", "(;GM[Othello]PW[Bob]RE[-4]B[d3]W[c5];)");
    let first = sandbox.run(&["explore", "games", "--json"]).json();
    assert_eq!(
        (&first[0]["moves"], &first[0]["games"]),
        (&json!(["d3", "c4", "f5", "e6"]), &json!(3))
    );
    let replies = sandbox.run(&["explore", "games", "--moves", "c4", "--json"]).json();
    let facts = ["moves", "games", "score", "mean_margin"].map(|key| replies[0][key].clone());
    assert_eq!(facts, [json!(["e3"]), json!(2), json!(0.5), json!(-30.0)]);
    assert_eq!(replies[0]["players"][0]["name"], "Bob");
}

#[test]
fn a_review_finds_the_move_that_lost_and_keeps_an_archive_in_order() {
    let sandbox = Sandbox::default();
    sandbox.write("two.txt", format!("{GAME}\nf5d6\n"));
    let moves = sandbox.run(&["analyze", "two.txt", "--depth", "6", "--json"]).json();
    let facts = ["number", "best", "loss", "kind"].map(|key| moves[54][key].clone());
    assert_eq!(facts, [json!(55), json!("e1"), json!(16.0), json!("exact")]);
    assert!(moves[55..60].iter().all(|it| it["loss"] == 0.0));
    assert_eq!((moves.len(), &moves[60]["game_number"]), (62, &json!(2)));
}

#[test]
fn a_level_loses_about_what_it_says() {
    let sandbox = Sandbox::default();
    for (loss, expected) in [(0, 0.0..1.0), (4, 2.0..5.0)] {
        let engine = format!("handicap,loss={loss},depth=4");
        let played = sandbox
            .run(&["selfplay", "--engine", &engine, "--seed", "1", "--no-log", "--json"])
            .json();
        let game = played.last().unwrap()["moves"].as_str().unwrap();
        let moves = sandbox.run(&["analyze", game, "--depth", "4", "--json"]).json();
        let mean =
            moves.iter().map(|it| it["loss"].as_f64().unwrap()).sum::<f64>() / moves.len() as f64;
        assert!(expected.contains(&mean), "{mean} for {loss}");
    }
}

#[test]
#[ignore = "needs OTHELLO_DATA"]
fn every_wthor_game_reads() {
    let run = Sandbox::default().run(&["explore", data("wthor").to_str().unwrap(), "--json"]);
    // Two files of the folder are not WTHOR's.
    let left_out = "with no game in them: 2 (games_order.sen, games_with_small_hash.sen)";
    assert_eq!(run.stderr, format!("warning: files left out, {left_out}\n"));
    assert_eq!(run.json()[0]["games"], 137_548);
}

#[test]
fn the_log_folder_converts_and_an_empty_export_is_told() {
    let sandbox = Sandbox::default();
    sandbox.run(&["selfplay", "--engine", "random"]).success();
    sandbox.write("logs/diagnostics.log", "no game");
    assert_eq!(sandbox.run(&["convert", "logs", "all.pgn", "--json"]).json()[0]["games"], 1);
    let output = sandbox.run(&["convert", "all.pgn", "all.csv"]);
    assert!(output.stderr.contains("nothing that csv can hold"), "{output:?}");
}

#[test]
fn pgn_has_the_pass_and_the_tags_that_edax_and_nboard_need() {
    let sandbox = Sandbox::default();
    sandbox.write("game.txt", "d3c3b3b2f5a3a1c1e3\n");
    sandbox.run(&["convert", "game.txt", "game.pgn"]).success();
    let pgn = std::fs::read_to_string(sandbox.folder().join("game.pgn")).unwrap();
    for part in ["5. -- e3", "[Site \"", "[Date \"", "[Time \"", "[BlackElo \"0", "[WhiteElo \"0"] {
        assert!(pgn.contains(part), "{pgn}");
    }
    let [before, after] = ["game.txt", "game.pgn"]
        .map(|file| sandbox.run(&["convert", file, "-", "--json"]).json().remove(0));
    assert_eq!([&before["moves"], &before["tags"]], [&after["moves"], &after["tags"]]);
}
