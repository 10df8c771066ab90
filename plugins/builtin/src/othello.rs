use othello_board::{Othello, Othello4, Othello6};
use othello_core::register;

use crate::game;

register!(game::<Othello>("Othello on the usual 8x8 board"));
register!(game::<Othello6>("Othello on a 6x6 board"));
register!(game::<Othello4>("Othello on a 4x4 board"));
