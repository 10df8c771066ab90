//! `bench`: what it counts, never how long it takes.

use othello_tests::Sandbox;

/// The nodes of the default run. A change to the search, the evaluator or its weights changes it,
/// and its commit says so.
const SIGNATURE: u64 = 251_123;

#[test]
fn the_default_run_has_its_signature_on_every_simd_level() {
    let sandbox = Sandbox::default();
    let text = sandbox.run(&["bench"]).success();
    assert!(text.ends_with(&format!("signature {SIGNATURE}\n")), "{text}");
    for row in sandbox.run(&["bench", "--simd-levels", "--json"]).json() {
        assert_eq!(row["nodes"], SIGNATURE, "{row}");
    }
}

#[test]
fn each_engine_and_thread_count_gets_a_row_in_every_game() {
    let cores = std::thread::available_parallelism().unwrap().get();
    for game in ["othello", "othello4", "checkers"] {
        let args = [
            "bench",
            "negascout,depth=3",
            "mcts,simulations=50",
            "--scaling",
            "--json",
            "--game",
            game,
        ];
        let rows = Sandbox::default().run(&args).json();
        let (first, last) = (&rows[0], rows.last().unwrap());
        assert_eq!((&first["engine"], &first["threads"]), (&"negascout,depth=3".into(), &1.into()));
        assert_eq!(
            (&last["engine"], &last["threads"]),
            (&"mcts,simulations=50".into(), &cores.into())
        );
    }
}

#[test]
fn a_file_gives_the_mean_error_and_the_share_of_best_moves() {
    let sandbox = Sandbox::default();
    // Black's only move, d1, takes every disc. The second line's answers are off by 4.
    let file = "XXO------------- X; D1:+16;\nXXO------------- X; D1:+12;\n";
    sandbox.write("set.obf", file);
    let rows = sandbox.run(&["bench", "--game", "othello4", "--file", "set.obf", "--json"]).json();
    assert_eq!((&rows[0]["mean_error"], &rows[0]["best_share"]), (&2.0.into(), &1.0.into()));
}

#[cfg(unix)]
#[test]
fn a_peer_is_timed_by_its_own_count_and_its_failure_is_reported() {
    let sandbox = Sandbox::default();
    let peer = "echo set.obf: 3000 nodes in 0:01.5 '(2000 nodes/s).'";
    let rows =
        sandbox.run(&["bench", "--depth", "2", "--peer", peer, "--repeat", "2", "--json"]).json();
    assert_eq!((&rows[0]["engine"], &rows[0]["seconds"]), (&"peer".into(), &1.5.into()));
    assert_eq!(rows.len(), 2);
    assert!(sandbox.run(&["bench", "--peer", "false"]).failure(1).contains("`false` failed"));
}
