//! `train`: weights that play, runs that resume, and error models that stay with their evaluator.

mod inputs;
mod kills;

use std::fs;

use othello_tests::Sandbox;

const SHORT: [&str; 7] = ["--games", "1000", "--depth", "1", "--exact", "4", "--json"];

#[test]
fn a_pattern_run_learns_and_resumes() {
    learns_and_resumes("pattern", "nnue");
}

#[test]
fn an_nnue_run_learns_and_resumes() {
    learns_and_resumes("nnue", "pattern");
}

#[test]
fn asking_for_fewer_games_keeps_the_newest_weights() {
    let sandbox = Sandbox::default();
    let train = |games| {
        let flags = [&["train", "pattern", "--out", "run", "--games", games], &SHORT[2..]];
        sandbox.run(&flags.concat()).success();
        ["pattern.weights", "curve.csv"]
            .map(|it| fs::read(sandbox.folder().join("run").join(it)).unwrap())
    };
    assert!(train("1500") == train("1000"));
}

/// A sharded and resumed run gives the weights of an unbroken one.
fn learns_and_resumes(evaluator: &str, other: &str) {
    let (sandbox, file) = (Sandbox::default(), format!("{evaluator}.weights"));
    let train = |flags: &[&str]| sandbox.run(&[&["train", evaluator], &SHORT[..], flags].concat());
    let weights = |folder: &str| fs::read(sandbox.folder().join(folder).join(&file)).unwrap();
    let rounds = train(&["--out", "whole", "--seed", "7"]).json();
    assert_eq!(rounds[0]["games"], 1000);
    let curve = fs::read_to_string(sandbox.folder().join("whole/curve.csv")).unwrap();
    assert!(curve.lines().count() == 2 && curve.contains("\n1000,"), "{curve}");
    let error = sandbox.run(&["train", other, "--out", "whole"]).failure(1);
    assert!(error.contains(&format!("holds a run of `train {evaluator}`")), "{error}");

    train(&["--out", "parts", "--seed", "7", "--shard", "2/2"]).success();
    assert_eq!(fs::read_dir(sandbox.folder().join("parts/games")).unwrap().count(), 1);
    for (folder, flag, was) in
        [("whole", "--depth", 1), ("whole", "--exact", 4), ("parts", "--seed", 7)]
    {
        let error = sandbox.run(&["train", evaluator, "--out", folder, flag, "8"]).failure(1);
        assert!(error.contains(&format!("it was started with {flag} {was}, not 8")), "{error}");
    }
    let batch = sandbox.folder().join("parts/games/000001.games");
    fs::write(&batch, &fs::read(&batch).unwrap()[..1000]).unwrap();
    let error = train(&["--out", "parts"]).failure(1);
    assert!(error.contains("000001.games") && error.contains("damaged"), "{error}");
    fs::remove_file(batch).unwrap();
    train(&["--out", "parts"]).success();
    assert!(weights("parts") == weights("whole"));

    let engine = &format!("greedy+{evaluator},weights=whole/{file}");
    let result = sandbox.run(&["match", engine, "random", "--games", "100", "--json"]).json();
    assert!(result.last().unwrap()["score"].as_f64().unwrap() > 0.75, "{result:?}");
    let foreign = format!("negascout+{other},weights=whole/{file}");
    let error = sandbox.run(&["search", "--engine", &foreign]).failure(1);
    assert!(error.contains(&format!("{file}: not a weights file of the {other}")), "{error}");
}

#[test]
fn an_error_model_prunes_for_its_own_evaluator_and_no_other() {
    let sandbox = Sandbox::default();
    let fit = ["train", "probcut", "--engine", "negascout+classic", "--out", "m.toml"];
    sandbox.run(&[&fit[..], &["--positions", "30", "--nodes", "30000"]].concat()).success();
    assert!(sandbox.run(&fit).failure(1).contains("m.toml exists already; --force replaces it"));
    let search = |engine| {
        sandbox.run(&[
            "search",
            "--moves",
            "f5d6c3d3c4",
            "--depth",
            "9",
            "--json",
            "--engine",
            engine,
        ])
    };
    let nodes = |engine| search(engine).json().last().unwrap()["nodes"].as_u64().unwrap();
    assert!(2 * nodes("negascout+classic,error_model=m.toml") < nodes("negascout+classic"));
    for (other, cause) in [
        ("mobility", "m.toml: it was fitted for another evaluator, `classic`"),
        ("classic,frontier=1", ", not frontier=1: run `train probcut` again"),
    ] {
        let engine = format!("negascout+{other},error_model=m.toml");
        let error = sandbox.run(&["search", "--engine", &engine]).failure(1);
        assert!(error.contains(cause), "{error}");
    }

    let tune = |engine| {
        let rest = ["--param", "frontier", "--param", "caution", "--games", "8", "--depth", "3"];
        sandbox.run(&[&["tune", "--json", engine], &rest[..]].concat())
    };
    let tuned = &tune("negascout+classic,error_model=m.toml").json()[0];
    assert_eq!([&tuned["games"], &tuned["forfeits"]], [8, 0]);
    let error = tune("negascout+classic,frontier=1,error_model=m.toml").failure(1);
    assert!(error.contains("not frontier=1"), "{error}");
}
