#![no_main]

othello_fuzz::target!(games::archive);
