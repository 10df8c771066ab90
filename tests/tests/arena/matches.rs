use std::collections::HashSet;

use othello_tests::Sandbox;
use serde_json::json;

use crate::*;

#[test]
fn the_totals_are_those_of_the_games_from_the_first_engines_side() {
    let sandbox = Sandbox::default();
    let totals = totals(&sandbox, "match greedy+discs random --games 60 --out run");
    let games = games(&sandbox, "run");
    let (mut margins, mut pairs) = (Vec::new(), [0; 5]);
    for [first, second] in games.as_chunks().0 {
        assert_eq!(first["opening"], second["opening"]);
        assert_eq!([&first["black"], &second["black"]], ["greedy+discs", "random"]);
        let pair = [first["margin"].as_i64().unwrap(), -second["margin"].as_i64().unwrap()];
        pairs[(pair[0].signum() + pair[1].signum() + 2) as usize] += 1;
        margins.extend(pair);
    }
    let [losses, draws, wins] =
        [-1, 0, 1].map(|it| margins.iter().filter(|m| m.signum() == it).count());
    let score = (wins as f64 + draws as f64 / 2.0) / 60.0;
    let expected = [
        ("games", 60.0),
        ("distinct_games", 60.0),
        ("wins", wins as f64),
        ("draws", draws as f64),
        ("losses", losses as f64),
        ("forfeits", 0.0),
        ("score", score),
        ("mean_margin", margins.iter().sum::<i64>() as f64 / 60.0),
        ("elo", 400.0 * (score / (1.0 - score)).log10()),
    ];
    for (key, value) in expected {
        assert!((totals[key].as_f64().unwrap() - value).abs() < 1e-6, "{key} in {totals}");
    }
    assert_eq!(totals["pentanomial"], json!(pairs));
    assert_eq!(texts(&games, "opening").into_iter().collect::<HashSet<_>>().len(), 30);
    assert_eq!(read(&sandbox, "run/games.csv").lines().count(), 61);
    assert_has(
        &read(&sandbox, "run/results.csv"),
        &[&format!("greedy+discs,random,60,{wins},{draws}")],
    );
}

#[test]
fn the_games_of_a_folder_read_like_any_others_in_the_order_of_their_numbers() {
    for flags in ["--game othello --player W", "--game othello6", "--game checkers"] {
        let sandbox = Sandbox::default();
        totals(&sandbox, &format!("match greedy random --games 6 --out run {flags}"));
        let played = games(&sandbox, "run");
        // A damaged line, then the games backwards and with their keys sorted.
        let lines = played.iter().rev().fold("{\"num".to_owned(), |all, it| format!("{all}\n{it}"));
        sandbox.write("run/games.jsonl", lines);
        let game = flags.split(' ').nth(1).unwrap();
        let converted = run(&sandbox, &format!("convert run - --json --game {game}")).json();
        assert_eq!(converted.len(), 6);
        for (record, played) in converted.iter().zip(&played) {
            assert_eq!(record["event"], format!("Game {}", played["number"]));
            for key in ["black", "white", "start"] {
                assert_eq!(record[key], played[key], "{key}");
            }
            let result = record["result"].as_i64().unwrap();
            let winner = [json!("white"), json!(null), json!("black")];
            assert_eq!(played["winner"], winner[(result.signum() + 1) as usize]);
            assert!(played["margin"].is_null() || played["margin"] == result);
        }
        let manifest = run(&sandbox, &format!("convert run/manifest.json - --game {game}"));
        assert_has(&manifest.stderr, &["manifest.json", "no game or position"]);
    }
}

#[test]
fn the_seed_decides_the_games_and_the_workers_do_not() {
    let sandbox = Sandbox::default();
    let play = |flags: &str, out: &str| {
        let line =
            format!("match negascout,hash=1 random --depth 2 --games 20 {flags} --out {out}");
        (totals(&sandbox, &line), games(&sandbox, out))
    };
    let alone = play("--workers 1", "a");
    assert_eq!(alone, play("--workers 2", "b"));
    assert_ne!(alone.1[0]["opening"], play("--seed 2", "c").1[0]["opening"]);
}

