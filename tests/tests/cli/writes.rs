//! Nothing of the user's is replaced without `--force`, by any command.

use std::fs;

use othello_tests::{Output, Sandbox, files_below};

const MINE: &str = "mine\n";
const MATCH: &str = "match random random --games 2 --out run";

fn run(sandbox: &Sandbox, line: &str) -> Output {
    sandbox.run(&line.split(' ').collect::<Vec<_>>())
}

fn read(sandbox: &Sandbox, file: &str) -> String {
    fs::read_to_string(sandbox.folder().join(file)).unwrap()
}

/// Asserts that `line` refuses the user's `file` by name, and does nothing else.
#[track_caller]
fn assert_refused(sandbox: &Sandbox, line: &str, file: &str) {
    sandbox.write(file, MINE);
    let before = files_below(&sandbox.folder());
    let output = run(sandbox, line);
    assert_eq!(output.stdout, "", "{line}");
    let (error, name) = (output.failure(1), file.rsplit('/').next().unwrap());
    assert!(error.contains(name) && error.contains("--force"), "{line}: {error}");
    assert!(files_below(&sandbox.folder()) == before, "`{line}` has changed the folder");
}

#[test]
fn a_file_in_the_way_is_refused_until_it_is_forced() {
    let merge = format!("merge {}/tests/stored/v1/match", othello_tests::repository().display());
    for (line, file) in [
        (MATCH, "run/results.csv"),
        (MATCH, "run/games.jsonl"),
        (MATCH, "run/manifest.json"),
        (MATCH, "run/othello.written"),
        (&format!("{MATCH} --resume"), "run/results.json"),
        ("tournament random greedy --games 2 --out run", "run/report.html"),
        ("tune greedy+mobility --param mobility.moves --games 8 --out run", "run/games.csv"),
        (&format!("{merge} --out run"), "run/results.csv"),
        ("man pages", "pages/othello-match.1"),
        ("config init my.toml", "my.toml"),
        ("record f5d6 game.svg", "game.svg"),
        ("convert f5d6 game.ggf", "game.ggf"),
    ] {
        let sandbox = Sandbox::default();
        assert_refused(&sandbox, line, file);
        run(&sandbox, &format!("{line} --force")).success();
        assert_ne!(read(&sandbox, file), MINE, "{line}");
    }
}

#[test]
fn training_is_refused_before_its_first_game() {
    for (trainer, file) in [
        ("pattern", "pattern.weights"),
        ("pattern", "training.json"),
        ("pattern", "games/000003.games"),
        ("nnue", "curve.csv"),
        ("nnue", "after-000002.weights"),
        ("nnue", "checkpoint.state"),
        ("nnue", "uncalibrated.weights"),
        #[cfg(feature = "candle")]
        ("convnet", "curve.csv"),
        #[cfg(feature = "candle")]
        ("resnet", "checkpoint.safetensors"),
    ] {
        assert_refused(&Sandbox::default(), &format!("train {trainer} --out ."), file);
    }
}

#[test]
fn a_run_replaces_its_own_reports_unless_they_were_edited() {
    let (sandbox, resume) = (Sandbox::default(), format!("{MATCH} --resume"));
    sandbox.write("run/notes.txt", MINE);
    run(&sandbox, MATCH).success();
    run(&sandbox, &resume).success();
    assert_refused(&sandbox, &resume, "run/results.csv");
    run(&sandbox, &format!("{resume} --force")).success();

    let error = run(&sandbox, "merge run --out run --force").failure(1);
    assert!(error.contains("is to be merged"), "{error}");
    run(&sandbox, "match random greedy --games 4 --out run --force").success();
    assert_eq!(read(&sandbox, "run/games.jsonl").lines().count(), 4);
    assert_eq!(read(&sandbox, "run/notes.txt"), MINE);
}

#[test]
fn a_run_with_no_ledger_knows_its_reports_by_their_looks() {
    for line in [MATCH, "tune greedy+mobility --param mobility.moves --games 8 --out run"] {
        let (sandbox, resume) = (Sandbox::default(), format!("{line} --resume"));
        let lose_ledger = || fs::remove_file(sandbox.folder().join("run/othello.written")).unwrap();
        run(&sandbox, line).success();
        lose_ledger();
        run(&sandbox, &resume).success();
        lose_ledger();
        assert_refused(&sandbox, &resume, "run/results.csv");
    }
}

