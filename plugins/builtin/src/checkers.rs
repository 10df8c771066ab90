use othello_checkers::Checkers;
use othello_core::register;

use crate::game;

register!(game::<Checkers>("English draughts, or American checkers"));
