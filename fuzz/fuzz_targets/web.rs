#![no_main]

othello_fuzz::target!(messages::web);
