//! PDN.

use std::time::{Duration, SystemTime};

use othello_checkers::Checkers;
use othello_core::random::{generator, pick};
use othello_core::{
    Ending, Error, Game, Line, Options, Player, PluginKind, Record, Registry, Side, Skipped, Source,
};
use othello_formats as _;

fn game() -> Game {
    Game::of::<Checkers>()
}

fn read(text: &str) -> Vec<Result<Record, Skipped>> {
    let (registry, source) = (Registry::linked().unwrap(), Source::new(text));
    let plugin = registry.find(PluginKind::Importer, "pdn").unwrap();
    let importer = plugin.build_importer(game(), &Options::default()).unwrap();
    assert!(importer.recognises(&source), "{text}");
    importer.import(game(), &source).collect()
}

fn import(text: &str) -> Vec<Record> {
    read(text).into_iter().map(Result::unwrap).collect()
}

fn pdn(record: &Record) -> String {
    let (registry, mut out) = (Registry::linked().unwrap(), Vec::new());
    let plugin = registry.find(PluginKind::Exporter, "pdn").unwrap();
    plugin.build_exporter(game(), &Options::default()).unwrap().export(record, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn record(fen: &str, transcript: &str) -> Record {
    let mut line = Line::new(game().parse_position(fen, None).unwrap());
    line.play_transcript(transcript).unwrap();
    let mut record = Record::new(line, ["Ann", "Bob"].map(Player::person), "Club");
    record.started = Record::UNKNOWN_START;
    record
}

const START: &str = "B:W21-32:B1-12";

#[test]
fn pdn_has_tags_and_numbered_moves() {
    let mut record = record("W:W22,30:B11,K4", "22-18 11-15 18x11");
    record.resign(Side::Black);
    let expected = r#"[Event "Club"]
[Black "Ann"]
[White "Bob"]
[Result "0-1"]
[Termination "Black resigned"]
[GameType "21"]
[FEN "W:W22,30:BK4,11"]

1... 22-18 2. 11-15 18x11 *

"#;
    assert_eq!(pdn(&record), expected);
}

#[test]
fn games_load_back_the_same() {
    let mut records = vec![record(START, ""), record(START, "11-15"), record("W:W22:B11", "22-18")];
    records[0].players[0].name = r#"a\"] [b "c\"#.to_owned();
    records[1].forfeit(Side::White, "it said \"no\"");
    records[2].resign(Side::Black);
    records[2].started = SystemTime::UNIX_EPOCH + Duration::from_secs(1_592_222_400);
    for seed in 0..30 {
        let (mut record, mut generator) = (record(START, ""), generator(seed));
        while record.ending().is_none() {
            let mv = pick(&mut generator, record.line().position().moves().into_iter());
            record.play(mv.unwrap(), None).unwrap();
        }
        records.push(record);
    }
    let text: String = records.iter().map(pdn).collect();
    assert!(text.lines().all(|line| line.len() <= 80));
    assert_eq!(import(&text), records);
}

#[test]
fn escape_codes_stay_text_both_ways() {
    let mut record = record(START, "");
    record.event = "a\n\x1b[2J".to_owned();
    assert_eq!(import(&pdn(&record))[0].event, r"a\n\u{1b}[2J");
    assert_eq!(import("[Event \"\x1b\"]")[0].event, r"\u{1b}");
}

#[test]
fn old_files_read_too() {
    let text = "% collected\n[Event \"The \"big\" one\"][Red \"Ann\"]\n[Date \"1955.??.??\"]\n\
        1. 09-14 22-18 2. 05- 9 1-0\n\
        1. 11-15 1/2-1/2\n\
        [GameType \"21,B,8,8,N1,0\"] [SetUp \"1\"] [FEN \"B:W6:B1.\"] [Result \"0-1\"] 1. 1x10\n\
        [Event \"Last\"] 1. 12-16\x1a";
    let records = import(text);
    let games: Vec<_> = records
        .iter()
        .map(|it| (it.line().transcript(), it.ending().as_ref().and_then(Ending::winner)))
        .collect();
    let expected = [
        ("9-14 22-18 5-9", Some(Side::Black)),
        ("11-15", None),
        ("1x10", Some(Side::Black)),
        ("12-16", None),
    ];
    assert_eq!(games, expected.map(|(moves, winner)| (moves.to_owned(), winner)));
    assert_eq!((&*records[0].event, &*records[0].players[0].name), ("The \"big\" one", "Ann"));
    assert!(pdn(&records[0]).contains("[Date \"1955.??.??\"]"));
}

#[test]
fn a_date_gains_no_time_of_day() {
    let text = pdn(&import("[Date \"1955.03.04\"] 11-15")[0]);
    assert!(text.contains("[Date \"1955.03.04\"]") && !text.contains("[Time"), "{text}");
}

#[test]
fn bad_pdn_is_refused_with_place_and_cause() {
    for (text, place, cause) in [
        ("11-15 * 11-15 22-18 2. 8-11 *", "8-11", "Black's move 2: 8-11 is not legal"),
        ("[GameType \"20\"] 1. 32-28 *", "20", "is not English draughts"),
        ("[FEN \"B:W21,40:B1\"] *", "40", "`40` is not a square"),
        ("[Round \"1\"] [Event \"open\n1. 11-15 *", "[Event", "expected a tag"),
        ("[Event \"x\"] 1. e4 e5", "e4", "expected a move"),
        (&format!("[FEN \"B:WK32:BK1\"] {} 1-6", "1-5 32-28 5-1 28-32 ".repeat(2)), "1-6", "drawn"),
    ] {
        let fault = read(text).into_iter().find_map(Result::err).map(Error::from);
        let Some(Error::Parse(fault)) = fault else { panic!("{text}") };
        assert!(&text[fault.span.clone()] == place && fault.message.contains(cause), "{fault:?}");
    }
}
