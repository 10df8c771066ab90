//! The game server on loopback. It shares no rule with the product.

use std::io::ErrorKind;
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

/// So long that only a hang reaches it.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server(TcpListener);

impl Server {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    pub fn url(&self) -> String {
        format!("ws://{}", self.0.local_addr().unwrap())
    }

    pub fn connection(&self) -> TcpStream {
        let start = Instant::now();
        loop {
            match self.0.accept() {
                Ok((stream, _)) => {
                    stream.set_nonblocking(false).unwrap();
                    stream.set_nodelay(true).unwrap();
                    stream.set_read_timeout(Some(PATIENCE)).unwrap();
                    return stream;
                }
                Err(cause) => {
                    assert!(cause.kind() == ErrorKind::WouldBlock && start.elapsed() < PATIENCE)
                }
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// The next client, once it has said that it is an agent.
    pub fn greet(&self) -> Client {
        let mut client = Client(tungstenite::accept(self.connection()).unwrap());
        assert_eq!(client.receive(), json!({ "client": "agent" }));
        client
    }

    pub fn seat(&self, player: u8) -> Client {
        let mut client = self.greet();
        client.send(json!({ "type": "setup", "player_id": player }));
        client
    }
}

pub struct Client(pub WebSocket<TcpStream>);

impl Client {
    pub fn send(&mut self, message: impl ToString) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    pub fn receive(&mut self) -> Value {
        serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }

    pub fn next_move(&mut self) -> [usize; 2] {
        let message = self.receive();
        assert_eq!(message["action"], "move");
        ["x", "y"].map(|key| message[key].as_u64().unwrap() as usize)
    }

    /// Checks that the next thing from the client is the answer to a ping.
    pub fn ping(&mut self) {
        self.0.send(Message::Ping("there?".into())).unwrap();
        assert_eq!(self.0.read().unwrap(), Message::Pong("there?".into()));
    }
}

pub struct Table {
    pub board: [[u8; 8]; 8],
    pub turn: u8,
    pub passes: u32,
}

impl Table {
    pub fn new(first: u8) -> Self {
        let mut board = [[0; 8]; 8];
        (board[3][3], board[3][4], board[4][3], board[4][4]) = (2, 1, 1, 2);
        Self { board, turn: first, passes: 0 }
    }

    /// The table after a transcript that Black begins.
    pub fn after(moves: &str) -> Self {
        let mut table = Self::new(1);
        for square in moves.as_bytes().chunks(2) {
            table.play([square[0] - b'a', square[1] - b'1'].map(usize::from));
        }
        table
    }

    fn flips(&self, [x, y]: [usize; 2]) -> Vec<[usize; 2]> {
        let at = |[x, y]: [usize; 2]| self.board.get(y).and_then(|row| row.get(x)).copied();
        let directions = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
        let run = |(dx, dy): (isize, isize)| {
            let cell = |n: isize| [x.wrapping_add_signed(n * dx), y.wrapping_add_signed(n * dy)];
            let run: Vec<_> =
                (1..8).map(cell).take_while(|&it| at(it) == Some(3 - self.turn)).collect();
            let is_closed = at(cell(run.len() as isize + 1)) == Some(self.turn);
            if is_closed && self.board[y][x] == 0 { run } else { Vec::new() }
        };
        directions.flat_map(run).collect()
    }

    pub fn actions(&self) -> Vec<[usize; 2]> {
        (0..64).map(|n| [n % 8, n / 8]).filter(|&cell| !self.flips(cell).is_empty()).collect()
    }

    pub fn play(&mut self, cell: [usize; 2]) {
        assert!(self.actions().contains(&cell), "{cell:?} is illegal in {}", self.state());
        for [x, y] in self.flips(cell).into_iter().chain([cell]) {
            self.board[y][x] = self.turn;
        }
        self.turn = 3 - self.turn;
        if self.actions().is_empty() {
            self.turn = 3 - self.turn;
            self.passes += u32::from(!self.actions().is_empty());
        }
    }

    pub fn state(&self) -> Value {
        json!({
            "type": "state",
            "board": self.board,
            "current_turn": self.turn,
            "valid_actions": self.actions(),
        })
    }

    /// Plays the round out, and gives what `game_over` says. The last board is sent if `shows_end`.
    pub fn play_out(&mut self, clients: &mut [Client; 2], shows_end: bool) -> String {
        let tell =
            |clients: &mut [Client; 2], it: Value| clients.iter_mut().for_each(|to| to.send(&it));
        while !self.actions().is_empty() {
            tell(clients, self.state());
            self.play(clients[usize::from(self.turn) - 1].next_move());
        }
        if shows_end {
            tell(clients, self.state());
        }
        let [one, two] = [1, 2].map(|player| self.count(player));
        let message = match one.cmp(&two) {
            std::cmp::Ordering::Greater => format!("Player 1 Wins ({one}-{two})!"),
            std::cmp::Ordering::Less => format!("Player 2 Wins ({two}-{one})!"),
            std::cmp::Ordering::Equal => format!("Draw ({one}-{two})!"),
        };
        tell(clients, json!({ "type": "game_over", "message": message }));
        message
    }

    pub fn count(&self, player: u8) -> i64 {
        self.board.as_flattened().iter().filter(|&&disc| disc == player).count() as i64
    }
}
