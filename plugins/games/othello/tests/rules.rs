//! The rules on every size of board and at every SIMD level, against published tables and against
//! a naive board.

mod naive;

use std::collections::HashSet;

use naive::Naive;
use othello_board::{Move, Othello, Othello4, Othello6, OthelloBoard, bits};
use othello_core::perft::Perft;
use othello_core::simd::Level;
use othello_core::{Board, Game, Line, Notation, SearchHooks, Setup, Side, dispatch, vectorize};
use proptest::prelude::*;

/// The leaves at depths 1 to 12 if a pass is a ply, and if it is free.
const PERFT: [[u64; 2]; 12] = [
    [4; 2],
    [12; 2],
    [56; 2],
    [244; 2],
    [1396; 2],
    [8200; 2],
    [55092; 2],
    [390216; 2],
    [3005288, 3005320],
    [24571284, 24571420],
    [212258800, 212260880],
    [1939886636, 1939899208],
];

fn assert_perft(depth: u32, simd: Level) {
    for (free_passes, leaves) in [false, true].into_iter().zip(PERFT[depth as usize - 1]) {
        let mut perft = Perft::new(depth);
        (perft.free_passes, perft.simd) = (free_passes, simd);
        assert_eq!(perft.count(&Game::of::<Othello>().start()).leaves, leaves, "{perft:?}");
    }
}

#[test]
fn perft_to_depth_10_at_every_level() {
    for simd in Level::supported() {
        (1..=10).for_each(|depth| assert_perft(depth, simd));
    }
}

#[test]
#[ignore = "slow"]
fn perft_to_depth_12() {
    (11..=12).for_each(|depth| assert_perft(depth, Level::best()));
}

#[test]
fn perft_on_the_small_boards_matches_the_naive_board() {
    fn leaves(board: &Naive, depth: u32) -> u64 {
        let children = if depth == 0 { Vec::new() } else { board.children() };
        children.iter().map(|(_, child)| leaves(child, depth - 1)).sum::<u64>().max(1)
    }
    // No game on 4x4 is as long as 24 plies.
    for (game, depth) in [(Game::of::<Othello6>(), 7), (Game::of::<Othello4>(), 24)] {
        let mut perft = Perft::new(depth);
        perft.verify_keys = true;
        let (count, naive) =
            (perft.count(&game.start()), Naive::new(game.grid().size, game.start().setup()));
        assert_eq!((count.leaves, count.wrong_keys), (leaves(&naive, depth), 0), "{game}");
    }
}

#[test]
fn black_loses_4x4_by_ten() {
    fn solve(board: Othello4) -> i32 {
        board.moves().map(|mv| -solve(board.play(mv))).max().unwrap_or(board.result())
    }
    assert_eq!(solve(Othello4::start()), -10);
}

#[test]
fn a_wipe_out_wins_the_empty_squares() {
    let mut line = Line::new(Game::of::<Othello>().start());
    line.play_transcript("e6f4e3f6g5d6e7f5c5").unwrap();
    assert_eq!(Side::BOTH.map(|side| line.position().count(side)), [13, 0]);
    assert_eq!(line.outcome().unwrap().for_black, 64);
}

#[test]
fn an_empty_or_one_colour_board_is_finished() {
    for (black, result) in [(0, 0), (1, -64), (u64::MAX, -64)] {
        let board = Othello::from_setup(&Setup::new(black, 0, Side::White)).unwrap();
        assert_eq!((board.moves().len(), board.result()), (0, result));
    }
}

#[test]
fn over_32_moves_are_held_whole() {
    let text = "W.........W.WBW..WBWWBW..WBWW.W..B..BBB..WBB.WWBW.WW..W.W.......";
    let board = Othello::parse_position(text, None).unwrap();
    agrees_with_naive(&board);
    assert_eq!(board.moves().len(), 33);
}

#[test]
fn impossible_set_ups_are_refused() {
    for (setup, cause) in [
        (Setup::new(1, 1, Side::Black), "a square holds discs of both colours"),
        (Setup::new(1 << 6, 0, Side::Black), "a disc is off the board"),
        (Setup::new(0, 1 << 48, Side::Black), "a disc is off the board"),
        (Setup::new(1, 0, Side::Black).with_kings(1), "Othello has no kings"),
    ] {
        assert_eq!(Othello6::from_setup(&setup).unwrap_err().to_string(), cause);
    }
}

