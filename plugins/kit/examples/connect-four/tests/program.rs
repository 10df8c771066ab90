//! The example's program, through each front end.

use othello_tests::Sandbox;
use othello_tests::web::Server;
use serde_json::{Value, json};

/// Black has three in the middle column, and wins at d4.
const THREE: &str = "d7a7d6a6d5b7";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::of(env!("CARGO_BIN_EXE_connect-four"));
    sandbox.write("config.toml", "game = 'connect4'\ntui.move_delay = 0");
    sandbox
}

fn run(sandbox: &Sandbox, line: &str) -> Vec<Value> {
    sandbox.run(&line.split(' ').chain(["--json"]).collect::<Vec<_>>()).json()
}

/// Every log of the one game that was played holds its `moves`.
#[cfg(unix)]
fn assert_logs_hold(sandbox: &Sandbox, moves: &str) {
    let logs = sandbox.folder().join("logs").read_dir().unwrap().map(|it| it.unwrap().path());
    // The table of results has no moves.
    let logs: Vec<_> = logs.filter(|path| path.extension().unwrap() != "csv").collect();
    assert_eq!(logs.len(), 2, "{logs:?}");
    for path in logs {
        let read = sandbox.run(&["convert", path.to_str().unwrap(), "-", "--to", "transcript"]);
        assert_eq!(read.success().trim(), moves, "{}", path.display());
    }
}

#[test]
fn the_help_names_the_game() {
    assert!(sandbox().run(&["--help"]).success().contains("checkers, connect4, othello"));
}

#[test]
fn no_column_fills_and_no_game_ends_before_the_seventh_ply() {
    assert_eq!(run(&sandbox(), "perft 7").pop().unwrap()["nodes"], 7u64.pow(7));
}

#[test]
fn every_searcher_finds_a_move_and_all_but_random_the_win() {
    let sandbox = sandbox();
    let search = |engine: &str| {
        let found = run(&sandbox, &format!("search --moves {THREE} --engine {engine}"));
        found.last().unwrap()["move"].as_str().unwrap().to_owned()
    };
    for engine in ["alphabeta", "greedy", "handicap", "mcts", "negascout"] {
        assert_eq!(search(&format!("{engine},nodes=2000")), "d4", "{engine}");
    }
    assert!(["a5", "b6", "c7", "d4", "e7", "f7", "g7"].contains(&search("random").as_str()));
}

#[test]
fn every_engine_of_the_built_in_config_plays_it() {
    let sandbox = sandbox();
    for engine in ["default", "analyst", "review", "beginner", "lose-1", "teacher-hard"] {
        let found = run(&sandbox, &format!("search --moves {THREE} --engine {engine} --depth 2"));
        assert_eq!(found.last().unwrap()["move"], "d4", "{engine}");
    }
}

#[test]
fn a_search_beats_chance_in_the_arena_even_from_a_child_process() {
    let line = "match negascout,depth=4,isolate=true random --games 10";
    let summary = run(&sandbox(), line).pop().unwrap();
    assert!(summary["games"] == 10 && summary["forfeits"] == 0, "{summary}");
    assert!(summary["wins"].as_u64() >= Some(7), "{summary}");
}

#[cfg(unix)]
#[test]
fn a_game_in_the_terminal_is_won_and_logged() {
    let sandbox = sandbox();
    let mut pty = othello_tests::pty::Pty::spawn(&sandbox.command(&[]));
    pty.shows("q quit").send("1").paste(THREE).shows("b7").send("d4\r").shows("Black wins");
    assert!(pty.send("q").wait().success());
    assert_logs_hold(&sandbox, &format!("{THREE}d4"));
}

#[cfg(unix)]
#[test]
fn a_game_that_is_left_names_this_program_to_go_on_with() {
    let sandbox = sandbox();
    let mut pty = othello_tests::pty::Pty::spawn(&sandbox.command(&[]));
    pty.shows("q quit").send("1d7\r").shows("White to move").send("q");
    pty.shows("connect-four --game connect4 --moves d7");
}

#[test]
fn a_game_on_the_page_ends_and_loads_back_from_every_format() {
    let sandbox = sandbox();
    let server = Server::start(&sandbox, &[]);
    let mut tab = server.tab();
    tab.start("connect4", [Value::Null, json!({ "engine": "amateur" })]);
    while tab.until(|it| it["status"]["is_thinking"] == false).view["status"]["verdict"].is_null() {
        let square = tab.view["board"]["choices"][0]["square"].clone();
        tab.tell(json!({ "type": "point", "square": square }));
    }
    assert_eq!(tab.view["game"]["is_turned"], false, "discs would fall upwards");
    assert!(tab.view["status"]["verdict"].as_str().unwrap().contains("White wins"));

    let games = tab.view["catalog"]["games"].as_array().unwrap().clone();
    let game = games.iter().find(|it| it["name"] == "connect4").unwrap();
    let texts = game["formats"].as_array().unwrap().iter().filter(|it| it["is_text"] == true);
    let formats: Vec<_> = texts.map(|it| &it["name"]).collect();
    assert!(formats.contains(&&json!("json")), "{game}");
    for format in formats {
        let answer = tab.ask(json!({ "type": "export", "format": format }));
        let mut other = server.tab();
        other.tell(json!({ "type": "paste", "text": answer["file"]["text"] }));
        assert_eq!(other.moves(), tab.moves(), "{format}");
    }
}
