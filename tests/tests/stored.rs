//! What users store opens in every later release, and a newer format is refused unharmed.
//!
//! The samples in `tests/stored/v1` are from version 1. They are never written again: a new format
//! adds a folder.

use std::fs;

use othello_tests::{Output, Sandbox, files_below, repository};
use serde_json::{Value, json};

const PATTERN_RUN: &str = "train pattern --out pattern --games 1000 --json";

/// A working folder with a copy of the samples.
struct Samples(Sandbox);

impl Samples {
    fn v1() -> Self {
        let (sandbox, folder) = (Sandbox::default(), repository().join("tests/stored/v1"));
        for (path, bytes) in files_below(&folder) {
            sandbox.write(path.strip_prefix(&folder).unwrap(), bytes);
        }
        Self(sandbox)
    }

    fn run(&self, line: &str) -> Output {
        self.0.run(&line.split(' ').collect::<Vec<_>>())
    }

    /// The last object that a command prints.
    #[track_caller]
    fn ask(&self, line: &str) -> Value {
        self.run(&format!("{line} --json")).json().pop().unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.folder().join(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    fn remove(&self, name: &str) {
        fs::remove_file(self.0.folder().join(name)).unwrap();
    }

    /// Asserts that `line` refuses the file `name` once the 1 after its `mark` has become a 2.
    #[track_caller]
    fn assert_newer_is_refused(&self, name: &str, mark: &str, line: &str) {
        let mut bytes = self.read(name);
        let start = bytes.windows(mark.len()).position(|it| it == mark.as_bytes()).expect(name);
        bytes[start + mark.len()] += 8;
        self.0.write(name, bytes);
        let before = files_below(&self.0.folder());
        let error = self.run(line).failure(1);
        let file_name = name.rsplit('/').next().unwrap();
        assert!(error.contains(file_name) && error.contains("format version 9"), "{error}");
        assert!(files_below(&self.0.folder()) == before, "`{line}` has changed the folder");
    }
}

/// Asserts that `found` has all that is `expected`. A later release may add keys.
#[track_caller]
fn assert_holds(found: &Value, expected: &Value) {
    fn holds(found: &Value, expected: &Value) -> bool {
        match (found, expected) {
            (_, Value::Object(keys)) => keys.iter().all(|(key, it)| holds(&found[key], it)),
            (Value::Array(found), Value::Array(items)) => {
                found.len() == items.len() && found.iter().zip(items).all(|(a, b)| holds(a, b))
            }
            (Value::Number(a), Value::Number(b)) => {
                (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-6
            }
            _ => found == expected,
        }
    }
    assert!(holds(found, expected), "{found}\ndoes not hold\n{expected}");
}

#[test]
fn a_config_keeps_its_settings() {
    let samples = Samples::v1();
    assert_eq!(samples.ask("config check")["files"], json!(["config.toml"]));
    let settings = samples.run("config show --json").json();
    for (key, value, line) in [
        ("exporters", json!(["log", "txt", "csv", "pdn"]), 18),
        ("engines.default.openings.max_loss", json!(2), 31),
        ("engines.tuned.mobility.moves", json!(12), 267),
    ] {
        let setting = settings.iter().find(|it| it["key"] == key).expect(key);
        assert_holds(setting, &json!({ "value": value, "source": format!("config.toml:{line}") }));
    }
    samples.assert_newer_is_refused("config.toml", "\nversion = ", "config check");
}

#[test]
fn a_tournament_file_gives_the_same_tournament() {
    let samples = Samples::v1();
    assert_eq!(samples.ask("tournament tournament.toml")["games"], 6);
    let limits = json!({
        "time": { "secs": 30 }, "clock": { "remaining": { "secs": 600 } }, "depth": 2, "nodes": 100_000,
    });
    let varied = [5, 20].map(|it| format!("alphabeta+mobility,mobility.moves={it}"));
    let engines = ["beginner", "alphabeta+discs", &varied[0], &varied[1]].map(|name| {
        json!({ "settings": { "name": name, "limits": limits, "hash_mib": 1, "simd": "portable" } })
    });
    let expected = json!({
        "kind": "gauntlet",
        "game": "othello6",
        "seed": 7,
        "openings": "up to 5 generated, of 4 moves",
        "patience": { "timeout": 60, "clock_margin": 0.5 },
        "engines": engines,
    });
    assert_holds(&samples.json("played/manifest.json"), &expected);
    samples.assert_newer_is_refused("tournament.toml", "version = ", "tournament tournament.toml");
}

#[test]
fn an_escape_code_in_a_damaged_file_stays_text() {
    let sandbox = Sandbox::default();
    sandbox.write("run/manifest.json", r#"{"version": 1, "kind": "\u001b[2J"}"#);
    let error = sandbox.run(&["merge", "run"]).failure(1);
    assert!(error.contains(r"unknown variant `\u{1b}[2J`"), "{error}");
}

#[test]
fn saved_games_keep_all_that_their_format_holds() {
    for (game, plies, result) in [("othello", 63, 46), ("checkers", 23, 1)] {
        let samples = Samples::v1();
        let convert = |suffix| format!("convert games/{game}.{suffix} - --game {game}");
        let stored = samples.json(&format!("games/{game}.json"));
        assert_eq!(stored["moves"].as_array().unwrap().len(), plies);
        assert_eq!(stored["result"], result);
        // A text log's date is in local time.
        for (suffix, keys) in [
            ("log", "start moves result"),
            ("txt", "start moves result black white event"),
            ("json", "start moves result black white event date limits reports"),
        ] {
            let found = samples.ask(&convert(suffix));
            keys.split(' ').for_each(|key| assert_holds(&found[key], &stored[key]));
        }
        for (suffix, mark) in [("txt", "format "), ("json", "\"version\":")] {
            let name = format!("games/{game}.{suffix}");
            samples.assert_newer_is_refused(&name, mark, &convert(suffix));
        }
    }
}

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
fn books_of_values_keep_their_values() {
    for (game, best) in [("othello", json!(["d3", 0.45])), ("checkers", json!(["10-15", 2.0]))] {
        let (samples, name) = (Samples(Sandbox::default()), format!("{game}.book"));
        samples
            .0
            .write(&name, fs::read(repository().join("tests/stored/book-v1").join(&name)).unwrap());
        let show = format!("book show {name} --game {game} --json");
        let first = samples.run(&show).json().remove(0);
        assert_eq!(json!([first["move"], first["score"]]), best);
        samples.assert_newer_is_refused(&name, "OTHLBOOK\0\0\0", &show);
    }
}

#[test]
fn an_error_model_still_prunes() {
    let (samples, plain) =
        (Samples::v1(), "search --moves f5d6c3 --depth 8 --engine negascout+classic");
    let pruned = format!("{plain},error_model=error-model.toml");
    let nodes = |line| samples.ask(line)["nodes"].as_u64().unwrap();
    assert!(2 * nodes(&pruned) < nodes(plain));
    samples.assert_newer_is_refused("error-model.toml", "version = ", &pruned);
}

#[test]
fn an_error_model_for_the_built_in_weights_of_then_gives_way_to_that_of_todays() {
    let (samples, plain) = (Samples::v1(), "search --moves f5d6c3 --depth 8 --threads 1 --no-book");
    let model = "version = 1
        model.weights = [6.9, -1.67, 0.13, -0.96, 0.29, 0.45, -0.08, 0.28]
        witnesses = [{ masks = ['68180814000000', '601008040000', '0'], side = 'white', score = 1720 }]";
    samples.0.write("nnue.toml", model);
    let nodes = |options| {
        samples.ask(&format!("{plain} --engine negascout+nnue{options}"))["nodes"].clone()
    };
    assert_eq!(nodes(",error_model=nnue.toml"), nodes(""));
    assert_ne!(nodes(",probcut=false"), nodes(""));
}

#[test]
fn weights_give_the_scores_that_they_gave_then() {
    for (evaluator, file, mark, score) in [
        ("pattern", "pattern/after-000002.weights", "OTHPATTN", 1.41),
        ("nnue", "nnue.weights", "OTH_NNUE", -0.48),
        ("convnet", "convnet/convnet.safetensors", r#"\"version\":"#, -93.0),
    ] {
        let samples = Samples::v1();
        let line =
            format!("search --moves f5d6c3 --explain --engine greedy+{evaluator},weights={file}");
        assert_eq!(samples.ask(&line)["evaluation"]["score"], score, "{evaluator}");
        samples.assert_newer_is_refused(file, mark, &line);
    }
}

#[test]
fn a_self_play_run_goes_on_from_its_weights_or_else_its_games() {
    let (samples, checkpoint) = (Samples::v1(), "pattern/after-000002.weights");
    assert_eq!(samples.run(PATTERN_RUN).success(), "");
    assert!(samples.read("pattern/pattern.weights") == samples.read(checkpoint));

    samples.remove(checkpoint);
    let round = samples.run(PATTERN_RUN).json().remove(0);
    assert_holds(&round, &json!({ "games": 1000, "positions": 30_366 }));
    let error = round["held_out_errors"][0].as_f64().unwrap();
    assert!((error - 4.7).abs() < 0.5, "{round}");

    samples.remove(checkpoint);
    samples.assert_newer_is_refused(
        "pattern/checkpoint.state",
        "OTHLEARN",
        &format!("{PATTERN_RUN} --force"),
    );
    samples.remove("pattern/checkpoint.state");
    samples.assert_newer_is_refused("pattern/games/000000.games", "OTHGAMES", PATTERN_RUN);
    Samples::v1().assert_newer_is_refused("pattern/training.json", "\"version\":", PATTERN_RUN);
}

#[test]
fn a_self_play_run_tells_its_own_weights_from_the_users() {
    let (samples, result) = (Samples::v1(), "pattern/pattern.weights");
    samples.0.write(result, samples.read("nnue.weights"));
    assert!(samples.run(PATTERN_RUN).failure(1).contains("pattern.weights exists already"));
    samples.0.write(result, samples.read("pattern/after-000002.weights"));
    let output = samples.run(&format!("{PATTERN_RUN} --depth 2"));
    assert!(output.stderr.contains("does not record its --depth"), "{output:?}");
    output.success();

    let (samples, curve) = (Samples::v1(), "pattern/curve.csv");
    samples.0.write(curve, [samples.read(curve), b"my note\n".to_vec()].concat());
    assert!(samples.run(PATTERN_RUN).failure(1).contains("curve.csv exists already"));
}

#[test]
fn our_own_files_are_only_utf_8() {
    for (name, line) in [
        ("match/manifest.json", "merge match"),
        ("pattern/training.json", PATTERN_RUN),
        ("error-model.toml", "search --engine negascout+classic,error_model=error-model.toml"),
    ] {
        let samples = Samples::v1();
        samples.0.write(name, [samples.read(name), b"\n# caf\xe9".into()].concat());
        let error = samples.run(line).failure(1);
        assert!(error.contains(name) && error.contains("not UTF-8"), "{error}");
    }
}

#[cfg(feature = "candle")]
#[test]
fn a_dqn_run_goes_on_from_its_checkpoint() {
    let (samples, weights) = (Samples::v1(), "convnet/convnet.safetensors");
    let train = |games| format!("train convnet --out convnet --games {games}");
    let stored = samples.read(weights);
    samples.remove(weights);
    samples.run(&train(50)).success();
    assert!(samples.read(weights) == stored);

    assert_eq!(samples.ask(&train(100))["games"], 100);
    let curve = String::from_utf8(samples.read("convnet/curve.csv")).unwrap();
    assert!(curve.contains("\n50,dqn,4.62,0.57,1.64\n100,dqn,"), "{curve}");
    let checkpoint = "convnet/checkpoint.safetensors";
    Samples::v1().assert_newer_is_refused(checkpoint, r#"\"version\":"#, &train(100));
}
