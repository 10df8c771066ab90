//! A run that is stopped, or spread over threads and processes, ends with the same weights.

use std::fs;

use othello_tests::Sandbox;

const RUN: &str = "train nnue --games 2000 --round 1000 --depth 1 --exact 4 --from built-in";

fn words(flags: &'static str) -> Vec<&'static str> {
    RUN.split(' ').chain(flags.split(' ')).collect()
}

fn read(sandbox: &Sandbox, file: &str) -> Vec<u8> {
    fs::read(sandbox.folder().join(file)).unwrap_or_default()
}

#[test]
fn threads_shards_and_single_rounds_give_the_same_weights() {
    let sandbox = Sandbox::default();
    let on_threads = |threads: &str, flags| {
        let mut command = sandbox.command(&words(flags));
        assert!(command.env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
    };
    on_threads("1", "--out whole");
    for _ in 0..2 {
        std::thread::scope(|scope| {
            scope.spawn(|| on_threads("1", "--out parts --shard 1/2"));
            on_threads("2", "--out parts --shard 2/2");
        });
        on_threads("5", "--out parts --one-round");
    }
    assert!(read(&sandbox, "parts/nnue.weights") == read(&sandbox, "whole/nnue.weights"));

    sandbox.write("parts/checkpoint.state", &read(&sandbox, "parts/checkpoint.state")[..9999]);
    let longer = sandbox.run(&["train", "nnue", "--out", "parts", "--games", "2500", "--force"]);
    assert!(longer.failure(1).contains("checkpoint.state: the file is damaged"));
}

#[cfg(unix)]
#[test]
fn a_fit_goes_on_from_where_it_was_interrupted() {
    let sandbox = Sandbox::default();
    sandbox.run(&words("--epochs 100 --one-round --out whole")).success();
    let is_fitting = || {
        let has_played = sandbox.folder().join("cut/games").read_dir().is_ok_and(|files| {
            files.flatten().filter(|it| it.path().extension() == Some("games".as_ref())).count()
                == 2
        });
        std::thread::sleep(std::time::Duration::from_millis(200));
        has_played
    };
    sandbox.interrupt(&words("--epochs 100 --one-round --out cut"), "INT", is_fitting);
    assert!(!read(&sandbox, "cut/checkpoint.state").is_empty());
    assert!(read(&sandbox, "cut/nnue.weights").is_empty());
    sandbox.run(&words("--one-round --out cut")).success();
    for file in ["nnue.weights", "curve.csv"] {
        assert!(read(&sandbox, &format!("cut/{file}")) == read(&sandbox, &format!("whole/{file}")));
    }
}
