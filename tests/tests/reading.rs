//! Files as people bring them: all that is in one is used, or named in a warning or a refusal.

use othello_tests::{Sandbox, files_below, repository};
use serde_json::{Value, json};

const AFTER_F5: &str = "---------------------------OX------XXX--------------------------";
const WHITE_AFTER_F5: &str = "---------------------------OX------XXX-------------------------- O";
const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";

/// A sandbox with the files of `tests/inputs`.
fn with_inputs() -> Sandbox {
    let sandbox = Sandbox::default();
    let folder = repository().join("tests/inputs");
    for (path, bytes) in files_below(&folder) {
        sandbox.write(path.strip_prefix(&folder).unwrap(), bytes);
    }
    sandbox
}

fn run(sandbox: &Sandbox, line: &str) -> othello_tests::Output {
    sandbox.run(&line.split(' ').collect::<Vec<_>>())
}

/// Each game as its start, unless that is the usual one, and its moves. Nothing may be warned of.
#[track_caller]
fn games(sandbox: &Sandbox, file: &str) -> Vec<String> {
    let output = sandbox.run(&["convert", file, "-", "--json"]);
    assert_eq!(output.stderr, "", "{file}");
    let text = |game: &Value| {
        let moves = game["moves"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
        game["start"].as_str().into_iter().chain(moves).collect()
    };
    output.json().iter().map(text).collect()
}

fn first(sandbox: &Sandbox, file: &str) -> Value {
    sandbox.run(&["convert", file, "-", "--json"]).json().remove(0)
}

#[test]
fn ordinary_files_give_their_games() {
    let sandbox = with_inputs();
    let board_and_moves = format!("{WHITE_AFTER_F5}d6c3d3");
    for (file, expected) in [
        ("side-in-title.txt", &[WHITE_AFTER_F5][..]),
        ("bracketed-board.txt", &[WHITE_AFTER_F5]),
        ("board-then-moves.txt", &[&board_and_moves]),
        ("labelled-lines.txt", &["f5d6c3d3c4", "f5d6c5f4e3", "f5f6e6f4"]),
        ("wrapped-games.txt", &["f5f6e6f4", "f5d6c4d3"]),
        ("closing-result.txt", &[WIPE_OUT]),
        ("signed-moves.txt", &["f5d6c3d3c4", "d3c5f6f5"]),
        ("no-moves.pgn", &["", "f5f6e6f4"]),
        ("games.csv", &[WIPE_OUT, "f5d6c3d3c4"]),
        ("quest.json", &[WIPE_OUT]),
        ("egaroucid.json", &["f5d6"]),
        ("sensei.stxt", &[WIPE_OUT]),
        ("shared-from-phone.txt", &[WIPE_OUT]),
        ("folder", &["f5d6c3", "f5f4", "f5f6e6"]),
    ] {
        assert_eq!(games(&sandbox, file), expected, "{file}");
    }
    for file in ["quest.json", "egaroucid.json", "sensei.stxt", "shared-from-phone.txt"] {
        let game = first(&sandbox, file);
        assert_eq!([&game["black"], &game["white"]], ["Black player", "White player"], "{file}");
    }
    assert_eq!(sandbox.run(&["convert", "no-moves.pgn", "-", "--json"]).json()[1]["black"], "C");
    assert_eq!(first(&sandbox, "unfinished.ggf")["result"], Value::Null);
    assert_eq!(first(&sandbox, "zone.ggf")["date"], "2000-04-16T16:13:00Z");
}

#[test]
fn typed_files_give_their_games() {
    let sandbox = Sandbox::default();
    let rows = || (0..8).map(|row| &AFTER_F5[8 * row..8 * row + 8]);
    let spaced = |row: &str| row.chars().flat_map(|it| [' ', it]).collect::<String>();
    let numbered: Vec<_> =
        rows().zip(1..).map(|(row, it)| format!("{it}{} {it}\n", spaced(row))).collect();
    let (header, upside_down) =
        ("  A B C D E F G H\n", numbered.iter().rev().cloned().collect::<String>());
    let bare = rows().collect::<Vec<_>>().join("\n");
    let (black, solved) = (format!("{AFTER_F5} X"), format!("{WHITE_AFTER_F5}d6c3"));
    for (text, expected) in [
        ("1) f5 d6 2) c3".to_owned(), &["f5d6c3"][..]),
        ("f5d6c\n3d3c\n4".to_owned(), &["f5d6c3d3c4"]),
        ("f5\nd6\nc3\nd3\nc4\n".to_owned(), &["f5d6c3d3c4"]),
        ("f5d6c3 Tiger\nf5f6e6 (diagonal)\n".to_owned(), &["f5d6c3", "f5f6e6"]),
        ("1. f5 d6\nA fine reply.\n2. c4 d3\n33-31\n".to_owned(), &["f5d6c4d3"]),
        ("id;Moves\n1;\"f5 d6\"\n".to_owned(), &["f5d6"]),
        ("sep=\t\nMy games\nblack\ttranscript\nAnn\tf5d6\n".to_owned(), &["f5d6"]),
        ("[Event \"x\"]\n1. f5 {see\n[Event \"y\"]\n[%clk 1]} d6 *".to_owned(), &["f5d6"]),
        (format!("{header}{}{header}White to play", numbered.concat()), &[WHITE_AFTER_F5]),
        (format!("Side to move: O\n{upside_down}{header}"), &[WHITE_AFTER_F5]),
        (format!("Puzzle\n------\n{bare}\nO\n"), &[WHITE_AFTER_F5]),
        (format!("{bare} O\n{bare}\n"), &[WHITE_AFTER_F5, &black]),
        (format!("{AFTER_F5} White to move"), &[WHITE_AFTER_F5]),
        (format!("Trait aux Blancs\n{AFTER_F5}"), &[WHITE_AFTER_F5]),
        (format!("{bare}\nWhite to move\nSolution: d6 c3"), &[&solved]),
        (format!("{WHITE_AFTER_F5}\n1. d6 c3"), &[&solved]),
        (format!("{WHITE_AFTER_F5}\nGame 2: f5d6"), &[WHITE_AFTER_F5, "f5d6"]),
        (format!("fen,to move,moves\n{AFTER_F5},White,d6c3"), &[&solved]),
        ("| Black | Moves |\n|---|:--|\n| A | f5d6 |".to_owned(), &["f5d6"]),
        ("Black;Moves;Transcript\nA;2;f5d6".to_owned(), &["f5d6"]),
        (
            "f5d6 +12\nf5f6 -4\nf5f4 33:31\nA,B,f5d6c3,33-31".to_owned(),
            &["f5d6", "f5f6", "f5f4", "f5d6c3"],
        ),
        ("[Black \"A\"]\n1. f5 = d6 -/+ 2. c3 N +- *".to_owned(), &["f5d6c3"]),
        ("[Date \"2024\"]\n[Black \"A\"]\n[Date \"2024\"]\n1. f5 *".to_owned(), &["f5"]),
        (format!("{AFTER_F5}\nWhite's turn\n{AFTER_F5}\nBlack's turn"), &[WHITE_AFTER_F5, &black]),
        (
            format!("White to move\n{AFTER_F5}\nBlack to move\n{AFTER_F5}"),
            &[WHITE_AFTER_F5, &black],
        ),
    ] {
        sandbox.write("typed", &text);
        assert_eq!(games(&sandbox, "typed"), expected, "{text}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let sandbox = with_inputs();
    sandbox.write("hello", "hello world");
    sandbox.write("address", "https://x.org/a/b");
    sandbox.write("binary", (0..=255).collect::<Vec<u8>>());
    sandbox.write("conflict", format!("White to move\n{AFTER_F5} X"));
    sandbox.write("hidden", "[Event \"x\"]\n1. f5 d6; 2. c3 d3\n");
    sandbox.write("twice", "[Black \"A\"]\n[Date \"2024\"]\n[Date \"2025\"]\n1. f5 *");
    let rows: Vec<_> = (0..8).map(|row| &AFTER_F5[8 * row..8 * row + 8]).collect();
    sandbox.write("drawn", format!("{}\nWhite to move\nd6a1", rows.join("\n")));
    sandbox.write("zip", "PK\x03\x04\nf5d6");
    for (arguments, cause) in [
        ("twice", "a second Date tag"),
        ("drawn", "a1 flips nothing"),
        ("drawn --game othello4", "this board has 8 rows"),
        ("zip", "unpack it"),
        ("no-captures.pdn", "a file of checkers"),
        ("international.pdn --game checkers", "GameType `20`"),
        ("setup-command.pdn --game checkers", "/FEN/"),
        ("unclosed.pgn", "comment is never closed"),
        ("unclosed.pgn", "variation is never closed"),
        ("mid-setup.sgf", "node 4"),
        ("hello", "no game or position in it"),
        ("address", "no game or position in it"),
        ("binary", "no game or position in it"),
        ("conflict", "gives White the move"),
        ("hidden", "moves follow the start of a comment"),
    ] {
        let error = run(&sandbox, &format!("convert {arguments} -")).failure(1);
        assert!(error.contains(cause), "{arguments}: {error}");
    }
    sandbox.write("two-ways", "f5f6\nd3c3\n");
    let error = run(&sandbox, "convert two-ways -").failure(1);
    assert!(error.contains("two-ways:2:1") && error.contains("give it a label"), "{error}");
}

#[test]
fn moves_that_are_not_played_are_named() {
    let sandbox = Sandbox::default();
    for text in [
        "After c4 it gets hard\nf5d6",
        "# c4e3\nf5d6",
        "; c4e3\nf5d6",
        "f5d6; better than c4",
        "f5d6\ncc4e3f6",
        "f5d6\ngame_c4",
        "f5d6\n棋譜c4",
        "c4e3\n(;GM[Othello]B[f5]W[d6];)",
        "(;GM[2];B[fe];W[df]) c4e3",
        "[Event \"x\"]\n1. f5 d6 (1... c4) *",
    ] {
        let output = sandbox.run_with_input(&["convert", "-", "-"], text);
        assert!(
            output.stderr.contains("standard input:") && output.stderr.contains("c4"),
            "{output:?}"
        );
        assert_eq!(output.success(), "f5d6\n");
    }
}

#[test]
fn what_may_have_been_meant_otherwise_is_doubted() {
    let sandbox = Sandbox::default();
    for (text, doubt) in [
        (format!("What should White play?\n{AFTER_F5}"), "2:1: no side to move is found"),
        (format!("White to move:\n{AFTER_F5}\n{AFTER_F5}\n{AFTER_F5}"), "4:1: no side to move"),
        (format!("board,moves\n{AFTER_F5},f5"), "2:1: the board in column `board`"),
        ("(;GM[2];B[fe]);W[df])".to_owned(), "1:17: this property is outside any game"),
        ("(;GM[2];B[fe](;PB[A];W[df])(;PB[C];W[ff]))".to_owned(), "without its PB"),
        ("[Result \"1-0\"]\n1. f5 0-1".to_owned(), "2:7: this result is not used"),
    ] {
        let output = sandbox.run_with_input(&["convert", "-", "-"], &text);
        assert!(output.stderr.contains(doubt), "{output:?}");
        output.success();
    }
}

#[test]
fn joined_tables_and_a_time_zone_tag_are_followed() {
    let sandbox = Sandbox::default();
    sandbox.write("joined", "Black,White,Moves\nA,B,f5d6\n\nWhite,Black,Moves\nC,D,f5f6\n");
    assert_eq!(games(&sandbox, "joined"), ["f5d6", "f5f6"]);
    assert_eq!(run(&sandbox, "convert joined - --json").json()[1]["black"], "D");
    sandbox.write("zoned", "[Date \"2024.03.05\"]\n[Time \"23:30:00\"]\n[TimeZone \"JST\"]\nf5 *");
    run(&sandbox, "convert zoned again.pgn").success();
    assert_eq!(first(&sandbox, "again.pgn")["date"], "2024-03-05T14:30:00Z");
}

#[test]
fn a_misspelt_board_and_full_width_moves_are_named() {
    let sandbox = Sandbox::default();
    for line in [format!("--0{}", &WHITE_AFTER_F5[3..]), "--OX X;".into(), "ｆ５ｆ６".into()] {
        let output = sandbox.run_with_input(&["convert", "-", "-"], format!("f5d6\n{line}"));
        assert!(output.stderr.contains("standard input:2:"), "{output:?}");
        assert_eq!(output.success(), "f5d6\n");
    }
}

#[test]
fn squares_written_as_digits_are_named_and_other_numbers_are_not() {
    let sandbox = Sandbox::default();
    for line in ["56 64 33 34 43", "5664333443", "Game 2: 56,64,33,34,43"] {
        for text in [format!("f5d6\n{line}"), format!("f5d6\n{line}\nGame 3: f5f6")] {
            let output = sandbox.run_with_input(&["convert", "-", "-"], text);
            assert!(output.stderr.contains("standard input:2:"), "{output:?}");
            assert!(output.success().starts_with("f5d6\n"));
        }
    }
    sandbox.write("numbers", "Played 2021-11-12 13:14:15, rated 1812 1754, id 1735689600\nf5d6");
    assert_eq!(games(&sandbox, "numbers"), ["f5d6"]);
}

#[test]
fn packed_files_and_declared_encodings_are_read() {
    let sandbox = with_inputs();
    assert_eq!(games(&sandbox, "game.ggf.gz"), games(&sandbox, "game.ggf.bz2"));
    sandbox.write("sjis.sgf", b"(;GM[2]CA[Shift_JIS]PB[\x8d\x82\x97\x9c]PW[\x95\x5c];B[fe])");
    let game = first(&sandbox, "sjis.sgf");
    assert_eq!([&game["black"], &game["white"]], ["高梨", "表"]);
    let error = run(&sandbox, "convert endless.bz2 -").failure(1);
    assert!(error.contains("over the limit of 268435456 bytes once unpacked"), "{error}");
}

#[test]
fn a_conversion_keeps_what_it_can_and_names_the_rest() {
    let sandbox = with_inputs();
    let pdn = run(&sandbox, "convert draw-and-year.pdn - --game checkers --to pdn").success();
    assert!(pdn.contains("[Result \"1/2-1/2\"]") && pdn.contains("[Date \"1841.??.??\"]"), "{pdn}");
    for (format, kept) in [("sgf", ["C[a note]", "RO[3]"]), ("pgn", ["{a note}", "[Round \"3\"]"])]
    {
        let output = run(&sandbox, &format!("convert notes.sgf - --to {format}"));
        assert!(
            output.stderr.is_empty() && kept.iter().all(|it| output.stdout.contains(it)),
            "{output:?}"
        );
    }
    let warning = run(&sandbox, "convert notes.sgf - --to ggf").stderr;
    assert_eq!(warning, "warning: left out, since ggf has no place for them: comments, tags\n");
}

#[test]
fn a_file_is_converted_in_place_only_if_nothing_is_lost() {
    let sandbox = Sandbox::default();
    for (text, is_replaced) in
        [("f5d6\nf5a1\n", false), ("Tiger: f5d6c3\n", false), ("F5 D6\n", true)]
    {
        let path = sandbox.write("g.log", text);
        let output = run(&sandbox, "convert g.log g.log --force");
        assert_eq!(output.stderr.contains("not replaced"), !is_replaced, "{output:?}");
        assert_eq!(
            std::fs::read_to_string(path).unwrap(),
            if is_replaced { "f5d6\n" } else { text }
        );
    }
}

#[test]
fn no_way_in_lets_a_conversion_erase_part_of_its_input() {
    let sandbox = Sandbox::default();
    let path = sandbox.write("g.log", "f5d6\nf5a1\n");
    let mut command = sandbox.command(&["convert", "-", "g.log", "--force"]);
    let output = command.stdin(std::fs::File::open(&path).unwrap()).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("not replaced"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), "f5d6\nf5a1\n");
    sandbox.write("games/a.pgn", "1. f5 {mine} d6 *");
    sandbox.write("games/b.pgn", "1. f5 {the coach's} d6 *");
    assert!(run(&sandbox, "convert games games/b.pgn --force").failure(1).contains("not replaced"));
}

#[test]
fn a_folder_of_logs_gives_each_game_once() {
    let sandbox = with_inputs();
    sandbox.write("config.toml", "exporters = [\"log\", \"txt\", \"csv\", \"ggf\", \"json\"]");
    // The same moves twice are two games.
    for arguments in ["--seed 1", "--seed 1", "--seed 2", "--game checkers"] {
        run(&sandbox, &format!("selfplay --engine random {arguments}")).success();
    }
    run(&sandbox, "convert notes.sgf logs/mine.sgf").success();
    let output = run(&sandbox, "convert logs all.json --json");
    assert!(output.stderr.contains("files left out, with no game in them: 4"), "{output:?}");
    let counts =
        json!({ "games": 4, "skipped": { "another game": 1 }, "files_left_out": 4, "repeats": 9 });
    assert_eq!(output.json(), [counts]);
    let explored = run(&sandbox, "explore logs");
    assert!(
        explored.stderr.contains("another game: 1") && explored.stdout.contains("of 4 games"),
        "{explored:?}"
    );
    run(&sandbox, "convert all.json logs/all.pgn").success();
    assert_eq!(run(&sandbox, "convert logs - --json").json().len(), 4);
}

#[test]
fn games_of_a_folder_that_share_their_moves_lose_nothing_unsaid() {
    let sandbox = Sandbox::default();
    for (a, b, count) in [
        ("[Event \"Paris\"]\nf5 *", "[Event \"London\"]\nf5 *", 2),
        ("[Result \"1-0\"]\nf5", "[Result \"0-1\"]\nf5", 2),
        ("Ann-Bob: f5d6", "Cy-Di: f5d6", 2),
        ("1. f5 {mine} d6 (1... f6) *", "1. f5 {the coach's} d6 *", 1),
    ] {
        sandbox.write("games/a", a);
        sandbox.write("games/b", b);
        let output = run(&sandbox, "convert games - --json");
        let is_named = output.stderr.contains("games/b: games left out with their comments");
        assert_eq!((output.json().len(), is_named), (count, count == 1), "{b}");
    }
}

#[test]
fn the_folder_of_a_match_gives_its_games_and_no_empty_table() {
    let sandbox = Sandbox::default();
    run(&sandbox, "match random greedy --games 4 --out run").success();
    let counts = &run(&sandbox, "convert run all.pgn --json").json()[0];
    assert_eq!([&counts["games"], &counts["skipped"]], [&json!(4), &json!({})]);
    assert!(
        run(&sandbox, "convert all.pgn x.csv --json")
            .failure(1)
            .contains("nothing that csv can hold")
    );
    assert!(!sandbox.folder().join("x.csv").exists());
    // Unlike PGN, the match's own journal has each move's figures.
    assert_eq!(run(&sandbox, "convert run x.csv --json").json()[0]["games"], 4);
}

#[test]
fn any_file_of_games_gives_openings() {
    let sandbox = with_inputs();
    for (arguments, start, opening) in [
        ("openings.pgn", Value::Null, "f5d6c3d3"),
        ("board-then-moves.txt", json!(WHITE_AFTER_F5), "d6c3d3"),
        ("quest.json --opening-moves 3", Value::Null, "e6f4e3"),
    ] {
        run(
            &sandbox,
            &format!("match random greedy --games 2 --out run --force --openings {arguments}"),
        )
        .success();
        let journal = std::fs::read_to_string(sandbox.folder().join("run/games.jsonl")).unwrap();
        let game: Value = serde_json::from_str(journal.lines().next().unwrap()).unwrap();
        assert_eq!([&game["start"], &game["opening"]], [&start, &json!(opening)], "{arguments}");
    }
    sandbox.write("tree.pgn", "1. f5 d6 (1... f6) (1... f4) *");
    let output = run(&sandbox, "match random greedy --games 2 --openings tree.pgn");
    assert!(output.stderr.contains("variations of tree.pgn that are not played: 2"), "{output:?}");
    let book = repository().join("openings.txt");
    sandbox
        .run(&["match", "random", "greedy", "--games", "2", "--openings", book.to_str().unwrap()])
        .success();
}

#[test]
fn many_games_are_solved_as_they_are_or_as_obf() {
    let sandbox = Sandbox::default();
    sandbox.write("games.txt", "b1a1a2c1d4\n".repeat(1200));
    run(&sandbox, "convert games.txt games.obf --game othello4").success();
    let [games, obf] = ["games.txt", "games.obf"].map(|file| {
        let solved =
            run(&sandbox, &format!("solve {file} --game othello4 --threads 1 --hash 1 --json"))
                .json();
        solved.iter().map(|it| it["score"].clone()).collect::<Vec<_>>()
    });
    assert!(games.len() >= 1200 && games == obf);
    sandbox.write("answered.obf", format!("{WHITE_AFTER_F5}; D6:+0; F4:-8;\n"));
    let output = run(&sandbox, "convert answered.obf - --to obf");
    assert_eq!(
        (&*output.stderr, &output.stdout),
        ("", &format!("{WHITE_AFTER_F5}; D6:+0; F4:-8;\n"))
    );
}
