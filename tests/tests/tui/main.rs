//! The TUI in a real terminal.
#![cfg(unix)]

mod study;

use std::fs;
use std::process::Command;

use othello_tests::outside::await_no_survivor;
use othello_tests::pty::{Pty, eventually};
use othello_tests::{Sandbox, binary, repository};
use vt100::Color;

const WIPE_OUT: [&str; 9] = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"];

/// An engine that thinks until it is stopped.
const ENDLESS: [&str; 2] = ["--engine", "alphabeta,depth=60"];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("config.toml", "[tui]\nmove_delay = 0");
    sandbox
}

fn open(command: &Command) -> Pty {
    let mut pty = Pty::spawn(command);
    pty.shows("q quit");
    pty
}

/// A game in which the engine is thinking about its answer to f5.
fn thinking(command: &Command) -> Pty {
    let mut pty = open(command);
    pty.send("21f5\r").shows("White is thinking").shows("nodes");
    pty
}

/// Where the board's edges say that an Othello square is.
fn square(pty: &Pty, name: &str) -> (u16, u16) {
    let (letter, digit) = name.split_at(1);
    pty.until(name, |screen| {
        let rows: Vec<String> = screen.rows(0, screen.size().1.get()).collect();
        let letters = rows.iter().find(|row| row.split_whitespace().take(2).eq(["a", "b"]))?;
        let row = rows.iter().position(|row| row.trim_start().starts_with(digit))?;
        Some((letters.find(letter)? as u16, row as u16))
    })
}

fn click(pty: &mut Pty, name: &str) {
    let place = square(pty, name);
    pty.click(place);
}

