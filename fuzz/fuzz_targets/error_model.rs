#![no_main]

othello_fuzz::target!(stored::error_model);
