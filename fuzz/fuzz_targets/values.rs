#![no_main]

othello_fuzz::target!(stored::values);
