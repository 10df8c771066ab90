//! `agent`, against a server on loopback.

mod server;

use std::fs::File;

use othello_tests::Sandbox;
use othello_tests::conversation::Conversation;
use serde_json::{Value, json};
use tungstenite::Message;

use self::server::{Server, Table};

/// A search that ends only when it is stopped, unless few squares are left.
const ENDLESS: &str = "alphabeta+positional,depth=60";

fn agent(sandbox: &Sandbox, server: &Server, engine: &str, flags: &[&str]) -> Conversation {
    let mut command = sandbox.command(&["agent", &server.url(), "--engine", engine]);
    command.args(flags).stderr(File::create(sandbox.folder().join("stderr")).unwrap());
    Conversation::start(command)
}

fn stderr(sandbox: &Sandbox) -> String {
    std::fs::read_to_string(sandbox.folder().join("stderr")).unwrap()
}

#[test]
fn two_agents_play_round_after_round_whoever_begins() {
    let (server, sandboxes) = (Server::start(), [Sandbox::default(), Sandbox::default()]);
    let flags = ["--rounds", "4", "--json", "--seed", "1"];
    let mut black = agent(&sandboxes[0], &server, "amateur,book=true", &flags);
    let first = server.seat(1);
    let mut white = agent(&sandboxes[1], &server, "random", &flags);
    let (mut clients, mut passes) = ([first, server.seat(2)], 0);
    for round in 1..=4 {
        let mut table = Table::new(2 - round % 2);
        let message = table.play_out(&mut clients, round <= 2);
        let (lead, empty) = (table.count(1) - table.count(2), table.count(0));
        let margin = lead + lead.signum() * empty;
        for (agent, side, margin) in [(&mut black, "black", margin), (&mut white, "white", -margin)]
        {
            let line: Value = serde_json::from_str(&agent.until("{").concat()).unwrap();
            let expected =
                json!({ "round": round, "side": side, "margin": margin, "message": message });
            assert_eq!(line, expected);
        }
        passes += table.passes;
    }
    assert_ne!(passes, 0);
    assert_eq!([black.end(), white.end()], [Some(0); 2]);
    for sandbox in sandboxes {
        assert!(!stderr(&sandbox).contains("warning"), "{}", stderr(&sandbox));
        let games = sandbox.run(&["convert", "logs", "-", "--json"]).json();
        let is_whole = |game: &&Value| game["moves"].as_array().unwrap().len() >= 9;
        assert_eq!(games.iter().filter(is_whole).count(), 4);
    }
}

#[test]
fn the_book_serves_when_white_begins() {
    let (server, sandbox) = (Server::start(), Sandbox::default());
    let _agent = agent(&sandbox, &server, &format!("{ENDLESS},book=true"), &[]);
    let (mut client, mut table) = (server.seat(2), Table::new(2));
    client.send(table.state());
    table.play(client.next_move());
}

#[test]
fn it_answers_pings_while_it_thinks_and_drops_a_stale_move() {
    let (server, sandbox) = (Server::start(), Sandbox::default());
    let _agent = agent(&sandbox, &server, ENDLESS, &[]);
    let mut client = server.seat(1);
    client.send(Table::after("f5d6").state());
    for _ in 0..3 {
        client.ping();
    }
    // The round stops without `game_over`, and the next is the opponent's to begin.
    client.send(Table::new(2).state());
    client.ping();
    let mut last = Table { board: [[1; 8]; 8], turn: 1, passes: 0 };
    (last.board[4][5], last.board[4][4]) = (0, 2);
    client.send(last.state());
    assert_eq!(client.next_move(), [5, 4]);
}

#[test]
fn it_comes_back_after_losing_the_server_in_a_search() {
    let (server, sandbox) = (Server::start(), Sandbox::default());
    let _agent = agent(&sandbox, &server, &format!("{ENDLESS},book=true"), &[]);
    drop(server.connection());
    let mut client = server.seat(2);
    client.send(Table::after("d3c3b3b2f5a3a1c1").state());
    client.ping();
    drop(client);

    let (mut client, mut table) = (server.seat(1), Table::new(1));
    client.send(table.state());
    table.play(client.next_move());
    assert_eq!(stderr(&sandbox).matches("again in 0.25 s").count(), 2, "a seat resets the wait");
}

#[test]
fn a_full_server_is_tried_ever_more_slowly() {
    let (server, sandbox) = (Server::start(), Sandbox::default());
    let agent = agent(&sandbox, &server, "random", &["--retries", "3"]);
    for _ in 0..4 {
        server.greet().0.close(None).unwrap();
    }
    assert_eq!(agent.end(), Some(1));
    let cause = format!("{}/: the server closed the connection", server.url());
    let waits = ["0.25", "0.5", "1"].map(|wait| format!("{cause}. Trying again in {wait} s\n"));
    assert_eq!(stderr(&sandbox), format!("{}error: {cause}\n", waits.concat()));
}

#[test]
fn malformed_messages_change_nothing() {
    let (server, sandbox) = (Server::start(), Sandbox::default());
    let mut agent = agent(&sandbox, &server, "beginner", &[]);
    let (mut client, mut table) = (server.seat(1), Table::new(1));
    let state_with = |key: &str, value: Value| {
        let mut state = table.state();
        state[key] = value;
        state.to_string()
    };
    let malformed = [
        String::new(),
        "{".to_owned(),
        "null".to_owned(),
        "[".repeat(100_000),
        r#"{"type":"\u001b[2J"}"#.to_owned(),
        r#"{"type":"setup","player_id":3}"#.to_owned(),
        r#"{"type":"state"}"#.to_owned(),
        state_with("board", json!([[0, 1], [2]])),
        state_with("board", json!(vec![[7; 8]; 8])),
        state_with("current_turn", json!(-1)),
        state_with("valid_actions", json!("f5")),
    ];
    malformed.iter().for_each(|text| client.send(text));
    client.0.send(Message::binary(vec![0xff; 9])).unwrap();
    client.ping();
    client.send(state_with("unknown_key", json!(true)));
    table.play(client.next_move());
    client.send(json!({ "type": "game_over", "message": "\x1b[2J" }));
    assert_eq!(agent.until("Round"), [r"Round 1 as Black: \u{1b}[2J"]);
    let said = stderr(&sandbox);
    assert_eq!(said.matches("a message was ignored").count(), malformed.len() + 1, "{said}");
    assert!(!said.contains('\x1b'));

    // The agent may hang up before all of it is written.
    let _ = client.0.send(Message::text(" ".repeat(2 << 20)));
    server.seat(1).ping();
}

#[test]
fn the_servers_list_of_moves_has_the_last_word() {
    let (server, sandbox) = (Server::start(), Sandbox::default());
    let _agent = agent(&sandbox, &server, "beginner", &[]);
    let (mut client, mut state) = (server.seat(1), Table::new(1).state());
    state["valid_actions"] = json!([[0, 7]]);
    client.send(state);
    assert_eq!(client.next_move(), [0, 7]);
}

#[test]
fn a_bad_url_is_wrong_usage() {
    let stderr = Sandbox::default().run(&["agent", "wss://"]).failure(2);
    assert!(stderr.contains("TLS is not supported"), "{stderr}");
}
