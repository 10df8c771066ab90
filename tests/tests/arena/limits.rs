//! An outside engine gets the limit that the results show.

use othello_tests::Sandbox;
use othello_tests::outside::{heard, mock, started};

use crate::*;

const SHORT: &str = "match --games 2 --opening-moves 54 --workers 1";

#[test]
fn a_limit_that_cannot_be_sent_is_refused_before_any_engine_starts() {
    let sandbox = Sandbox::default();
    for (protocol, flags, cause) in [
        ("gtp", "--nodes 5", "no node count"),
        ("gtp", "--time 1 --depth 5", "no depth"),
        ("gtp", "--time 0.1", "whole seconds"),
        ("gtp", "--time 1.5", "whole seconds"),
        ("gtp", "--clock 0.5", "whole seconds"),
        ("gtp", "--clock 10+1", "no increment"),
        ("nboard", "--nodes 5", "no node count"),
        ("nboard", "--clock 10+0.1", "whole seconds"),
    ] {
        let engine = mock(protocol, "plain", "random");
        let error = run_with(&sandbox, &format!("{SHORT} {flags} random"), &[&engine]).failure(1);
        assert_has(&error, &["cannot be given", cause, "`,time=1`"]);
    }
    assert!(started(&sandbox).is_empty());
}

#[test]
fn the_results_show_what_each_side_got() {
    for (protocol, own, flags, [ours, theirs], sent) in [
        ("gtp", ",time=2", " --nodes 5", ["5 nodes", "2 s"], "time_left black 2 1"),
        ("gtp", ",time=2", " --time 0.1", ["0.1 s", "2 s"], "time_left black 2 1"),
        ("gtp", ",time=2", " --time 3", ["3 s", "3 s"], "time_left black 3 1"),
        ("gtp", ",time=0.1", "", ["its own", "1 s"], "time_left black 1 1"),
        ("gtp", ",depth=3", " --depth 2", ["depth 2", "its own"], "genmove black"),
        ("nboard", ",depth=3", " --nodes 5", ["5 nodes", "depth 3"], "set depth 3"),
        ("nboard", "", "", ["its own", "1 s"], "set depth 60"),
    ] {
        let (sandbox, engine) = (Sandbox::default(), mock(protocol, "plain", "random") + own);
        run_with(&sandbox, &format!("{SHORT} --out run{flags} random"), &[&(engine + ",name=bot")])
            .success();
        let standings = read(&sandbox, "run/standings.csv");
        for (name, limits) in [(",random,", ours), (",bot,", theirs)] {
            let row = standings.lines().find(|row| row.contains(name)).unwrap();
            assert_has(row, &[&format!(",{limits},,")]);
        }
        assert!(heard(&sandbox).contains(&sent.to_owned()), "{own}{flags}");
    }
}

#[test]
fn the_results_say_what_a_known_engine_makes_of_its_time() {
    for (quirk, caveat) in [
        ("edax", "level 60"),
        ("egaroucid", "refuses GTP's time commands"),
        ("rhino", "ignores the time"),
    ] {
        for (limit, shown) in [("--time 20", "20 s*"), ("--clock 100", "clock 100+0 s*")] {
            let (sandbox, engine) = (Sandbox::default(), mock("gtp", quirk, "random"));
            let line = format!("{SHORT} {limit} --out run random");
            assert_has(
                &run_with(&sandbox, &line, &[&engine]).success(),
                &["0 forfeited", shown, caveat],
            );
            let engines = &totals(&sandbox, "merge run")["engines"];
            assert!(engines[0]["caveat"].is_null());
            assert_has(engines[1]["caveat"].as_str().unwrap(), &[caveat]);
            assert_has(&read(&sandbox, "run/report.html"), &[caveat]);
        }
    }
}

#[test]
fn an_engine_that_loses_pings_forfeits_nothing() {
    let engine = mock("nboard", "edax", "alphabeta+discs");
    let line = "match --games 2 --time 0.002 --json random";
    assert_eq!(totals_of(run_with(&Sandbox::default(), line, &[&engine]))["forfeits"], 0);
}

#[test]
fn a_slow_move_is_in_the_table() {
    let (sandbox, engine) = (Sandbox::default(), mock("gtp", "slow", "random") + ",name=sleepy");
    let output = run_with(&sandbox, &format!("{SHORT} --time 1 --out run random"), &[&engine]);
    assert_has(&output.stderr, &["sleepy overran its time on 1 move"]);
    assert_has(&output.success(), &["Slowest", "Overruns"]);
    let results: Value = serde_json::from_str(&read(&sandbox, "run/results.json")).unwrap();
    let [ours, theirs] = [0, 1].map(|engine| &results["engines"][engine]);
    assert!(ours["overruns"] == 0 && theirs["overruns"] == 1 && theirs["forfeits"] == 0);
    assert!(theirs["slowest_seconds"].as_f64() >= Some(1.3), "{theirs}");
}
