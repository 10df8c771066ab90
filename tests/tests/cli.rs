//! `search`, `selfplay`, `perft`, `book`, `plugins`, and how any command ends.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};

use othello_tests::Sandbox;
use serde_json::{Value, json};

const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1c1";
const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";
/// Black must pass, and White can then play only c1.
const MUST_PASS: &str = "WB6/8/8/8/8/8/8/8";

fn search(args: &[&str]) -> Value {
    let mut objects = Sandbox::default().run(&[&["search", "--json"], args].concat()).json();
    assert_eq!(objects.len(), 1);
    objects.remove(0)
}

fn spawn(sandbox: &Sandbox, args: &[&str]) -> Child {
    sandbox.command(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn logs(sandbox: &Sandbox, suffix: &str) -> Vec<String> {
    let files = sandbox.folder().join("logs").read_dir().into_iter().flatten();
    let paths = files.map(|file| file.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == suffix));
    paths.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn the_default_engine_opens_from_its_book_in_any_folder() {
    let found = search(&["--moves", "f5d6"]);
    assert_eq!(
        (&found["kind"], &found["depth"], &found["nodes"]),
        (&json!("book"), &json!(-1), &json!(0))
    );
    assert_eq!(search(&["--no-book", "--depth", "3"])["kind"], "heuristic");
    assert_eq!(search(&["--engine", "negascout", "--depth", "3"])["kind"], "heuristic");
}

#[test]
fn a_search_of_a_given_size_repeats_exactly() {
    for limit in [["--depth", "5"], ["--nodes", "5000"]] {
        let run = || {
            let mut found = search(&[&["--no-book"], &limit[..]].concat());
            found["seconds"].take();
            found
        };
        let first = run();
        assert_eq!(first["pv"][0], first["move"]);
        (0..3).for_each(|_| assert_eq!(run(), first));
    }
}

#[test]
fn a_pass_counts_once_whether_it_is_written_or_not() {
    for moves in [BEFORE_A_PASS.to_owned(), format!("{BEFORE_A_PASS} pass")] {
        let found = search(&["--moves", &moves, "--depth", "2"]);
        assert!(found["move"] == "e3" || found["move"] == "f6", "{found}");
        for command in ["search", "selfplay"] {
            let args = [command, "--moves", &moves, "--engine", "beginner"];
            let text = Sandbox::default().run(&args).success();
            let before_white_moves = text.lines().take_while(|line| !line.contains("White"));
            assert_eq!(before_white_moves.filter(|line| line.contains("passes")).count(), 1);
        }
    }
}

#[test]
fn a_mover_with_no_move_passes() {
    assert_eq!(search(&["--position", MUST_PASS, "--depth", "2"])["move"], "pass");
    let plies = Sandbox::default().run(&["selfplay", "--position", MUST_PASS, "--json"]).json();
    assert_eq!([&plies[0]["move"], &plies[1]["move"]], ["pass", "c1"]);
    assert_eq!(plies[2]["result"], -64);
}

#[test]
fn a_finished_game_gives_its_result() {
    let found = search(&["--moves", WIPE_OUT]);
    assert_eq!((&found["move"], &found["score"]), (&Value::Null, &json!(-64)));
    for command in ["search", "selfplay"] {
        let text = Sandbox::default().run(&[command, "--moves", WIPE_OUT]).success();
        assert!(text.contains("Black wins 13-0 (+64)"), "{text}");
    }
    assert_eq!(search(&["--position", &".".repeat(64)])["score"], 0);
    assert_eq!(search(&["--position", &"B".repeat(64)])["score"], 64);
}

#[test]
fn no_time_at_all_still_gives_a_legal_move() {
    let found = search(&["--no-book", "--time", "0.001"]);
    assert!(["d3", "c4", "f5", "e6"].iter().any(|legal| found["move"] == *legal), "{found}");
}

#[test]
fn explained_terms_add_up_to_the_score() {
    let args = ["--engine", "greedy+positional", "--moves", "f5", "--explain"];
    // White has one central disc against four, and as many moves as Black would have.
    let terms = json!([
        { "name": "squares", "score": -90.0 },
        { "name": "mobility", "score": 0.0 },
        { "name": "discs", "score": -3.0 },
    ]);
    let expected = json!({ "score": -93.0, "unit": "points", "terms": terms });
    assert_eq!(search(&args)["evaluation"], expected);
    let error = Sandbox::default().run(&["search", "--engine", "random", "--explain"]).failure(1);
    assert!(error.contains("no evaluator"), "{error}");
}

#[test]
fn mcts_reports_visits_and_a_win_rate() {
    let found = search(&["--engine", "mcts,simulations=400", "--candidates", "3"]);
    assert_eq!(found["unit"], "win_rate");
    let candidates = found["candidates"].as_array().unwrap();
    assert_eq!(candidates.len(), 3);
    assert!(candidates[0]["visits"].as_u64().unwrap() >= 100);
}

#[test]
fn bad_positions_and_moves_are_refused_at_their_place() {
    let (short, long) = (".".repeat(63), ".".repeat(65));
    for (flag, text, cause) in [
        ("--position", &*short, "63 squares"),
        ("--position", &*long, "65 squares"),
        ("--position", "8/8/8/3WB4/3BW3/8/8/8", "row 4 has 9"),
        ("--position", "8/8/8/3Wé3/3BW3/8/8/8", "`é`"),
        ("--position", "8/8/8/3W–3/3BW3/8/8/8", "`–`"),
        ("--moves", "f5d6c4a1", "move 4"),
    ] {
        let error = Sandbox::default().run(&["search", flag, text]).failure(1);
        assert!(error.contains(cause) && error.contains(flag) && error.contains('^'), "{error}");
    }
}

#[test]
fn a_file_may_hold_a_transcript_or_a_position_as_people_save_them() {
    let sandbox = Sandbox::default();
    let count = |args: &[&str]| {
        sandbox.run(&[&["perft", "4", "--json"], args].concat()).json()[0]["nodes"].clone()
    };
    sandbox.write("game.txt", "\u{feff}1. F5 d6\r\n2. C4 g5\r\n");
    assert_eq!(count(&["game.txt"]), count(&["--moves", "f5d6c4g5"]));
    sandbox.write("position.txt", "  8/8/8/3WB3/3BBB2/8/8/8\r\n");
    assert_eq!(count(&["position.txt", "--player", "W"]), count(&["--moves", "f5"]));

    for (text, cause) in [
        ("f5 d6\nc4 a1\n", "bad.txt:2:4"),
        ("a1", "a1 flips nothing"),
        ("b3", "b3 flips nothing"),
        ("8/8/8/3WB4/3BW3/8/8/8", "row 4 has 9"),
        ("\n", "is empty"),
    ] {
        sandbox.write("bad.txt", text);
        let error = sandbox.run(&["search", "bad.txt"]).failure(1);
        assert!(error.contains(cause), "{error}");
    }
    assert!(sandbox.run(&["missing.txt"]).failure(1).contains("cannot read missing.txt"));
}

/// `B:W26,27:B22`, with a thousandth of a second a move.
const BOARD_FILE: &str = "0 0 0 0\r\n0 0 0 0\r\n0 0 0 0\r\n0 0 0 0\r\n0 0 0 0\r\n0 1 0 0\r\n0 2 2 0\r\n0 0 0 0\r\n1\r\n0.001\r\n";

#[test]
fn a_checkers_board_file_gives_the_position_and_the_time() {
    let sandbox = Sandbox::default();
    sandbox.write("board.txt", BOARD_FILE);
    let plies = sandbox.run(&["--game", "checkers", "selfplay", "board.txt", "--json"]).json();
    assert_eq!(plies[0]["move"], "22x31");
    assert!(logs(&sandbox, "csv")[0].contains(",0.001,0.001"));

    let error = sandbox.run(&["search", "board.txt"]).failure(1);
    assert!(error.contains("add --game checkers"), "{error}");
    sandbox.write("board.txt", BOARD_FILE.replace("0 2 2 0", "0 2 7 0"));
    let error = sandbox.run(&["--game", "checkers", "board.txt"]).failure(1);
    assert!(error.contains("board.txt:7:5"), "{error}");
}

#[test]
fn limits_out_of_range_are_refused_with_the_range() {
    let times = ["-1", "nan", "inf", "1e30"].map(|time| ("--time", time, "from 0.001 to"));
    let others = [
        ("--threads", "0", "from 1 to"),
        ("--depth", "0", "from 1 to 100"),
        ("--hash", "999999999999", "from 1 to"),
        ("--clock", "5+x", "SECONDS[+INCREMENT]"),
    ];
    for (flag, value, range) in times.into_iter().chain(others) {
        let error = Sandbox::default().run(&["search", flag, value]).failure(2);
        assert!(error.contains(range), "{error}");
    }
}

#[test]
fn a_time_of_zero_is_the_default() {
    let sandbox = Sandbox::default();
    sandbox.run(&["selfplay", "--position", MUST_PASS, "--time", "0"]).success();
    assert!(logs(&sandbox, "csv")[0].trim_end().ends_with(",1,1"));
}

#[test]
fn too_many_threads_are_lowered_with_a_notice() {
    let run = |threads| Sandbox::default().run(&["search", "--json", "--threads", threads]).stderr;
    assert_eq!(run("5000").matches("threads lowered from 5000").count(), 1);
    assert_eq!(run("1"), "");
}

#[test]
fn wrong_usage_never_starts_a_game() {
    for (args, cause) in [
        (&["--search", "--selfplay"][..], "cannot be used with"),
        (&["--search", "selfplay"], "before the command"),
        (&["--time", "2", "search"], "before the command"),
        (&["--frobnicate"], "unexpected argument"),
        (&["serach"], "did you mean `search`"),
        (&["--no-tt"], "--search"),
        (&["--selfplay", "--fixed-depth", "3"], "--fixed-depth"),
        (&["--search", "--verify-zobrist"], "--verify-zobrist"),
        (&["--json"], "--json"),
        (&["perft", "-1"], "0..=100"),
    ] {
        let error = Sandbox::default().run(args).failure(2);
        assert!(error.contains(cause), "{args:?}: {error}");
    }
}

#[test]
fn selfplay_repeats_by_seed_and_never_overwrites_a_log() {
    let sandbox = Sandbox::default();
    let play = |seed| {
        let objects = sandbox.run(&["selfplay", "--depth", "2", "--json", "--seed", seed]).json();
        objects.last().unwrap()["moves"].as_str().unwrap().to_owned()
    };
    let games = [play("1"), play("1"), play("2")];
    assert!(games[0] == games[1] && games[0] != games[2]);
    assert_eq!(["log", "txt", "csv"].map(|suffix| logs(&sandbox, suffix).len()), [3; 3]);
    assert_eq!(search(&["--moves", &games[0]])["move"], Value::Null);
}

#[test]
fn selfplay_seats_a_second_engine_in_every_game() {
    for game in ["othello", "othello6", "othello4", "checkers"] {
        let sandbox = Sandbox::default();
        let engines = ["--engine", "amateur", "--white", "random", "--no-log"];
        let args = [&["selfplay", "--json", "--game", game], &engines[..]].concat();
        let plies = sandbox.run(&args).json();
        assert_eq!([&plies[0]["depth"], &plies[1]["depth"]], [3, 0], "{game}");
        assert!(plies.last().unwrap()["result"].is_i64());
        assert!(!sandbox.folder().join("logs").exists());
    }
}

#[test]
fn a_log_folder_that_cannot_be_written_costs_only_a_warning() {
    let sandbox = Sandbox::default();
    sandbox.write("logs", "a file, so not even root can write below it");
    let output = sandbox.run(&["selfplay", "--moves", WIPE_OUT]);
    assert!(output.stderr.contains("warning: cannot save the game in logs"), "{output:?}");
    assert!(output.success().contains("Black wins"));
}

#[test]
fn perft_matches_the_published_counts() {
    let sandbox = Sandbox::default();
    let run = |args: &[&str]| sandbox.run(&[&["perft", "--json"], args].concat()).json();
    assert_eq!(run(&["9"])[0]["nodes"], 3_005_288);
    assert_eq!(run(&["0"])[0]["nodes"], 1);
    assert_eq!(run(&["6", "--game", "checkers"])[0]["nodes"], 36_768);
    let divided: Vec<_> = run(&["5", "--divide"]).iter().map(|it| it["nodes"].clone()).collect();
    assert_eq!(divided, [349, 349, 349, 349, 1396]);
}

#[test]
fn an_opening_keeps_its_name_under_every_first_move_and_after_the_book() {
    for moves in ["f5d6c3d3c4", "e6f4c3c4d3", "c4e3f6e6f5", "d3c5f6f5e6", "f5d6c3d3c4g6"] {
        assert_eq!(
            Sandbox::default().run(&["book", "name", "--moves", moves]).success(),
            "Tiger\n"
        );
    }
}

#[test]
fn book_dump_lists_the_good_lines_and_fails_for_the_others() {
    let sandbox = Sandbox::default();
    sandbox.write("book.txt", b"Caf\xe9|F5 D6\r\nno bar\r\nIllegal|f5 a1\r\n");
    let output = sandbox.run(&["book", "dump", "book.txt", "--json"]);
    let entries: Vec<Value> = output.stdout.lines().map(|it| it.parse().unwrap()).collect();
    let entries: Vec<_> =
        entries.iter().map(|it| json!([it["move"], it["line"], it["opening"]])).collect();
    assert_eq!(entries, [json!(["f5", 1, "Café"]), json!(["d6", 1, "Café"])]);
    let error = output.failure(1);
    assert!(error.contains("line 2") && error.contains("line 3"), "{error}");
    assert!(sandbox.run(&["book", "dump", "missing.txt"]).failure(1).contains("missing.txt"));
}

#[test]
fn an_escape_code_in_a_name_stays_text() {
    let sandbox = Sandbox::default();
    sandbox.write("openings.txt", "Red\x1b[31m|f5\n");
    for args in [&["book", "name"][..], &["search", "--depth", "1"], &["--opening-name"]] {
        let text = sandbox.run(&[args, &["--moves", "f5"]].concat()).success();
        assert!(text.contains("Red") && !text.contains('\x1b'), "{text:?}");
    }
}

#[test]
fn plugins_are_listed_by_game_and_shown_with_their_options() {
    let sandbox = Sandbox::default();
    let lists = |args: &[&str], name: &str| {
        let plugins = sandbox.run(&[&["plugins", "list", "--json"], args].concat()).json();
        plugins.iter().any(|plugin| plugin["name"] == name)
    };
    assert!(lists(&[], "positional") && lists(&[], "checkers"));
    assert!(
        lists(&["--game", "checkers"], "mcts") && !lists(&["--game", "checkers"], "positional")
    );
    assert!(sandbox.run(&["plugins", "show", "positional"]).success().contains("corner = 120"));
    assert!(sandbox.run(&["plugins", "show", "mtcs"]).failure(1).contains("did you mean `mcts`"));
}

#[test]
fn diagnostics_go_to_standard_error_only_when_asked_for() {
    let sandbox = Sandbox::default();
    assert_eq!(sandbox.run(&["search", "--json"]).stderr, "");
    let verbose = sandbox.run(&["search", "--json", "-v"]);
    assert!(verbose.stderr.contains("building an engine"));
    assert_eq!(verbose.json().len(), 1);
    let filtered =
        sandbox.command(&["search"]).env("OTHELLO_LOG", "othello::config=debug").output();
    let filtered = String::from_utf8(filtered.unwrap().stderr).unwrap();
    assert!(filtered.contains("reading settings") && !filtered.contains("building"), "{filtered}");
}

#[test]
fn the_terminal_game_keeps_its_diagnostics_in_a_file() {
    let sandbox = Sandbox::default();
    let error = sandbox.run(&["-v"]).failure(1);
    assert!(error.contains("play --plain") && !error.contains("opening the terminal"), "{error}");
    assert!(logs(&sandbox, "log")[0].contains("opening the terminal game"));
}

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
    let mut child = spawn(&sandbox, &["search", "--no-book", "--depth", "100", "--json", "-v"]);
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
