//! `othello serve`, below its page. `tests/web` has the page in a browser.

mod opening;
mod visitors;

use std::io::{Read, Write};
use std::process::Command;

use othello_tests::web::{Server, Tab};
use othello_tests::{Sandbox, outside, repository};
use serde_json::{Value, json};

const PERSON: Value = Value::Null;

fn serve(sandbox: &Sandbox, config: &str, args: &[&str]) -> Server {
    sandbox.write("test.toml", format!("tui.move_delay = 0\n{config}"));
    Server::start(sandbox, &[&["--config", "test.toml"], args].concat())
}

fn engine(name: &str) -> Value {
    json!({ "engine": name })
}

fn paste(text: &str) -> Value {
    json!({ "type": "paste", "text": text })
}

fn between_people(server: &Server, moves: &str) -> Tab {
    let mut tab = server.tab();
    tab.start("othello", [PERSON, PERSON]).tell(paste(moves));
    tab
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in: {text}");
}

#[test]
fn it_listens_on_loopback_and_checks_host_and_origin() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &["--allow-host", "den.test"]);
    assert!(server.host.starts_with("127.0.0.1:"));
    let own = format!("Host: {}", server.host);
    assert_has(&server.get("/", &[&own]), "content-security-policy: default-src 'self'");
    assert_has(&server.get("/", &["Host: den.test"]), "200 OK");
    assert_has(&server.get("/../test.toml", &[&own]), "404 Not Found");
    for path in ["/", "/socket", "/none"] {
        assert_has(&server.get(path, &["Host: other.test"]), "403 Forbidden");
        assert_has(&server.get(path, &[&own, "Origin: http://other.test"]), "403 Forbidden");
    }

    let port = server.host.rsplit(':').next().unwrap();
    assert_has(&sandbox.run(&["serve", "--port", port]).failure(1), "cannot listen on");
    for flag in ["--max-games=0", "--max-searches=0", "--max-time=nan", "--address=here"] {
        sandbox.run(&["serve", flag]).failure(2);
    }
}

#[test]
fn every_game_plays_to_its_end_and_loads_back_from_every_format() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &[]);
    let mut tab = server.tab();
    let catalog = tab.until(|view| view.contains_key("catalog")).view["catalog"].clone();
    let games = catalog["games"].as_array().unwrap();
    assert_eq!(games.len(), 4);
    for game in games {
        tab.start(game["name"].as_str().unwrap(), [PERSON, engine("random")]);
        let is_over = |tab: &Tab| tab.view["status"]["verdict"].is_string();
        while !is_over(tab.until(|view| view["status"]["is_thinking"] == false)) {
            let square = tab.view["board"]["choices"][0]["square"].clone();
            tab.tell(json!({ "type": "point", "square": square }));
        }
        let formats = game["formats"].as_array().unwrap().iter();
        for format in formats.filter(|it| it["is_text"] == true).map(|it| &it["name"]) {
            let answer = tab.ask(json!({ "type": "export", "format": format }));
            let mut other = server.tab();
            other.start(game["name"].as_str().unwrap(), [PERSON, PERSON]);
            other.tell(paste(answer["file"]["text"].as_str().unwrap()));
            assert_eq!(other.moves(), tab.moves(), "{format}");
        }
    }
    assert!(!sandbox.folder().join("logs").exists(), "a visitor wrote a log");
}