#[test]
fn every_game_can_be_played() {
    for game in ["othello6", "othello4", "checkers"] {
        let line = format!("match alphabeta random --depth 3 --games 10 --game {game}");
        let totals = totals(&Sandbox::default(), &line);
        assert!(
            totals["games"] == 10 && totals["forfeits"] == 0 && totals["wins"] != 0,
            "{totals}"
        );
        assert_eq!(totals["mean_margin"].is_null(), game == "checkers");
    }
}

#[test]
fn the_sprt_stops_early_either_way_or_stays_undecided() {
    let sandbox = Sandbox::default();
    for (engines, accepted) in [("amateur random", "H1"), ("random amateur", "H0")] {
        let totals = totals(&sandbox, &format!("match {engines} --sprt -20,20"));
        assert!(totals["sprt"]["accepted"] == accepted && totals["games"].as_u64() < Some(200));
    }
    let text = run(&sandbox, "match amateur random --sprt 0,5 --games 4 --beta 0.1").success();
    assert_has(&text, &["undecided", "-2.25 and +2.89", "pentanomial GSPRT, logistic Elo"]);
}

#[test]
fn duplicates_are_counted_and_warned_of() {
    let line = "match alphabeta+classic,depth=2 greedy+classic --games 10 --moves f5d6c3";
    let sandbox = Sandbox::default();
    let output = run_with(&sandbox, line, &["--json", "--out", "run"]);
    let games = games(&sandbox, "run");
    let distinct = texts(&games, "moves").into_iter().collect::<HashSet<_>>().len();
    assert_has(&output.stderr, &[&format!("{} of 10 games are duplicates", 10 - distinct)]);
    assert_eq!(totals_of(output)["distinct_games"], distinct);
}

#[test]
fn a_repeated_pair_is_no_evidence_and_ends_an_sprt() {
    let sandbox = Sandbox::default();
    let line = "match negascout+classic,hash=1 amateur --depth 2 --opening-count 1";
    let [once, often] = [2, 60].map(|games| totals(&sandbox, &format!("{line} --games {games}")));
    assert!(often["games"] == 60 && often["repeated_pairs"] == 29, "{often}");
    for key in ["pentanomial", "elo", "elo_low", "elo_high", "mean_margin", "margin_low"] {
        assert_eq!(once[key], often[key], "{key}");
    }
    let test = totals(&sandbox, &format!("{line} --sprt 0,10 --out run"));
    assert!(test["sprt"]["accepted"].is_null() && test["finished"] == true && test["games"] == 22);
    assert_eq!(totals(&sandbox, "merge run"), test);
    assert_has(&read(&sandbox, "run/report.html"), &["no new pair", "H1: leads by 10 Elo"]);
}

#[test]
fn saved_games_keep_the_score_depth_and_time_of_each_move() {
    let sandbox = Sandbox::default();
    // Black must pass after the opening.
    let start = "--moves d3c3b3b2f5a3a1c1";
    totals(&sandbox, &format!("match negascout,depth=3,hash=1 random --games 2 {start} --out run"));
    let found =
        &run(&sandbox, &format!("search --engine negascout,depth=3,hash=1 {start}pa --json"))
            .json()[0];
    let record = &run(&sandbox, "convert run - --json").json()[1];
    let (moves, reports) =
        (record["moves"].as_array().unwrap(), record["reports"].as_array().unwrap());
    for (ply, (mv, report)) in moves.iter().zip(reports).enumerate() {
        assert_eq!(report.is_null(), ply < 8 || mv == "pass", "{ply}");
    }
    for key in ["score", "unit", "kind", "depth", "nodes"] {
        assert_eq!(reports[9][key], found[key], "{key}");
    }
    assert!(reports[9]["seconds"].as_f64() > Some(0.0) && reports[10]["unit"] == "none");
}

