#![no_main]

othello_fuzz::target!(games::transcript);
