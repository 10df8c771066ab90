//! Opening books, as their users meet them.

mod build;
mod built_in;
mod foreign;
mod learning;
mod measure;

use othello_tests::{Output, Sandbox, words};

fn run(sandbox: &Sandbox, line: &str) -> Output {
    sandbox.run(&words(line))
}

/// The move, the score and the depth of each line of `book show`.
fn show(sandbox: &Sandbox, arguments: &str) -> Vec<(String, f64, u64)> {
    let lines = run(sandbox, format!("book show --json {arguments}").trim()).json();
    let value = |it: &serde_json::Value| {
        Some((it["move"].as_str()?.to_owned(), it["score"].as_f64()?, it["depth"].as_u64()?))
    };
    lines.iter().map(|line| value(line).unwrap()).collect()
}

/// The positions of the book that the command `line` saves.
fn positions(sandbox: &Sandbox, line: &str) -> u64 {
    run(sandbox, &format!("book {line} --json")).json()[0]["positions"].as_u64().unwrap()
}

fn read(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    std::fs::read(sandbox.folder().join(name)).unwrap()
}