/// Random boards seldom have long runs, so every filling of every line is tried too.
#[test]
fn every_line_flips_as_it_should() {
    let rows_and_columns = (0..8).flat_map(|it| [0xff << (8 * it), 0x0101_0101_0101_0101 << it]);
    let diagonals = [0x8040_2010_0804_0201u64, 0x0102_0408_1020_4080]
        .into_iter()
        .flat_map(|long| (0..8).flat_map(move |it| [long << (8 * it), long >> (8 * it)]));
    for line in rows_and_columns.chain(diagonals) {
        for filling in 0..3u32.pow(line.count_ones()) {
            let mut masks = [0; 3];
            for (place, square) in (0..).zip(bits::squares(line)) {
                masks[(filling / 3u32.pow(place) % 3) as usize] |= 1 << square;
            }
            let setup = Setup::new(masks[0], masks[1], Side::Black);
            let (board, naive) = (Othello::from_setup(&setup).unwrap(), Naive::new(8, &setup));
            let mut legal = 0;
            for square in bits::squares(masks[2]) {
                let flips = naive.flips(square);
                assert_flips(&board, square, flips);
                legal |= u64::from(flips != 0) << square;
            }
            for level in Level::supported() {
                let found = dispatch!(level, simd => board.legal(simd));
                assert_eq!(found, legal, "{level} {masks:x?}");
            }
        }
    }
}

fn assert_flips<const SIZE: u8>(board: &OthelloBoard<SIZE>, square: u8, expected: u64) {
    for level in Level::supported() {
        let child = dispatch!(level, simd => board.play_on(simd, Move::at(square).unwrap()));
        assert_eq!(board.opponent() ^ child.mover(), expected, "{level}: {board:?} on {square}");
    }
}

fn agrees_with_naive<const SIZE: u8>(board: &OthelloBoard<SIZE>) {
    let naive = Naive::new(SIZE, &board.setup());
    let expected: Vec<_> = naive.children().iter().map(|(mv, it)| (*mv, it.setup())).collect();
    for level in Level::supported() {
        let found: Vec<_> = dispatch!(level, simd => vectorize!(simd, {
            board.moves_on(simd).map(|mv| (mv.square(), board.play_on(simd, mv).setup())).collect()
        }));
        assert_eq!(found, expected, "{level}: {board:?}");
    }
    // A solver asks for the flips of a square before it knows that the move is legal.
    for square in naive.empty_squares() {
        assert_flips(board, square, naive.flips(square));
    }
    assert_eq!(board.moves().len(), expected.len());
    assert_eq!(board.result(), naive.result());
    assert_eq!(board.moves_left(), Some(naive.empty_squares().count() as u32));
    for child in board.moves().map(|mv| board.play(mv)) {
        assert_eq!(board.key_after(board.key(), &child), child.key(), "{board:?} to {child:?}");
    }
    for image in board.symmetries() {
        assert_eq!((image.moves().len(), image.result()), (expected.len(), board.result()));
    }
}

/// Boards from nearly empty to full, and from even to lopsided.
fn any_board<const SIZE: u8>() -> impl Strategy<Value = OthelloBoard<SIZE>> {
    let mask = || {
        (any::<[u64; 3]>(), 0..5usize)
            .prop_map(|([a, b, c], density)| [a & b & c, a & b, a, a | b, a | b | c][density])
    };
    (mask(), mask(), 0..2usize).prop_map(|(discs, black, side)| {
        let discs = discs & OthelloBoard::<SIZE>::SQUARES;
        Board::from_setup(&Setup::new(discs & black, discs & !black, Side::BOTH[side])).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn bitboards_agree_with_the_naive_board(
        large in any_board::<8>(),
        medium in any_board::<6>(),
        small in any_board::<4>(),
    ) {
        agrees_with_naive(&large);
        agrees_with_naive(&medium);
        agrees_with_naive(&small);
    }

    #[test]
    fn a_hash_carried_through_a_game_stays_right(choices in any::<[[u8; 32]; 4]>()) {
        let (mut board, mut key) = (Othello::start(), Othello::start().key());
        let mut seen = HashSet::new();
        for &choice in choices.as_flattened() {
            let Some(mv) = board.moves().cycle().nth(choice.into()) else { break };
            let child = board.play(mv);
            (key, board) = (board.key_after(key, &child), child);
            prop_assert_eq!(key, board.key());
            prop_assert!(seen.insert(key));
        }
    }
}

#[test]
fn every_disc_and_the_side_to_move_change_the_hash() {
    let discs = (0..64).flat_map(|square| [[1 << square, 0], [0, 1 << square]]).chain([[0, 0]]);
    let setups = discs.flat_map(|[black, white]| Side::BOTH.map(|it| Setup::new(black, white, it)));
    let keys: HashSet<u64> = setups.map(|it| Othello::from_setup(&it).unwrap().key()).collect();
    assert_eq!(keys.len(), 2 * (2 * 64 + 1));
}
