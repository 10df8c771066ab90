//! The terms of the simple evaluators, against values worked out square by square.

use othello_board::{Othello, Othello4, Othello6};
use othello_core::{
    Board, EvaluatorContext, Notation, Options, PluginKind, Registry, Result, Setup, Side, Value,
};
use othello_handmade as _;

fn terms<B: Board>(name: &str, weights: &[(&str, i64)], board: &B) -> Result<Vec<(String, i32)>> {
    let registry = Registry::linked()?;
    let plugin = registry.find(PluginKind::Evaluator, name)?;
    let mut options = Options::default();
    weights.iter().for_each(|&(name, weight)| options.set(name, Value::Int(weight)));
    let evaluator = plugin.build_evaluator(&EvaluatorContext::new(plugin.complete(&options)?))?;
    Ok(evaluator.terms(board).into_iter().map(|term| (term.name, term.value)).collect())
}

#[track_caller]
fn assert_terms(name: &str, weights: &[(&str, i64)], board: &Othello, expected: &[(&str, i32)]) {
    let found = terms(name, weights, board).unwrap();
    assert_eq!(found.iter().map(|(name, value)| (&**name, *value)).collect::<Vec<_>>(), expected);
}

/// Black has a1, c1 and d4, and can play a3, c3 and f4. White has b2 and e4, and can play c4.
fn sparse(side: Side) -> Othello {
    let rows = ["X-X-----", "-O------", "--------", "---XO---"].concat() + &"-".repeat(32);
    Othello::parse_position(&rows, Some(side)).unwrap()
}

/// What `positional` gives a lone disc on each square.
fn square_weights<B: Board>(size: u8, weights: &[(&str, i64)]) -> Vec<Vec<i32>> {
    let weight = |square: u8| {
        let board = B::from_setup(&Setup::new(1 << square, 0, Side::Black)).unwrap();
        terms("positional", weights, &board).unwrap()[0].1
    };
    (0..size).map(|row| (0..size).map(|column| weight(8 * row + column)).collect()).collect()
}

#[test]
fn discs_counts_hundredths_for_the_side_to_move() {
    assert_terms("discs", &[], &sparse(Side::Black), &[("discs", 100)]);
    assert_terms("discs", &[], &sparse(Side::White), &[("discs", -100)]);
}

#[test]
fn positional_weighs_squares_by_ten_mobility_by_five_and_discs_by_one() {
    // a1, c1 and d4 against b2 and e4.
    let squares = (120 + 20 + 3) - (-40 + 3);
    let expected = [("squares", 10 * squares), ("mobility", 5 * 2), ("discs", 1)];
    assert_terms("positional", &[], &sparse(Side::Black), &expected);
    assert_terms("positional", &[], &sparse(Side::White), &expected.map(|(name, it)| (name, -it)));

    let weights = [("squares", 2), ("mobility", 7), ("discs", -3)];
    let expected = [("squares", 2 * squares), ("mobility", 7 * 2), ("discs", -3)];
    assert_terms("positional", &weights, &sparse(Side::Black), &expected);
}

#[test]
fn positional_has_a_weight_for_each_kind_of_square() {
    let (rim, second) = ([120, -20, 20, 20, 20, 20, -20, 120], [-20, -40, 3, 3, 3, 3, -40, -20]);
    let inner = [20, 3, 3, 3, 3, 3, 3, 20];
    assert_eq!(
        square_weights::<Othello>(8, &[("squares", 1)]),
        [rim, second, inner, inner, inner, inner, second, rim]
    );

    let weights = [
        ("squares", 1),
        ("corner", 1),
        ("c_square", 2),
        ("edge", 3),
        ("x_square", 4),
        ("centre", 5),
    ];
    let (rim, second, inner) = ([1, 2, 3, 3, 2, 1], [2, 4, 5, 5, 4, 2], [3, 5, 5, 5, 5, 3]);
    assert_eq!(square_weights::<Othello6>(6, &weights), [rim, second, inner, inner, second, rim]);
    let (rim, second) = ([1, 2, 2, 1], [2, 4, 4, 2]);
    assert_eq!(square_weights::<Othello4>(4, &weights), [rim, second, second, rim]);
}

#[test]
fn positional_refuses_weights_that_could_outrank_a_win() {
    let error = terms("positional", &[("corner", 1000)], &Othello::start()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "evaluator `positional`: these weights add up to 47744 points, but no score may pass \
         30000: scale them down"
    );
}

#[test]
fn mobility_counts_moves_and_the_empty_squares_beside_the_other_side() {
    // Beside White: 6 squares at b2 and 7 at e4. Beside Black: 5 at a1 and c1, and 7 at d4.
    let expected = [("moves", 10 * 2), ("potential", 3)];
    assert_terms("mobility", &[], &sparse(Side::Black), &expected);
    let weights = [("moves", 1), ("potential", 100)];
    assert_terms("mobility", &weights, &sparse(Side::White), &[("moves", -2), ("potential", -100)]);
}
