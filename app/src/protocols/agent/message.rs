//! The server's JSON, and ours.

use othello_core::{Game, Position, Setup, Side};
use othello_host::{Result, bail, ensure};
use serde::Deserialize;
use serde_json::json;

/// A column and a row, from 0 at the top left.
pub type Cell = (u8, u8);

pub const GREETING: &str = r#"{"client":"agent"}"#;

pub fn play((x, y): Cell) -> String {
    json!({ "action": "move", "x": x, "y": y }).to_string()
}

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Seat(Side),
    State(State),
    GameOver(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub position: Position,
    /// The moves that the server will take, if it says.
    pub allowed: Option<Vec<Cell>>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Wire {
    Setup { player_id: u8 },
    State { board: Vec<Vec<u8>>, current_turn: u8, valid_actions: Option<Vec<Cell>> },
    GameOver { message: Option<String> },
}

impl Message {
    pub fn parse(game: Game, text: &str) -> Result<Self> {
        Ok(match serde_json::from_str(text)? {
            Wire::Setup { player_id } => Self::Seat(side("player_id", player_id)?),
            Wire::State { board, current_turn, valid_actions: allowed } => {
                let position = position(game, &board, side("current_turn", current_turn)?)?;
                Self::State(State { position, allowed })
            }
            Wire::GameOver { message } => Self::GameOver(message.unwrap_or_default()),
        })
    }
}

fn side(key: &str, player: u8) -> Result<Side> {
    match player {
        1 => Ok(Side::Black),
        2 => Ok(Side::White),
        _ => bail!("`{key}` holds {player}: the players are 1 and 2"),
    }
}

fn position(game: Game, board: &[Vec<u8>], mover: Side) -> Result<Position> {
    let size = usize::from(game.grid().size);
    let fits = board.len() == size && board.iter().all(|row| row.len() == size);
    ensure!(fits, "`board` is not {size} rows of {size}");
    let mut setup = Setup::new(0, 0, mover);
    for (y, row) in (0..).zip(board) {
        for (x, &player) in (0..).zip(row).filter(|&(_, &player)| player != 0) {
            let bit = game.square_at(x, y).map_or(0, |square| 1 << square);
            setup.pieces[side("board", player)?.index()] |= bit;
        }
    }
    Ok(game.position(&setup)?)
}
