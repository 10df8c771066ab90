//! Filters, summaries and the page to hand over, on the command line.

use othello_tests::{Sandbox, repository, words};
use serde_json::{Value, json};

/// It has five games as `club.pgn`.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("club.pgn", std::fs::read(repository().join("tests/inputs/club.pgn")).unwrap());
    sandbox
}

#[test]
fn every_command_takes_the_same_games_for_a_filter() {
    let sandbox = sandbox();
    for (filter, dates) in [
        ("--by NORTH", "2021-01-10 2021-01-09 2020-04-04 2019-04-06"),
        ("--by nörth --as W", "2021-01-10"),
        ("--by north --as b --years 2020-", "2021-01-09 2020-04-04"),
        ("--years -2019", "2019-04-06 2018-04-07"),
        ("--event spring --by east", "2020-04-04 2018-04-07"),
    ] {
        let run = |command: &str| sandbox.run(&words(&format!("{command} {filter}"))).json();
        let found = |games: Vec<Value>| {
            let dates = games.iter().map(|it| it["date"].as_str().unwrap()[..10].to_owned());
            dates.collect::<Vec<_>>()
        };
        let dates = words(dates);
        assert_eq!(found(run("explore club.pgn --list")), dates, "{filter}");
        let mut converted = found(run("convert club.pgn - --to json"));
        converted.sort_by(|a, b| b.cmp(a));
        assert_eq!(converted, dates, "{filter}");
        assert_eq!(run("explore club.pgn --json")[0]["games"], dates.len());
        assert_eq!(run("analyze club.pgn --depth 1 --summary --json")[0]["games"], dates.len());
    }
}

#[test]
fn a_filter_that_is_faulty_or_finds_nothing_says_so() {
    let sandbox = sandbox();
    for command in ["explore club.pgn", "analyze club.pgn", "convert club.pgn out.pgn"] {
        let run = |filter| sandbox.run(&words(&format!("{command} {filter}")));
        assert!(run("--by nobody").failure(1).contains("no game of `nobody`"), "{command}");
        assert!(run("--years 2021-2019").failure(2).contains("the earlier one"));
        assert!(run("--as W").failure(2).contains("--by"));
    }
    assert!(!sandbox.folder().join("out.pgn").exists());
}

#[test]
fn a_list_has_the_games_behind_a_position_in_any_mirror_image() {
    let games = sandbox().run(&words("explore club.pgn --moves f5d6c3 --list")).json();
    let first = |game: &Value| json!([game["black"], game["white"], game["moves"][0]]);
    assert_eq!(
        games.iter().map(first).collect::<Vec<_>>(),
        [json!(["Nörth", "South", "e6"]), json!(["Nörth", "East", "f5"])]
    );
}

#[test]
fn a_summary_adds_up_the_player_s_own_verdicts() {
    let sandbox = sandbox();
    let run =
        |more: &str| sandbox.run(&words(&format!("analyze club.pgn --by north --depth 4 {more}")));
    let (verdicts, summary) = (run("--json").json(), run("--json --summary").json().remove(0));
    let own = || verdicts.iter().filter(|it| it["player"] == "Nörth");
    let sum =
        |items: Vec<&Value>, key| items.iter().map(|it| it[key].as_f64().unwrap()).sum::<f64>();
    for table in ["phases", "openings"] {
        let rows = summary[table].as_array().unwrap().iter().collect();
        assert!((sum(rows, "loss") - sum(own().collect(), "loss")).abs() < 0.1, "{summary}");
    }
    assert_eq!(
        sum(summary["phases"].as_array().unwrap().iter().collect(), "moves"),
        own().count() as f64
    );
    let worst = &summary["positions"][0];
    assert_eq!(
        json!([worst["moves"], worst["played"], worst["mistakes"]]),
        json!(["f5d6c3d3c4b3", "b2", 2])
    );
    assert!(run("--summary").success().contains("Discs lost by opening"));
}

#[test]
fn imposed_moves_are_not_graded() {
    let sandbox = Sandbox::default();
    sandbox.write("xot.pgn", "[Event \"XOT cup\"]\nf5 d6 c3 d3 c4 f4 f6 g5 e6 f7 *");
    let first = |more: &str| {
        sandbox.run(&words(&format!("analyze xot.pgn --depth 1 --json{more}"))).json()[0]["number"]
            .clone()
    };
    assert_eq!(["", " --imposed 0", " --imposed 3"].map(first), [9, 1, 4]);
    assert!(sandbox.run(&words("analyze xot.pgn --imposed 10")).failure(1).contains("every move"));
}

#[test]
fn a_listed_game_keeps_its_imposed_moves() {
    let sandbox = Sandbox::default();
    sandbox.write("one.pgn", "[Imposed \"3\"]\nf5 d6 c3 d3 *");
    let listed = sandbox.run(&words("explore one.pgn --list")).success();
    let verdicts = sandbox.run_with_input(&words("analyze - --depth 1 --json"), listed).json();
    assert_eq!(verdicts[0]["number"], 4);
}

#[test]
fn a_report_stands_alone_keeps_text_as_text_and_replaces_no_file() {
    let sandbox = sandbox();
    sandbox.write(
        "one.pgn",
        "[Black \"<script>\"]\nf5 d6 c3 (c5 {other}) d3 c4 b3 b2? {</style><img src=x>} *",
    );
    let report =
        |more: &str| sandbox.run(&words(&format!("analyze --depth 4 --report out.html {more}")));
    report("one.pgn").success();
    let page = std::fs::read_to_string(sandbox.folder().join("out.html")).unwrap();
    for part in ["&lt;script&gt;", "&lt;img src=x&gt;", "Move 7: Black played b2", "b2?", "other"] {
        assert!(page.contains(part), "no {part} in {page}");
    }
    assert!(["<script", "<img", "<link", "href=", "url("].iter().all(|it| !page.contains(it)));
    assert!(page.matches("<svg").count() >= 3);

    assert!(report("one.pgn").failure(1).contains("--force"));
    assert!(report("club.pgn --force").failure(1).contains("--game-number"));
    report("club.pgn --force --game-number 2").success();
}

#[test]
fn wthor_is_filtered_alike_before_and_after_its_games_are_replayed() {
    let sandbox = Sandbox::default();
    sandbox.write("two.wtb", std::fs::read(repository().join("fuzz/seeds/wthor/two")).unwrap());
    for (filter, count) in [
        ("--by 0 --as B --years 1999", 2),
        ("--by 1 --event tournament", 2),
        ("--by 0 --as W", 0),
        ("--years 2000-", 0),
        ("--event cup", 0),
    ] {
        for command in ["explore two.wtb --list", "convert two.wtb -"] {
            let run = sandbox.run(&words(&format!("{command} {filter}")));
            assert_eq!(run.stdout.lines().count(), count, "{command} {filter}");
            assert_eq!(run.stderr.contains("no game of `"), count == 0, "{run:?}");
        }
    }
}
