//! `resnet` and `convnet`: their built-in weights, their files, and their training.

use std::fs;

use othello_tests::{Output, Sandbox, repository};

fn run(sandbox: &Sandbox, command: &str) -> Output {
    sandbox.run(&command.split_whitespace().collect::<Vec<_>>())
}

fn score(sandbox: &Sandbox, engine: &str, opponent: &str) -> f64 {
    let command = format!("match {engine} {opponent} --games 100 --seed 1 --json");
    run(sandbox, &command).json().last().unwrap()["score"].as_f64().unwrap()
}

#[test]
fn the_built_in_weights_play_well() {
    let sandbox = Sandbox::default();
    assert!(score(&sandbox, "greedy+resnet", "teacher-easy") >= 0.8);
    assert!(score(&sandbox, "greedy+convnet", "random") >= 0.9);
}

#[test]
fn a_bad_weights_file_is_refused_by_name() {
    let sandbox = Sandbox::default();
    let sound = fs::read(repository().join("plugins/evaluators/dqn/convnet.safetensors")).unwrap();
    let all_but_one = &sound[..sound.len() - 4];
    sandbox.write("sound", &sound);
    sandbox.write("cut", all_but_one);
    sandbox.write("nan", [all_but_one, &f32::NAN.to_le_bytes()].concat());
    run(&sandbox, "search --engine greedy+convnet,weights=sound").success();
    for (evaluator, cause) in [
        ("convnet,weights=cut", "cut: the file is cut short"),
        ("convnet,weights=nan", "nan: the tensor `output.weight` holds the value NaN"),
        ("resnet,weights=sound", "sound: it holds convnet weights, not resnet weights"),
    ] {
        let error = run(&sandbox, &format!("search --engine greedy+{evaluator}")).failure(1);
        assert!(error.contains(cause), "{error}");
    }
}

#[cfg(not(feature = "candle"))]
#[test]
fn a_build_that_cannot_train_says_how_to_get_one() {
    let sandbox = Sandbox::default();
    assert!(run(&sandbox, "train resnet --out run").failure(1).contains("--features candle"));
    assert!(!sandbox.folder().join("run").exists());
}

#[cfg(feature = "candle")]
mod training {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use super::*;

    fn read(sandbox: &Sandbox, file: &str) -> Vec<u8> {
        fs::read(sandbox.folder().join(file)).unwrap()
    }

    #[test]
    fn a_short_run_of_dqn_learns_to_beat_a_random_player() {
        let sandbox = Sandbox::default();
        for network in ["resnet", "convnet"] {
            let flags = "--teacher random --games 600 --round 300 --seed 1 --json";
            let curve = run(&sandbox, &format!("train {network} --out {network} {flags}")).json();
            assert_eq!(curve.iter().map(|point| &point["games"]).collect::<Vec<_>>(), [300, 600]);
            let engine = format!("greedy+{network},weights={network}/{network}.safetensors");
            let score = score(&sandbox, &engine, "random");
            assert!(score > 0.75, "{network} scores {score} after {curve:?}");
        }
    }

    #[test]
    fn labelled_games_alone_teach_it_too() {
        let sandbox = Sandbox::default();
        let flags = "--labelled-games 450 --games 0 --round 150 --teacher random --json";
        let curve = run(&sandbox, &format!("train resnet --out run {flags}")).json();
        assert!(curve.iter().all(|point| point["stage"] == "labels"));
        assert!(curve[2]["error"].as_f64() < curve[0]["error"].as_f64(), "{curve:?}");
        assert!(score(&sandbox, "greedy+resnet,weights=run/resnet.safetensors", "random") > 0.75);
    }

    #[test]
    fn a_killed_run_goes_on_to_the_files_of_an_unbroken_one_on_any_number_of_threads() {
        let sandbox = Sandbox::default();
        let train = |out: &str, games: &str, threads: &str| {
            let flags = ["train", "resnet", "--labelled-games", "50", "--round", "50"];
            let mut command = sandbox.command(&flags);
            command.args(["--out", out, "--games", games]).env("RAYON_NUM_THREADS", threads);
            command
        };
        let mut endless = train("parts", "1000000", "1").stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(endless.stdout.take().unwrap()).lines();
        assert!(lines.nth(1).unwrap().unwrap().contains("100 games  DQN"));
        endless.kill().and_then(|()| endless.wait()).unwrap();

        // It may have got further before the signal came.
        let games = (50 * (3 + lines.count())).to_string();
        for (out, threads) in [("parts", "1"), ("whole", "3")] {
            assert!(train(out, &games, threads).output().unwrap().status.success());
        }
        for file in ["resnet.safetensors", "checkpoint.safetensors", "curve.csv"] {
            let [parts, whole] =
                ["parts", "whole"].map(|it| read(&sandbox, &format!("{it}/{file}")));
            assert!(parts == whole, "{file}");
        }
        assert!(read(&sandbox, "whole/curve.csv").starts_with(b"games,stage,error,score,"));
    }

    #[test]
    fn a_run_that_cannot_go_on_loses_nothing() {
        let sandbox = Sandbox::default();
        run(&sandbox, "train convnet --out run --games 50 --shaping 0.3").success();
        let files = || {
            ["run/checkpoint.safetensors", "run/convnet.safetensors"].map(|it| read(&sandbox, it))
        };
        let before = files();
        sandbox.write("cut/checkpoint.safetensors", &before[0][..before[0].len() / 2]);
        sandbox.write("lone/convnet.safetensors", &before[1]);
        for (command, cause) in [
            ("convnet --out run", "it was started with --shaping 0.3"),
            ("convnet --out run --shaping 0.3 --seed 1", "it was started with --seed 0"),
            ("convnet --out run --shaping 0.3 --from x", "it was started without --from"),
            ("resnet --out run", "checkpoint.safetensors: it holds convnet training state"),
            ("convnet --out cut", "checkpoint.safetensors: the file is cut short"),
            ("convnet --out lone", "convnet.safetensors exists already"),
            ("convnet --out new --teacher randon", "did you mean `random`"),
            ("convnet --out new --game checkers", "only for the game othello"),
            ("convnet --out new --games 0", "there are no games"),
        ] {
            let error = run(&sandbox, &format!("train {command}")).failure(1);
            assert!(error.contains(cause), "{error}");
        }
        sandbox.write("config.toml", "[engines.random]\nsearcher = 'greedy'");
        let error = run(&sandbox, "train convnet --out run --shaping 0.3").failure(1);
        assert!(error.contains("the engine of --teacher has changed"), "{error}");
        assert!(files() == before && !sandbox.folder().join("new").exists());
    }

    #[test]
    fn a_run_from_given_weights_keeps_what_they_know() {
        let sandbox = Sandbox::default();
        sandbox.write(
            "start",
            fs::read(repository().join("plugins/evaluators/dqn/resnet.safetensors")).unwrap(),
        );
        let curve = run(&sandbox, "train resnet --out run --from start --games 50 --json").json();
        assert!(curve[0]["score"].as_f64().unwrap() > 0.8, "{curve:?}");
    }
}
