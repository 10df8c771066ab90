use std::collections::HashSet;

use othello_board::{Othello, Othello4, Othello6};
use othello_checkers::Checkers;
use othello_core::{
    Evaluator, Game, Limits, Line, Playable, Score, ScoreKind, SearchHooks, Turn, Value, value,
};

use crate::{
    after, checkers, engine, evaluator, game, random_game, repetition, spec, survey, think,
};

/// Negamax with no pruning, on the last of `boards`, which is `ply` moves from the root.
fn negamax<B: SearchHooks>(
    evaluator: &dyn Evaluator<B>,
    boards: &[B],
    ply: u32,
    depth: u32,
) -> i32 {
    let (board, history) = boards.split_last().unwrap();
    if board.moves().len() == 0 {
        return value::of_result::<B>(board.result(), ply, evaluator.unit());
    }
    if board.is_drawn(history) {
        return 0;
    }
    if depth == 0 && board.is_quiet() {
        return evaluator.worker().position(board);
    }
    board.moves().map(|mv| value_of(evaluator, boards, mv, ply, depth)).max().unwrap()
}

fn value_of<B: SearchHooks>(
    evaluator: &dyn Evaluator<B>,
    boards: &[B],
    mv: B::Move,
    ply: u32,
    depth: u32,
) -> i32 {
    let longer = [boards, &[boards[boards.len() - 1].play(mv)]].concat();
    let depth = depth.saturating_sub((Some(mv) != B::PASS).into());
    -negamax(evaluator, &longer, ply + 1, depth)
}

/// Through random games, the best move and the best three have the values that negamax finds.
fn assert_equals_negamax<B: Playable>(name: &str, games: u64) {
    let (game, evaluator) = (Game::of::<B>(), evaluator::<B>(name));
    let mut engine = engine(game, &spec(&format!("alphabeta+{name}"), &[]));
    let lines = (0..games).flat_map(|seed| random_game(game, seed));
    for (line, depth) in lines.zip((1..=4).cycle()) {
        let boards: Vec<B> = line.positions().iter().map(|it| it.board().unwrap()).collect();
        let board = boards[boards.len() - 1];
        for candidates in [1, 3] {
            let mut turn = Turn::new(&line, Limits::depth(depth), 0);
            turn.candidates = candidates;
            let report = engine.think(&turn, &mut |_| {}).unwrap();
            assert!(report.depth == depth || report.kind == ScoreKind::Exact);

            let truth = |mv| value_of(&*evaluator, &boards, mv, 0, report.depth);
            let mut values: Vec<(i32, u64)> =
                board.moves().map(|mv| (truth(mv), B::encode(mv))).collect();
            values.sort_by(|a, b| b.cmp(a));
            assert_eq!(report.candidates.len(), candidates.min(values.len()));
            for (candidate, &(value, _)) in report.candidates.iter().zip(&values) {
                let score =
                    value::to_score::<B>(value, evaluator.unit(), report.kind_of(candidate));
                assert_eq!(candidate.score, score, "{board:?} at depth {depth}");
                assert!(values.contains(&(value, candidate.mv.code())), "{board:?}");
            }
        }
    }
}

#[test]
fn it_equals_negamax_on_othello() {
    assert_equals_negamax::<Othello>("positional", 2);
    assert_equals_negamax::<Othello6>("discs", 6);
    assert_equals_negamax::<Othello4>("mobility", 20);
}

#[test]
fn it_equals_negamax_on_checkers() {
    assert_equals_negamax::<Checkers>("material", 6);
}

#[test]
fn it_sees_a_capture_past_the_horizon_and_ends_at_a_forced_result() {
    // Black's only man must step in front of White's.
    let line = checkers("B:W22,26,21:B13", "");
    let mut engine = engine(line.game(), &spec("alphabeta", &[]));
    for depth in [1, Limits::MAX_DEPTH] {
        let report = think(&mut *engine, &line, Limits::depth(depth), 0);
        assert_eq!(
            (report.score, report.kind, report.depth),
            (Score::LossIn(2), ScoreKind::Exact, 1)
        );
    }
}

