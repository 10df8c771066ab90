//! What Windows does in its own way. Under Wine, which has no compiler, `.ci/windows` runs these.
#![cfg(windows)]

mod engines;
mod files;
mod plugins;

use std::fs::{self, File};
use std::process::{Child, Stdio};

use othello_tests::outside::await_that;
use othello_tests::{Sandbox, binary, words};
use serde_json::{Value, json};

/// The last JSON object of the words of `line`, and then the `more` arguments, which may hold spaces.
#[track_caller]
fn last(sandbox: &Sandbox, line: &str, more: &[&str]) -> Value {
    sandbox.run(&[&words(line), more, &["--json"]].concat()).json().pop().unwrap()
}

fn start(sandbox: &Sandbox, args: &[&str]) -> Child {
    sandbox.command(args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn kill(mut child: Child) {
    assert_eq!(child.try_wait().unwrap(), None, "it has ended by itself");
    child.kill().unwrap();
    child.wait().unwrap();
}

/// Puts a copy of the program at `name`, and gives its full path.
fn copy_program(sandbox: &Sandbox, name: &str) -> String {
    sandbox.write(name, fs::read(binary()).unwrap()).to_str().unwrap().to_owned()
}

/// Windows lets no one write to a program that is running.
fn is_running(program: &str) -> bool {
    File::options().write(true).open(program).is_err()
}

#[test]
fn it_plays_and_solves() {
    let sandbox = Sandbox::default();
    let text = sandbox.run_with_input(&words("play --plain --engine amateur"), "f5\r\n").success();
    assert!(text.contains("Moves so far: f5"), "{text}");
    sandbox.run(&words("selfplay --engine negascout,depth=4,threads=2")).success();
    assert!(sandbox.folder().join("logs").read_dir().unwrap().count() > 0);
    let solved = last(&sandbox, "solve --game othello4", &[]);
    assert_eq!((&solved["kind"], &solved["score"]), (&json!("exact"), &json!(-10.0)));
}
