//! `selfplay`, and its logs.

use crate::*;

#[test]
fn selfplay_repeats_by_seed_and_never_overwrites_a_log() {
    let sandbox = Sandbox::default();
    let play = |seed| {
        let objects = sandbox.run(&["selfplay", "--depth", "2", "--json", "--seed", seed]).json();
        objects.last().unwrap()["moves"].as_str().unwrap().to_owned()
    };
    let games = [play("1"), play("1"), play("2")];
    assert!(games[0] == games[1] && games[0] != games[2]);
    assert_eq!(["log", "txt", "csv"].map(|suffix| logs(&sandbox, suffix).len()), [3; 3]);
    assert_eq!(search(&["--moves", &games[0]])["move"], Value::Null);
}

#[test]
fn selfplay_seats_a_second_engine_in_every_game() {
    for game in ["othello", "othello6", "othello4", "checkers"] {
        let sandbox = Sandbox::default();
        let engines = ["--engine", "amateur", "--white", "random", "--no-log"];
        let args = [&["selfplay", "--json", "--game", game], &engines[..]].concat();
        let plies = sandbox.run(&args).json();
        assert_eq!([&plies[0]["depth"], &plies[1]["depth"]], [3, 0], "{game}");
        assert!(plies.last().unwrap()["result"].is_i64());
        assert!(!sandbox.folder().join("logs").exists());
    }
}

#[test]
fn a_log_folder_that_cannot_be_written_costs_only_a_warning() {
    let sandbox = Sandbox::default();
    sandbox.write("logs", "a file, so not even root can write below it");
    let output = sandbox.run(&["selfplay", "--moves", WIPE_OUT]);
    assert!(output.stderr.contains("warning: cannot save the game in logs"), "{output:?}");
    assert!(output.success().contains("Black wins"));
}
