use othello_tests::Sandbox;

use crate::*;

fn names(totals: &Value) -> Vec<&str> {
    texts(totals["engines"].as_array().unwrap(), "name")
}

#[test]
fn a_round_robin_rates_the_field_in_order_of_strength() {
    let sandbox = Sandbox::default();
    let line = "tournament random beginner alphabeta+classic,depth=3 --games 30";
    let totals = totals(&sandbox, line);
    assert_eq!(totals["games"], 90);
    let elos = [0, 1, 2].map(|engine| totals["engines"][engine]["elo"].as_f64().unwrap());
    assert!(elos.is_sorted() && elos.iter().sum::<f64>().abs() < 1e-6, "{elos:?}");

    let text = run(&sandbox, line).success();
    let last_row = text.lines().rfind(|row| row.starts_with("3  random")).unwrap();
    let against = |pairing: usize| {
        format!("{:.0}", totals["pairings"][pairing]["score"].as_f64().unwrap() * 100.0)
    };
    assert_eq!(
        last_row.split_whitespace().collect::<Vec<_>>()[2..],
        [&against(1), &against(0), "-"]
    );
}

#[test]
fn a_gauntlet_has_only_the_first_engines_pairings() {
    let totals =
        totals(&Sandbox::default(), "tournament --gauntlet greedy random random --games 2");
    let pairings = totals["pairings"].as_array().unwrap();
    assert_eq!(texts(pairings, "first"), ["greedy", "greedy"]);
    assert_eq!(texts(pairings, "second"), ["random", "random #2"]);
}

#[test]
fn a_grid_is_the_same_from_flags_and_from_a_file() {
    let sandbox = Sandbox::default();
    sandbox.write("plans/lines.txt", "f5d6\n");
    let flags = "tournament beginner --searchers alphabeta,random --evaluators discs,mobility \
                 --vary mobility.moves=5,20 --games 2 --depth 1 --openings plans/lines.txt";
    let from_flags = totals(&sandbox, flags);
    let varied = [5, 20].map(|it| format!("alphabeta+mobility,mobility.moves={it}"));
    assert_eq!(
        names(&from_flags),
        ["beginner", "alphabeta+discs", &varied[0], &varied[1], "random"]
    );

    let file = r#"
        version = 1
        engines = ["beginner"]
        searchers = ["alphabeta", "random"]
        evaluators = ["discs", "mobility"]
        games = 50
        depth = 1
        openings = "lines.txt"
        [vary]
        mobility.moves = [5, 20]
    "#;
    sandbox.write("plans/grid.toml", file);
    assert_eq!(totals(&sandbox, "tournament plans/grid.toml --games 2"), from_flags);
}

#[test]
fn a_grid_has_a_heat_map_of_its_ratings() {
    let sandbox = Sandbox::default();
    let line = "tournament amateur --searchers alphabeta,greedy,random --evaluators discs,classic \
                --games 4 --depth 2 --out run";
    let totals = totals(&sandbox, line);
    let text = run(&sandbox, "merge run").success();
    let map: Vec<Vec<&str>> = text
        .lines()
        .skip_while(|it| !it.starts_with("Evaluator"))
        .take(4)
        .map(|it| it.split("  ").map(str::trim).filter(|it| !it.is_empty()).collect())
        .collect();
    for engine in &totals["engines"].as_array().unwrap()[1..] {
        let name = engine["name"].as_str().unwrap();
        let (searcher, evaluator) = name.split_once('+').unwrap_or((name, "none"));
        let column = map[0].iter().position(|&it| it == searcher).unwrap();
        let cell = map.iter().find(|row| row[0] == evaluator).unwrap()[column];
        let elo: f64 = cell.split(' ').next().unwrap().parse().unwrap();
        assert!((elo - engine["elo"].as_f64().unwrap()).abs() <= 0.5, "{name}:\n{text}");
    }
    assert_has(&read(&sandbox, "run/report.html"), &["<table class=\"heat\">"]);
    assert!(
        !run(&sandbox, "tournament greedy random beginner --games 2")
            .success()
            .contains("Evaluator")
    );
}

#[test]
fn all_means_every_plugin_that_can_play() {
    let totals = totals(
        &Sandbox::default(),
        "tournament --searchers all --evaluators all --games 0 --hash 1",
    );
    let names = names(&totals);
    for name in ["random", "mcts", "mcts+discs", "negascout+classic", "greedy+positional"] {
        assert!(names.contains(&name), "{names:?}");
    }
    assert!(!names.contains(&"gtp") && !names.contains(&"negascout"));
}

#[test]
fn a_file_names_its_game_unless_a_flag_does() {
    let sandbox = Sandbox::default();
    sandbox.write("t.toml", "game = 'checkers'\nengines = ['random', 'greedy']\ngames = 2");
    assert_eq!(totals(&sandbox, "tournament t.toml")["game"], "checkers");
    assert_eq!(totals(&sandbox, "--game othello tournament t.toml")["game"], "othello");
}

#[test]
fn mistakes_are_refused_at_their_place() {
    let sandbox = Sandbox::default();
    for (line, parts) in [
        ("gmaes = 2", ["t.toml:2:1", "did you mean `games`"]),
        ("games = -2", ["t.toml:2:9", "from 0 to"]),
        ("depth = [1]", ["t.toml:2:9", "found array"]),
        ("engines = ['randmo']", ["t.toml:2:11", "did you mean `random`"]),
        ("searchers = ['randmo']", ["t.toml:2:13", "did you mean `random`"]),
        ("evaluators = ['dics']", ["t.toml:2:14", "did you mean `discs`"]),
        ("version = 2", ["t.toml:2:11", "format version 2, but this othello reads only version 1"]),
        ("games =", ["t.toml:2:", "games ="]),
    ] {
        sandbox.write("t.toml", format!("seed = 1\n{line}\n"));
        assert_has(&run(&sandbox, "tournament t.toml").failure(1), &parts);
    }
    assert_has(&run(&sandbox, "tournament random").failure(1), &["two engines or more"]);
    assert_has(&run(&sandbox, "tournament random greedy --vary dept=1,2").failure(1), &["`depth`"]);
    let huge = format!("tournament random{}", " --vary nodes=1,2,3,4,5,6,7,8,9".repeat(9));
    assert_has(&run(&sandbox, &huge).failure(1), &["up to 200 engines"]);
}