/// The contents of each log with this extension.
fn logs(sandbox: &Sandbox, extension: &str) -> Vec<String> {
    let paths = fs::read_dir(sandbox.folder().join("logs")).unwrap().map(|it| it.unwrap().path());
    let wanted = paths.filter(|path| path.extension().is_some_and(|it| it == extension));
    wanted.map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn a_whole_game_against_the_engine_by_keyboard() {
    let sandbox = sandbox();
    let mut pty = open(&sandbox.command(&["--engine", "beginner"]));
    pty.send("\r").shows("Colour").send("\r").shows("Black to move");
    let is_over = |pty: &Pty| pty.screen().contents().contains("Game over");
    // Keys that come during the engine's turn are refused, so they need no timing.
    let played = eventually(|| is_over(pty.send("\t\r")).then_some(()));
    assert!(played.is_some(), "{}", pty.screen().contents());
    pty.shows("Saved in logs/").send("q");
    assert!(pty.wait().success());
    pty.is_restored().shows(" wins ");
    assert_eq!(["log", "txt", "csv"].map(|it| logs(&sandbox, it).len()), [1; 3]);
    assert!(logs(&sandbox, "csv")[0].contains("Player vs AI"));
}

#[test]
fn a_whole_game_by_mouse_and_another_after_it() {
    let sandbox = sandbox();
    let mut pty = open(&sandbox.command(&[]));
    pty.click_on("Player vs Player").shows("Black to move");
    for name in WIPE_OUT {
        click(&mut pty, name);
    }
    pty.shows("Black wins 13-0 (+64)").click_on("play again").shows("Black to move");
    pty.click_on("resign").shows("White wins: Black resigned").click_on("quit");
    assert!(pty.wait().success());
    let games: Vec<_> = logs(&sandbox, "log").iter().map(|it| it.replace(' ', "")).collect();
    assert_eq!(games.len(), 2);
    assert!(games.iter().any(|game| game.to_lowercase().contains(&WIPE_OUT.concat())), "{games:?}");
}

#[test]
fn a_puzzle_is_typed_and_played_out() {
    let sandbox = sandbox();
    let mut pty = open(&sandbox.command(&["--engine", "greedy"]));
    pty.send("42WB6/8/8/8/8/8/8/8\r1").shows("White wins 3-0 (+64)");
}

#[test]
fn a_click_on_a_grid_line_is_refused() {
    let sandbox = sandbox();
    let mut pty = open(&sandbox.command(&[]));
    pty.send("v1").shows("Black to move");
    let (column, row) = square(&pty, "f5");
    for line in [(column + 2, row), (column, row - 1)] {
        pty.click(line).shows("the line between two squares");
        pty.click((column + 1, row)).shows("White to move").send("u").shows("Black to move");
    }
}

#[test]
fn a_checkers_jump_by_mouse() {
    let sandbox = sandbox();
    let mut pty = open(&sandbox.command(&["--game", "checkers"]));
    pty.send("v1").paste("B:W6,15:B1").shows("1x").click_on("● │").shows("{●}");
    pty.click_on("• │").shows("│ • │   │20").click_on("• │").shows("Black wins");
}

#[test]
fn the_log_holds_the_line_on_the_screen_after_a_paste_and_an_undo() {
    let sandbox = sandbox();
    let mut pty = open(&sandbox.command(&[]));
    pty.send("1").paste("1. F5 d6\r\n2. C4 g5\r\n").paste("quit").shows("not pasted");
    pty.send("uuc3\rr").shows("Saved in logs/");
    assert!(logs(&sandbox, "log")[0].to_lowercase().replace(' ', "").starts_with("f5d6c3"));
}

#[test]
fn every_way_out_restores_the_terminal_and_keeps_the_game() {
    let ways: [fn(&mut Pty) -> &mut Pty; 4] =
        [|it| it.send("q"), |it| it.send("\x03"), |it| it.signal("TERM"), |it| it.signal("INT")];
    for leave in ways {
        let sandbox = sandbox();
        let mut pty = thinking(&sandbox.command(&ENDLESS));
        assert!(leave(&mut pty).wait().success());
        // Anything printed too early would have gone with the alternate screen.
        pty.is_restored().shows("The game is kept").shows("--moves f5");
    }
}

#[test]
fn a_closed_terminal_ends_the_program_and_the_game_is_offered_again() {
    for (keys, state) in [("1f5\r", "White to move"), ("21f5\r", "White is thinking")] {
        let sandbox = sandbox();
        open(&sandbox.command(&ENDLESS)).send(keys).shows(state).hang_up().wait();
        let mut pty = open(&sandbox.command(&[]));
        pty.click_on("1 unfinished").click_on("move 1").shows(state).shows("●  f5");
    }
}

/// Builds the plugins that misbehave, with `fault`, and gives the command that plays one.
fn plugin_with(sandbox: &Sandbox, fault: &str) -> Command {
    let mut cc = Command::new("cc");
    cc.current_dir(repository()).args(["-shared", "-fPIC", "-Iplugins/kit/abi/include"]);
    cc.args(["tests/plugins/faulty.c", &format!("-DFAULT=\"{fault}\""), "-o"]);
    assert!(cc.arg(sandbox.folder().join("faulty.so")).status().unwrap().success());
    sandbox.command(&["--plugin", "./faulty.so", "--engine", "reckless"])
}

#[test]
fn a_plugin_that_crashes_is_rebuilt_and_reloaded_in_the_same_game() {
    let sandbox = sandbox();
    let mut pty = open(&plugin_with(&sandbox, "crash"));
    pty.send("21f5\r").shows("White's engine failed").shows("reckless").shows("crashed");
    sandbox.write("faulty.so", "half a build");
    pty.send("l").shows("not reloaded").shows("●  f5");
    plugin_with(&sandbox, "none");
    pty.send("l").shows("Reloaded the plugins").shows("White played f4").shows("●  f5");
}

#[test]
fn a_closed_terminal_leaves_no_child_even_if_it_hangs() {
    let sandbox = sandbox();
    let mut pty = open(&plugin_with(&sandbox, "hang"));
    pty.send("21f5\r").shows("White is thinking");
    let note = || fs::read_to_string(sandbox.folder().join("hung.pid")).ok();
    let child = eventually(|| note().filter(|it| it.ends_with('\n'))).unwrap();
    assert_ne!(child.trim(), pty.id().to_string());
    pty.hang_up().wait();
    sandbox.write("pids", child);
    await_no_survivor(&sandbox);
}

/// An interactive shell that has the binary in `$OTHELLO`.
fn shell(sandbox: &Sandbox) -> Pty {
    let mut shell = Command::new("sh");
    shell.arg("-i").env("OTHELLO", binary());
    Pty::spawn(&sandbox.confine(shell))
}

#[test]
fn ctrl_z_hands_the_terminal_to_the_shell_until_fg() {
    let sandbox = sandbox();
    let mut pty = shell(&sandbox);
    pty.send("\"$OTHELLO\"\r").shows("q quit").send("1f5\r").shows("White to move");
    pty.send("\x1a").shows("Stopped").is_restored().send("fg\r").shows("White to move");
    click(&mut pty, "d6");
    pty.shows("Black to move").send("q").shows("--moves f5d6").is_restored();
}

#[test]
fn a_suspended_game_can_be_killed() {
    let sandbox = sandbox();
    let mut pty = shell(&sandbox);
    pty.send("\"$OTHELLO\" --moves f5d6\r").shows("Black to move").send("\x1a").shows("Stopped");
    pty.send("kill %1; bg; wait; echo ended $?\r").shows("ended 0").is_restored();
}

#[test]
fn resizing_mid_search_keeps_the_game_and_the_clicks_true() {
    let sandbox = sandbox();
    let mut pty = thinking(&sandbox.command(&ENDLESS));
    pty.resize(1, 1).resize(39, 5).shows("Too small").resize(400, 200).shows("White is thinking");
    pty.send("u").shows("Black to move");
    click(&mut pty, "d3");
    pty.shows("●  d3").resize(40, 14).shows("Black 4").send("q").shows("--moves d3");
}

#[test]
fn clicks_undo_and_resign_are_answered_while_the_engine_thinks() {
    let sandbox = sandbox();
    let mut pty = thinking(&sandbox.command(&ENDLESS));
    let place = square(&pty, "d6");
    for _ in 0..200 {
        pty.click(place);
    }
    pty.shows("it is the engine's turn").send("u").shows("Black to move");
    pty.send("d3\r").shows("White is thinking").send("r").shows("Black resigned").shows("Black  4");
}

#[test]
fn discs_stay_distinct_in_every_terminal() {
    for (name, value, has_color) in [
        ("LANG", "C", true),
        ("NO_COLOR", "1", false),
        ("TERM", "linux", false),
        ("COLORTERM", "truecolor", true),
    ] {
        let sandbox = sandbox();
        let mut pty = open(sandbox.command(&[]).env(name, value));
        pty.send("1").shows("Black to move");
        let [black, white] = ["e4", "d4"].map(|it| {
            let (column, row) = square(&pty, it);
            pty.screen().cell(row, column).unwrap().clone()
        });
        if name == "COLORTERM" {
            assert_ne!(black.fgcolor(), white.fgcolor());
        } else {
            assert_ne!(black.contents(), white.contents(), "{name}");
        }
        // A disc has both of its colours or neither, so it shows in a light theme too.
        let has_own = [white.fgcolor(), white.bgcolor()].map(|color| color != Color::Default);
        assert_eq!(has_own, [has_color; 2], "{name}");
        assert_eq!(pty.screen().contents().is_ascii(), name == "LANG");
    }
}

#[test]
fn without_a_full_terminal_the_plain_game_is_offered() {
    let sandbox = sandbox();
    assert!(sandbox.run(&[]).failure(1).contains("play --plain"));
    let mut pty = Pty::spawn(sandbox.command(&[]).env("TERM", "dumb"));
    assert!(!pty.wait().success());
    pty.is_restored().shows("play --plain");
}

/// Waits until another terminal is offered a game, since the screen does not wait for the disk.
fn await_entry(sandbox: &Sandbox) {
    let is_offered = || open(&sandbox.command(&[])).screen().contents().contains("1 unfinished");
    assert!(eventually(|| is_offered().then_some(())).is_some());
}

#[cfg(target_os = "linux")]
#[test]
fn moves_that_a_full_disk_refused_are_saved_on_quitting() {
    let sandbox = sandbox();
    let mut pty = shell(&sandbox);
    pty.send("trap '' XFSZ; exec \"$OTHELLO\" --moves f5\r").shows("q quit");
    await_entry(&sandbox);
    let limit_files = |pty: &Pty, size: &str| {
        let limit = [format!("--pid={}", pty.id()), format!("--fsize={size}:")];
        assert!(Command::new("prlimit").args(limit).status().unwrap().success());
    };
    limit_files(&pty, "0");
    pty.send("d6\r").shows("Not saved yet").send("m").shows("Main menu");
    limit_files(&pty, "unlimited");
    assert!(pty.send("q").wait().success());
    open(&sandbox.command(&[])).click_on("1 unfinished").shows("f5d6");
}

#[test]
fn quitting_fails_if_a_game_could_not_be_saved() {
    let sandbox = sandbox();
    let folder = sandbox.home().join("data/othello");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("store.sqlite"), "my notes ".repeat(100)).unwrap();
    let mut pty = open(sandbox.command(&[]).env("XDG_DATA_HOME", sandbox.home().join("data")));
    pty.send("1f5\r").shows("Not saved yet").send("q").shows("error: not saved");
    assert_eq!(pty.shows("--moves f5").wait().exit_code(), 1);
}

#[test]
fn the_store_is_in_the_data_folder_and_takes_in_the_state_folder() {
    let sandbox = sandbox();
    let old = sandbox.home().join(".local/state/othello/unfinished");
    fs::create_dir_all(&old).unwrap();
    let sample = repository().join("tests/stored/v1/tui/unfinished/study.json");
    fs::copy(sample, old.join("study.json")).unwrap();
    let mut command = sandbox.command(&[]);
    for data in [".local/share", "moved"] {
        match data {
            "moved" => command.env("XDG_DATA_HOME", sandbox.home().join(data)),
            _ => command.env_remove("XDG_DATA_HOME"),
        };
        open(&command).click_on("1 unfinished").click_on("move 9").shows("(f6)");
        assert!(sandbox.home().join(data).join("othello/store.sqlite").is_file());
    }
}

#[test]
fn a_game_outlives_a_kill() {
    let sandbox = sandbox();
    let mut pty = thinking(&sandbox.command(&ENDLESS));
    await_entry(&sandbox);
    pty.signal("KILL").wait();
    let mut pty = open(&sandbox.command(&[]));
    pty.shows("An unfinished game was kept").send("\r\r").shows("White is thinking").shows("●  f5");
}
