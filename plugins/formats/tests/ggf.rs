//! GGF as we write it, and as servers and other programs do.

use std::path::Path;
use std::time::{Duration, SystemTime};

use othello_board::{Othello, Othello4, Othello6};
use othello_core::text::read_file;
use othello_core::{
    Clock, Ending, Error, Game, Importer, Line, Options, Player, PluginKind, Record, Registry,
    Report, Result, Score, Side, Source,
};
use othello_formats::ggf::GgfGame;

const BOARD: &str = "BO[8 ---------------------------O*------*O--------------------------- *]";
const BEFORE_PASS: &str = "B[D3]W[C3]B[B3]W[B2]B[F5]W[A3]B[A1]W[C1]";

fn othello() -> Game {
    Game::of::<Othello>()
}

fn importer() -> Box<dyn Importer> {
    let registry = Registry::linked().unwrap();
    let plugin = registry.find(PluginKind::Importer, "ggf").unwrap();
    plugin.build_importer(othello(), &Options::default()).unwrap()
}

fn import(game: Game, text: &str) -> Result<Vec<Record>> {
    let (games, faults): (Vec<_>, Vec<_>) =
        importer().import(game, &Source::new(text)).partition(Result::is_ok);
    let is_foreign = |reason: &str| reason.starts_with("another") || reason.starts_with("the rule");
    let mut faults = faults.into_iter().filter_map(Result::err);
    match faults.find(|fault| games.is_empty() || !is_foreign(fault.reason)) {
        Some(fault) => Err(fault.into()),
        None => Ok(games.into_iter().flatten().collect()),
    }
}

