//! Matches, tournaments, tuning runs and datasets.

use crate::*;

#[test]
fn saved_runs_give_the_results_that_they_gave_then() {
    for (folder, totals) in [
        ("match", json!({ "wins": 1, "losses": 5, "pentanomial": [2, 0, 1, 0, 0] })),
        ("gauntlet", json!({ "game": "othello6", "games": 4, "forfeits": 2 })),
        ("tuning", json!({ "games": 8, "values": { "mobility.moves": 12 } })),
    ] {
        let (samples, merge) = (Samples::v1(), format!("merge {folder}"));
        let (results, manifest) =
            (format!("{folder}/results.json"), format!("{folder}/manifest.json"));
        let mut stored = samples.json(&results);
        if let Some(Value::String(table)) = stored.get_mut("config") {
            // These were settings of the tuning, and no result of it.
            *table = table.replace("book = false\nthreads = 1\n", "");
        }
        samples.remove(&results);
        let found = samples.ask(&merge);
        assert_holds(&found, &stored);
        assert_holds(&found, &totals);
        samples.assert_newer_is_refused(&manifest, "\"version\": ", &merge);
    }
    for (folder, line) in
        [("match", "match random random"), ("tuning", "tune mcts --param exploration")]
    {
        let (manifest, resume) =
            (format!("{folder}/manifest.json"), format!("{line} --out {folder} --resume"));
        Samples::v1().assert_newer_is_refused(&manifest, "\"version\": ", &resume);
    }
}

#[test]
fn an_escape_code_in_a_damaged_file_stays_text() {
    let sandbox = Sandbox::default();
    sandbox.write("run/manifest.json", r#"{"version": 1, "kind": "\u001b[2J"}"#);
    let error = sandbox.run(&["merge", "run"]).failure(1);
    assert!(error.contains(r"unknown variant `\u{1b}[2J`"), "{error}");
}

/// It was resumed with two more engines, of which one did not start.
#[test]
fn a_tournament_that_grew_keeps_its_results_and_each_moves_figures() {
    let samples = Samples::v1_1();
    let stored = samples.json("tournament/results.json");
    samples.remove("tournament/results.json");
    let found = samples.ask("merge tournament");
    assert_holds(&found, &stored);
    let engines = json!([
        { "name": "beginner", "score": 0.75, "slowest_seconds": 0.000_012_673 },
        { "name": "amateur", "score": 0.5 },
        { "name": "absent", "forfeits": 6, "elo": null },
        { "name": "late", "score": 0.75 },
    ]);
    assert_holds(&found, &json!({ "games": 12, "engines": engines }));

    let games = samples.run("convert tournament/games.jsonl - --game othello6 --json").json();
    assert_eq!(games.len(), 12);
    assert_holds(&games[0], &json!({ "black": "beginner", "white": "amateur", "result": 30 }));
    let report = json!({ "score": -506, "unit": "points", "depth": 1, "nodes": 9 });
    assert_holds(&games[0]["reports"][8], &report);
}

#[test]
fn a_stopped_dataset_goes_on_from_its_games_in_the_build_that_began_it() {
    const RESUME: &str =
        "dataset --selfplay 3 data.jsonl --game othello4 --engine puct,simulations=50 --resume";
    let (samples, name) = (Samples::v1_1(), "data.jsonl.partial");
    assert!(samples.run(RESUME).failure(1).contains("program."));

    // The journal now names this build.
    samples.run("match random random --games 2 --out run").success();
    let journal = String::from_utf8(samples.read(name)).unwrap();
    let (header, games) = journal.split_once('\n').unwrap();
    let mut header: Value = serde_json::from_str(header).unwrap();
    header["settings"]["program"] = samples.json("run/manifest.json")["program"].clone();
    samples.0.write(name, format!("{header}\n{games}"));
    assert_eq!(samples.ask(RESUME)["games"], 3);
    let rows = String::from_utf8(samples.read("data.jsonl")).unwrap();
    let second: Value = serde_json::from_str(rows.lines().nth(1).unwrap()).unwrap();
    let expected = json!({
        "position": "OOO-XXX--XXX---- O",
        "move": "a3",
        "result": 14,
        "score": 0.941_585_4,
        "visits": { "a3": 68, "b4": 7, "c4": 5, "d4": 19 },
    });
    assert_holds(&second, &expected);
    Samples::v1_1().assert_newer_is_refused(name, "\"version\":", RESUME);
}
