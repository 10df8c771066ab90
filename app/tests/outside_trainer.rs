//! A program that registers trainers of its own and calls `othello::run`. It is its own test: with
//! `AS_PROGRAM` set it is that program, and otherwise it runs itself as one.

use std::process::{Command, ExitCode};
use std::{env, fs};

use othello_core::{Lab, OptionSpec, Plugin, Result, SelfPlay, Trainer, register};
use serde_json::json;

const AS_PROGRAM: &str = "OUTSIDE_TRAINER";

/// Writes how many plies each of some games took.
struct Lengths;

impl Trainer for Lengths {
    fn train(&self, lab: &dyn Lab) -> Result<()> {
        let options = lab.options();
        let mut engine = lab.engine(&lab.spec(Some(options.text("player")?))?)?;
        let plan = SelfPlay::new(1, lab.seed());
        let games = lab.self_play(&mut *engine, plan, 0..options.int("games")?)?;
        let mut lengths: Vec<usize> = games.iter().map(|game| game.line.moves().len()).collect();
        if options.flag("sorted")? {
            lengths.sort();
        }
        // A later write replaces an earlier one.
        lab.write(b"[]")?;
        lab.write(json!(lengths).to_string().as_bytes())?;
        lab.report("counted", &json!({ "games": games.len() }).to_string())
    }
}

register!(
    Plugin::new("lengths", "Count the plies of games")
        .option(OptionSpec::int("games", 1..=99, 3, "The games to play"))
        .option(OptionSpec::engine("player", "greedy", "Who plays"))
        .option(OptionSpec::flag("sorted", false, "Shortest first"))
        .trainer(None, Lengths)
);
register!(
    Plugin::new("clash", "Declares a flag of the program")
        .option(OptionSpec::flag("json", false, ""))
        .trainer(None, Lengths)
);

fn main() -> ExitCode {
    if env::var_os(AS_PROGRAM).is_some() {
        return othello::run();
    }
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str, status| {
        let mut command = Command::new(env::current_exe().unwrap());
        command.env_clear().env(AS_PROGRAM, "").env("HOME", folder.path());
        let output = command.current_dir(&folder).args(line.split(' ')).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}: {text}");
        text
    };
    let lengths = || -> Vec<usize> {
        serde_json::from_slice(&fs::read(folder.path().join("out")).unwrap()).unwrap()
    };

    assert_eq!(run("train lengths --out out", 0), "counted\n");
    assert_eq!(lengths().len(), 3);
    let again =
        "train lengths --out out --game othello4 --games 20 --sorted --player random --json";
    assert!(run(again, 1).contains("out exists already; --force replaces it"));
    assert!(run(&format!("{again} --force"), 0).starts_with("{\"games\":20}\n"));
    let lengths = lengths();
    assert!(lengths.len() == 20 && lengths.is_sorted() && lengths[19] < 24, "{lengths:?}");

    assert!(run("train lengths --out new --games 100", 2).contains("100 is not in 1..=99"));
    assert!(run("train lengths --out new --shard 1/2", 2).contains("unexpected argument"));
    assert!(run("train lengths --help", 0).contains("Who plays [default: greedy]"));
    assert!(run("train clash --out new", 1).contains("--json is the program's own"));
    assert!(run("plugins show lengths --json", 0).contains("\"kind\":\"trainer\""));

    // A trainer's options are flags, and no settings.
    assert!(!run("config init -", 0).contains("lengths"));
    fs::write(folder.path().join("config.toml"), "[options.lengths]\ngames = 5").unwrap();
    assert!(run("config check", 1).contains("unknown plugin `lengths`"));
    ExitCode::SUCCESS
}
