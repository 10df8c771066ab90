//! `perft`, `book` and `plugins`.

use crate::*;

#[test]
fn perft_matches_the_published_counts() {
    let sandbox = Sandbox::default();
    let run = |args: &[&str]| sandbox.run(&[&["perft", "--json"], args].concat()).json();
    assert_eq!(run(&["9"])[0]["nodes"], 3_005_288);
    assert_eq!(run(&["0"])[0]["nodes"], 1);
    assert_eq!(run(&["6", "--game", "checkers"])[0]["nodes"], 36_768);
    let divided: Vec<_> = run(&["5", "--divide"]).iter().map(|it| it["nodes"].clone()).collect();
    assert_eq!(divided, [349, 349, 349, 349, 1396]);
}

#[test]
fn an_opening_keeps_its_name_under_every_first_move_and_after_the_book() {
    for moves in ["f5d6c3d3c4", "e6f4c3c4d3", "c4e3f6e6f5", "d3c5f6f5e6", "f5d6c3d3c4g6"] {
        assert_eq!(
            Sandbox::default().run(&["book", "name", "--moves", moves]).success(),
            "Tiger\n"
        );
    }
}

#[test]
fn book_dump_lists_the_good_lines_and_fails_for_the_others() {
    let sandbox = Sandbox::default();
    sandbox.write("book.txt", b"Caf\xe9|F5 D6\r\nno bar\r\nIllegal|f5 a1\r\n");
    let output = sandbox.run(&["book", "dump", "book.txt", "--json"]);
    let entries: Vec<Value> = output.stdout.lines().map(|it| it.parse().unwrap()).collect();
    let entries: Vec<_> =
        entries.iter().map(|it| json!([it["move"], it["line"], it["opening"]])).collect();
    assert_eq!(entries, [json!(["f5", 1, "Café"]), json!(["d6", 1, "Café"])]);
    let error = output.failure(1);
    assert!(error.contains("line 2") && error.contains("line 3"), "{error}");
    assert!(sandbox.run(&["book", "dump", "missing.txt"]).failure(1).contains("missing.txt"));
}

#[test]
fn an_escape_code_in_a_name_stays_text() {
    let sandbox = Sandbox::default();
    sandbox.write("openings.txt", "Red\x1b[31m|f5\n");
    for args in [&["book", "name"][..], &["search", "--depth", "1"], &["--opening-name"]] {
        let text = sandbox.run(&[args, &["--moves", "f5"]].concat()).success();
        assert!(text.contains("Red") && !text.contains('\x1b'), "{text:?}");
    }
}

#[test]
fn plugins_are_listed_by_game_and_shown_with_their_options() {
    let sandbox = Sandbox::default();
    let lists = |args: &[&str], name: &str| {
        let plugins = sandbox.run(&[&["plugins", "list", "--json"], args].concat()).json();
        plugins.iter().any(|plugin| plugin["name"] == name)
    };
    assert!(lists(&[], "positional") && lists(&[], "checkers"));
    assert!(
        lists(&["--game", "checkers"], "mcts") && !lists(&["--game", "checkers"], "positional")
    );
    assert!(sandbox.run(&["plugins", "show", "positional"]).success().contains("corner = 120"));
    assert!(sandbox.run(&["plugins", "show", "mtcs"]).failure(1).contains("did you mean `mcts`"));
}
