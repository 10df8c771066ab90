//! An evaluator, which most searchers need.

use othello_core::{Evaluator, Worker};

use crate::board::{CENTRE, ConnectFour, completions};

pub struct Threats;

impl Evaluator<ConnectFour> for Threats {
    fn worker(&self) -> Box<dyn Worker<ConnectFour> + '_> {
        Box::new(|board: &ConnectFour| {
            let worth = |discs: u64| {
                let threats = completions(discs) & board.empty();
                (40 * threats.count_ones() + 15 * (discs & CENTRE).count_ones()) as i32
            };
            worth(board.mover) - worth(board.opponent)
        })
    }

    fn is_symmetric(&self) -> bool {
        true
    }
}
