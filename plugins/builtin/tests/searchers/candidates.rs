//! Several moves scored at once.

use othello_core::{Score, ScoreKind};

use super::*;

/// Black's f4 takes every white disc.
const WIPE_OUT_IN_ONE: &str = "d3c3b3d2e1d6d7e3";

fn surveyed(name: &str, moves: &str, limits: Limits) -> (Line, Report<Move>) {
    let line = after(game("othello"), moves);
    let report = survey(&mut *engine(line.game(), &spec(name, &[])), &line, limits);
    (line, report)
}

fn exact_moves(line: &Line, report: &Report<Move>) -> Vec<String> {
    let exact = report.candidates.iter().filter(|it| report.kind_of(it) == ScoreKind::Exact);
    exact.map(|it| line.position().move_text(it.mv)).collect()
}

#[test]
fn the_other_moves_deepen_beside_a_wipe_out() {
    for name in ["negascout+nnue", "negascout+classic", "alphabeta+classic"] {
        let (_, report) = surveyed(name, WIPE_OUT_IN_ONE, Limits::nodes(300_000));
        assert!(report.depth >= 5 && !report.is_solved(), "{name}: {report:?}");
        assert!(report.candidates[1..].iter().all(|it| it.continuation.len() >= 4), "{name}");
    }
}

#[test]
fn a_move_that_ends_the_game_is_exact_and_the_others_are_not() {
    for name in ["negascout+nnue", "alphabeta+classic", "greedy+discs", "mcts"] {
        let (line, report) = surveyed(name, WIPE_OUT_IN_ONE, Limits::depth(2));
        assert_eq!(exact_moves(&line, &report), ["f4"], "{name}");
        assert_eq!(report.kind == ScoreKind::Exact, name != "mcts", "{name}");
    }
}

#[test]
fn a_move_that_lets_the_other_side_wipe_out_is_exact() {
    let (line, report) = surveyed("negascout+nnue", &WIPE_OUT_IN_ONE[..14], Limits::depth(6));
    assert_eq!(exact_moves(&line, &report), ["e3"]);
    assert_eq!(report.candidates.last().unwrap().score, Score::Discs(-6400));
    assert_eq!(report.kind, ScoreKind::Heuristic);
}

#[test]
fn a_forced_win_in_checkers_is_exact_among_estimates() {
    // Only 10-14 leaves White's last man no safe move.
    let line = checkers("B:W21:B1,10,13", "");
    for name in ["negascout", "alphabeta"] {
        let report = survey(&mut *engine(line.game(), &spec(name, &[])), &line, Limits::depth(3));
        assert!(matches!(report.score, Score::WinIn(_)), "{report:?}");
        for it in &report.candidates {
            let is_decided = !matches!(it.score, Score::Points(_));
            assert_eq!(report.kind_of(it) == ScoreKind::Exact, is_decided, "{report:?}");
        }
        assert!(report.kind == ScoreKind::Exact && !report.is_solved(), "{report:?}");
    }
}

#[test]
fn the_four_first_moves_have_one_score_and_lines_of_their_own() {
    for (name, depth) in [("negascout+nnue", 12), ("alphabeta+nnue", 4), ("greedy+nnue", 1)] {
        let (line, report) = surveyed(name, "", Limits::depth(depth));
        let mut moves: Vec<Move> = report.candidates.iter().map(|it| it.mv).collect();
        moves.sort();
        assert_eq!(moves, line.position().moves());
        for it in &report.candidates {
            assert_eq!(it.score, report.score, "{name}");
            assert_eq!(line.position().move_texts(&it.pv()).len(), depth as usize, "{name}");
        }
    }
}
