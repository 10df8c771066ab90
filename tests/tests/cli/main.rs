//! The commands that print a result, and what all commands share.

mod endings;
mod flags;
mod listings;
mod positions;
mod search;
mod selfplay;
mod writes;

use othello_tests::Sandbox;
use serde_json::{Value, json};

const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";
/// Black must pass, and White can then play only c1.
const MUST_PASS: &str = "WB6/8/8/8/8/8/8/8";

fn search(args: &[&str]) -> Value {
    let mut objects = Sandbox::default().run(&[&["search", "--json"], args].concat()).json();
    assert_eq!(objects.len(), 1);
    objects.remove(0)
}

fn logs(sandbox: &Sandbox, suffix: &str) -> Vec<String> {
    let files = sandbox.folder().join("logs").read_dir().into_iter().flatten();
    let paths = files.map(|file| file.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == suffix));
    paths.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}
