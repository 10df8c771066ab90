//! `book build` and `book merge`.

use crate::*;

/// An engine whose scores will not change.
const QUICK: &str = "--engine alphabeta+discs --depth 2";

#[test]
fn a_whole_book_of_4x4_has_the_solved_value_though_no_search_is_deep() {
    let sandbox = Sandbox::default();
    for (name, engine) in [("discs", "alphabeta+discs"), ("points", "negascout+positional")] {
        let build = format!("build {name} --game othello4 --engine {engine} --depth 1 --positions");
        assert_eq!(positions(&sandbox, &format!("{build} 20")), 20);
        assert_ne!(show(&sandbox, &format!("{name} --game othello4"))[0].1, -10.0);
        assert_eq!(positions(&sandbox, &format!("{build} 1000000")), 9830);
        let values = show(&sandbox, &format!("{name} --game othello4"));
        assert_eq!(Vec::from_iter(values.iter().map(|it| (it.1, it.2))), [(-10.0, 100); 4]);
    }
}

#[test]
fn a_book_of_games_has_the_positions_that_enough_of_them_reach_in_any_order_or_image() {
    let sandbox = Sandbox::default();
    // The first three meet after five moves.
    sandbox.write("games.txt", "f5d6c3d3c4f4\nf5d6c4d3c3b3\nc4e3f6e6f5c5\nf5f6e6f4\n");
    let build = format!("build games.book --games games.txt {QUICK}");
    assert_eq!(positions(&sandbox, &format!("{build} --min-games 3 --game-moves 2")), 3);
    assert_eq!(positions(&sandbox, &format!("{build} --min-games 3")), 4);
    assert!(!show(&sandbox, "games.book --moves f5d6c4d3c3").is_empty());
    assert!(show(&sandbox, "games.book --moves f5d6c4").is_empty());
    assert_eq!(positions(&sandbox, &build), 13);
    let none = run(&sandbox, &format!("book {build} --moves f5f4")).failure(1);
    assert!(none.contains("fewer than 1 of the games reach"), "{none}");
}

#[test]
fn each_value_is_the_negamax_of_the_next_and_the_leaf_is_the_best_of_the_rest() {
    let sandbox = Sandbox::default();
    positions(&sandbox, &format!("build a.book {QUICK} --positions 300"));
    let (mut lines, mut leaves) = (vec!["f5".to_owned()], 0);
    while let Some(line) = lines.pop().filter(|_| leaves < 12) {
        let search = format!("search --json --candidates 30 {QUICK} --moves {line}");
        let mut searched =
            run(&sandbox, &search).json()[0]["candidates"].as_array().unwrap().clone();
        let mut leaf = None;
        for (mv, score, _) in show(&sandbox, &format!("a.book --moves {line}")) {
            match show(&sandbox, &format!("a.book --moves {line}{mv}")).first() {
                Some(reply) => {
                    assert_eq!(score, -reply.1, "{line}{mv}");
                    searched.retain(|it| it["move"] != mv);
                    lines.push(line.clone() + &mv);
                }
                None => leaf = Some(score),
            }
        }
        assert_eq!(leaf, searched.first().and_then(|it| it["score"].as_f64()), "{line}");
        leaves += usize::from(leaf.is_some());
    }
    assert_eq!(leaves, 12);
}

#[test]
fn a_searcher_that_cannot_leave_moves_out_finds_the_same_values() {
    let sandbox = Sandbox::default();
    sandbox.write("games.txt", "f5d6c3d3\nf5d6c5\n");
    let outside = format!(
        "nboard,command={} nboard --engine alphabeta+discs",
        othello_tests::binary().display()
    );
    for (name, engine) in [("own.book", "alphabeta+discs"), ("outside.book", &outside)] {
        sandbox
            .run(&[
                "book",
                "build",
                name,
                "--games",
                "games.txt",
                "--depth",
                "3",
                "--engine",
                engine,
            ])
            .success();
    }
    for line in ["f5", "f5d6", "f5d6c3"] {
        let scores = |name| {
            Vec::from_iter(show(&sandbox, &format!("{name} --moves {line}")).iter().map(|it| it.1))
        };
        assert_eq!(scores("own.book"), scores("outside.book"), "{line}");
    }
}

#[test]
fn it_grows_only_below_the_given_position() {
    let sandbox = Sandbox::default();
    assert_eq!(
        positions(&sandbox, &format!("build a.book {QUICK} --moves f5f4e3 --positions 100")),
        100
    );
    assert!(show(&sandbox, "a.book --moves f5d6").is_empty());
    assert!(show(&sandbox, "a.book --moves f5f4e3").len() > 2);
}

#[test]
fn the_book_is_the_same_on_any_number_of_workers_and_from_shards() {
    let sandbox = Sandbox::default();
    for workers in [1, 2] {
        positions(
            &sandbox,
            &format!("build {workers}.book --depth 4 --positions 200 --workers {workers}"),
        );
    }
    assert!(read(&sandbox, "1.book") == read(&sandbox, "2.book"));

    sandbox.write("games.txt", "f5d6c3d3c4f4f6f3\nf5f6e6f4e3c5c4\nf5d6c5f4e3c6\n");
    let build = "--games games.txt --depth 4";
    let whole = positions(&sandbox, &format!("build whole.book {build}"));
    let parts =
        [1, 2, 3].map(|it| positions(&sandbox, &format!("build part-{it} {build} --shard {it}/3")));
    assert!(parts.iter().all(|&part| part < whole));
    assert_eq!(positions(&sandbox, "merge part-1 part-2 part-3 --out merged.book"), whole);
    assert!(read(&sandbox, "merged.book") == read(&sandbox, "whole.book"));
}

