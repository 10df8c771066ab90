//! A tournament of entries that may not start, and that may come late.

use othello_tests::Sandbox;
use othello_tests::outside::{mock, started};
use serde_json::json;

use crate::*;

#[test]
fn entries_that_do_not_start_forfeit_their_games_and_the_rest_play_on() {
    let sandbox = Sandbox::default();
    let broken =
        [&(mock("gtp", "stillborn", "random") + ",name=ann"), "gtp,command=./none,name=bob"];
    let output = run_with(&sandbox, "tournament --games 4 --json --out run greedy random", &broken);
    assert_has(
        &output.stderr,
        &["`ann` does not start", "bob did not start, and forfeited 12 games"],
    );
    let all = totals_of(output);
    assert!(all["finished"] == true && all["games"] == 24 && all["forfeits"] == 20, "{all}");
    assert_eq!(started(&sandbox).len(), 1);
    for absent in &all["engines"].as_array().unwrap()[2..] {
        let figures = ["losses", "forfeits", "score", "elo"].map(|key| absent[key].clone());
        assert_eq!(figures, [json!(12), json!(12), json!(0.0), json!(null)]);
    }
    let alone = totals(&sandbox, "tournament --games 4 greedy random");
    for key in ["elo", "elo_high"] {
        assert_eq!(all["engines"][0][key], alone["engines"][0][key]);
    }
    assert_has(&read(&sandbox, "run/report.html"), &["Forfeit: did not start", "weights.bin"]);
    assert_has(&read(&sandbox, "run/standings.csv"), &["\n3,bob,12,0,0,12,12,0,,,,"]);
    assert_has(&read(&sandbox, "run/games.csv"), &[",ann,bob,none,"]);
    assert_eq!(totals(&sandbox, "merge run"), all);
    let converted = run(&sandbox, "convert run - --json");
    assert!(!converted.stderr.contains("skipped"), "{}", converted.stderr);
    assert_eq!(converted.json().len(), 24);
}

#[test]
fn an_entry_that_never_started_can_be_mended_and_then_plays_its_games() {
    let sandbox = Sandbox::default();
    let play = |folder: &str| {
        let line = format!("tournament greedy random --games 4 --json --resume --out {folder}");
        run_with(&sandbox, &line, &["gtp,command=sh bot.sh,name=zoe"])
    };
    assert_eq!(totals_of(play("run"))["forfeits"], 8);
    sandbox.write("bot.sh", "echo no numpy >&2");
    assert_has(totals_of(play("run"))["engines"][2]["absence"].as_str().unwrap(), &["no numpy"]);
    let journal = read(&sandbox, "run/games.jsonl");
    play("run").success();
    assert_eq!(read(&sandbox, "run/games.jsonl"), journal);

    let sound =
        format!("exec '{}' gtp --engine beginner --seed 1", othello_tests::binary().display());
    sandbox.write("bot.sh", &sound);
    let mended = totals_of(play("run"));
    assert!(mended["forfeits"] == 0 && saved(&sandbox, "run") == 12, "{mended}");
    assert_eq!(mended, totals_of(play("fresh")));
    let longer = read(&sandbox, "run/games.jsonl");
    assert!(journal.lines().all(|line| longer.contains(line) != line.contains("zoe")));

    sandbox.write("bot.sh", sound + " --depth 2");
    assert_has(&play("run").failure(1), &["`zoe` has played", "under a new name", "bot.sh"]);
}

#[test]
fn a_tournament_in_which_nobody_starts_is_an_error() {
    let sandbox = Sandbox::default();
    let error = run(&sandbox, "tournament gtp,command=./a gtp,command=./b --out run").failure(1);
    assert_has(&error, &["no engine starts", "./a", "./b"]);
    assert!(!sandbox.folder().join("run").exists());
}

#[test]
fn an_entry_that_does_not_start_again_forfeits_only_the_games_that_it_misses() {
    let sandbox = Sandbox::default();
    let once = mock("gtp", "crash", "random")
        .replace("command=", "command=sh -c 'mkdir up && exec \"$@\"' sh ");
    let line = "tournament --games 2 --workers 1 --json --out run greedy random";
    let all = totals_of(run_with(&sandbox, line, &[&once]));
    assert!(all["games"] == 6 && all["engines"][2]["forfeits"] == 4, "{all}");
    assert_has(&read(&sandbox, "run/report.html"), &["out of cheese", "did not start", "mkdir"]);
}

#[test]
fn late_entries_play_only_the_missing_games() {
    for kind in ["tournament", "tournament --gauntlet"] {
        let sandbox = Sandbox::default();
        let mut journal = String::new();
        let mut last = Value::Null;
        for field in [
            "greedy random --games 3",
            "greedy beginner random --games 4",
            "greedy beginner random --games 5",
            "greedy amateur beginner random random --games 6",
        ] {
            last = totals(&sandbox, &format!("{kind} {field} --out run --resume"));
            let longer = read(&sandbox, "run/games.jsonl");
            assert!(longer.starts_with(&journal) && last["games"] == saved(&sandbox, "run"));
            journal = longer;
        }
        assert_eq!(
            last,
            totals(&sandbox, &format!("{kind} greedy random beginner amateur random --games 6"))
        );
        assert_eq!(last, totals(&sandbox, "merge run"));
    }
}

#[test]
fn shards_can_gain_entries() {
    let sandbox = Sandbox::default();
    for field in ["greedy random beginner --games 2", "greedy random beginner amateur --games 4"] {
        for shard in 1..=2 {
            run(&sandbox, &format!("tournament {field} --shard {shard}/2 --out {shard} --resume"))
                .success();
        }
        assert_eq!(totals(&sandbox, "merge 1 2"), totals(&sandbox, &format!("tournament {field}")));
    }
}

#[test]
fn a_tournament_loses_no_entry_and_no_other_change_comes_in_with_a_new_one() {
    let sandbox = Sandbox::default();
    let line = "tournament --gauntlet --games 4 --out run --resume";
    run(&sandbox, &format!("{line} greedy random beginner")).success();
    let before = othello_tests::files_below(&sandbox.folder());
    for (field, cause) in [
        ("greedy random amateur", "`beginner` is missing"),
        ("amateur greedy random beginner", "engines[0]"),
        ("greedy random beginner amateur --seed 2", "seed was 1, not 2"),
    ] {
        assert_has(&run(&sandbox, &format!("{line} {field}")).failure(1), &[cause]);
    }
    assert!(othello_tests::files_below(&sandbox.folder()) == before);
}
