//! Weights, error models and the folders of training runs.

use crate::*;

/// The bytes of the samples' checkpoints. To keep them sparse, the files of games that they were
/// fitted to were first cut to 10 games and 25 single positions each.
const NNUE_CHECKPOINT: usize = 32_796_128;
const PATTERN_CHECKPOINT: usize = 9_851_480;

/// The command that scores a position with the weights of this evaluator's sample run.
fn explain(evaluator: &str) -> String {
    let weights = format!("{evaluator}/{evaluator}.weights");
    format!("search --moves f5d6c3 --explain --engine greedy+{evaluator},weights={weights}")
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
fn an_error_model_of_1_1_knows_the_options_that_it_was_fitted_for() {
    let (samples, search) =
        (Samples::v1_1(), "search --moves f5d6c3 --depth 8 --engine negascout+classic");
    let nodes =
        |options: &str| samples.ask(&format!("{search}{options}"))["nodes"].as_u64().unwrap();
    assert!(2 * nodes(",mobility=90,error_model=error-model.toml") < nodes(",mobility=90"));
    let error = samples.run(&format!("{search},error_model=error-model.toml")).failure(1);
    assert!(error.contains("with mobility=90, not mobility=100"), "{error}");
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
fn nnue_weights_of_version_2_give_the_score_that_they_gave_then() {
    let (samples, line) = (Samples::v1_1(), explain("nnue"));
    assert_eq!(samples.ask(&line)["evaluation"]["score"], 1.25);
    samples.assert_newer_is_refused("nnue/nnue.weights", "OTH_NNUE", &line);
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
fn games_of_version_2_give_their_single_positions_too() {
    let (samples, name) = (Samples::v1_1(), "pattern/games/000000.games");
    let found = othello_learning::read_samples(&samples.read(name)).unwrap();
    // The 25 single positions come first, and then those of the games.
    assert_eq!((found.len(), found[0].label()), (568, -1.13));
    samples.remove("pattern/after-000002.weights");
    samples.assert_newer_is_refused(name, "OTHGAMES", PATTERN_RUN);
}

#[test]
fn a_self_play_run_of_1_1_knows_its_options_and_its_files() {
    let (samples, curve) = (Samples::v1_1(), "pattern/curve.csv");
    samples.unpack("pattern/checkpoint.state", PATTERN_CHECKPOINT);
    assert_eq!(samples.run(PATTERN_RUN).success(), "");
    let error = samples.run(&format!("{PATTERN_RUN} --relabel 8")).failure(1);
    assert!(error.contains("it was started with --relabel 10, not 8"), "{error}");
    // This row looks like the run's own, so only `othello.written` can tell that it is not.
    samples.0.write(curve, [samples.read(curve), b"1500,1,1,1,1,1,1,1\n".to_vec()].concat());
    assert!(samples.run(PATTERN_RUN).failure(1).contains("curve.csv exists already"));
}

#[test]
fn a_checkpoint_gives_the_weights_of_its_fit() {
    for (evaluator, bytes, positions, score) in
        [("nnue", NNUE_CHECKPOINT, 584, 1.25), ("pattern", PATTERN_CHECKPOINT, 568, 1.85)]
    {
        let samples = Samples::v1_1();
        samples.unpack(&format!("{evaluator}/checkpoint.state"), bytes);
        samples.remove(&format!("{evaluator}/after-000002.weights"));
        samples.remove(&format!("{evaluator}/{evaluator}.weights"));
        // A fit that began again would fail on these games.
        samples.0.write(format!("{evaluator}/games/000000.games"), "unread\n");
        let round = samples.ask(&format!("train {evaluator} --out {evaluator} --games 1000"));
        assert_eq!(round["positions"], positions, "{evaluator}");
        assert_eq!(samples.ask(&explain(evaluator))["evaluation"]["score"], score, "{evaluator}");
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

#[cfg(feature = "candle")]
#[test]
fn a_dqn_run_of_1_1_knows_its_teacher() {
    let (samples, train) = (Samples::v1_1(), "train convnet --out convnet --games 50");
    samples.run(train).success();
    let weights = "convnet/convnet.safetensors";
    // It is the run of 1.0.0's sample again.
    assert!(samples.read(weights) == Samples::v1().read(weights));
    samples.0.write("config.toml", "[engines.random]\nsearcher = \"greedy\"\n");
    let error = samples.run(train).failure(1);
    assert!(error.contains("the engine of --teacher has changed"), "{error}");
}
