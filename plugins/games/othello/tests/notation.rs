//! Positions and transcripts as other programs and people write them.

use othello_board::{Othello, Othello4, Othello6};
use othello_core::{Board, Game, Line, Notation, ParseError, Setup, Side};
use proptest::prelude::*;

const EDAX: &str = "---------------------------OX------XXX--------------------------";
const DOTS: &str = "...........................WB......BBB..........................";

fn line(transcript: &str) -> Result<Line, ParseError> {
    let mut line = Line::new(Game::of::<Othello>().start());
    line.play_transcript(transcript).map(|()| line)
}

fn after_f5() -> Othello {
    line("f5").unwrap().position().board().unwrap()
}

#[test]
fn every_form_with_a_side_reads_alike() {
    let spaced: String = EDAX.chars().flat_map(|symbol| [symbol, ' ']).collect();
    for text in [
        format!("{EDAX} O"),
        format!("{EDAX}O"),
        format!("{EDAX} white"),
        format!("{EDAX} O; D6:+0; F6:-1;"),
        format!("\u{feff}  {DOTS} W\r\n"),
        format!("{} w", DOTS.to_lowercase()),
        format!("{} o", EDAX.replace('X', "@").replace('-', "_")),
        format!("{spaced}O"),
        "8 -------- -------- -------- ---O*--- ---***-- -------- -------- -------- O".to_owned(),
        "8/8/8/3WB3/3BBB2/8/8/8 W".to_owned(),
        "8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1".to_owned(),
    ] {
        assert_eq!(Othello::parse_position(&text, None), Ok(after_f5()), "{text}");
    }
    assert_eq!(after_f5().position_text(), format!("{EDAX} O"));
}

#[test]
fn the_side_is_black_unless_given_and_discs_keep_their_colours() {
    let rows: Vec<&str> = (0..8).map(|row| &DOTS[8 * row..8 * row + 8]).collect();
    let forms = [DOTS, EDAX, "8/8/8/3wb3/3bbb2/8/8/8", &rows.join("\r\n"), &rows.join("/")];
    for text in forms.into_iter().chain([&*format!("{EDAX} X")]) {
        assert_eq!(Othello::parse_position(text, None), Ok(after_f5().passed()), "{text}");
        assert_eq!(Othello::parse_position(text, Some(Side::White)), Ok(after_f5()), "{text}");
    }
}

#[test]
fn the_small_boards_have_the_same_forms() {
    assert_eq!(Othello6::parse_position("6/6/2WB2/2BW2/6/6", None), Ok(Othello6::start()));
    assert_eq!(Othello4::parse_position("4 ---- -O*- -*O- ---- *", None), Ok(Othello4::start()));
    assert_eq!(Othello4::start().position_text(), "-----OX--XO----- X");
    let error = Othello4::start().parse_move("e1").unwrap_err();
    assert_eq!(error.to_string(), "`e1` is not a square from a1 to d4");
    assert!(Othello6::parse_position(DOTS, None).unwrap_err().message.contains("expected 36"));
}

#[test]
fn a_bad_position_is_refused_with_place_and_cause() {
    for (text, span, cause) in [
        (String::new(), 0..0, "only 0 squares: expected 64"),
        (DOTS[1..].to_owned(), 63..63, "only 63 squares: expected 64"),
        (format!("{} O", &EDAX[1..]), 63..63, "only 63 squares: expected 64"),
        (format!("{DOTS}."), 64..65, "65 squares: expected 64"),
        (format!("{DOTS}B"), 64..65, "65 squares: expected 64"),
        (format!("{EDAX}X O"), 66..67, "unexpected `O` at character 67"),
        (DOTS.replacen('W', "é", 1), 27..29, "unexpected `é` at character 28"),
        (EDAX.replacen('-', "–", 1), 0..3, "unexpected `–` at character 1"),
        (EDAX.replacen('O', "0", 1), 27..28, "unexpected `0` at character 28"),
        (format!("{EDAX} Z"), 65..66, "expected the side to move"),
        ("8/8/8/3WB4/3BW3/8/8/8".to_owned(), 6..10, "row 4 has 9 squares: expected 8"),
        ("8/8/8/3WB3/3BW3/8/8/8B".to_owned(), 20..22, "row 8 has 9 squares"),
        ("8/8/8/3WB3/3BW2/8/8/8".to_owned(), 11..15, "row 5 has 7 squares"),
        ("8/8/8/3WB3/3BW3/8/8".to_owned(), 0..19, "7 rows: expected 8"),
        ("8/8/8/3Pp3/3BW3/8/8/8".to_owned(), 12..13, "unexpected `B`"),
    ] {
        let fault = Othello::parse_position(&text, None).unwrap_err();
        assert!(fault.message.contains(cause), "{text}: {fault}");
        assert_eq!(fault.span, span, "{text}");
    }
}

