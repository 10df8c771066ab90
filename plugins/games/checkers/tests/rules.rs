//! The rules, against the published perft table and against a board of plain arrays.

use othello_checkers::Checkers;
use othello_core::perft::Perft;
use othello_core::{Board, Drawing, Game, Line, Notation, SearchHooks, Setup, Side};
use proptest::prelude::*;

const PERFT: [u64; 12] =
    [7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564, 85242128, 388623673];

fn perft(depth: u32) {
    let count = Perft::new(depth).count(&Game::of::<Checkers>().start());
    assert_eq!(count.leaves, PERFT[depth as usize - 1], "depth {depth}");
}

#[test]
fn perft_to_depth_10() {
    (1..=10).for_each(perft);
}

#[test]
#[ignore = "slow"]
fn perft_to_depth_12() {
    (11..=12).for_each(perft);
}

fn board(fen: &str) -> Checkers {
    Checkers::parse_position(fen, None).unwrap()
}

fn moves(fen: &str) -> Vec<String> {
    board(fen).moves().map(|mv| format!("{mv:?}")).collect()
}

fn line(fen: &str, transcript: &str) -> Line {
    let mut line = Line::new(Game::of::<Checkers>().parse_position(fen, None).unwrap());
    line.play_transcript(transcript).unwrap();
    line
}

fn result_for_black(line: &Line) -> Option<i32> {
    line.outcome().map(|outcome| outcome.for_black)
}

#[test]
fn a_king_may_circle_back_by_either_route() {
    let fen = "B:W14,15,22,23:BK10";
    assert_eq!(moves(fen), ["10x17x26x19x10", "10x19x26x17x10"]);
    assert_eq!(line(fen, "10x19x26x17x10").position().to_string(), "W:W:BK10");
}

#[test]
fn crowning_ends_the_move() {
    assert_eq!(moves("B:W26,27:B22"), ["22x31"]);
    assert_eq!(moves("B:W26,27:BK22"), ["22x31x24"]);
}

#[test]
fn any_capture_will_do_but_no_step() {
    assert_eq!(moves("B:W6,15,16:B1,4,12"), ["1x10x19", "12x19"]);
    assert!(!board("B:W6,15,16:B1,4,12").is_quiet());
}

#[test]
fn a_king_takes_nine_pieces_in_one_move() {
    let board = board("B:W6,7,8,14,15,16,22,23,24:BK1");
    assert!(board.moves().any(|mv| board.play(mv).pieces(Side::White) == 0));
    agrees_with_arrays(&board);
}

#[test]
fn a_side_with_no_move_loses() {
    for (fen, result) in [
        ("B:W32:B28", -1),
        ("W:W5:B1", 1),
        ("B:W5:B", -1),
        ("W:W5:B", -1),
        ("B:W:B5", 1),
        ("B:W:B", 0),
    ] {
        assert_eq!(result_for_black(&line(fen, "")), Some(result), "{fen}");
    }
}

#[test]
fn the_third_occurrence_of_a_position_draws() {
    let mut line = line("B:WK32:BK1", "1-5 32-28 5-1 28-32 1-5 32-28 5-1");
    assert_eq!(result_for_black(&line), None);
    line.play_transcript("28-32").unwrap();
    assert_eq!(result_for_black(&line), Some(0));
}

#[test]
fn forty_moves_each_without_progress_draw() {
    let after = |fen, quiet_plies, transcript| {
        let setup = board(fen).setup().with_quiet_plies(quiet_plies);
        let mut line = Line::new(Game::of::<Checkers>().position(&setup).unwrap());
        line.play_transcript(transcript).unwrap();
        result_for_black(&line)
    };
    assert_eq!(after("B:WK32:BK1,4", 78, "1-5"), None);
    assert_eq!(after("B:WK32:BK1,4", 78, "1-5 32-28"), Some(0));
    assert_eq!(after("B:WK32:BK1,4", 79, "4-8"), None);
    assert_eq!(after("B:WK32,6:BK1", 79, "1x10"), None);
    assert_eq!(after("B:W5:BK6", 79, "6-1"), Some(1), "a win outranks the count");
}

#[test]
fn impossible_set_ups_are_refused() {
    for (black, white, kings, cause) in [
        (1 << 32, 0, 0, "square 33 is off the board"),
        (16, 16, 0, "square 5 holds pieces of both colours"),
        (1, 16, 2, "square 2 has a crown but no piece"),
        (1 << 28, 16, 0, "square 29 is on Black's far row, so its man must be a king"),
        (16, 1, 0, "square 1 is on White's far row, so its man must be a king"),
        (0x1fff, 0, 0, "Black has more than 12 pieces"),
    ] {
        let setup = Setup::new(black, white, Side::Black).with_kings(kings);
        assert_eq!(Checkers::from_setup(&setup).unwrap_err().to_string(), cause);
    }
}

