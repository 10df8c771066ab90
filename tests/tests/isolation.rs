//! Engines in child processes: crashes, hangs and reloads.
#![cfg(unix)]

use std::fs;
#[cfg(target_os = "linux")]
use std::io::{BufRead, BufReader, Write};
use std::process::Command;
#[cfg(target_os = "linux")]
use std::process::Stdio;

use othello_tests::Sandbox;
use othello_tests::libraries::{compile, faulty, rust_library};
use othello_tests::pty::Pty;
#[cfg(target_os = "linux")]
use othello_tests::pty::eventually;
use serde_json::Value;

fn command(sandbox: &Sandbox, line: &str) -> Command {
    sandbox.command(&line.split(' ').chain(["--plugin", "faulty.so"]).collect::<Vec<_>>())
}

/// The totals of a match of two games, and its standard error.
fn duel(mut command: Command) -> (Value, String) {
    let output = command.args(["--games", "2", "--json"]).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    let lines = stdout.lines().map(|line| serde_json::from_str::<Value>(line).expect(line));
    let totals = lines.collect::<Vec<_>>().pop().expect(&stderr);
    assert_eq!(totals["games"], 2, "{stderr}");
    (totals, stdout + &stderr)
}

#[test]
fn a_crash_or_a_hang_forfeits_one_game_and_the_match_goes_on() {
    let sandbox = faulty(&[]);
    for (engine, reason) in [
        ("reckless,fault=crash", "searcher `reckless` crashed (signal: 11 (SIGSEGV)"),
        ("negascout+faulty,depth=2,fault=crash", "it last printed: last words"),
        ("reckless,fault=exit", "searcher `reckless` crashed (exit status: 0)"),
        ("reckless,fault=occupied", "illegal move d4"),
        ("reckless,fault=hang,time=0.05", "hung: it gave no move 2 s after its time was up"),
        ("reckless,fault=hang,clock=20", "searcher `reckless` hung"),
        ("negascout+faulty,depth=2,fault=hang", "evaluator `faulty` hung: it gave no sign of life"),
    ] {
        let mut command = command(&sandbox, &format!("match {engine},after=20 random"));
        command.env("OTHELLO_WATCHDOG", "3");
        let (totals, text) = duel(command);
        assert_eq!([&totals["forfeits"], &totals["losses"]], [2, 2], "{text}");
        assert!(text.contains(reason) && text.contains(" forfeits as Black in "), "{text}");
    }
}

#[test]
fn a_plugin_that_prints_and_reads_does_no_harm() {
    let sandbox = faulty(&[]);
    let (totals, text) = duel(command(&sandbox, "match reckless,fault=chatter,after=50 random"));
    assert_eq!(totals["forfeits"], 0, "{text}");
}

#[test]
fn a_crash_of_an_exporter_or_of_the_naming_book_keeps_the_game() {
    let sandbox = faulty(&["-DFAULT=\"crash\""]);
    sandbox.write("config.toml", "exporters = ['sloppy', 'txt']\n[options.dubious]\nafter = 7");
    let output = command(&sandbox, "selfplay --engine random,book=dubious").output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{stderr}");
    assert!(stderr.contains("exporter `sloppy`: it crashed"), "{stderr}");
    assert!(stderr.contains("book `dubious` crashed"), "{stderr}");
    let logs = sandbox.folder().join("logs").read_dir().unwrap();
    let logs: Vec<_> = logs.map(|it| fs::read_to_string(it.unwrap().path()).unwrap()).collect();
    assert!(matches!(&logs[..], [log] if log.contains("Dubious")), "{logs:?}");
}

#[test]
fn a_long_search_that_minds_its_stop_flag_is_not_hung() {
    let sandbox = faulty(&[]);
    let mut command = command(&sandbox, "search --engine reckless,fault=ponder,depth=9");
    let output = command.env("OTHELLO_WATCHDOG", "3").output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn two_engines_share_no_thread_locals() {
    let (sandbox, library) = (Sandbox::default(), rust_library("othello-test-plugins"));
    let forfeits = |rest: &str| {
        let [a, b] = [1, 2].map(|mark| format!("possessive,mark={mark}{rest}"));
        duel(sandbox.command(&["match", &a, &b, "--plugin", &library])).0["forfeits"].clone()
    };
    assert_eq!(forfeits(""), 0);
    assert_ne!(forfeits(",isolate=false"), 0, "the plugin should notice when they are shared");
}

#[test]
#[cfg(target_os = "linux")]
fn a_hung_child_does_not_outlive_a_killed_parent() {
    let sandbox = faulty(&[]);
    let mut command = command(&sandbox, "search --engine reckless,fault=hang,time=1000");
    let mut parent = command.stdout(Stdio::null()).spawn().unwrap();
    let note = || fs::read_to_string(sandbox.folder().join("hung.pid")).ok();
    let child: u32 = eventually(|| note()?.trim().parse().ok()).unwrap();
    assert_ne!(child, parent.id());
    parent.kill().unwrap();
    parent.wait().unwrap();
    // A dead process that nobody has reaped yet has no program.
    assert!(eventually(|| fs::read_link(format!("/proc/{child}/exe")).err()).is_some());
}

#[test]
fn a_game_survives_a_crash_and_goes_on_with_the_build_that_is_reloaded() {
    let sandbox = faulty(&["-DFAULT=\"crash\""]);
    let rebuild = |flags: &[&str]| compile(&sandbox, "tests/plugins/faulty.c", "faulty.so", flags);
    sandbox.write("config.toml", "[tui]\nmove_delay = 0");
    let mut pty = Pty::spawn(&command(&sandbox, "--engine reckless"));
    pty.shows("q quit").resize(200, 50).send("21f5\r").shows("searcher `reckless` crashed");

    rebuild(&["-DON_LOAD=abort()"]);
    pty.send("l").shows("not reloaded").shows("SIGABRT");
    rebuild(&["-DFAULT=\"pass\""]);
    pty.send("l").shows("illegal move pass");
    rebuild(&[]);
    pty.send("l").shows("Black to move").shows("f5").shows("f4");
}

#[test]
#[cfg(target_os = "linux")]
fn an_engine_that_restarts_keeps_the_build_that_was_loaded() {
    let sandbox = faulty(&[]);
    let mut gtp = command(&sandbox, "gtp --engine reckless,fault=crash,after=5");
    let mut gtp = gtp.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = gtp.stdin.take().unwrap();
    let mut replies = BufReader::new(gtp.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut ask = |line: &str| {
        writeln!(input, "{line}").unwrap();
        replies.find(|reply| !reply.is_empty()).unwrap().to_lowercase()
    };
    assert_eq!(ask("genmove black"), "= d3");
    assert!(ask("genmove white").contains("crashed"));
    compile(&sandbox, "tests/plugins/faulty.c", "faulty.so", &["-DVERSION=999"]);
    ask("clear_board");
    assert_eq!(ask("genmove black"), "= d3");
    ask("quit");
    assert!(gtp.wait().unwrap().success());
}
