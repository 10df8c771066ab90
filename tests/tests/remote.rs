//! The `gtp` and `nboard` searchers, with sound and faulty engines. `othello gtp` drives them,
//! since it lets a test go on after a fault.
#![cfg(unix)]

use othello_tests::Sandbox;
use othello_tests::conversation::Conversation;
use othello_tests::outside::{await_no_survivor, await_that, heard, mock, started};

const PROTOCOLS: [&str; 2] = ["gtp", "nboard"];
const QUICK: &str = "alphabeta+discs,depth=2";
const ENDLESS: &str = "alphabeta+discs,depth=60";
const FIRST_MOVES: [&str; 4] = ["= d3", "= c4", "= f5", "= e6"];

fn seat(sandbox: &Sandbox, spec: &str) -> Conversation {
    Conversation::start(sandbox.command(&["gtp", "--engine", spec]))
}

fn play(driver: &mut Conversation, squares: &str) {
    for (square, colour) in squares.split(' ').zip(["b", "w"].iter().cycle()) {
        assert_eq!(driver.gtp(&format!("play {colour} {square}")), "=");
    }
}

#[track_caller]
fn assert_first_move(reply: &str) {
    assert!(FIRST_MOVES.contains(&reply), "{reply}");
}

#[test]
fn gtp_is_sent_no_pass_and_only_what_is_new() {
    let sandbox = Sandbox::default();
    let spec = mock("gtp", "plain", QUICK) + ",setup=komi 0; name";
    let mut driver = seat(&sandbox, &spec);
    play(&mut driver, "d3 c3 b3 b2 f5 a3 a1");
    assert_eq!(driver.gtp("play w c1"), "=");
    assert_eq!(driver.gtp("genmove b"), "= pass");
    let white = driver.gtp("genmove w").replace("= ", "");
    assert!(white == "e3" || white == "f6", "{white}");
    assert!(driver.gtp("genmove b").starts_with("= "));
    driver.send("quit");
    assert_eq!(driver.end(), Some(0));
    let expected = "protocol_version, set_game Othello, boardsize 8, komi 0, name, clear_board, \
                    play black d3, play white c3, play black b3, play white b2, play black f5, \
                    play white a3, play black a1, play white c1, genmove white, genmove black";
    let heard = heard(&sandbox).join(", ");
    assert!(heard.starts_with(expected), "{heard}");
}

#[test]
fn nboard_is_sent_a_last_pass_and_gives_its_thoughts() {
    let sandbox = Sandbox::default();
    let spec = mock("nboard", "plain", QUICK) + ",depth=2";
    let game = "set game (;B[D3]W[C3]B[B3]W[B2]B[F5]W[A3]B[A1]W[C1]B[PA];)\ngo\n";
    let answers = [QUICK, &spec].map(|engine| {
        let output = sandbox.run_with_input(&["nboard", "--engine", engine], game).success();
        output.lines().rfind(|line| line.starts_with("search")).unwrap().to_owned()
    });
    assert_eq!(answers[0], answers[1]);
    assert!(heard(&sandbox).iter().any(|line| line.ends_with("W[C1]B[PA];)")));
}

#[test]
fn limits_are_put_in_each_protocols_terms() {
    let cases = [
        ("gtp", "time=0.2", "time_settings 0 1 1\ntime_left black 1 1\n"),
        ("gtp", "clock=90.5+2", "time_settings 90 0 0\ntime_left black 90 0\n"),
        ("nboard", "depth=7", "set depth 7\n"),
        ("nboard", "clock=90.5+2", "TI[1:31/2]"),
        ("nboard", "clock=90.5+2", "B[F5//2.500]W[D6//2.000];)"),
    ];
    for (protocol, limit, expected) in cases {
        let sandbox = Sandbox::default();
        let mut driver = seat(&sandbox, &format!("{},{limit}", mock(protocol, "plain", QUICK)));
        play(&mut driver, "f5 d6");
        assert!(driver.gtp("genmove b").starts_with("= c"));
        let heard = heard(&sandbox).join("\n");
        assert!(heard.contains(expected), "{heard}");
    }
}

