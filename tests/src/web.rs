//! `othello serve`, and tabs that talk to it as its page does.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Map, Value, json};
use tungstenite::{Message, WebSocket};

use crate::Sandbox;
use crate::conversation::PATIENCE;

/// A running server, which is ended when this is dropped.
pub struct Server {
    /// Its process.
    pub child: Child,
    /// Its address and port.
    pub host: String,
}

impl Server {
    /// Starts a server on a free port.
    pub fn start(sandbox: &Sandbox, args: &[&str]) -> Self {
        let mut command = sandbox.command(&["serve", "--json", "--port", "0"]);
        let mut child = command.args(args).stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let announced: Value = serde_json::from_str(&line).expect("the server starts");
        let host = announced["url"].as_str().unwrap().split('/').nth(2).unwrap().to_owned();
        Self { child, host }
    }

    /// The whole response to a GET with these header lines.
    pub fn get(&self, path: &str, headers: &[&str]) -> String {
        let (mut stream, mut response) = (self.connect(), String::new());
        let headers = headers.join("\r\n");
        let request = format!("GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    /// A tab that has connected, and said nothing yet.
    pub fn tab(&self) -> Tab {
        let url = format!("ws://{}/socket", self.host);
        Tab { socket: tungstenite::client(url, self.connect()).unwrap().0, view: Map::new() }
    }

    /// A connection on which nothing has been said.
    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// One connection.
pub struct Tab {
    /// Its WebSocket.
    pub socket: WebSocket<TcpStream>,
    /// The latest of every part that it has been sent.
    pub view: Map<String, Value>,
}

impl Tab {
    /// Sends `request`, and gives the message that answers it.
    #[track_caller]
    pub fn ask(&mut self, request: Value) -> Value {
        self.answer(request.to_string().into())
    }

    /// Sends a file, as Open does, and waits for the answer.
    pub fn open(&mut self, file: Vec<u8>) -> Value {
        self.answer(file.into())
    }

    fn answer(&mut self, message: tungstenite::Message) -> Value {
        self.socket.send(message).unwrap();
        loop {
            let update = self.hear();
            if update.get("answered").is_some() {
                return update;
            }
        }
    }

    /// Sends a request that must be accepted.
    #[track_caller]
    pub fn tell(&mut self, request: Value) -> &mut Self {
        assert_eq!(self.ask(request).get("refusal"), None);
        self
    }

    /// Sends a request that must be refused and change nothing, and gives the reason.
    #[track_caller]
    pub fn refusal(&mut self, request: Value) -> String {
        let answer = self.ask(request);
        // What the tab keeps also changes whenever the store catches up.
        assert_eq!(
            answer.as_object().unwrap().keys().filter(|it| *it != "saved").count(),
            2,
            "{answer}"
        );
        answer["refusal"].as_str().expect("a refusal").to_owned()
    }

    /// Starts a game. A seat is an engine's, or null for a person.
    #[track_caller]
    pub fn start(&mut self, game: &str, seats: [Value; 2]) -> &mut Self {
        self.tell(json!({ "type": "new", "game": game, "seats": seats }))
    }

    /// Listens until the view is as `holds` wants it.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Map<String, Value>) -> bool) -> &mut Self {
        while !holds(&self.view) {
            self.hear();
        }
        self
    }

    /// The moves played, passes included.
    pub fn moves(&self) -> Vec<&str> {
        let moves = self.view["moves"].as_array().unwrap();
        moves.iter().filter_map(|it| it["text"].as_str()).collect()
    }

    /// The reason that the server gives for hanging up.
    pub fn farewell(&mut self) -> String {
        loop {
            if let Message::Close(frame) = self.socket.read().unwrap() {
                return frame.unwrap().reason.to_string();
            }
        }
    }

    #[track_caller]
    fn hear(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.socket.read().unwrap() {
                let update: Map<String, Value> = serde_json::from_str(&text).unwrap();
                self.view.extend(update.clone());
                return update.into();
            }
        }
    }
}