#[test]
fn a_visitor_reaches_no_path_library_or_command() {
    let sandbox = Sandbox::default();
    let game = sandbox.write("game.txt", "f5d6");
    let server = serve(&sandbox, "", &[]);
    let mut tab = between_people(&server, "d3c3");
    let saved: Value = serde_json::from_str(tab.view["saved"].as_str().unwrap()).unwrap();
    let seats = [
        (engine("gtp"), "unknown engine"),
        (engine("nboard,command=touch ran"), "unknown engine"),
        (engine("amateur,hash=9999"), "unknown engine"),
        (engine("./plugin.so"), "unknown engine"),
        (json!({ "engine": "amateur", "evaluator": "pattern,weights=x" }), "unknown evaluator"),
        (json!({ "engine": "amateur", "command": "touch ran" }), "unknown field `command`"),
        (json!({ "engine": "amateur", "depth": "1,book=x" }), "not understood"),
    ];
    for (seat, cause) in seats {
        let new = json!({ "type": "new", "game": "othello", "seats": [seat, null] });
        assert_has(&tab.refusal(new), cause);
        assert_has(&tab.refusal(json!({ "type": "reseat", "seats": [seat, null] })), cause);
        let mut forged = saved.clone();
        forged["seats"] = json!([seat, null]);
        // A game that the store has would get its players from there.
        forged["record"]["moves"] = json!(["c4"]);
        let mut other = server.tab();
        other.ask(json!({ "type": "open", "saved": forged.to_string() }));
        assert!(other.view["game"]["seats"][0].is_null());
    }
    for path in [game.to_str().unwrap(), "game.txt"] {
        assert_has(&tab.refusal(paste(path)), "not pasted");
    }
    assert_has(&tab.refusal(json!({ "type": "export", "format": "txt" })), "unknown format");
    assert!(!sandbox.folder().join("ran").exists());
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &["--max-time", "2"]);
    let mut tab = between_people(&server, "f5d6");
    let limit = |key: &str, value: Value| json!({ "type": "reseat", "seats": [{ "engine": "amateur", key: value }, null] });
    let deep = format!(r#"{{"version":1,"record":{}{}}}"#, "[".repeat(127), "]".repeat(127));
    let requests = [
        (json!("hello"), "not understood"),
        (json!({ "type": "point", "square": 200 }), "no square 200"),
        (json!({ "type": "point", "square": 0 }), "a1"),
        (json!({ "type": "play", "text": "é" }), "é"),
        (json!({ "type": "new", "game": "chess", "seats": [null, null] }), "unknown game"),
        (json!({ "type": "open", "saved": "{" }), "not reopened"),
        (json!({ "type": "open", "saved": deep }), "recursion limit"),
        (limit("time", json!(2.5)), "0.001 to 2 seconds"),
        (limit("time", json!(-1)), "0.001 to 2 seconds"),
        (limit("depth", json!(0)), "from 1 to 100"),
        (limit("nodes", json!(1e30)), "`nodes` must be"),
        (paste("f5d6c4a1"), "move 4"),
        (paste(" "), "empty"),
        (paste(&"f5".repeat(525_000)), "limit of 1048576 bytes"),
    ];
    for (request, cause) in requests {
        assert_has(&tab.refusal(request), cause);
    }
    let _ = tab.socket.send(paste(&" ".repeat(2 << 20)).to_string().into());
    assert_has(&tab.farewell(), "limit of 2097152 bytes");
}

#[test]
fn steps_and_undo_go_over_a_pass() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &[]);
    let mut tab = between_people(&server, "d3");
    tab.tell(paste("c3b3b2f5a3a1c1e3"));
    let plies = [false, false, true, true, true].map(|forward| {
        tab.tell(json!({ "type": "step", "forward": forward })).view["board"]["ply"].clone()
    });
    assert_eq!(plies, [9, 7, 9, 10, 10]);
    assert_eq!(tab.tell(json!({ "type": "undo" })).moves().len(), 9);
    assert_eq!(tab.tell(json!({ "type": "undo" })).moves().len(), 7);
}

#[test]
fn a_kept_game_outlasts_its_engine() {
    let sandbox = Sandbox::default();
    let mut tab = {
        let server = serve(&sandbox, "engines.mine.searcher = 'random'", &[]);
        let mut tab = server.tab();
        tab.start("othello6", [engine("mine"), PERSON]).until(|view| view["board"]["ply"] == 1);
        tab
    };
    let elsewhere = Sandbox::default();
    let server = serve(&elsewhere, "", &[]);
    let mut later = server.tab();
    let answer = later.ask(json!({ "type": "open", "saved": tab.view.remove("saved") }));
    assert_has(answer["notice"].as_str().unwrap(), "unknown engine `mine`");
    assert_eq!(later.moves(), tab.moves());
}

/// What a tab of version 1 kept. Every later release must open it, so it never changes.
fn sample(game: &str) -> String {
    std::fs::read_to_string(repository().join(format!("tests/stored/v1/web/{game}.json"))).unwrap()
}

#[test]
fn the_games_that_version_1_kept_open_whole() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &[]);
    let mut tab = server.tab();
    let export = |tab: &mut Tab, format| {
        let answer = tab.ask(json!({ "type": "export", "format": format }));
        answer["file"]["text"].as_str().unwrap().to_owned()
    };

    tab.tell(json!({ "type": "open", "saved": sample("othello") }));
    assert_eq!(tab.moves(), ["f5", "d6", "c3", "d3", "c4", "b3"]);
    let seat = json!({
        "engine": "amateur", "evaluator": "discs", "time": 2.5, "depth": 2, "nodes": 50000
    });
    assert_eq!(tab.view["game"]["seats"], json!([PERSON, seat]));
    assert_eq!(tab.view["game"]["players"][1]["name"], "amateur+discs");
    tab.tell(json!({ "type": "scores", "on": true }));
    assert_eq!(tab.view["thought"]["line"], json!(["b3", "d7"]));
    assert_eq!(tab.view["thought"]["score"], "-3");
    assert_has(&export(&mut tab, "json"), r#""variations":[["f5","d6","c5","f4"]]"#);

    tab.tell(json!({ "type": "open", "saved": sample("checkers") }));
    assert_eq!(export(&mut tab, "transcript"), "B:W27,K30:B1,K10 | 10-6 27-24 6-9\n");
    let engines = [0, 1].map(|side| &tab.view["game"]["seats"][side]["engine"]);
    assert_eq!(engines, ["beginner", "random"]);
    assert_eq!(tab.view["status"]["is_paused"], true);
}