#[test]
fn any_answer_to_the_protocols_version_will_do() {
    for quirk in ["egaroucid", "versionless"] {
        let sandbox = Sandbox::default();
        assert_first_move(&seat(&sandbox, &mock("gtp", quirk, QUICK)).gtp("genmove b"));
    }
}

#[test]
fn edax_gets_its_time_for_a_move() {
    let sandbox = Sandbox::default();
    let mut driver = seat(&sandbox, &(mock("gtp", "edax", QUICK) + ",time=3"));
    assert_first_move(&driver.gtp("genmove b"));
    assert!(heard(&sandbox).contains(&"(3 s a move)".to_owned()));
}

#[test]
fn a_search_warns_of_a_limit_that_was_not_sent() {
    let output = Sandbox::default().run(&[
        "search",
        "--nodes",
        "5",
        "--engine",
        &mock("gtp", "plain", QUICK),
    ]);
    assert!(output.stderr.contains("GTP has no node count"), "{output:?}");
    output.success();
}

#[test]
fn a_crash_is_not_blamed_on_the_answer_to_an_earlier_command() {
    let sandbox = Sandbox::default();
    let reply = seat(&sandbox, &(mock("gtp", "crash", QUICK) + ",time=1")).gtp("genmove b");
    assert!(reply.contains("`genmove black`") && !reply.contains("last line"), "{reply}");
}

#[test]
fn a_set_up_position_and_an_undo_reach_the_engine() {
    for protocol in PROTOCOLS {
        let sandbox = Sandbox::default();
        let mut driver = seat(&sandbox, &mock(protocol, "plain", QUICK));
        assert_eq!(driver.gtp("grhino-setup_board 8/8/8/8/8/8/8/WB6 W"), "=");
        let replies = ["genmove w", "undo", "genmove w"].map(|it| driver.gtp(it));
        assert_eq!(replies, ["= c8", "=", "= c8"]);
    }
}

#[test]
fn a_banner_crlf_bad_bytes_long_lines_and_a_flood_of_errors_do_no_harm() {
    for protocol in PROTOCOLS {
        let sandbox = Sandbox::default();
        let mut driver = seat(&sandbox, &(mock(protocol, "messy", QUICK) + ",depth=2"));
        play(&mut driver, "e6 f4 e3 f6 g5 d6 e7 f5");
        for _ in 0..3 {
            assert_eq!(driver.gtp("reg_genmove b"), "= c5");
        }
        assert_eq!(started(&sandbox).len(), 1);
    }
}

#[test]
fn an_engine_that_never_starts_is_refused_with_the_cause() {
    for protocol in PROTOCOLS {
        let cases = [
            (protocol.to_owned(), "`command` must name the program"),
            (format!("{protocol},command=./missing -x"), "cannot start `./missing -x`"),
            (format!("{protocol},command='open"), "cannot read the command"),
            (mock(protocol, "plain", QUICK) + ",folder=nowhere", "`folder` must be a folder"),
            (mock(protocol, "stillborn", QUICK), "ended (exit status: 3)"),
            (mock(protocol, "stillborn", QUICK), "cannot open \\u{1b}[31mweights.bin"),
            (mock(protocol, "mute", QUICK) + ",timeout=0.2", "`timeout` after 0.2 s"),
        ];
        for (spec, cause) in cases {
            let error = Sandbox::default().run(&["gtp", "--engine", &spec]).failure(1);
            assert!(error.contains(cause), "{error}");
        }
    }
}

