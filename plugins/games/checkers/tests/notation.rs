//! Positions, moves and transcripts as people write them.

use othello_checkers::Checkers;
use othello_core::{Board, Game, Line, Notation, ParseError, Side};
use proptest::prelude::*;

fn board(fen: &str) -> Checkers {
    Checkers::parse_position(fen, None).unwrap()
}

fn replay(transcript: &str) -> Result<String, ParseError> {
    let mut line = Line::new(Game::of::<Checkers>().start());
    line.play_transcript(transcript).map(|()| line.transcript())
}

#[test]
fn every_spelling_of_a_fen_reads_alike() {
    assert_eq!(board("B:W21-32:B1-12"), Checkers::start());
    for text in [
        "W:W18,K22,K23:B1,2,K30",
        "W:BK30,1-2:WK22-23,18.",
        "\u{feff} w : w 18, k22, k23 : r 01, 02, k30,\r\n",
        "[FEN \"W:W18,K22,K23:B1,2,K30\"]",
        "W:W18,K22,K23:B1,2,K30:H0:F1",
    ] {
        assert_eq!(board(text).position_text(), "W:W18,K22,K23:B1,2,K30", "{text}");
    }
}

#[test]
fn the_side_may_be_left_out_or_overridden() {
    assert_eq!(board("W18:B1").position_text(), "B:W18:B1");
    let overridden = Checkers::parse_position("B:W:B1", Some(Side::White)).unwrap();
    assert_eq!(overridden.position_text(), "W:W:B1");
}

#[test]
fn a_bad_fen_is_refused_with_place_and_cause() {
    for (text, place, cause) in [
        ("B:W33:B1", "33", "`33` is not a square from 1 to 32"),
        ("B:W0:B1", "0", "`0` is not a square"),
        ("B:W21,é:B1", "é", "`é` is not a square"),
        ("B:W21–32:B1", "21–32", "is not a square"),
        ("B:W21 22:B1", "21 22", "is not a square"),
        ("B:W32-21:B1", "32-21", "runs backwards"),
        ("B:W21:B1,K21", "K21", "square 21 is taken twice"),
        ("B:W21:B30", "30", "must be a king"),
        ("B:W21:B1-13", "1-13", "Black has more than 12 pieces"),
        ("X:W21:B1", "X", "must begin with W or B"),
        ("B:W21:W22", "W", "White's squares are listed twice"),
        ("B:W21", "", "Black's squares are missing"),
        ("", "", "must begin with W or B"),
    ] {
        let fault = Checkers::parse_position(text, None).unwrap_err();
        assert_eq!(&text[fault.span], place);
        assert!(fault.message.contains(cause), "{text}: {}", fault.message);
    }
}

#[test]
fn a_route_is_written_only_where_it_is_needed() {
    let plain = board("B:W6,15:B1");
    for text in ["1x19", "1x10x19", "1-19", "01 X 19", "1 10 19"] {
        assert_eq!(plain.move_text(plain.parse_move(text).unwrap()), "1x19");
    }
    let forked = board("B:W6,7,14,15:B2");
    assert_eq!(forked.move_text(forked.parse_move("2x9x18").unwrap()), "2x9x18");
    let error = forked.parse_move("2x18").unwrap_err();
    assert_eq!(error.to_string(), "2x18 has several routes: 2x9x18 2x11x18");
}

#[test]
fn a_refused_move_says_what_can_be_played() {
    for (fen, text, cause) in [
        ("B:W30:B1", "1-7", "1-7 is not legal; Black can play 1-5 1-6"),
        ("B:W6,15:B1", "1-5", "1-5 is not legal; Black must capture with 1x19"),
        ("B:W6,15:B1", "1x10", "1x10 is not legal; Black must capture with 1x19"),
        ("B:W30:B1", "f5", "`f5` is not a move such as 11-15 or 15x22"),
        ("B:W30:B1", "1-40", "`40` is not a square from 1 to 32"),
        ("B:W30:B", "1-5", "the game is already over"),
    ] {
        assert_eq!(board(fen).parse_move(text).unwrap_err().to_string(), cause);
    }
}

#[test]
fn every_spelling_of_a_transcript_reads_alike() {
    for text in [
        "1. 11-15 22-18 2. 15x22 25x18 3. 8-11 *",
        "1.11-15,22-18\r\n2.15X22,25:18\r\n3.08-11 1-0",
        "11 - 15! $7 {good (very)} 1... 22-18?! (23-19 {)} (24-20)) 15-22 25×18 % aside\n8–11",
    ] {
        assert_eq!(replay(text).unwrap(), "11-15 22-18 15x22 25x18 8-11", "{text}");
    }
}

#[test]
fn a_bad_transcript_is_refused_with_place_and_cause() {
    for (text, place, cause) in [
        ("11-15 22-18 8-11", "8-11", "move 3: 8-11 is not legal; Black must capture with 15x22"),
        ("11-15 22", "22", "unexpected `22`: expected a move"),
        ("11-15 f5d6", "f5d6", "unexpected `f5d6`"),
        ("11-15 {oh", "{", "this comment is never closed"),
        ("11-15 * 22-18", "22-18", "nothing after the result"),
        (&"(".repeat(100_000), "(", "this variation is never closed"),
    ] {
        let fault = replay(text).unwrap_err();
        assert_eq!(&text[fault.span], place);
        assert!(fault.message.contains(cause), "{}", fault.message);
    }
}

proptest! {
    #[test]
    fn every_fault_has_a_place_in_its_text(text in r#"([0-4BWK:,x. \n"\\(){}\[\]$%é–-]|\[FEN "|11-15){0,30}"#) {
        for fault in [Checkers::parse_position(&text, None).err(), replay(&text).err()] {
            prop_assert!(fault.is_none_or(|fault| text.get(fault.span).is_some()));
        }
    }
}
