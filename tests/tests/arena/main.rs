//! `match`, `tournament`, `merge` and `tune`.

mod class;
mod faults;
mod limits;
mod matches;
mod openings;
mod resume;
mod shards;
#[cfg(target_os = "linux")]
mod slurm;
mod tournaments;
mod tune;

use othello_tests::{Output, Sandbox};
use serde_json::Value;

/// Runs the words of `line`, and then the `more` arguments, which may hold spaces.
fn run_with(sandbox: &Sandbox, line: &str, more: &[&str]) -> Output {
    sandbox.run(&[&line.split(' ').collect::<Vec<_>>(), more].concat())
}

fn run(sandbox: &Sandbox, line: &str) -> Output {
    run_with(sandbox, line, &[])
}

/// The JSON of a run, without the times that differ from one to the next.
#[track_caller]
fn totals_of(output: Output) -> Value {
    let mut totals = output.json().pop().unwrap();
    for engine in totals.get_mut("engines").into_iter().flat_map(|it| it.as_array_mut().unwrap()) {
        engine["seconds"].take();
        engine["slowest_seconds"].take();
    }
    totals
}

#[track_caller]
fn totals(sandbox: &Sandbox, line: &str) -> Value {
    totals_of(run_with(sandbox, line, &["--json"]))
}

fn read(sandbox: &Sandbox, file: &str) -> String {
    std::fs::read_to_string(sandbox.folder().join(file)).unwrap_or_default()
}

/// How many games a folder holds so far.
fn saved(sandbox: &Sandbox, folder: &str) -> usize {
    read(sandbox, &format!("{folder}/games.jsonl")).matches('\n').count()
}

/// The games of a folder in order, without their times.
fn games(sandbox: &Sandbox, folder: &str) -> Vec<Value> {
    let journal = read(sandbox, &format!("{folder}/games.jsonl"));
    let mut games: Vec<Value> =
        journal.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    for game in &mut games {
        for (list, time) in [("usage", "nanoseconds"), ("usage", "slowest"), ("reports", "micros")]
        {
            game[list].as_array_mut().into_iter().flatten().for_each(|it| it[time] = 0.into());
        }
    }
    games.sort_by_key(|game| game["number"].as_u64());
    games
}

fn texts<'a>(objects: &'a [Value], key: &str) -> Vec<&'a str> {
    objects.iter().map(|object| object[key].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}