/// By row and column: the owner, and whether the piece is a king.
type Cells = [[Option<(Side, bool)>; 8]; 8];
type Play = (Vec<u8>, Cells);

fn square((row, column): (usize, usize)) -> u8 {
    (4 * row + column / 2) as u8
}

fn dark_cells() -> impl Iterator<Item = (usize, usize)> {
    (0..64).map(|it| (it / 8, it % 8)).filter(|(row, column)| (row + column) % 2 == 1)
}

fn cells(board: &Checkers) -> Cells {
    let mut cells = Cells::default();
    for cell in dark_cells() {
        let holds = |mask: u32| mask >> square(cell) & 1 == 1;
        let owner = Side::BOTH.into_iter().find(|&side| holds(board.pieces(side)));
        cells[cell.0][cell.1] = owner.map(|side| (side, holds(board.kings())));
    }
    cells
}

/// The steps (`reach` 1) or whole jump sequences (`reach` 2) of the piece on `from`.
fn plays(cells: &Cells, from: (usize, usize), reach: isize) -> Vec<Play> {
    let (side, is_king) = cells[from.0][from.1].unwrap();
    let mut found = Vec::new();
    for (down, right) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let go = |at: usize, by: isize| at.checked_add_signed(by * reach).filter(|&to| to < 8);
        let Some(to) = go(from.0, down).zip(go(from.1, right)) else { continue };
        let mut after = *cells;
        let victim = after[(from.0 + to.0) / 2][(from.1 + to.1) / 2].take();
        let is_legal = (is_king || (down == 1) == (side == Side::Black))
            && cells[to.0][to.1].is_none()
            && (reach == 1 || victim.is_some_and(|(owner, _)| owner != side));
        if !is_legal {
            continue;
        }
        let is_crowned = !is_king && to.0 % 7 == 0;
        after[from.0][from.1] = None;
        after[to.0][to.1] = Some((side, is_king || is_crowned));
        let mut rest = if reach == 2 && !is_crowned { plays(&after, to, 2) } else { Vec::new() };
        if rest.is_empty() {
            rest.push((vec![square(to)], after));
        }
        found
            .extend(rest.into_iter().map(|(path, end)| ([vec![square(from)], path].concat(), end)));
    }
    found
}

fn agrees_with_arrays(board: &Checkers) {
    let before = cells(board);
    let all = |reach| -> Vec<Play> {
        let is_own = |&(row, column): &(usize, usize)| {
            before[row][column].is_some_and(|(side, _)| side == board.side())
        };
        dark_cells().filter(is_own).flat_map(|from| plays(&before, from, reach)).collect()
    };
    let mut expected = if all(2).is_empty() { all(1) } else { all(2) };
    let found: Vec<Play> =
        board.moves().map(|mv| (board.path(mv), cells(&board.play(mv)))).collect();
    expected.sort_by(|a, b| a.0.cmp(&b.0));
    assert_eq!(found, expected, "{board:?}");
    assert_eq!(board.moves().len(), expected.len());
    assert_eq!(board.is_quiet(), all(2).is_empty());
    for mv in board.moves() {
        assert_eq!(board.parse_move(&board.move_text(mv)).unwrap(), mv);
        assert!((0..=100).contains(&board.promise(mv)));
    }
}

/// Pieces thrown on the board, which gives far more multiple jumps than play does.
fn scattered() -> impl Strategy<Value = Checkers> {
    let squares = Just((0..32).collect::<Vec<u8>>()).prop_shuffle();
    (squares, 0..=12usize, 1..=12usize, any::<u32>(), any::<bool>()).prop_map(
        |(squares, own, others, crowns, is_black)| {
            let mask = |squares: &[u8]| squares.iter().map(|square| 1u64 << square).sum::<u64>();
            let (own, others) = (mask(&squares[..own]), mask(&squares[12..12 + others]));
            let (black, white, side) =
                if is_black { (own, others, Side::Black) } else { (others, own, Side::White) };
            let kings = u64::from(crowns) & (black | white) | black & 0xf000_0000 | white & 0xf;
            Checkers::from_setup(&Setup::new(black, white, side).with_kings(kings)).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(3000))]

    #[test]
    fn bitboards_agree_with_arrays(board in scattered()) {
        agrees_with_arrays(&board);
        prop_assert_eq!(Checkers::parse_position(&board.position_text(), None).unwrap(), board);
    }
}
