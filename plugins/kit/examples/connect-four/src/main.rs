//! The whole of `othello`, with one more game: `connect-four --game connect4`.

mod board;
mod notation;
mod threats;

use std::process::ExitCode;

use othello_core::{Plugin, register};

use crate::board::ConnectFour;
use crate::threats::Threats;

register!(othello_builtin::game::<ConnectFour>("Four in a row, on a 7x7 board"));
register!(
    Plugin::new("threats", "Counts the squares that would make four in a row, and the centre")
        .evaluator::<ConnectFour, _>(|_| Ok(Threats))
);

fn main() -> ExitCode {
    othello::run()
}

#[test]
fn the_game_and_all_its_plugins_conform() {
    othello_conformance::assert_conforms::<ConnectFour>(&othello_builtin::registry().unwrap());
}
