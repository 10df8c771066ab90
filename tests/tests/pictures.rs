//! `record`, and pictures as logs.

use std::fs;
use std::process::Command;

use othello_tests::Sandbox;

const QUICK_GAME: [&str; 5] = ["selfplay", "--engine", "beginner", "--seed", "1"];

fn text(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.folder().join(name)).unwrap()
}

fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.folder().join(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn suffixes_of_logs(sandbox: &Sandbox) -> Vec<String> {
    names(sandbox, "logs").iter().map(|name| name.split_once('.').unwrap().1.to_owned()).collect()
}

#[test]
fn every_game_is_drawn_in_every_format() {
    let sandbox = Sandbox::default();
    for (game, moves) in [("othello", "f5d6"), ("othello4", "b1"), ("checkers", "11-15 22-18")] {
        for (suffix, magic) in [("svg", &b"<svg"[..]), ("PNG", b"\x89PNG"), ("gif", b"GIF89a")] {
            let name = format!("{game}.{suffix}");
            sandbox.run(&["record", moves, &name, "--game", game, "--width", "200"]).success();
            assert!(fs::read(sandbox.folder().join(&name)).unwrap().starts_with(magic), "{name}");
        }
    }
}

#[test]
fn a_whole_game_makes_a_gif_of_under_a_megabyte() {
    let sandbox = Sandbox::default();
    sandbox.run(&QUICK_GAME).success();
    let log = names(&sandbox, "logs").pop().unwrap();
    sandbox.run(&["record", &format!("logs/{log}"), "game.gif"]).success();
    let size = fs::metadata(sandbox.folder().join("game.gif")).unwrap().len();
    assert!((100_000..1_000_000).contains(&size), "{size}");
}

#[test]
fn so_does_a_game_of_272_moves() {
    let sandbox = Sandbox::default();
    sandbox.write("game.txt", include_str!("long_checkers_game.txt").replace('\n', " "));
    sandbox.run(&["record", "game.txt", "game.gif", "--game", "checkers"]).success();
    let size = fs::metadata(sandbox.folder().join("game.gif")).unwrap().len();
    assert!((100_000..1_000_000).contains(&size), "{size}");
}

#[test]
fn a_position_may_begin_with_an_empty_square() {
    let sandbox = Sandbox::default();
    let position = format!("{0}OX------XO{0} O", "-".repeat(27));
    sandbox.run(&["record", "--width", "200", &position, "a.svg"]).success();
    assert!(text(&sandbox, "a.svg").contains("White to move"));
}

#[test]
fn an_unknown_flag_is_not_taken_for_a_position() {
    for flag in ["--bogus", "-x", "--a-long-and-unknown-flag"] {
        for args in [[flag, "f5", "a.png"], ["f5", flag, "a.png"], ["f5", "a.png", flag]] {
            let error = Sandbox::default().run(&[&["record"], &args[..]].concat()).failure(2);
            assert!(error.lines().next().unwrap().contains(flag), "{error}");
        }
    }
}

#[test]
fn flags_choose_the_game_and_the_moves_and_beat_the_config() {
    let sandbox = Sandbox::default();
    sandbox.write("config.toml", "[options.svg]\nview = 'board'\nwidth = 300");
    sandbox.write("games.txt", "d3c3\r\nf5d6c3d3c4f4\r\n");
    let flags = ["--game-number", "2", "--until", "5", "--width", "400"];
    sandbox.run(&[&["record", "games.txt", "a.svg"], &flags[..]].concat()).success();
    let svg = text(&sandbox, "a.svg");
    assert!(svg.contains(r#"width="400""#) && svg.contains(">5. c4<") && svg.contains("Tiger"));
    assert_eq!(svg.matches(">5<").count(), 1, "only the row is numbered 5");
}

#[test]
fn a_game_without_scores_is_searched_for_its_chart() {
    let sandbox = Sandbox::default();
    sandbox.write("game.ggf", "(;GM[Othello]TY[8]RE[+64:r]BO[8 ---------------------------O*------*O--------------------------- *]B[F5]W[D6]B[C3];)");
    sandbox.run(&["record", "game.ggf", "a.svg", "--view", "chart"]).success();
    let svg = text(&sandbox, "a.svg");
    assert!(svg.contains("in discs") && svg.contains("White resigns"), "{svg}");
    let engine = ["--engine", "mcts,simulations=50", "--force"];
    sandbox
        .run(&[&["record", "game.ggf", "a.svg", "--view", "chart"], &engine[..]].concat())
        .success();
    assert!(text(&sandbox, "a.svg").contains("win rate"));
}

#[test]
fn the_config_and_othello_graph_choose_pictures_as_logs() {
    let sandbox = Sandbox::default();
    assert!(
        sandbox.command(&QUICK_GAME).env("OTHELLO_GRAPH", "1").output().unwrap().status.success()
    );
    assert_eq!(suffixes_of_logs(&sandbox), ["csv", "log", "png", "txt"]);

    let sandbox = Sandbox::default();
    sandbox
        .write("config.toml", "exporters = ['svg', 'png', 'chart']\n[options.chart]\nwidth = 200");
    assert!(
        sandbox.command(&QUICK_GAME).env("OTHELLO_GRAPH", "1").output().unwrap().status.success()
    );
    assert_eq!(suffixes_of_logs(&sandbox), ["chart.png", "png", "svg"]);
}

#[test]
fn bad_input_is_named_and_writes_nothing() {
    let sandbox = Sandbox::default();
    sandbox.write("old.png", "mine");
    for (args, message) in [
        (&["record", "f5", "old.png"][..], "--force replaces it"),
        (&["record", "f5", "a.jpg"], "must end in .svg, .png, .gif or .mp4"),
        (&["record", "f5", "a.txt"], "must end in .svg"),
        (&["record", "f5d6c4a1", "a.png"], "move 4"),
        (&["record", "f5", "a.png", "--width", "99999"], "from 100 to 4000"),
        (&["record", "f5", "a.gif", "--delay", "nan"], "from 0.1 to 10"),
        (&["record", "f5", "a.gif", "--delay", "-1"], "from 0.1 to 10"),
        (&["record", "f5", "a.gif", "--view", "board"], "--view does not apply to .gif"),
        (&["record", "f5", "a.png", "--depth", "2"], "need --view chart"),
        (&["record", "f5", "a.png", "--until", "2"], "past the last move, 1"),
        (&["record", "f5", "a.png", "--game-number", "2"], "has no game 2"),
        (&["convert", "f5d6\nf5f6", "a.png"], "`othello record`"),
    ] {
        let stderr = sandbox.run(args).failure(1);
        assert!(stderr.contains(message), "{args:?}: {stderr}");
    }
    assert_eq!(names(&sandbox, "."), ["old.png"]);
    assert_eq!(text(&sandbox, "old.png"), "mine");
}

#[test]
fn a_missing_ffmpeg_is_named() {
    let sandbox = Sandbox::default();
    let output = sandbox.command(&["record", "f5", "a.mp4"]).env("PATH", sandbox.home()).output();
    let output = output.unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("MP4 needs ffmpeg"));
    assert!(names(&sandbox, ".").is_empty());
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_is_as_long_as_its_game() {
    let sandbox = Sandbox::default();
    sandbox.run(&["record", "f5d6c3d3", "1 é.mp4", "--delay", "0.5", "--width", "301"]).success();
    let mut ffprobe = Command::new("ffprobe");
    ffprobe.args([
        "-v",
        "error",
        "-show_entries",
        "stream=width,pix_fmt,duration",
        "-of",
        "csv=p=0",
    ]);
    let facts = ffprobe.arg(sandbox.folder().join("1 é.mp4")).output().unwrap().stdout;
    assert_eq!(String::from_utf8_lossy(&facts).trim(), "302,yuv420p,5.000000");
}
