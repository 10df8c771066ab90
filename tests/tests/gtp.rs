//! `othello gtp`, as controllers use it.

use othello_tests::Sandbox;
use othello_tests::conversation::Conversation;

const QUICK: &str = "alphabeta+positional,depth=2";
/// It outlasts any test unless something stops it.
const ENDLESS: &str = "alphabeta+positional,depth=60";
const BEFORE_PASS: &str = "d3 c3 b3 b2 f5 a3 a1 c1";

fn serve(sandbox: &Sandbox, engine: &str) -> Conversation {
    Conversation::start(sandbox.command(&["gtp", "--engine", engine]))
}

fn play(gtp: &mut Conversation, squares: &str) {
    for (square, colour) in squares.split(' ').zip(["black", "WHITE", "B", "w"].iter().cycle()) {
        assert_eq!(gtp.gtp(&format!("play {colour} {square}")), "=");
    }
}

fn script(input: impl AsRef<[u8]>) -> String {
    Sandbox::default().run_with_input(&["gtp", "--engine", QUICK], input).success()
}

#[test]
fn quarry_is_greeted_as_it_expects() {
    let replies = script(
        "protocol_version\nname\nlist_games\nset_game Othello\nboardsize 8\nclear_board\n\
         time_settings 0 1 0\nplay black F5\ntime_left white 30 0\nquit\nname\n",
    );
    assert_eq!(replies, format!("= 2\n\n= othello\n\n= Othello\n\n{}", "= \n\n".repeat(7)));
}

#[test]
fn every_listed_command_is_known() {
    let listed = script("list_commands");
    let commands: Vec<&str> = listed.split_whitespace().skip(1).collect();
    assert!(commands.contains(&"list_games") && commands.contains(&"set_game"), "{listed}");
    let input: String =
        commands.iter().map(|it| format!("known_command {it}\n{it} x x x x\n")).collect();
    let replies = script(input);
    assert_eq!(replies.matches("= true").count(), commands.len());
    assert!(!replies.contains("unknown command"), "{replies}");
}

#[test]
fn ids_comments_and_noise_are_read_as_the_protocol_says() {
    let long = format!("9 name {}\n", "x".repeat(1 << 20));
    let input = [
        b"\xef\xbb\xbf1 name\r\n\n # note\n\t2\tpl\x07ay b F5 # note\n3 \xff\n4\n",
        long.as_bytes(),
        b"name",
    ];
    let expected = "=1 othello\n\n=2 \n\n?3 unknown command\n\n?4 unknown command\n\n\
                    ?9 the line is over the limit of 65536 bytes\n\n= othello\n\n";
    assert_eq!(script(input.concat()), expected);
}

#[test]
fn a_refused_command_changes_nothing() {
    let refusals = [
        ("play w a1", "illegal move"),
        ("play b d6", "illegal move"),
        ("play w pass", "illegal move"),
        ("play w é9", "illegal move"),
        ("play red d6", "syntax error"),
        ("play w", "syntax error"),
        ("genmove b", "it is White's turn"),
        ("boardsize 19", "unacceptable size"),
        ("set_game Go", "unsupported game"),
        ("time_settings -1 0 0", "syntax error"),
        ("time_left w nan 0", "syntax error"),
        ("time_left w 1e30 0", "syntax error"),
        ("grhino-setup_board XO", "only 2 squares"),
        ("final_score", "cannot score"),
    ];
    let board = script("play b f5\nshowboard");
    assert!(board.contains("White to move") && board.contains("5 . . . X X X . ."), "{board}");
    for (command, cause) in refusals {
        let replies = script(format!("play b f5\n{command}\nshowboard"));
        let [_, refusal, after] = replies.splitn(3, "\n\n").collect::<Vec<_>>()[..] else {
            panic!("{replies}")
        };
        assert!(refusal.starts_with(&format!("? {cause}")), "{command}: {refusal}");
        assert_eq!(format!("= \n\n{after}"), board, "{command}");
    }
}

#[test]
fn a_forced_pass_may_be_sent_asked_for_or_left_out() {
    let sandbox = Sandbox::default();
    for pass in [Some(("play b PASS", "=")), Some(("genmove b", "= pass")), None] {
        let mut gtp = serve(&sandbox, QUICK);
        play(&mut gtp, BEFORE_PASS);
        if let Some((command, reply)) = pass {
            assert_eq!(gtp.gtp(command), reply);
        }
        let reply = gtp.gtp("genmove w");
        assert!(reply == "= e3" || reply == "= f6", "{reply}");
        // Each undo takes back one move that the controller knows of.
        for _ in 0..9 + usize::from(pass.is_some()) {
            assert_eq!(gtp.gtp("undo"), "=");
        }
        assert_eq!(gtp.gtp("undo"), "? cannot undo");
        play(&mut gtp, BEFORE_PASS);
    }
}

#[test]
fn a_finished_game_gives_its_empty_squares_to_the_winner() {
    let sandbox = Sandbox::default();
    let mut gtp = serve(&sandbox, QUICK);
    play(&mut gtp, "e6 f4 e3 f6 g5 d6 e7 f5 c5");
    let replies = ["genmove w", "genmove b", "play w pass", "final_score"].map(|it| gtp.gtp(it));
    assert_eq!(replies, ["= pass", "= pass", "=", "= B+64"]);
}

#[test]
fn only_genmove_plays_its_move() {
    let sandbox = Sandbox::default();
    let mut gtp = serve(&sandbox, QUICK);
    assert_eq!(gtp.gtp("boardsize 4"), "=");
    assert_eq!(gtp.gtp("grhino-setup_board XO-------------- X"), "=");
    let replies = ["reg_genmove b", "genmove b", "final_score"].map(|it| gtp.gtp(it));
    assert_eq!(replies, ["= c1", "= c1", "= B+16"]);
}

#[test]
fn the_controllers_clock_ends_a_search() {
    let sandbox = Sandbox::default();
    for clock in ["time_settings 1 0 0", "time_settings 0 1 1", "time_left b 0 0"] {
        let mut gtp = serve(&sandbox, ENDLESS);
        assert_eq!(gtp.gtp(clock), "=");
        assert!(["= d3", "= c4", "= f5", "= e6"].contains(&gtp.gtp("genmove b").as_str()));
    }
}

#[test]
fn an_interrupt_ends_a_search_with_a_move() {
    let sandbox = Sandbox::default();
    let mut gtp = serve(&sandbox, ENDLESS);
    let reply = gtp.gtp("genmove b\n# interrupt");
    assert!(["= d3", "= c4", "= f5", "= e6"].contains(&reply.as_str()), "{reply}");
}

#[test]
fn a_controller_that_gives_up_ends_the_program() {
    let sandbox = Sandbox::default();
    for leave in [Conversation::hang_up, |gtp: &mut Conversation| gtp.send("quit")] {
        let mut gtp = serve(&sandbox, ENDLESS);
        gtp.gtp("name\ngenmove b");
        gtp.pause();
        leave(&mut gtp);
        assert_eq!(gtp.end(), Some(0));
    }
}

#[test]
fn only_othello_is_served() {
    for protocol in ["gtp", "nboard"] {
        let error = Sandbox::default().run(&[protocol, "--game", "checkers"]).failure(1);
        assert!(error.contains("for Othello, not checkers"), "{error}");
    }
}
