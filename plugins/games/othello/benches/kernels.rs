//! Microbenchmarks of the kernels at each SIMD level: `cargo bench -p othello-board`.
//!
//! Each runs over many positions of random games, since a CPU soon learns the branches of a few.

use divan::{Bencher, black_box};
use othello_board::{Move, Othello};
use othello_core::simd::Level;
use othello_core::{Board, SearchHooks, dispatch, random, vectorize};

const POSITIONS: usize = 20_000;

fn main() {
    divan::Divan::default().sample_count(30).config_with_args().main();
}

/// Positions with so many `empties`, each with a legal move.
fn positions(empties: u32, count: usize) -> Vec<(Othello, Move)> {
    let of_game = |seed| {
        let (mut board, mut generator) = (Othello::start(), random::generator(seed));
        loop {
            let mv = random::pick(&mut generator, board.moves())?;
            if board.moves_left() == Some(empties) && mv != Move::PASS {
                return Some((board, mv));
            }
            board = board.play(mv);
        }
    };
    (0..).filter_map(of_game).take(count).collect()
}

/// Times a kernel on independent positions, which shows its throughput.
macro_rules! throughput {
    ($name:ident, $empties:literal, |$simd:ident, $board:ident, $mv:pat_param| $kernel:expr) => {
        #[divan::bench(args = Level::supported())]
        fn $name(bencher: Bencher<'_, '_>, level: Level) {
            let positions = positions($empties, POSITIONS);
            bencher.counter(POSITIONS).bench(|| {
                dispatch!(level, $simd => vectorize!($simd, {
                    for &($board, $mv) in black_box(&positions) {
                        black_box($kernel);
                    }
                }))
            });
        }
    };
}

throughput!(legal, 20, |simd, board, _| board.legal(simd));
throughput!(flips, 20, |simd, board, mv| board.play_on(simd, mv).mover());
throughput!(stable, 6, |simd, board, _| board.opponent_stable(simd));

/// Games played out from 50 empty squares. Each kernel waits for the last, as in a search. An item is
/// a ply.
#[divan::bench(args = Level::supported())]
fn legal_then_flips(bencher: Bencher<'_, '_>, level: Level) {
    let starts = positions(50, POSITIONS / 10);
    let play = || {
        dispatch!(level, simd => vectorize!(simd, {
            let mut plies = 0usize;
            for &(mut board, _) in black_box(&starts) {
                while let Some(mv) = board.moves_on(simd).next() {
                    (board, plies) = (board.play_on(simd, mv), plies + 1);
                }
            }
            plies
        }))
    };
    bencher.counter(play()).bench(play);
}

/// The solver of the last moves, asked who wins. An item is a position.
#[divan::bench(consts = [2, 4, 6, 9, 12], args = Level::supported())]
fn endgame<const EMPTIES: u32>(bencher: Bencher<'_, '_>, level: Level) {
    let positions = positions(EMPTIES, POSITIONS >> (EMPTIES / 2));
    let mut solver = Othello::endgame(level).expect("Othello has a solver");
    bencher.counter(positions.len()).bench_local(|| {
        solver.forget();
        positions.iter().map(|(board, _)| solver.test(board, 0, &mut 0)).sum::<i32>()
    });
}