#[test]
fn a_game_that_version_2_kept_has_its_clock_its_notes_and_its_review() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &[]);
    let saved = std::fs::read_to_string(repository().join("tests/stored/web-v2/othello.json"));
    let mut tab = server.tab();
    tab.tell(json!({ "type": "open", "saved": saved.unwrap() }));
    assert_eq!(tab.moves(), ["f5", "d6", "c3", "d3", "c4", "b3", "b2"]);
    assert_eq!(tab.view["game"]["clock"], json!([5.0, 3.0]));
    assert_eq!(
        (&tab.view["note"]["comment"], &tab.view["note"]["sign"]),
        (&json!("Too soon"), &json!("?"))
    );
    assert_eq!(tab.view["moves"][2]["others"], json!(["c5"]));
    assert_eq!(tab.view["review"]["verdicts"][6]["is_mistake"], true);
}

#[test]
fn a_request_that_is_never_finished_is_dropped() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &[]);
    let mut streams: Vec<_> = (0..100).map(|_| server.connect()).collect();
    streams.iter_mut().for_each(|it| it.write_all(b"GET / HTTP/1.1\r\nHost: loc").unwrap());
    assert_has(&server.get("/", &["Host: localhost"]), "200 OK");
    for mut stream in streams {
        stream.read_to_end(&mut Vec::new()).expect("the server hangs up");
    }
}

#[test]
fn a_game_that_a_newer_release_kept_is_refused_by_its_version() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &[]);
    let mut tab = between_people(&server, "d3c3");
    for pointer in ["/version", "/record/version"] {
        let mut saved: Value = serde_json::from_str(&sample("othello")).unwrap();
        *saved.pointer_mut(pointer).unwrap() = 99.into();
        let refusal = tab.refusal(json!({ "type": "open", "saved": saved.to_string() }));
        assert_has(&refusal, "format version 99, but this othello reads only version");
    }
}

#[test]
fn a_search_of_any_size_ends_at_the_servers_time() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "engines.slow = { time = 9999 }", &["--max-time", "0.05"]);
    let endless = json!({ "engine": "alphabeta", "evaluator": "discs", "depth": 100 });
    let mut tab = server.tab();
    tab.start("othello", [endless, engine("slow")]).until(|view| view["board"]["ply"] == 2);
}

#[test]
fn a_closed_tab_stops_its_search_and_frees_its_place() {
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &["--max-time=9999", "--max-searches=1", "--max-games=2"]);
    let endless = json!({ "engine": "alphabeta", "evaluator": "discs", "time": 9999 });
    let (mut first, mut second) = (server.tab(), server.tab());
    first.start("othello", [endless, PERSON]).until(|view| view["thought"]["is_live"] == true);
    second.start("othello", [engine("random"), PERSON]);
    assert_has(&second.refusal(json!({ "type": "point", "square": 19 })), "engine's turn");
    assert_has(&server.tab().farewell(), "its limit of open games is 2");

    drop(first);
    second.until(|view| view["board"]["ply"] == 1);
    outside::await_that("a place is free", || server.tab().socket.read().unwrap().is_text());
}

#[test]
fn an_engine_of_the_config_plays_and_ends_with_the_server() {
    let sandbox = Sandbox::default();
    let mock = outside::mock("gtp", "none", "random");
    let command = json!(mock.strip_prefix("gtp,command=").unwrap());
    let config = format!(
        "engines.outside = {{ searcher = 'gtp', command = {command} }}\n\
         engines.broken = {{ searcher = 'gtp', command = './secret-place' }}"
    );
    let mut server = serve(&sandbox, &config, &[]);
    let mut tab = server.tab();
    tab.start("othello", [engine("outside"), engine("broken")]);
    tab.until(|view| view["status"]["has_failed"] == true);
    assert_eq!(tab.moves().len(), 1);
    let heard = json!(tab.view).to_string();
    assert!(!heard.contains("secret-place") && !heard.contains("mock_engine"), "{heard}");

    assert!(Command::new("kill").arg(server.child.id().to_string()).status().unwrap().success());
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
    outside::await_no_survivor(&sandbox);
}

#[test]
fn a_review_is_the_one_that_analyze_gives() {
    const GAME: &str = "f5d6c3d3c4b3b2";
    let sandbox = Sandbox::default();
    let server = serve(&sandbox, "", &[]);
    let mut tab = between_people(&server, GAME);
    tab.tell(json!({ "type": "review" })).until(|view| view["review"]["is_running"] == false);
    let shown = tab.view["review"]["verdicts"].as_array().unwrap();
    let shown: Vec<f64> =
        shown.iter().map(|it| it["loss"].as_str().unwrap().parse().unwrap()).collect();
    let tenths = |it: &Value| (it["loss"].as_f64().unwrap() * 10.0).round() / 10.0;
    let printed: Vec<f64> =
        sandbox.run(&["analyze", GAME, "--json"]).json().iter().map(tenths).collect();
    assert!(printed[6] > 2.0 && shown == printed, "{shown:?} {printed:?}");
}
