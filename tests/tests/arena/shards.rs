use othello_tests::Sandbox;

use crate::*;

#[test]
fn merged_shards_are_the_unsplit_run() {
    for line in [
        "match greedy random --games 21",
        "match amateur random --sprt 0,50 --games 120",
        "tournament random greedy beginner amateur --games 4",
    ] {
        let sandbox = Sandbox::default();
        let whole = totals(&sandbox, &format!("{line} --workers 1 --out whole"));
        for shard in 1..=3 {
            run(&sandbox, &format!("{line} --shard {shard}/3 --out {shard}")).success();
        }
        assert_eq!(totals(&sandbox, "merge 3 1 2 --out merged"), whole);
        assert_eq!(games(&sandbox, "merged"), games(&sandbox, "whole"));
        assert_eq!(totals(&sandbox, "merge merged"), whole);
        assert_eq!(totals(&sandbox, &format!("{line} --out merged --resume")), whole);
    }
}

#[test]
fn shards_that_do_not_add_up_are_refused() {
    let sandbox = Sandbox::default();
    for flags in ["1/2 --out a", "2/2 --out b", "2/2 --seed 2 --out other"] {
        run(&sandbox, &format!("match random random --games 8 --shard {flags}")).success();
    }
    assert_has(&run(&sandbox, "merge a").failure(1), &["missing: 2/2"]);
    assert_has(&run(&sandbox, "merge a b a").failure(1), &["both shard 1/2"]);
    assert_has(&run(&sandbox, "merge a other").failure(1), &["not of one run", "seed"]);
    assert_has(&run(&sandbox, "merge a b --out a").failure(1), &["holds a run already"]);
    sandbox.write("b/games.jsonl", "");
    assert_has(&run(&sandbox, "merge a b --out all").failure(1), &["b is unfinished"]);
    assert!(!sandbox.folder().join("all").exists());
}
