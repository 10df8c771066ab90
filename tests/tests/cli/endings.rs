//! Closed pipes, full disks and signals.

#[cfg(unix)]
use std::io::{BufRead, BufReader, Read};
#[cfg(unix)]
use std::process::{Child, Stdio};

use crate::*;

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    let sandbox = Sandbox::default();
    for args in [&["--selfplay"][..], &["book", "dump"], &["config", "show"], &["--help"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(args).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]), "{args:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_failure() {
    for args in [&["--selfplay"][..], &["perft", "1"], &["--help"]] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = Sandbox::default().command(args).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{args:?}");
        assert!(String::from_utf8(output.stderr).unwrap().contains("standard output"));
    }
}

/// Sends `signal` once `watched` has shown `cue`, and waits for status 1.
#[cfg(unix)]
fn interrupt_after(child: &mut Child, signal: &str, watched: impl Read, cue: &str) {
    let mut lines = BufReader::new(watched).lines().map(Result::unwrap);
    lines.find(|line| line.contains(cue)).expect(cue);
    let kill = std::process::Command::new("kill").args([signal, &child.id().to_string()]).status();
    assert!(kill.unwrap().success());
    lines.for_each(drop);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_best_move_so_far() {
    let sandbox = Sandbox::default();
    let mut command = sandbox.command(&["search", "--no-book", "--depth", "100", "--json", "-v"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let diagnostics = child.stderr.take().unwrap();
    interrupt_after(&mut child, "-INT", diagnostics, "searching");
    let found: Value = serde_json::from_reader(child.stdout.take().unwrap()).unwrap();
    assert_eq!(found["kind"], "heuristic");
}

#[cfg(unix)]
#[test]
fn ctrl_c_or_a_closed_terminal_keeps_the_game() {
    let selfplay = ["selfplay", "--engine", "random", "--white", "alphabeta,depth=100"];
    let plain = ["play", "--plain"];
    for (args, signal, cue) in [
        (&selfplay[..], "-INT", "3. Black"),
        (&plain, "-INT", "to move:"),
        (&plain, "-HUP", "to move:"),
    ] {
        let sandbox = Sandbox::default();
        let mut command = sandbox.command(&[args, &["--moves", "f5d6"]].concat());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let (_open_input, text) = (child.stdin.take(), child.stdout.take().unwrap());
        interrupt_after(&mut child, signal, text, cue);
        assert!(logs(&sandbox, "log")[0].to_lowercase().replace(' ', "").starts_with("f5d6"));
    }
}