#[test]
fn the_same_man_pages_can_be_written_again() {
    let sandbox = Sandbox::default();
    assert_eq!(run(&sandbox, "man pages").success(), run(&sandbox, "man pages").success());
}

/// Plays a match in which the shell command `meddling` runs during the first move.
#[cfg(unix)]
fn match_with(sandbox: &Sandbox, meddling: &str) -> Output {
    let program = othello_tests::binary().display();
    let relay = format!(
        "while read -r line; do case $line in *genmove*) {meddling};; esac; echo \"$line\"; done"
    );
    sandbox.write("engine.sh", format!("{relay} | '{program}' gtp --engine random"));
    sandbox.run(&["match", "gtp,command=sh engine.sh", "random", "--games", "2", "--out", "run"])
}

#[test]
#[cfg(unix)]
fn a_file_that_appears_during_a_run_stays_and_so_does_the_report() {
    let sandbox = Sandbox::default();
    let error = match_with(&sandbox, "echo mine > run/results.csv").failure(1);
    assert!(error.contains("results.csv has appeared") && error.contains("results.new.csv"));
    assert_eq!(read(&sandbox, "run/results.csv"), MINE);
    assert_eq!(read(&sandbox, "run/results.new.csv").lines().count(), 2);
}

#[test]
#[cfg(unix)]
fn a_journal_that_is_removed_during_a_run_is_written_again() {
    let sandbox = Sandbox::default();
    match_with(&sandbox, "rm -f run/games.jsonl").success();
    assert_eq!(read(&sandbox, "run/games.jsonl").lines().count(), 2);
}

#[test]
#[cfg(unix)]
fn no_signal_leaves_a_draft() {
    use othello_tests::outside::{heard, mock};
    for signal in ["INT", "HUP", "KILL"] {
        let (sandbox, engine) = (Sandbox::default(), mock("gtp", "hang", "random"));
        let old = sandbox.write("out/chart.svg", MINE);
        let args =
            ["record", "f5d6", "out/chart.svg", "--force", "--view", "chart", "--engine", &engine];
        sandbox.interrupt(&args, signal, || heard(&sandbox).contains(&"(hanging)".to_owned()));
        assert_eq!(files_below(&sandbox.folder().join("out")), [(old, MINE.into())].into());
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_while_a_video_is_made_leaves_no_temporary_folder() {
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::ExitStatusExt;
    let sandbox = Sandbox::default();
    let ffmpeg = sandbox.write("bin/ffmpeg", "#!/bin/sh\nkill -s INT $PPID\nexit 1\n");
    fs::set_permissions(&ffmpeg, fs::Permissions::from_mode(0o755)).unwrap();
    let mut convert = sandbox.command(&["convert", "f5", "game.mp4"]);
    convert.env("PATH", ffmpeg.parent().unwrap()).env("TMPDIR", sandbox.folder());
    assert_eq!(convert.status().unwrap().signal(), Some(2));
    assert_eq!(sandbox.folder().read_dir().unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn ctrl_c_during_convert_leaves_no_draft() {
    use std::io::Write;
    use std::process::{Command, Stdio};
    let sandbox = Sandbox::default();
    let mut convert = sandbox.command(&["convert", "-", "games.ggf"]);
    let mut child = convert.stdin(Stdio::piped()).spawn().unwrap();
    // This is more than a pipe holds, so the command is at work once it is sent.
    child.stdin.as_mut().unwrap().write_all(&b"f5d6c3\n".repeat(12_000)).unwrap();
    let kill = format!("kill -s INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert!(!child.wait().unwrap().success());
    assert_eq!(sandbox.folder().read_dir().unwrap().count(), 0);
}

#[test]
fn a_file_is_not_converted_onto_itself_if_a_name_would_change() {
    let sandbox = Sandbox::default();
    for (name, format) in [("A [x]; y".to_owned(), "ggf"), ("x".repeat(3000), "pgn")] {
        let game = format!("[Black \"{name}\"]\n\n1. f5 d6 *\n");
        let path = sandbox.write("game.pgn", &game);
        let args = ["convert", "game.pgn", "game.pgn", "--force", "--to", format];
        let output = sandbox.command(&args).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("is not replaced"), "{output:?}");
        assert_eq!(std::fs::read_to_string(path).unwrap(), game);
    }
}
