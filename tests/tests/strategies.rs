//! Searchers, evaluators and the named levels, as the command line composes them.

use othello_tests::Sandbox;
use serde_json::Value;

fn search(args: &[&str]) -> Value {
    Sandbox::default().run(&[&["search", "--json"], args].concat()).json().pop().unwrap()
}

/// The summary of a match, from the side of `first`.
fn play_match(first: &str, second: &str, games: &str) -> Value {
    let args = ["match", first, second, "--games", games, "--seed", "1", "--out", "out", "--json"];
    let summary = Sandbox::default().run(&args).json().pop().unwrap();
    println!("{first} against {second}: {summary}");
    assert_eq!(summary["games"].to_string(), games);
    assert_eq!(summary["forfeits"], 0);
    summary
}

#[test]
fn mcts_reports_visits_and_win_rates() {
    let report = search(&["--engine", "mcts,simulations=2000", "--candidates", "4"]);
    let candidates = report["candidates"].as_array().unwrap();
    let visits: Vec<u64> = candidates.iter().map(|it| it["visits"].as_u64().unwrap()).collect();
    assert_eq!((visits.len(), visits.iter().sum()), (4, 2000));
    assert_eq!(report["unit"], "win_rate");
    assert!((0.3..0.7).contains(&report["score"].as_f64().unwrap()), "{report}");
}

#[test]
fn the_named_levels_search_to_their_depths() {
    let names =
        ["beginner", "teacher-easy", "amateur", "teacher-normal", "professional", "teacher-hard"];
    for (name, depth) in names.into_iter().zip(1..) {
        assert_eq!(search(&["--engine", name])["depth"], depth, "{name}");
    }
}

#[test]
fn explain_lists_the_terms_with_the_weights_of_the_spec() {
    let spec = "greedy+positional,squares=1,discs=100";
    let text = Sandbox::default().run(&["search", "--engine", spec, "--moves", "f5", "--explain"]);
    let text = text.success().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.ends_with("squares -9 mobility 0 discs -300 total -309"), "{text}");
}

#[test]
fn each_level_beats_the_one_below() {
    for ladder in [
        ["beginner", "amateur", "professional"],
        ["teacher-easy", "teacher-normal", "teacher-hard"],
    ] {
        for pair in ladder.windows(2) {
            let summary = play_match(pair[1], pair[0], "40");
            assert!(summary["score"].as_f64().unwrap() > 0.6, "{pair:?}: {summary}");
        }
    }
}

#[test]
#[ignore = "25 million playouts"]
fn mcts_wins_98_percent_against_random() {
    let summary = play_match("mcts,simulations=5000", "random", "200");
    assert!(summary["wins"].as_u64().unwrap() >= 196, "{summary}");
}

#[test]
fn probcut_does_not_skip_a_wipe_out_of_the_side_that_looks_far_ahead() {
    let moves = "d3c3b3e3f3c5e6f7e7f5b6d2g5f2g1f4c1g3h3d7e8g4c8c7d8e2e1";
    let report = search(&["--moves", moves, "--no-book", "--depth", "8", "--threads", "1"]);
    assert_eq!(report["score"], -64.0, "{report}");
}

#[test]
fn a_shallow_search_is_hardly_ever_wiped_out() {
    for engine in ["negascout+nnue,depth=1", "negascout+nnue,depth=2", "negascout+pattern,depth=1"]
    {
        let sandbox = Sandbox::default();
        let flags = ["--games", "300", "--hash", "1", "--out", "out"];
        sandbox.run(&[&["match", engine, "teacher-easy"], &flags[..]].concat()).success();
        let games = std::fs::read_to_string(sandbox.folder().join("out/games.jsonl")).unwrap();
        let is_wipe_out =
            |game: &Value| game["margin"] == if game["black"] == "teacher-easy" { 64 } else { -64 };
        let games: Vec<Value> = games.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        assert!(games.len() == 300 && games.iter().all(|game| game["margin"].is_i64()));
        let count = games.iter().filter(|game| is_wipe_out(game)).count();
        assert!(count < 3, "{engine}: {count}");
    }
}
