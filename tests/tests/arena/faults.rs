use othello_tests::Sandbox;
use othello_tests::outside::{await_no_survivor, mock, started};

use crate::*;

#[test]
fn a_faulty_engine_forfeits_with_reason_and_position_and_the_match_goes_on() {
    for (quirk, flags, reason) in [
        ("crash", "", "out of cheese"),
        ("illegal", "", "illegal move"),
        ("resign", "", "resign"),
        ("hang", " --clock 1", "ran out of time"),
        ("hang", " --timeout 0.2", "made no move in 0.2 s"),
        ("endless", " --time 1 --timeout 0.1", "made no move in 1.1 s"),
    ] {
        let sandbox = Sandbox::default();
        let line = format!("match --games 2 --opening-moves 0 --json --out run{flags}");
        // It moves first, so on a loaded machine its opponent cannot lose on time before it.
        let output = run_with(&sandbox, &line, &[&mock("gtp", quirk, "random"), "random"]);
        assert_has(&output.stderr, &["game 1: gtp", "forfeits as Black in ---", reason]);
        assert_eq!(totals_of(output)["forfeits"], 2, "{quirk}");
        let first = &games(&sandbox, "run")[0];
        assert_has(first["forfeit"]["reason"].as_str().unwrap(), &[reason]);
        let record = &run(&sandbox, "convert run - --json").json()[0];
        assert_eq!(record["conceded"], "black");
        assert_has(record["forfeit"].as_str().unwrap(), &[reason]);
        assert!(first["winner"] == "white" && first["margin"].is_null());
        assert_has(
            &read(&sandbox, "run/report.html"),
            &[reason, "class=\"board\"", "Game 2, as White"],
        );
        await_no_survivor(&sandbox);
    }
}

#[test]
fn an_engine_is_started_once_for_a_worker_and_again_only_after_a_fault() {
    for (protocol, quirk, forfeits) in [("nboard", "messy", 0), ("gtp", "crash-once", 1)] {
        let sandbox = Sandbox::default();
        let line = "match --games 4 --opening-moves 54 --workers 1 --json random";
        let totals = totals_of(run_with(&sandbox, line, &[&mock(protocol, quirk, "random")]));
        assert!(totals["games"] == 4 && totals["engines"][1]["forfeits"] == forfeits, "{totals}");
        assert_eq!(started(&sandbox).len(), 1 + forfeits);
    }
}

#[test]
fn an_engine_that_never_starts_stops_the_match_before_the_first_game() {
    let sandbox = Sandbox::default();
    let output =
        run_with(&sandbox, "match --out run random", &[&mock("gtp", "stillborn", "random")]);
    assert_eq!(output.stdout, "");
    assert_has(&output.failure(1), &["does not start", "weights.bin"]);
    assert!(!sandbox.folder().join("run").exists());
}

#[test]
#[cfg(unix)]
fn a_full_disk_fails_and_the_run_can_be_resumed() {
    let sandbox = Sandbox::default();
    let line = "match random random --games 200";
    // A limit on the size of files fails a write part of the way through, as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 20; exec \"$0\" {line} --out run");
    let mut shell = std::process::Command::new("sh");
    shell.arg("-c").arg(script).arg(othello_tests::binary());
    let output = shell.current_dir(sandbox.folder()).env("HOME", sandbox.home()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&output.stderr), &["cannot write run/games.jsonl"]);
    assert_eq!(totals(&sandbox, &format!("{line} --out run --resume")), totals(&sandbox, line));
}
