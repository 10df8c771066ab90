//! The book of values that is built in, and what uses it.

use std::collections::HashSet;

use crate::*;

/// From Hiroki Takizawa, "Othello is Solved".
const PERFECT: &str = "f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7d2b5a5a6a7g5e3b4c8g6g4c2e8d1\
                       f7e2g3h4f1e1f2g1b1f8g8b3h3b2h5b7a3a4a1a2c1h2h1g2b8a8g7h8h7h6";

#[test]
fn it_is_large_small_and_near_a_draw() {
    let sandbox = Sandbox::default();
    assert!(positions(&sandbox, "convert built-in copy.book") >= 50_000);
    assert!(read(&sandbox, "copy.book").len() <= 2_000_000);
    for line in ["", "--moves f5d6", "--moves f5f6"] {
        let (_, score, depth) = show(&sandbox, line).remove(0);
        assert!(score.abs() <= 1.0 && depth >= 18, "{line}: {score} at {depth}");
    }
    // No leaf is outdated, and every value is backed up.
    assert_eq!(run(&sandbox, "book build copy.book --positions 0 --json").json()[0]["searches"], 0);
    run(&sandbox, "book convert built-in again.book").success();
    assert!(read(&sandbox, "copy.book") == read(&sandbox, "again.book"));
}

#[test]
fn a_default_review_takes_its_values_and_finds_no_mistake_in_the_perfect_game() {
    let sandbox = Sandbox::default();
    let verdicts = run(&sandbox, &format!("analyze {PERFECT} --json")).json();
    assert!(verdicts.iter().all(|it| it["loss"].as_f64().unwrap() < 2.0), "{verdicts:#?}");
    assert!(verdicts[..12].iter().all(|it| it["kind"] == "book"));
    assert!(verdicts[4]["depth"].as_u64().unwrap() >= 20 && verdicts[4]["opening"] == "Tiger");
    let values = show(&sandbox, &format!("--moves {}", &PERFECT[..22]));
    let played = values.iter().find(|it| it.0 == "c5").unwrap();
    assert_eq!(
        (&verdicts[11]["score"], &verdicts[11]["best_score"]),
        (&played.1.into(), &values[0].1.into())
    );

    for flags in ["--no-book", "--depth 4", "--engine negascout+pattern"] {
        let verdicts = run(&sandbox, &format!("analyze f5d6 --json {flags}")).json();
        assert!(verdicts.iter().all(|it| it["kind"] == "heuristic"), "{flags}");
    }
}

#[test]
fn the_default_engine_plays_openings_txt_first_and_then_the_values() {
    let sandbox = Sandbox::default();
    sandbox.write("openings.txt", "Mine|f5 f4\n");
    let search =
        |flags: &str| run(&sandbox, &format!("search --json --depth 2 {flags}")).json().remove(0);
    let (first, parallel) = (search("--moves f5"), show(&sandbox, "--moves f5").pop().unwrap());
    assert_eq!((&first["move"], &first["score"]), (&"f4".into(), &parallel.1.into()));

    let line = "f5d6c3d3c4f4";
    let values = show(&sandbox, &format!("--moves {line}"));
    let played = |keys: &str| -> HashSet<String> {
        let reports = (0..12)
            .map(|seed| search(&format!("--moves {line} --seed {seed} --engine default{keys}")));
        let from_book = reports.filter(|it| it["kind"] == "book");
        from_book.map(|it| it["move"].as_str().unwrap().to_owned()).collect()
    };
    let within = |loss| {
        values.iter().filter(|it| it.1 >= values[0].1 - loss).map(|it| it.0.clone()).collect()
    };
    assert_eq!(played(",values.max_loss=0"), within(0.0));
    assert!(
        played("").is_subset(&within(1.0))
            && played(",values.max_loss=20").len() > within(1.0).len() / 2 + 1
    );
    // A bare key is still that of `openings`.
    assert_eq!(played(",max_loss=20"), played(""));
    for keys in [",next_book=false", ",book=false"] {
        assert!(played(keys).is_empty(), "{keys}");
    }
}

#[test]
fn games_start_from_even_lines_of_the_book_or_from_a_list() {
    let sandbox = Sandbox::default();
    run(&sandbox, "match random greedy --games 12 --openings book --opening-moves 6 --out run")
        .success();
    let games = run(&sandbox, "convert run/games.jsonl - --to transcript").success();
    let starts: HashSet<&str> = games.lines().map(|game| &game[..12]).collect();
    assert_eq!(starts.len(), 6, "{games}");
    for start in starts {
        let values = show(&sandbox, &format!("--moves {}", &start[..10]));
        assert!(values.iter().any(|it| it.0 == start[10..] && it.1.abs() <= 2.0), "{start}");
    }

    sandbox.write("xot.txt", "f5d6c4d3c2b3b4b5\n");
    let game = run(&sandbox, "selfplay --engine random --openings xot.txt --no-log --json").json();
    assert!(game.last().unwrap()["moves"].as_str().unwrap().starts_with("f5d6c4d3c2b3b4b5"));
    let none = run(&sandbox, "selfplay --game othello6 --openings book").failure(1);
    assert!(none.contains("othello6 has no book of values"), "{none}");
}

#[test]
fn a_book_move_whose_line_is_solved_has_the_depth_end_wherever_people_read_it() {
    let sandbox = Sandbox::default();
    sandbox.write("config.toml", "[options.values]\nfile = 'a.book'");
    run(&sandbox, "book build a.book --game othello4 --depth 12 --positions 50").success();
    let found = run(&sandbox, "search --game othello4").success();
    assert!(found.contains("Depth    end"), "{found}");
    let played = sandbox.run_with_input(&["play", "--plain", "--game", "othello4"], "b1\n");
    assert!(played.stdout.contains(", depth end,"), "{}", played.stdout);
}
