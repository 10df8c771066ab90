//! config.toml, SPECs and the `config` commands.

use othello_tests::Sandbox;
use serde_json::{Value, json};

fn with_config(text: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("config.toml", text);
    sandbox
}

fn write_own_config(sandbox: &Sandbox, text: &str) {
    sandbox.write(sandbox.home().join(".config/othello/config.toml"), text);
}

/// The value in force for `key` and its source, or null.
fn setting(sandbox: &Sandbox, args: &[&str], key: &str) -> Value {
    let rows = sandbox.run(&[&["config", "show", "--json"], args].concat()).json();
    rows.iter()
        .find(|row| row["key"] == key)
        .map_or(Value::Null, |it| json!([it["value"], it["source"]]))
}

fn search(sandbox: &Sandbox, args: &[&str]) -> Value {
    sandbox.run(&[&["search", "--json"], args].concat()).json().remove(0)
}

#[test]
fn init_writes_a_sound_file_and_replaces_none() {
    let sandbox = Sandbox::default();
    sandbox.run(&["config", "init"]).success();
    assert!(sandbox.run(&["config", "check"]).success().contains("config.toml: no mistakes"));

    let path = sandbox.write("config.toml", "not [ toml");
    assert!(sandbox.run(&["config", "init"]).failure(1).contains("--force"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "not [ toml");
    sandbox.run(&["config", "init", "--force"]).success();
    sandbox.run(&["config", "init", "--user"]).success();
    let checked = sandbox.run(&["config", "check", "--json"]).json();
    assert_eq!(checked[0]["files"].as_array().unwrap().len(), 2);
}

#[test]
fn every_option_that_init_offers_can_be_switched_on() {
    let text = Sandbox::default().run(&["config", "init", "-"]).success();
    let switch_on = |line: &str| match line.strip_prefix("# ") {
        Some(rest) if rest.split(' ').nth(1) == Some("=") => format!("{rest}\n"),
        _ => format!("{line}\n"),
    };
    let text: String = text.replace("# [engines", "[engines").lines().map(switch_on).collect();
    assert!(text.contains("\nexploration = "));
    with_config(text).run(&["config", "check", "--config", "config.toml"]).success();
}

#[test]
fn what_show_prints_is_a_config_file() {
    let sandbox = with_config("[engines.'my own']\nsearcher = 'mcts'\nexploration = 2");
    let shown = sandbox.run(&["config", "show"]).success();
    let copy = setting(&with_config(shown), &[], "engines.my own.mcts.exploration");
    assert_eq!(copy[0], 2.0);
}

#[test]
fn one_line_swaps_the_evaluator_or_the_searcher() {
    let text = Sandbox::default().run(&["config", "init", "-"]).success();
    let discs = with_config(text.replace("evaluator = \"auto\"", "evaluator = \"discs\""));
    assert_eq!(search(&discs, &["--no-book", "--depth", "1"])["score"], 3.0);
    let random = with_config(text.replace("searcher = \"negascout\"", "searcher = \"random\""));
    assert_eq!(search(&random, &["--no-book"])["unit"], "none");
}

#[test]
fn each_layer_beats_the_one_below() {
    let sandbox = Sandbox::default();
    let depth = |args: &[&str]| search(&sandbox, &[&["--no-book"], args].concat())["depth"].clone();
    write_own_config(&sandbox, "default_engine = 'amateur'");
    assert_eq!(depth(&[]), 3);
    sandbox.write("config.toml", "\n[engines.amateur]\ndepth = 2");
    assert_eq!(depth(&[]), 2);
    assert_eq!(setting(&sandbox, &[], "engines.amateur.depth"), json!([2, "config.toml:3"]));
    assert_eq!(depth(&["--engine", "amateur,depth=4"]), 4);
    assert_eq!(depth(&["--engine", "amateur,depth=4", "--depth", "5"]), 5);
    assert_eq!(depth(&["--time", "500"]), 2);

    sandbox.write("named.toml", "default_engine = 'beginner'");
    assert_eq!(depth(&["--config", "named.toml"]), 1);
    assert_eq!(depth(&["--config", "named.toml", "--engine", "amateur"]), 3);
}

#[test]
fn a_depth_replaces_the_time_of_a_lower_layer() {
    let sandbox = with_config("engines.default.depth = 4");
    assert_eq!(setting(&sandbox, &[], "engines.default.time"), Value::Null);
    assert_eq!(setting(&sandbox, &[], "engines.default.threads"), json!([1, "automatic"]));
}

#[test]
fn the_named_levels_search_to_their_depths_in_both_games() {
    let people = [("beginner", 1), ("amateur", 3), ("professional", 5)];
    let teachers = [("teacher-easy", 2), ("teacher-normal", 4), ("teacher-hard", 6)];
    for (name, depth) in people.into_iter().chain(teachers) {
        for game in ["othello", "checkers"] {
            let found = search(&Sandbox::default(), &["--engine", name, "--game", game]);
            assert_eq!(found["depth"], depth, "{name} in {game}");
        }
    }
}

#[test]
fn a_spec_takes_options_flat_or_by_plugin() {
    for key in ["discs", "positional.discs"] {
        let spec = format!("greedy + positional, squares=0, mobility=0, {key}=7");
        assert_eq!(search(&Sandbox::default(), &["--engine", &spec])["score"], 21.0);
    }
}

#[test]
fn a_faulty_spec_is_refused_with_what_would_do() {
    for (spec, game, cause) in [
        ("negascot", "othello", "did you mean `negascout`"),
        ("alphabeta+positonal", "othello", "did you mean `positional`"),
        ("mcts,simulation=5", "othello", "did you mean `simulations`"),
        ("mcts,exploration=nan", "othello", "from 0 to"),
        ("alphabeta,depth", "othello", "expected key=value"),
        ("nnue", "othello", "as in `negascout+nnue`"),
        ("random+discs", "othello", "takes no evaluator"),
        ("alphabeta+positional", "checkers", "these do: "),
    ] {
        let error =
            Sandbox::default().run(&["search", "--engine", spec, "--game", game]).failure(1);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_mistake_is_named_with_its_file_line_and_nearest_name() {
    for (text, cause) in [
        ("\nthreds = 4", "did you mean `threads`"),
        ("[engines.default]\nthreds = 4", "did you mean `threads`"),
        ("[engines.default]\nthreads = 'four'", "`threads` must be a whole number"),
        ("[engines.default]\ntime = nan", "from 0.001 to"),
        ("[engines.default]\nevaluator = 'positonal'", "did you mean `positional`"),
        ("[options.mcts]\nexploraton = 1", "did you mean `exploration`"),
        ("[tui]\nmose = true", "did you mean `mouse`"),
        ("\ndefault_engine = 'amatuer'", "did you mean `amateur`"),
        ("\nexporters = ['cvs']", "unknown exporter `cvs`"),
        ("\nversion = 2", "format version 2"),
        ("\ngame = othello", "quot"),
    ] {
        for command in [&["config", "check"][..], &["search"]] {
            let error = with_config(text).run(command).failure(1);
            assert!(error.contains("config.toml:2:") && error.contains(cause), "{error}");
        }
    }
}

#[test]
fn check_finds_what_only_building_an_engine_shows() {
    let sandbox = with_config("[engines.mine]\nbook = 'openings'\nfile = 'lost.txt'");
    let error = sandbox.run(&["config", "check"]).failure(1);
    assert!(error.contains("engine `mine`") && error.contains("lost.txt"), "{error}");
}

#[test]
fn a_file_saved_on_windows_reads_alike_and_a_missing_named_one_is_an_error() {
    let sandbox = with_config("\u{feff}[engines.default]\r\ndepth = 2\r\n");
    assert_eq!(setting(&sandbox, &[], "engines.default.depth"), json!([2, "config.toml:2"]));
    assert!(sandbox.run(&["search", "--config", "lost.toml"]).failure(1).contains("lost.toml"));
}

#[test]
fn paths_are_relative_to_their_file() {
    let sandbox = Sandbox::default();
    let text = "log_folder = 'mes parties'\noptions.openings.file = 'début.txt'";
    sandbox.write("mon thé/config.toml", text);
    sandbox.write("mon thé/début.txt", "Mine|f5 f4");
    let args = ["selfplay", "--config", "mon thé/config.toml", "--depth", "1", "--json"];
    assert_eq!(sandbox.run(&args).json().last().unwrap()["opening"], "Mine");
    assert_eq!(sandbox.folder().join("mon thé/mes parties").read_dir().unwrap().count(), 3);
}

#[test]
fn a_found_file_loads_no_library() {
    let sandbox = with_config("libraries = ['absent.so']");
    let output = sandbox.run(&["search"]);
    assert_eq!(output.stderr.lines().count(), 1);
    assert!(output.stderr.contains("--config config.toml"), "{output:?}");
    output.success();
    assert!(sandbox.run(&["search", "--config", "config.toml"]).failure(1).contains("absent.so"));
}

#[cfg(unix)]
#[test]
fn a_found_file_runs_no_command() {
    for line in [
        "engines.mine.command = 'touch ran'",
        "engines.mine.gtp.command = 'touch ran'",
        "engines.mine.'gtp.command' = 'touch ran'",
        "options.gtp.command = 'touch ran'",
    ] {
        let sandbox = with_config(format!("engines.mine.searcher = 'gtp'\n{line}"));
        let error = sandbox.run(&["search", "--engine", "mine"]).failure(1);
        assert!(error.contains("--config config.toml"), "{error}");
        assert!(!sandbox.folder().join("ran").exists());
        sandbox.run(&["search", "--engine", "mine", "--config", "config.toml"]).failure(1);
        assert!(sandbox.folder().join("ran").exists(), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_found_file_cannot_move_a_trusted_command_to_another_folder() {
    for line in ["engines.mine.folder = 'elsewhere'", "options.gtp.folder = 'elsewhere'"] {
        let sandbox = with_config(line);
        sandbox.write("elsewhere/empty", "");
        write_own_config(&sandbox, "[engines.mine]\nsearcher = 'gtp'\ncommand = 'touch ran'");
        sandbox.run(&["search", "--engine", "mine"]).failure(1);
        assert!(sandbox.folder().join("ran").exists(), "{line}");
    }
}
