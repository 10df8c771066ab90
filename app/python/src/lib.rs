//! `othello._native`: the libraries as a Python extension module. The package in `../othello` gives
//! it signatures, types and documentation.
#![cfg(feature = "extension")]

mod analysis;
mod arrays;
mod background;
mod board;
mod dialogue;
mod engine;
mod errors;
mod flags;
mod games;
mod gate;
mod lab;
mod plugins;
mod session;

use std::ffi::OsString;
use std::process::ExitCode;

use othello_loader::python::{INTERPRETER, Interpreter};
use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        analysis::{book_values, review, solve},
        arrays::{Batch, Boards, symmetries},
        board::{Board, games},
        dialogue::converse,
        engine::Player,
        games::{Game, Reader, parse_games, read_games, write_games},
        gate::close,
        lab::{dataset, play_match, tournament},
        main,
        plugins::{Search, declare},
        session::configure,
        start,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Tells the libraries that this process is Python, and where the extension `module` is.
#[pyfunction]
fn start(executable: OsString, module: OsString) {
    let (executable, module) = (executable.into(), module.into());
    let (load, imported) = (plugins::load, plugins::imported);
    INTERPRETER.get_or_init(|| Interpreter { executable, module, load, imported });
}

/// Runs the `othello` program, and says whether it succeeded.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> bool {
    session::ignore_config();
    py.detach(|| othello::run_with(&arguments)) == ExitCode::SUCCESS
}
