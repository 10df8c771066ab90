use othello_tests::Sandbox;
#[cfg(unix)]
use othello_tests::outside::{await_no_survivor, heard, mock};

use crate::*;

#[test]
#[cfg(unix)]
fn a_run_that_is_interrupted_and_killed_ends_as_an_unbroken_one() {
    let sandbox = Sandbox::default();
    let line = "match professional random --games 400";
    let resume = format!("{line} --out broken --resume");
    for (signal, code) in [("INT", Some(1)), ("KILL", None), ("TERM", Some(1))] {
        let (before, args) = (saved(&sandbox, "broken"), resume.split(' ').collect::<Vec<_>>());
        let ending = sandbox.interrupt(&args, signal, || saved(&sandbox, "broken") > before + 5);
        assert!(ending.0 == code && ending.1.contains("--resume") == code.is_some(), "{ending:?}");
    }
    assert_eq!(totals(&sandbox, &resume), totals(&sandbox, &format!("{line} --out whole")));
    assert_eq!(games(&sandbox, "broken"), games(&sandbox, "whole"));
}

#[test]
#[cfg(unix)]
fn an_interrupted_game_is_no_forfeit_and_no_engine_survives() {
    for signal in ["INT", "KILL"] {
        let (sandbox, engine) = (Sandbox::default(), mock("gtp", "hang", "random"));
        sandbox.interrupt(&["match", &engine, "random", "--out", "run"], signal, || {
            let is_hanging = heard(&sandbox).contains(&"(hanging)".to_owned());
            if is_hanging {
                let second = run(&sandbox, "match random random --out run --resume");
                assert_has(&second.failure(1), &["another run is writing"]);
            }
            is_hanging
        });
        await_no_survivor(&sandbox);
        assert_eq!(saved(&sandbox, "run"), 0);
    }
}

#[test]
fn gaps_and_a_torn_last_line_are_played_again() {
    for line in [
        "match greedy random --games 30",
        "match amateur random --sprt 0,50",
        "tournament random greedy beginner --games 5",
    ] {
        let (sandbox, line) = (Sandbox::default(), format!("{line} --out run --resume"));
        let whole = totals(&sandbox, &line);
        let journal = read(&sandbox, "run/games.jsonl");
        let lines: Vec<&str> = journal.lines().collect();
        sandbox
            .write("run/games.jsonl", [lines[7], lines[0], lines[4], &lines[2][..90]].join("\n"));
        assert_eq!(totals(&sandbox, &line), whole);
        assert!(read(&sandbox, "run/games.jsonl").starts_with(lines[7]));
        assert_eq!(read(&sandbox, "run/games.csv").lines().count() - 1, whole["games"]);
    }
}

#[test]
fn a_run_can_grow() {
    let sandbox = Sandbox::default();
    run(&sandbox, "tournament random greedy beginner --games 3 --out run").success();
    let line = "tournament random greedy beginner --games 8";
    assert_eq!(totals(&sandbox, &format!("{line} --out run --resume")), totals(&sandbox, line));
}

#[test]
fn a_changed_run_is_refused_and_left_as_it_was() {
    let sandbox = Sandbox::default();
    sandbox.write("book.txt", "Tiger|f5d6c3d3c4\n");
    let line = "match alphabeta,book=openings,file=book.txt random --out run";
    run(&sandbox, &format!("{line} --games 4 --depth 1")).success();
    let files = || ["manifest.json", "games.jsonl"].map(|it| read(&sandbox, &format!("run/{it}")));
    let before = files();
    let refusal = |flags: &str| run(&sandbox, &format!("{line} {flags}")).failure(1);
    assert_has(&refusal("--games 4 --depth 1"), &["add --resume"]);
    assert_has(&refusal("--resume --games 4 --depth 2"), &["limits.depth was 1, not 2"]);
    assert_has(&refusal("--resume --games 4 --depth 1 --seed 5"), &["seed was 1, not 5"]);
    assert_has(&refusal("--resume --games 2 --depth 1"), &["games was 4, not 2"]);
    sandbox.write("book.txt", "Cow|f5d6c5\n");
    assert_has(&refusal("--resume --games 4 --depth 1"), &["options.file was \"sha256:"]);
    assert_eq!(files(), before);
}

#[test]
#[cfg(unix)]
fn a_changed_outside_engine_is_refused() {
    let sandbox = Sandbox::default();
    let script = format!("exec '{}' gtp --engine random", othello_tests::binary().display());
    let play = || {
        run_with(
            &sandbox,
            "match --games 2 --out run --resume random",
            &["gtp,command=sh engine.sh"],
        )
    };
    sandbox.write("engine.sh", &script);
    play().success();
    sandbox.write("engine.sh", script + " --seed 2");
    assert_has(&play().failure(1), &["files.engine.sh was \"sha256:"]);
}

#[test]
fn a_damaged_folder_is_refused_at_its_place() {
    let sandbox = Sandbox::default();
    let line = "match random random --games 4 --workers 1 --out run --resume";
    run(&sandbox, line).success();
    let journal = read(&sandbox, "run/games.jsonl");
    let first = journal.lines().next().unwrap();
    for (extra, cause) in [
        ("nonsense", "this is no game"),
        (first, "game 1 is there twice"),
        (&first.replace("\"number\":1", "\"number\":9"), "this run has no game 9"),
    ] {
        sandbox.write("run/games.jsonl", format!("{journal}{extra}\n"));
        assert_has(&run(&sandbox, line).failure(1), &["games.jsonl, line 5", cause]);
    }
    sandbox.write("run/manifest.json", "{\"version\": 99}");
    assert_has(&run(&sandbox, line).failure(1), &["manifest.json", "format version 99"]);
}

#[test]
fn a_float_of_seventeen_digits_is_the_same_setting_when_it_is_read_back() {
    let sandbox = Sandbox::default();
    let line = "match mcts,simulations=8,exploration=1.4453871940548013 random --out run";
    totals(&sandbox, &format!("{line} --games 2"));
    assert_eq!(totals(&sandbox, &format!("{line} --games 4 --resume"))["games"], 4);
}