fn export(record: &Record) -> String {
    let (registry, mut bytes) = (Registry::linked().unwrap(), Vec::new());
    let plugin = registry.find(PluginKind::Exporter, "ggf").unwrap();
    let exporter = plugin.build_exporter(record.line().game(), &Options::default()).unwrap();
    exporter.export(record, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn parse(tags: &str) -> GgfGame {
    GgfGame::parse(othello(), &format!("(;{tags};)")).unwrap()
}

fn record(mut line: Line, transcript: &str) -> Record {
    line.play_transcript(transcript).unwrap();
    let mut record = Record::new(line, ["Ann", "Bob"].map(Player::person), "Home");
    record.started = SystemTime::UNIX_EPOCH + Duration::from_secs(1_393_015_947);
    record
}

fn from_start(transcript: &str) -> Record {
    record(Line::new(othello().start()), transcript)
}

#[test]
fn a_game_is_written_with_the_tags_that_nboard_knows() {
    let mut game = from_start("d3c3b3b2f5a3a1c1");
    let mut report = Report::new(game.line().position().parse_move("e3").unwrap());
    (report.score, report.elapsed) = (Score::Discs(-125), Duration::from_millis(400));
    game.play(report.best, Some(report)).unwrap();
    let head = "GM[Othello]PC[Home]DT[2014-02-21 20:52:27 GMT]PB[Ann]PW[Bob]RE[?]TI[0]TY[8]";
    let text = export(&game);
    assert_eq!(text, format!("(;{head}{BOARD}{BEFORE_PASS}B[PA]W[E3/-1.25/0.400];)\n"));
    assert_eq!(import(othello(), &text).unwrap(), [game]);
}

#[test]
fn every_kind_of_game_loads_back_the_same() {
    let (mut resigned, mut late) = (from_start("f5d6"), from_start("f5"));
    resigned.resign(Side::Black);
    late.forfeit(Side::White, "out of time");
    let set_up = othello().parse_position("8/8/8/3WB3/3BBB2/8/8/B7", Some(Side::White)).unwrap();
    let games = [
        (from_start(""), "RE[?]"),
        (from_start("d3c3b3b2f5a3a1c1"), "B[PA];)"),
        (from_start("e6f4e3f6g5d6e7f5c5"), "RE[+64.000]"),
        (resigned, "RE[-64.000:r]"),
        (late, "RE[+64.000:t]"),
        (record(Line::new(set_up), "d6c3"), "*------- O]W[D6]"),
        (record(Line::new(Game::of::<Othello6>().start()), "c2"), "TY[6]"),
        (record(Line::new(Game::of::<Othello4>().start()), "b1"), "BO[4 -----O*--*O----- *]"),
    ];
    for (game, mark) in games {
        let text = export(&game);
        assert!(text.contains(mark) && importer().recognises(&Source::new(&*text)), "{text}");
        assert_eq!(import(game.line().game(), &text).unwrap(), [game]);
    }
}

#[test]
fn a_name_stays_text() {
    let mut game = from_start("f5");
    game.players[0].name = "a]B[c4];)\n\x1b,\"<é".to_owned();
    let loaded = import(othello(), &export(&game)).unwrap().remove(0);
    assert_eq!(loaded.players[0].name, "a)B(c4),)\\n\\u{1b},\"<é");
    assert_eq!(loaded.line(), game.line());
}

#[test]
fn a_pass_shows_once_however_it_is_written() {
    for pass in ["B[PA]", "B[pa//3.1]", "B[pass]", "B[PASS]", ""] {
        let game = parse(&format!("{BOARD}{BEFORE_PASS}{pass}W[e3]"));
        assert_eq!(game.record.line(), from_start("d3c3b3b2f5a3a1c1e3").line(), "{pass}");
    }
}

#[test]
fn a_last_pass_decides_the_side_to_move() {
    let side = |tags: String| parse(&tags).record.line().position().side();
    assert_eq!(side(format!("{BOARD}{BEFORE_PASS}")), Side::Black);
    assert_eq!(side(format!("{BOARD}{BEFORE_PASS}B[PA//3.1]")), Side::White);
}

#[test]
fn clocks_and_the_times_of_moves_are_read() {
    let game = |tags: &str| parse(&format!("{tags}B[F5//2.5]W[D6/1.00/10]B[C3//0.25]"));
    let seconds = |it: Clock| (it.remaining.as_secs(), it.increment.as_secs());
    let clocks = |tags: &str| game(tags).clocks.map(|clock| clock.map(seconds));
    assert_eq!(clocks("TI[05:00//02:00]"), [Some((300, 0)); 2]);
    assert_eq!(clocks("TI[1:00:00/2]"), [Some((3600, 2)); 2]);
    assert_eq!(clocks("TB[60]TW[5]"), [Some((60, 0)), Some((5, 0))]);
    for untimed in ["", "TI[0//0]", "TI[-1]", "TI[1e999]", "TI[soon]"] {
        assert_eq!(clocks(untimed), [None, None], "{untimed}");
    }
    let record = game("").record;
    let times = record.plies().map(|ply| ply.report.unwrap().elapsed.as_secs_f64());
    assert_eq!(times.collect::<Vec<_>>(), [2.5, 10.0, 0.25]);
}

#[test]
fn every_form_of_date_is_read() {
    for date in ["1393015947", "2014-02-21 20:52:27 GMT", "2014.02.21_13:52:27.MST"] {
        assert_eq!(parse(&format!("DT[{date}]")).record.started, from_start("").started, "{date}");
    }
}

#[test]
fn only_a_concession_ends_a_game_early() {
    let ending = |result: &str| parse(&format!("RE[{result}]B[F5]")).record.ending();
    assert_eq!(ending("-2.00:r"), Some(Ending::Resigned(Side::Black)));
    assert_eq!((ending("-2.00:s"), parse("RE[-2.00:s]B[F5]").record.margin()), (None, Some(-2)));
    assert_eq!(["?", "+6.000", "+6:l", "nan:r"].map(ending), [None, None, None, None]);
}

#[test]
fn an_archive_gives_the_games_of_the_size_asked_for() {
    let text = "2 (;GM[othello]TY[s8]B[f5];)(;GM[Othello]\r\n TY[s8] XX[?] B[ d3 ] ;)\r\n\
                1 (;TY[4]BO[4 ---- -O*- -*O- ---- *]B[A2];)\n(;TY[8a]B[c4];) (;TY[10]B[j9];)\n\
                (;GM[Amazons]B[a1-b2];)";
    let transcripts = |game| -> Vec<String> {
        import(game, text).unwrap().iter().map(|it| it.line().transcript()).collect()
    };
    assert_eq!(transcripts(othello()), ["f5", "d3"]);
    let reasons =
        [("another game", 1), ("another size of board", 2), ("the rule that fewest discs win", 1)];
    let source = Source::new(text);
    for (reason, count) in reasons {
        let faults = importer().import(othello(), &source).filter_map(Result::err);
        assert_eq!(faults.filter(|fault| fault.reason == reason).count(), count);
    }
    let refusal = import(Game::of::<Othello6>(), text).unwrap_err();
    assert_eq!(refusal.to_string(), "TY[s8]: expected plain Othello on 6x6");
    assert_eq!(transcripts(Game::of::<Othello4>()), ["a2"]);
}

#[test]
fn a_fault_is_named_and_pointed_at() {
    let endless = format!("(;{}", "CO[]".repeat(100_000));
    let cases = [
        ("(;B[F5];)(;B[F5]W[D6]B[C4]W[A1];)", "W[A1]", "W[A1]: move 4: "),
        ("(;B[F5]B[D6];)", "B[D6]", "move 2: it is White's turn"),
        ("(;B[PA];)", "B[PA]", "move 1: "),
        ("(;BO[8 --- *];)", "BO[8 --- *]", "squares: expected 64"),
        ("(;B[F5]", "", "cut short"),
        ("(;B[F5]é;)", "é", "expected TAG[value]"),
        ("(;B[F5", "B", "cut short"),
        (&endless, "C", "limit of 1000 tags"),
    ];
    for (text, place, cause) in cases {
        let Err(Error::Parse(fault)) = import(othello(), text) else { panic!("{text}") };
        assert_eq!(&text[fault.span], place);
        assert!(fault.message.contains(cause), "{}", fault.message);
    }
}

#[test]
fn no_prefix_of_a_game_is_taken_for_one() {
    let text = format!("(;GM[Othello]PB[é]{BOARD}{BEFORE_PASS};)");
    for (end, _) in text.char_indices() {
        assert!(import(othello(), &text[..end]).unwrap_or_default().is_empty(), "{}", &text[..end]);
    }
}

#[test]
fn other_formats_are_not_claimed() {
    for text in ["", "f5d6", "(;GM[2]FF[4]SZ[8];B[fe])", "(;FF[4]GM[2]B[f5];)", "[Event \"?\"]"] {
        assert!(!importer().recognises(&Source::new(text)), "{text}");
    }
}

#[test]
#[ignore = "needs OTHELLO_DATA"]
fn real_files_replay_to_their_results() {
    let folder = std::env::var_os("OTHELLO_DATA").expect("OTHELLO_DATA names the data folder");
    let files = [
        ("nboard-1", othello(), 1),
        ("nboard-2", othello(), 2),
        ("nboard-2", Game::of::<Othello4>(), 1),
        ("ntest-games", othello(), 12),
    ];
    for (name, game, count) in files {
        let text = read_file(&Path::new(&folder).join(format!("ggf/{name}.ggf")), 1 << 20).unwrap();
        let size = format!("BO[{} ", game.grid().size);
        let lines = text.lines().filter(|line| line.contains(&size));
        let records = import(game, &text).unwrap();
        assert_eq!(records.len(), count, "{name}");
        for (record, line) in records.iter().zip(lines) {
            let number = |tag| line.split_once(tag)?.1.split(']').next()?.parse::<f64>().ok();
            let margin = number("RE[").unwrap() + number("KM[").unwrap_or_default();
            assert_eq!(record.line().outcome().unwrap().for_black, margin.round() as i32, "{line}");
            assert_eq!(import(game, &export(record)).unwrap(), std::slice::from_ref(record));
        }
    }
}