#[test]
fn a_name_cannot_reorder_text_or_reach_a_terminal_through_any_result() {
    let (sandbox, name) = (Sandbox::default(), "a\u{9b}2J\u{202e}b");
    let line = "match --games 2 --json --out run random";
    let output = run_with(&sandbox, line, &[&format!("random,name={name}")]);
    let mut texts = vec![output.stdout.clone(), run(&sandbox, "convert run - --json").success()];
    assert_eq!(totals_of(output)["second"], name);
    let files = othello_tests::files_below(&sandbox.folder().join("run"));
    texts.extend(files.into_values().map(|bytes| String::from_utf8(bytes).unwrap()));
    assert_eq!(texts.iter().find(|text| text.contains(['\u{9b}', '\u{202e}'])), None);
}

#[test]
fn no_games_one_game_and_a_sweep_give_no_nan_or_infinity() {
    let sandbox = Sandbox::default();
    for count in [0, 1, 2, 8] {
        let line = format!("match alphabeta+classic random --depth 4 --games {count}");
        let totals = totals(&sandbox, &line);
        assert!(totals["games"] == count && totals["wins"] == count, "{totals}");
        assert_eq!(totals["elo"].as_f64().is_some_and(|elo| elo > 0.0), count >= 2);
        let mut text = run(&sandbox, &format!("{line} --out {count}")).success();
        for file in ["results.csv", "standings.csv", "results.json", "report.html"] {
            text += &read(&sandbox, &format!("{count}/{file}"));
        }
        assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
    }
}

#[test]
fn a_name_stays_text_everywhere() {
    let sandbox = Sandbox::default();
    let engine = "random,name==1+1\\,\"<script>\x1b[2J\n]";
    let text = run_with(&sandbox, "match --games 4 --out run random", &[engine]).success();
    assert_has(&text, &["=1+1,\"<script>\\u{1b}[2J\\n]"]);
    for file in ["run/games.csv", "run/results.csv"] {
        assert_has(&read(&sandbox, file), &[",\"'=1+1,\"\"<script>\\u{1b}[2J\\n]\","]);
    }
    let page = read(&sandbox, "run/report.html");
    assert_has(&page, &["&quot;&lt;script&gt;", "<svg"]);
    assert!(!page.contains("<script") && !page.contains("http") && !page.contains('\x1b'));
}

#[test]
fn wrong_flags_are_refused_with_what_is_allowed() {
    let sandbox = Sandbox::default();
    for (flags, code, cause) in [
        ("--games -2", 2, "from 0 to 1000000000"),
        ("--workers 0", 2, "from 1 to"),
        ("--sprt 5,0", 2, "less than"),
        ("--sprt nan,5", 2, "from -1000 to 1000"),
        ("--sprt 0,5 --alpha 1", 2, "from 0.0001 to 0.4"),
        ("--shard 0/2 --out run", 2, "K from 1 to N"),
        ("--timeout inf", 2, "from 0 to 1000000"),
        ("--resume", 1, "needs --out"),
        ("--shard 1/2", 1, "needs --out"),
        ("--moves e6f4e3f6g5d6e7f5c5", 1, "already over"),
    ] {
        assert_has(&run(&sandbox, &format!("match random random {flags}")).failure(code), &[cause]);
    }
}

#[test]
fn what_is_overridden_is_said() {
    let output = run(
        &Sandbox::default(),
        "match alphabeta,depth=3 random --depth 1 --games 2 --workers 9999",
    );
    assert_has(
        &output.stderr,
        &["workers lowered from 9999", "`alphabeta,depth=3` plays at depth 1"],
    );
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "plays 100,000 games"]
fn memory_does_not_grow_with_the_games() {
    let sandbox = Sandbox::default();
    let [few, many] = ["2000", "100000"].map(|games| {
        let args =
            ["match", "random", "random", "--workers", "2", "--games", games, "--out", games];
        let mut child = sandbox.command(&args).stdout(std::process::Stdio::null()).spawn().unwrap();
        let mut peak_kib: u64 = 0;
        while child.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let field = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
            peak_kib = field.map_or(peak_kib, |kib| kib.parse().unwrap());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        assert_eq!(saved(&sandbox, games).to_string(), games);
        peak_kib
    });
    // The openings and the hashes that find duplicates grow to a fixed size. The games are over 100 MB.
    assert!(few > 0 && many < few + 8 * 1024, "{few} KiB, then {many} KiB");
}