#[test]
fn shards_of_an_expansion_add_different_positions() {
    let sandbox = Sandbox::default();
    positions(&sandbox, "build a.book --depth 4 --positions 200");
    for part in [1, 2] {
        let shard =
            format!("build part-{part} --from a.book --depth 4 --positions 300 --shard {part}/2");
        assert_eq!(positions(&sandbox, &shard), 250);
    }
    assert!((290..=300).contains(&positions(&sandbox, "merge part-1 part-2 --out a.book")));
    let alone = run(&sandbox, "book build part-3 --shard 1/2").failure(1);
    assert!(alone.contains("--shard needs"), "{alone}");
}

#[test]
#[cfg(unix)]
fn an_interrupted_build_keeps_its_work_and_the_same_command_goes_on() {
    let sandbox = Sandbox::default();
    // The engine starts once the signal has a handler, and tells when it has been asked enough.
    let program = othello_tests::binary().display();
    sandbox.write("engine.sh", format!("tee asked | '{program}' nboard --engine alphabeta+discs"));
    let build =
        ["book", "build", "a.book", "--engine", "nboard,command=sh engine.sh", "--depth", "2"];
    let build = [&build[..], &["--workers", "1", "--positions"]].concat();
    let asked = || std::fs::read_to_string(sandbox.folder().join("asked")).unwrap_or_default();
    let is_due = || asked().matches("set game").count() > 30;
    let (code, error) = sandbox.interrupt(&[&build[..], &["1000000"]].concat(), "INT", is_due);
    assert!(code == Some(1) && error.contains("the same command goes on"), "{error}");
    let kept = positions(&sandbox, "convert a.book copy.book");
    assert!(kept > 2);
    let size = (kept + 5).to_string();
    assert_eq!(sandbox.run(&[&build[..], &[&size, "--json"]].concat()).json()[0]["added"], 5);
}

#[test]
fn deepening_searches_the_best_line_or_each_leaf_again() {
    let sandbox = Sandbox::default();
    positions(&sandbox, "build a.book --depth 2 --positions 50");
    assert_eq!(positions(&sandbox, "build a.book --depth 5 --deepen best"), 50);
    let depths = Vec::from_iter(show(&sandbox, "a.book --moves f5").iter().map(|it| it.2));
    assert_eq!((depths[0], depths[2]), (5, 2));
    assert_eq!(positions(&sandbox, "build a.book --depth 5 --deepen all"), 50);
    assert!(show(&sandbox, "a.book --moves f5d6").iter().all(|it| it.2 == 5));
    // A merge keeps the deeper search.
    positions(&sandbox, "build b.book --depth 2 --positions 50");
    positions(&sandbox, "merge a.book --out b.book");
    assert!(read(&sandbox, "a.book") == read(&sandbox, "b.book"));
}

#[test]
fn a_book_for_checkers_is_built_and_played() {
    let sandbox = Sandbox::default();
    assert_eq!(positions(&sandbox, "build c.book --game checkers --depth 3 --positions 150"), 150);
    let values = show(&sandbox, "c.book --game checkers --moves 11-15");
    let search =
        "search --game checkers --json --moves 11-15 --engine default,file=c.book,max_loss=0";
    let played = &run(&sandbox, search).json()[0];
    assert_eq!((&played["kind"], &played["score"]), (&"book".into(), &values[0].1.into()));

    // Kings can come back to a position.
    let kings = "build k.book --game checkers --position B:WK32:BK1 --depth 2 --positions 400";
    assert_eq!(positions(&sandbox, kings), 400);
}

#[test]
fn what_is_not_this_book_is_refused_and_left_alone() {
    let sandbox = Sandbox::default();
    sandbox.write("notes.txt", "mine");
    positions(&sandbox, &format!("build a.book {QUICK} --positions 5"));
    let before = othello_tests::files_below(&sandbox.folder());
    for (line, cause) in [
        ("build notes.txt", "notes.txt: it is not a book of values"),
        ("merge a.book --out notes.txt", "notes.txt: it is not a book of values"),
        ("convert a.book notes.txt", "notes.txt exists already"),
        ("build a.book --game othello6", "a.book: it is a book for othello, not for othello6"),
        ("build a.book --engine alphabeta+positional", "its scores are in discs"),
        ("build b.book --engine mcts", "neither discs nor points"),
        ("build book.dat", "othello book convert"),
        ("build built-in", "cannot be changed"),
        ("build typo.book --deepen all --depth 4", "no book typo.book to deepen"),
    ] {
        let error = run(&sandbox, &format!("book {line}")).failure(1);
        assert!(error.contains(cause), "{error}");
    }
    assert!(before == othello_tests::files_below(&sandbox.folder()));
}

#[test]
fn a_book_that_is_large_enough_or_read_only_says_why_it_does_not_grow() {
    let sandbox = Sandbox::default();
    positions(&sandbox, &format!("build a.book {QUICK} --positions 20"));
    let output = run(&sandbox, &format!("book build a.book {QUICK} --moves f5f6 --positions 10"));
    assert!(output.stderr.contains("larger already"), "{}", output.stderr);

    let path = sandbox.folder().join("a.book");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    let error = run(&sandbox, &format!("book build a.book {QUICK} --positions 30")).failure(1);
    assert!(error.contains("a.book is read-only"), "{error}");
}