#[test]
fn a_fault_is_named_and_its_engine_killed() {
    let illegal = format!("illegal move in {0}OX------XO{0} X", "-".repeat(27));
    let cases = [
        ("crash", "ended (exit status: 4)"),
        ("crash", "out of cheese"),
        ("illegal", &illegal),
        ("pass", &illegal),
    ];
    let cases = PROTOCOLS.iter().flat_map(|&protocol| cases.map(|case| (protocol, case)));
    for (protocol, (quirk, cause)) in cases.chain([("gtp", ("resign", "resigned"))]) {
        let sandbox = Sandbox::default();
        let mut driver = seat(&sandbox, &(mock(protocol, quirk, QUICK) + ",depth=2"));
        let reply = driver.gtp("genmove b");
        assert!(reply.starts_with("? searcher") && reply.contains(cause), "{reply}");
        await_no_survivor(&sandbox);
    }
}

#[test]
fn silence_an_endless_line_and_endless_talk_all_time_out() {
    std::thread::scope(|scope| {
        for protocol in PROTOCOLS {
            scope.spawn(move || {
                for quirk in ["hang", "endless", "chatter"] {
                    let sandbox = Sandbox::default();
                    let spec = mock(protocol, quirk, QUICK) + ",depth=2,timeout=3";
                    let reply = seat(&sandbox, &spec).gtp("genmove b");
                    assert!(reply.contains("`timeout` after 3 s without answering `g"), "{reply}");
                    await_no_survivor(&sandbox);
                }
            });
        }
    });
}

#[test]
fn an_engine_that_has_crashed_is_replaced_and_told_the_game() {
    for protocol in PROTOCOLS {
        let sandbox = Sandbox::default();
        let mut driver = seat(&sandbox, &(mock(protocol, "crash-once", QUICK) + ",depth=2"));
        play(&mut driver, "e6 f4 e3 f6 g5 d6 e7 f5");
        assert!(driver.gtp("genmove b").contains("out of cheese"));
        assert_eq!(driver.gtp("genmove b"), "= c5");
    }
}

#[test]
fn nboard_is_stopped_at_its_time_even_if_it_drops_the_search_or_a_ping() {
    for quirk in ["plain", "drop", "edax"] {
        let sandbox = Sandbox::default();
        let mut driver = seat(&sandbox, &(mock("nboard", quirk, ENDLESS) + ",time=0.05"));
        assert_first_move(&driver.gtp("genmove b"));
    }
}

#[test]
fn a_stopped_search_gives_a_legal_move_and_spoils_no_later_one() {
    for (protocol, request) in [("gtp", "genmove black"), ("nboard", "go")] {
        let sandbox = Sandbox::default();
        let mut driver = seat(&sandbox, &(mock(protocol, "plain", ENDLESS) + ",depth=60"));
        driver.send("genmove b");
        await_that("it thinks", || heard(&sandbox).iter().any(|line| line == request));
        assert_first_move(&driver.gtp("# interrupt"));
        assert_eq!(driver.gtp("grhino-setup_board 8/8/8/8/8/8/8/WB6 W"), "=");
        assert_eq!(driver.gtp("genmove w"), "= c8");
    }
}

#[test]
fn an_engine_that_ignores_quit_is_killed() {
    for protocol in PROTOCOLS {
        let sandbox = Sandbox::default();
        sandbox.run(&["gtp", "--engine", &mock(protocol, "stubborn", QUICK)]).success();
        await_no_survivor(&sandbox);
    }
}

#[test]
fn no_engine_survives_our_being_killed_even_behind_a_wrapper() {
    for protocol in PROTOCOLS {
        let sandbox = Sandbox::default();
        let spec = mock(protocol, "hang", QUICK);
        let spec = spec.replace("command=", "command=sh -c '\"$@\"; true' sh ");
        let mut driver = seat(&sandbox, &spec);
        driver.send("genmove b");
        await_that("it hangs", || heard(&sandbox).iter().any(|line| line == "(hanging)"));
        drop(driver);
        await_no_survivor(&sandbox);
    }
}