#[test]
fn every_spelling_of_a_transcript_reads_alike() {
    for text in [
        "F5D6C4G5",
        "f5 d6 c4 g5",
        "F5-D6-C4-G5",
        "F5d6C4g5",
        "1. F5 d6 2. C4 g5\r\n",
        "\u{feff}1.f5,2.d6,3.c4;4...g5",
    ] {
        assert_eq!(line(text).map(|it| it.transcript()).as_deref(), Ok("f5d6c4g5"), "{text}");
    }
}

#[test]
fn a_pass_shows_once_whether_written_or_not() {
    let expected = line("d3c3b3b2f5a3a1c1").unwrap();
    assert_eq!(expected.moves().len(), 9);
    let position = expected.position();
    let replies: Vec<String> = position.moves().iter().map(|&mv| position.move_text(mv)).collect();
    assert_eq!((position.side(), replies.join(" ")), (Side::White, "e3 f6".to_owned()));
    for pass in ["", "pass", "PASS", "pa", "PA", "ps", "--", " -- "] {
        assert_eq!(line(&format!("d3c3b3b2f5a3a1c1{pass}")).as_ref(), Ok(&expected), "{pass}");
        let longer = line(&format!("d3c3b3b2f5a3a1c1{pass}e3")).unwrap();
        assert_eq!((longer.moves().len(), &*longer.transcript()), (10, "d3c3b3b2f5a3a1c1e3"));
    }
}

#[test]
fn a_bad_transcript_is_refused_and_the_game_kept() {
    for (text, place, cause) in [
        ("f5d6c4a1", "a1", "move 4: a1 flips nothing; White can play"),
        ("f5f5", "f5", "move 2: f5 is taken"),
        ("f5z9", "z9", "move 2: `z9` is not a square from a1 to h8"),
        ("f5 pass", "pass", "move 2: a side with a move may not pass"),
        ("d3c3b3b2f5a3a1c1 pa ps", "ps", "move 9: a side with a move may not pass"),
        ("e6f4e3f6g5d6e7f5c5a1", "a1", "move 10: the game is already over"),
        ("f5 é6", "é", "unexpected `é` at character 4"),
        ("f5d", "d", "unexpected `d` at character 3"),
        ("f5\x1b[2J", "\x1b", "unexpected `\\u{1b}`"),
    ] {
        let mut line = Line::new(Game::of::<Othello>().start());
        let fault = line.play_transcript(text).unwrap_err();
        assert!(fault.message.contains(cause), "{text}: {fault}");
        assert_eq!((&text[fault.span], line.moves().len()), (place, 0));
    }
}

proptest! {
    #[test]
    fn a_position_reads_back(discs: u64, black: u64, side in 0..2usize) {
        let setup = Setup::new(discs & black, discs & !black, Side::BOTH[side]);
        let board = Othello::from_setup(&setup).unwrap();
        prop_assert_eq!(Othello::parse_position(&board.position_text(), None), Ok(board));
    }

    #[test]
    fn every_fault_has_a_place_in_its_text(text in r"(----|4/|[-XOBWpP.0-9a-h/; \n–é]){0,24}") {
        for fault in [Othello4::parse_position(&text, None).err(), line(&text).err()] {
            prop_assert!(fault.is_none_or(|fault| text.get(fault.span).is_some()));
        }
    }
}
