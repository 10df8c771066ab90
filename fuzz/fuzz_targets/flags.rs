#![no_main]

othello_fuzz::target!(settings::flags);