#[test]
fn the_losing_side_takes_a_repetition() {
    let line = repetition();
    let report =
        think(&mut *engine(line.game(), &spec("alphabeta", &[])), &line, Limits::depth(4), 0);
    assert_eq!(line.position().move_text(report.best), "5-1");
    assert_eq!(report.score, Score::Points(0));
}

#[test]
fn it_solves_4x4_to_minus_ten_with_any_evaluator_and_ends_there() {
    let game = game("othello4");
    for name in ["alphabeta+discs", "alphabeta+positional", "alphabeta+mobility"] {
        let mut line = Line::new(game.start());
        let endless = Limits::depth(Limits::MAX_DEPTH);
        let report = think(&mut *engine(game, &spec(name, &[])), &line, endless, 0);
        assert_eq!((report.score, report.kind), (Score::Discs(-1000), ScoreKind::Exact));
        assert!(report.depth <= 12);
        report.pv().into_iter().for_each(|mv| line.play(mv).unwrap());
        assert_eq!(line.outcome().unwrap().for_black, -10);
    }
}

#[test]
fn a_wipeout_counts_the_empty_squares() {
    let line = after(game("othello"), "e6f4e3f6g5d6e7f5");
    let mut engine = engine(line.game(), &spec("alphabeta+positional", &[]));
    let report = think(&mut *engine, &line, Limits::depth(1), 0);
    assert_eq!(line.position().move_text(report.best), "c5");
    assert_eq!(report.score, Score::Discs(6400));
}

#[test]
fn it_prunes() {
    let line = after(game("othello"), "f5d6c3d3c4f4");
    let mut engine = engine(line.game(), &spec("alphabeta+positional", &[]));
    let pruned = think(&mut *engine, &line, Limits::depth(5), 0).nodes;
    let mut leaves = vec![*line.position()];
    for _ in 0..5 {
        leaves = leaves
            .iter()
            .flat_map(|it| it.moves().into_iter().flat_map(|mv| it.play(mv)))
            .collect();
    }
    assert!(pruned * 4 < leaves.len() as u64, "{pruned} nodes for {} leaves", leaves.len());
}

#[test]
fn the_step_sets_the_depths_and_the_limit_the_last() {
    let line = after(game("othello"), "f5");
    for (step, expected) in [(1, &[1, 2, 3, 4, 5][..]), (2, &[2, 4, 5]), (8, &[5])] {
        let mut engine = engine(line.game(), &spec("alphabeta", &[("step", Value::Int(step))]));
        let mut depths = Vec::new();
        let turn = Turn::new(&line, Limits::depth(5), 0);
        engine.think(&turn, &mut |report| depths.push(report.depth)).unwrap();
        assert_eq!(depths, expected);
    }
}

#[test]
fn the_seed_breaks_ties() {
    let line = Line::new(game("othello").start());
    let mut engine = engine(line.game(), &spec("alphabeta+positional", &[]));
    let chosen = (0..40).map(|seed| think(&mut *engine, &line, Limits::depth(3), seed).best);
    assert_eq!(chosen.collect::<HashSet<_>>().len(), 4);
}

#[test]
fn a_search_cut_short_answers_from_its_last_whole_depth() {
    let line = after(game("othello"), "f5d6c3d3c4");
    let mut engine = engine(line.game(), &spec("alphabeta+positional", &[]));
    let cut = survey(&mut *engine, &line, Limits::nodes(3000));
    let whole = survey(&mut *engine, &line, Limits::depth(cut.depth));
    assert_eq!((cut.kind, &cut.candidates), (ScoreKind::Heuristic, &whole.candidates));
    assert!(cut.nodes > whole.nodes);
}
