//! `search`.

use crate::*;

#[test]
fn the_default_engine_opens_from_its_book_in_any_folder() {
    let found = search(&["--moves", "f5d6"]);
    assert_eq!(
        (&found["kind"], &found["depth"], &found["nodes"]),
        (&json!("book"), &json!(-1), &json!(0))
    );
    assert_eq!(search(&["--no-book", "--depth", "3"])["kind"], "heuristic");
    assert_eq!(search(&["--engine", "negascout", "--depth", "3"])["kind"], "heuristic");
}

#[test]
fn a_search_of_a_given_size_repeats_exactly() {
    for limit in [["--depth", "5"], ["--nodes", "5000"]] {
        let run = || {
            let mut found = search(&[&["--no-book"], &limit[..]].concat());
            found["seconds"].take();
            found
        };
        let first = run();
        assert_eq!(first["pv"][0], first["move"]);
        (0..3).for_each(|_| assert_eq!(run(), first));
    }
}

#[test]
fn no_time_at_all_still_gives_a_legal_move() {
    let found = search(&["--no-book", "--time", "0.001"]);
    assert!(["d3", "c4", "f5", "e6"].iter().any(|legal| found["move"] == *legal), "{found}");
}

#[test]
fn explained_terms_add_up_to_the_score() {
    let args = ["--engine", "greedy+positional", "--moves", "f5", "--explain"];
    // White has one central disc against four, and as many moves as Black would have.
    let terms = json!([
        { "name": "squares", "score": -90.0 },
        { "name": "mobility", "score": 0.0 },
        { "name": "discs", "score": -3.0 },
    ]);
    let expected = json!({ "score": -93.0, "unit": "points", "terms": terms });
    assert_eq!(search(&args)["evaluation"], expected);
    let error = Sandbox::default().run(&["search", "--engine", "random", "--explain"]).failure(1);
    assert!(error.contains("no evaluator"), "{error}");
}

#[test]
fn mcts_reports_visits_and_a_win_rate() {
    let found = search(&["--engine", "mcts,simulations=400", "--candidates", "3"]);
    assert_eq!(found["unit"], "win_rate");
    let candidates = found["candidates"].as_array().unwrap();
    assert_eq!(candidates.len(), 3);
    assert!(candidates[0]["visits"].as_u64().unwrap() >= 100);
}

#[test]
fn each_candidate_has_a_kind_of_its_own() {
    let moves = ["--moves", "d3c3b3d2e1d6d7e3", "--no-book"];
    let found = search(&[&moves[..], &["--nodes", "200000", "--candidates", "3"]].concat());
    let kinds = [0, 1, 2].map(|index| &found["candidates"][index]["kind"]);
    assert_eq!((&found["move"], &found["kind"]), (&json!("f4"), &json!("exact")));
    assert_eq!(kinds, ["exact", "heuristic", "heuristic"]);
    assert!(found["depth"].as_u64() > Some(8), "{found}");
}
