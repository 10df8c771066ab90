//! What a run builds on: weights, and an archive of games.

use std::fs;

use othello_board::Othello;
use othello_core::{Game, Line};
use othello_learning::{Sample, read_samples};
use othello_tests::{Output, Sandbox};

use crate::SHORT;

const KEPT: &str = "f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7d2b5a5a6a7g5e3b4";
const TESTED: &str = "f5f6e6f4e3c5c4e7c6e2f3g4g5d6d7g6f8d3g3c3c2b4d2f7";

fn train(sandbox: &Sandbox, line: &str) -> Output {
    sandbox.run(&[&["train"], &Vec::from_iter(line.split(' '))[..], &SHORT].concat())
}

fn samples(sandbox: &Sandbox, run: &str) -> Vec<Sample> {
    let file = sandbox.folder().join(run).join("games/000000.games");
    read_samples(&fs::read(file).unwrap()).unwrap()
}

fn line(moves: &str) -> Line {
    let mut line = Line::new(Game::of::<Othello>().start());
    line.play_transcript(moves).unwrap();
    line
}

#[test]
fn a_run_keeps_what_its_first_weights_knew() {
    for evaluator in ["nnue", "pattern"] {
        let sandbox = Sandbox::default();
        let error = |flags: &str| {
            let round = &train(&sandbox, &format!("{evaluator} {flags}")).json()[0];
            round["held_out_errors"][2].as_f64().unwrap()
        };
        let (afresh, taught) = (error("--out afresh"), error("--out on --from built-in"));
        let manifest = fs::read_to_string(sandbox.folder().join("on/training.json")).unwrap();
        assert!(manifest.contains(r#""rate":0.1,"#), "{manifest}");
        assert!(taught < 0.9 * afresh, "{evaluator}: {taught} against {afresh}");

        let other = format!("--from afresh/{evaluator}.weights");
        for (flags, cause) in [
            (format!("--out on {other}"), "started with other weights in --from"),
            (format!("--out afresh {other}"), "started without --from"),
            ("--out new --from afresh/curve.csv".into(), "curve.csv: not a weights file"),
        ] {
            let error = train(&sandbox, &format!("{evaluator} {flags}")).failure(1);
            assert!(error.contains(cause), "{error}");
        }
        assert!(!sandbox.folder().join("new").exists());
    }
}

#[test]
fn games_branch_from_an_archive_but_never_from_a_game_with_a_test_position() {
    let sandbox = Sandbox::default();
    sandbox.write("games.txt", format!("{KEPT}\n{TESTED}\n"));
    let mirrored = line(&TESTED[..40]).position().symmetries()[2];
    sandbox.write("tests.obf", format!("{mirrored};\n"));
    let shard = |flags: &str| train(&sandbox, &format!("pattern --shard 1/2 {flags}"));
    shard("--out all --archive games.txt").success();
    shard("--out fair --archive games.txt --exclude tests.obf").success();

    let reaches = |run, moves| {
        let late = line(moves).positions()[14..]
            .iter()
            .map(|it| it.board::<Othello>().unwrap())
            .collect::<Vec<_>>();
        samples(&sandbox, run)
            .iter()
            .any(|it| late.iter().any(|board| Sample::new(board, it.label()) == *it))
    };
    assert!(reaches("all", KEPT) && reaches("all", TESTED) && reaches("fair", KEPT));
    assert!(!reaches("fair", TESTED));

    sandbox.write("games.txt", format!("{TESTED}\n"));
    for (flags, cause) in [
        ("--out all", "started with other games in --archive"),
        (
            "--out new --archive games.txt --exclude tests.obf",
            "games.txt has no game to branch from",
        ),
        ("--out new --exclude tests.obf", "--exclude needs --archive"),
    ] {
        let error = shard(flags).failure(1);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_batch_has_exact_endgames_second_looks_and_near_wipe_outs() {
    let sandbox = Sandbox::default();
    for (run, relabel) in [("plain", 0), ("twice", 6)] {
        let flags = format!("nnue --from built-in --shard 1/2 --out {run} --relabel {relabel}");
        train(&sandbox, &flags).success();
    }
    let (plain, twice) = (samples(&sandbox, "plain"), samples(&sandbox, "twice"));
    assert!(twice.len() > plain.len() + 200, "{} against {}", twice.len(), plain.len());

    let is_wipe_out = |it: &&Sample| it.label() > 63.9 && it.board().empty().count_ones() > 30;
    assert!(plain.iter().filter(is_wipe_out).count() > 20);

    fn solved(board: &Othello) -> i32 {
        use othello_core::Board;
        board.moves().map(|mv| -solved(&board.play(mv))).max().unwrap_or_else(|| board.result())
    }
    let last: Vec<_> = plain.iter().filter(|it| it.board().empty().count_ones() <= 4).collect();
    assert!(last.len() > 1500);
    assert!(last.iter().all(|it| (it.label() - solved(&it.board()) as f32).abs() < 0.01));
}
