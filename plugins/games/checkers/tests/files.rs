//! Board files.

use std::time::Duration;

use othello_checkers::Checkers;
use othello_core::{
    Error, Game, Limits, Options, PluginKind, Record, Registry, Side, Skipped, Source,
};

fn game() -> Game {
    Game::of::<Checkers>()
}

fn read(text: &str) -> Result<Record, Skipped> {
    let (registry, source) = (Registry::linked().unwrap(), Source::new(text));
    let plugin = registry.find(PluginKind::Importer, "board").unwrap();
    let importer = plugin.build_importer(game(), &Options::default()).unwrap();
    assert!(importer.recognises(&source) && !importer.recognises(&Source::new("1. 9-14 22-18")));
    importer.import(game(), &source).next().unwrap()
}

const SQUARES: &str = "  0 3 0 0\r\n0 0 0 0\r\n0 0 0 0  0 0 0 0\t0 0 0 0\n0 1 0 0 0 2 4 0 0 0 0 0";

#[test]
fn a_board_file_gives_position_and_time() {
    let timed = read(&format!("{SQUARES}\n2\n2.5\n")).unwrap();
    assert_eq!(timed.line().position().to_string(), "W:W26,K27:BK2,22");
    assert_eq!(timed.players[0].limits, Some(Limits::time(Duration::from_millis(2500))));

    let text = format!("{SQUARES} 1");
    let untimed = read(&text).unwrap();
    assert_eq!((untimed.line().position().side(), untimed.players[0].limits), (Side::Black, None));
    assert_eq!(&game().parse_position(&text, None).unwrap(), untimed.line().position());
}

#[test]
fn a_bad_board_file_is_refused_with_place_and_cause() {
    for (text, place, cause) in [
        ("0 0 1 0".to_owned(), "", "only 4 numbers: expected 32 squares and the side to move"),
        (SQUARES.to_owned(), "", "only 32 numbers"),
        (SQUARES.replace('3', "7"), "7", "square 2 is `7`: expected 0 for empty"),
        (SQUARES.replace('3', "é"), "é", "square 2 is `é`"),
        (SQUARES.replace('3', "2"), "2", "square 2 is on White's far row"),
        (format!("{SQUARES} 3"), "3", "the side to move, after 32 squares, is `3`"),
        (format!("{SQUARES} 1 nan"), "nan", "the time is `nan`: expected seconds from 0.001"),
        (format!("{SQUARES} 1 -1"), "-1", "the time is `-1`"),
        (format!("{SQUARES} 1 3 9"), "9", "expected the end after the time"),
    ] {
        let Err(Error::Parse(fault)) = read(&text).map_err(Error::from) else { panic!("{text}") };
        assert_eq!(&Source::new(text).text()[fault.span], place);
        assert!(fault.message.contains(cause), "{}", fault.message);
    }
}
