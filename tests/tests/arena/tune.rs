use othello_tests::Sandbox;

use crate::*;

#[test]
fn a_bad_weight_is_mended_and_the_snippet_is_a_stronger_engine() {
    let (sandbox, engine) = (Sandbox::default(), "greedy+mobility,moves=-10");
    let tuned = totals(&sandbox, &format!("tune {engine} --param moves=-40..40:15 --games 800"));
    assert!(tuned["values"]["mobility.moves"].as_i64().unwrap() > 0, "{tuned}");
    sandbox.write("config.toml", tuned["config"].as_str().unwrap());
    let check = totals(&sandbox, &format!("match tuned {engine} --games 200 --seed 2"));
    assert!(check["elo_low"].as_f64().unwrap() > 0.0, "{check}");
}

#[test]
fn the_table_leaves_out_the_limits_and_settings_of_the_tuning() {
    let engine = "mcts+mobility,simulations=8,exploration=1.5,book=openings,random_moves=2";
    let line = format!("tune {engine} --param moves --games 2 --depth 2 --hash 1 --threads 1");
    let tuned = totals(&Sandbox::default(), &line);
    let expected = format!(
        "[engines.tuned]\nsearcher = \"mcts\"\nevaluator = \"mobility\"\nmobility.moves = {}\n\
         # Held fixed:\n# mcts.exploration = 1.5\n",
        tuned["values"]["mobility.moves"]
    );
    assert_eq!(tuned["config"], expected);
}

#[test]
fn tuning_resumes_exactly_on_any_number_of_workers() {
    let sandbox = Sandbox::default();
    let line =
        "tune mcts+mobility,simulations=8 --param mobility.moves --param exploration --games 44";
    let whole = totals(&sandbox, &format!("{line} --workers 1 --out run"));
    let (played, journal) = (games(&sandbox, "run"), read(&sandbox, "run/games.jsonl"));
    sandbox.write("run/games.jsonl", &journal[..journal.len() / 2]);
    assert_has(&run(&sandbox, "merge run").failure(1), &["run is unfinished"]);
    assert_eq!(totals(&sandbox, &format!("{line} --out run --resume")), whole);
    assert_eq!(games(&sandbox, "run"), played);
    assert_eq!(totals(&sandbox, "merge run"), whole);
    assert_has(
        &read(&sandbox, "run/report.html"),
        &["mcts.exploration", "<svg", "[engines.tuned]"],
    );
}

#[test]
fn a_saved_run_owns_up_to_its_hashes_and_its_damage() {
    let sandbox = Sandbox::default();
    run(
        &sandbox,
        "train probcut --engine greedy+mobility --out m.toml --positions 10 --nodes 10000",
    )
    .success();
    run(
        &sandbox,
        "tune negascout+mobility,error_model=m.toml,depth=1 --param moves --games 2 --out run",
    )
    .success();
    assert_has(&run(&sandbox, "merge run").stderr, &["put the paths back"]);
    assert_has(&run(&sandbox, "merge run --out copy").failure(1), &["no shards to join"]);
    let manifest = read(&sandbox, "run/manifest.json");
    sandbox.write("run/manifest.json", manifest.replace("\"batch\": 8", "\"batch\": 0"));
    assert_has(&run(&sandbox, "merge run").failure(1), &["manifest.json", "empty batch"]);
}

#[test]
fn what_cannot_be_tuned_is_refused() {
    let sandbox = Sandbox::default();
    for (parameter, cause) in [
        ("mvoes", "did you mean `moves`"),
        ("depth", "only the options of plugins"),
        ("isolate", "only numbers"),
        ("moves=0..9999", "from -200 to 200"),
        ("moves=9..1", "MIN below MAX"),
        ("moves:0", "wrong step"),
        ("moves --param mobility.moves", "given twice"),
    ] {
        let refusal =
            run(&sandbox, &format!("tune greedy+mobility --param {parameter}")).failure(1);
        assert_has(&refusal, &[cause]);
    }
}
