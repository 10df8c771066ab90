//! `greedy`, `random`, and random first moves.

use std::collections::HashMap;

use othello_core::{Limits, Line, Score, Side};

use crate::{after, engine, game, random_game, repetition, spec, survey, think};

#[test]
fn greedy_with_discs_flips_the_most() {
    let game = game("othello");
    let mut engine = engine(game, &spec("greedy+discs", &[]));
    for line in random_game(game, 0).iter().take(55) {
        let (position, side) = (line.position(), line.position().side());
        let lead = |mv| {
            let child = position.play(mv).unwrap();
            child.count(side) as i32 - child.count(!side) as i32
        };
        let most = position.moves().into_iter().map(lead).max().unwrap();
        let report = think(&mut *engine, line, Limits::depth(9), 0);
        assert_eq!((lead(report.best), report.score), (most, Score::Discs(100 * most)));
        assert_eq!(report.depth, 1);
    }
}

#[test]
fn greedy_ranks_a_won_game_above_any_estimate() {
    let line = after(game("othello"), "e6f4e3f6g5d6e7f5");
    let mut engine = engine(line.game(), &spec("greedy+mobility", &[]));
    let report = survey(&mut *engine, &line, Limits::default());
    assert_eq!(line.position().move_text(report.best), "c5");
    assert_eq!(report.score, Score::Discs(6400));
    assert_eq!(report.candidates.len(), line.position().moves().len());
}

#[test]
fn greedy_takes_a_repetition_when_it_is_losing() {
    let line = repetition();
    let report =
        think(&mut *engine(line.game(), &spec("greedy", &[])), &line, Limits::default(), 0);
    assert_eq!(line.position().move_text(report.best), "5-1");
    assert_eq!(report.score, Score::Points(0));
}

#[test]
fn random_plays_each_move_equally_often() {
    let line = after(game("othello"), "f5d6");
    let mut engine = engine(line.game(), &spec("random", &[]));
    let mut counts = HashMap::new();
    for seed in 0..5000 {
        *counts.entry(think(&mut *engine, &line, Limits::default(), seed).best).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 5);
    assert!(counts.values().all(|count| (900..1100).contains(count)), "{counts:?}");
}

#[test]
fn random_refuses_an_evaluator() {
    let registry = othello_builtin::registry().unwrap();
    let error = registry.engine(game("othello"), &spec("random+discs", &[])).err().unwrap();
    assert_eq!(error.to_string(), "searcher `random` takes no evaluator");
}

#[test]
fn each_side_plays_its_first_moves_at_random_and_then_searches() {
    let mut spec = spec("alphabeta+positional", &[]);
    spec.random_moves = 2;
    let mut line = Line::new(game("othello").start());
    let mut engine = engine(line.game(), &spec);
    for expected in [0, 0, 3, 3] {
        for _ in Side::BOTH {
            let report = think(&mut *engine, &line, Limits::depth(3), 7);
            assert_eq!(report.depth, expected);
            line.play(report.best).unwrap();
        }
    }
}
