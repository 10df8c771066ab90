use othello_core::{Board, SearchHooks, Setup, Side, random};

use super::cache::Entry;
use super::*;

/// Plain alpha-beta, on nothing but the rules.
fn perfect<B: Board>(board: &B, mut alpha: i32, beta: i32) -> i32 {
    if board.moves().len() == 0 {
        return board.result();
    }
    let mut children: Vec<B> = board.moves().map(|mv| board.play(mv)).collect();
    children.sort_by_cached_key(|child| child.moves().len());
    for child in children {
        if alpha < beta {
            alpha = alpha.max(-perfect(&child, -beta, -alpha));
        }
    }
    alpha
}

/// The end of a random game for an even `seed`. For an odd one, scattered discs, among which sides
/// often pass and games end early.
fn position<const SIZE: u8>(seed: u64, empties: u32) -> OthelloBoard<SIZE> {
    let (mut board, mut generator) = (OthelloBoard::<SIZE>::start(), random::generator(seed));
    while board.empty().count_ones() > empties {
        let mv = random::pick(&mut generator, board.moves());
        board = mv.map_or_else(OthelloBoard::start, |mv| board.play(mv));
    }
    if seed.is_multiple_of(2) {
        return board;
    }
    let discs = board.mover | board.opponent;
    let black = (0..=seed % 3).fold(discs, |black, it| black & random::derive(seed, it));
    let side = Side::BOTH[(seed / 2 % 2) as usize];
    OthelloBoard::from_setup(&Setup::new(black, discs & !black, side)).unwrap()
}

/// One solver for each level answers every question, so a wrong entry in its cache shows later.
fn bounds_are_true<const SIZE: u8>(seeds: u64, most_empties: u32) {
    let mut solvers: Vec<_> = Level::supported().map(solver::<SIZE>).collect();
    for seed in 0..seeds {
        let board = position::<SIZE>(seed, most_empties - (seed / 4 % 5) as u32);
        let result = perfect(&board, -65, 65);
        for alpha in [-30, 17, -1, 0, -2, 1, 6, -9].map(|it| result + it) {
            let answers = solvers.iter_mut().map(|solver| {
                let mut nodes = 0;
                // A search that is given up must leave nothing false behind.
                let hasty = solver.attempt(&board, alpha, seed * 7 % 500, &mut nodes);
                (hasty, solver.test(&board, alpha, &mut nodes), nodes)
            });
            let answers: Vec<_> = answers.collect();
            assert!(answers.iter().all(|it| *it == answers[0]), "{board:?}: {answers:?}");
            for bound in answers[0].0.into_iter().chain([answers[0].1]) {
                let is_true = if bound > alpha { result >= bound } else { result <= bound };
                assert!(is_true, "{board:?} gives {result}, not {bound} for an alpha of {alpha}");
            }
        }
    }
}

#[test]
fn every_level_gives_true_bounds_in_the_same_nodes() {
    bounds_are_true::<8>(400, 13);
    bounds_are_true::<6>(200, 13);
    bounds_are_true::<4>(100, 12);
}

/// A batch is exact even where its guess is wrong, as the search seldom lets it be.
#[test]
fn a_batch_answers_any_question_and_caches_only_truths() {
    let ask = |solver: &mut Solver<Portable, 8>, board: &OthelloBoard<8>, alpha| {
        let discs = Discs { own: board.mover, other: board.opponent };
        solver.budget.most = u64::MAX;
        solver.any_beats(discs, board.legal(Portable), alpha)
    };
    let mut solver = Solver::new(Portable);
    let sizes = (0..20_000).map(|it| 2 + it % 3).chain([12; 150]);
    let boards = sizes.zip(0..).map(|(empties, seed)| position::<8>(seed, empties));
    for board in boards.filter(|board| board.legal(Portable) != 0) {
        let result = perfect(&board, -65, 65);
        let answers = [result - 1, result].map(|alpha| ask(&mut solver, &board, alpha));
        let is_too_large = answers == [None; 2] && board.empty().count_ones() > 4;
        assert!(answers == [Some(true), Some(false)] || is_too_large, "{board:?}: {answers:?}");
    }
    for Entry { discs, lower, upper, .. } in solver.cache.entries() {
        let board =
            OthelloBoard::<8> { mover: discs.own, opponent: discs.other, side: Side::Black };
        let [lower, upper] = [lower, upper].map(|it| i32::from(*it));
        assert!((lower..=upper).contains(&perfect(&board, lower - 1, upper + 1)), "{board:?}");
    }
}

#[test]
fn a_tree_too_large_for_a_batch_is_still_solved() {
    let mut refused = 0;
    for board in (0..12).map(|seed| position::<8>(2 * seed, MOST_EMPTIES)) {
        let result = perfect(&board, -65, 65);
        let mut solver = Solver::<_, 8>::new(Portable);
        let discs = Discs { own: board.mover, other: board.opponent };
        solver.budget.most = u64::MAX;
        let beats = solver.any_beats(discs, board.legal(Portable), result);
        assert_ne!(beats, Some(true));
        refused += u32::from(beats.is_none());
        assert_eq!([result - 1, result].map(|it| solver.test(&board, it, &mut 0)), [result; 2]);
    }
    assert!(refused > 0);
}

#[test]
fn an_attempt_ends_soon_after_its_nodes_are_spent() {
    let mut solver = solver::<8>(Level::best());
    for seed in 0..20 {
        let (board, mut nodes) = (position::<8>(2 * seed, MOST_EMPTIES), 0);
        let alpha = board.result();
        let bound = solver.attempt(&board, alpha, 1000, &mut nodes);
        assert!(nodes < 5000 && bound.is_some() == (nodes <= 1000), "{bound:?} in {nodes}");
    }
    let early = position::<8>(0, MOST_EMPTIES + 1);
    assert_eq!(early.moves_left(), Some(MOST_EMPTIES + 1));
    assert_eq!(solver.attempt(&early, 0, u64::MAX, &mut 0), None);
}
