//! What the evaluator makes of a position.

use othello_checkers::Checkers;
use othello_core::value::MAX_ESTIMATE;
use othello_core::{EvaluatorContext, Notation, OptionType, Options, PluginKind, Registry, Value};

/// The values of material, trades, double corner, advancement and pursuit, with every weight set
/// to what `weight` makes of its greatest value.
fn terms(fen: &str, weight: fn(i64) -> i64) -> Vec<i32> {
    let (registry, mut options) = (Registry::linked().unwrap(), Options::default());
    let plugin = registry.find(PluginKind::Evaluator, "material").unwrap();
    for option in &plugin.options {
        let OptionType::Int(range) = &option.takes else { panic!("{option:?}") };
        options.set(&option.name, Value::Int(weight(*range.end())));
    }
    let evaluator = plugin.build_evaluator(&EvaluatorContext::new(options)).unwrap();
    let board = Checkers::parse_position(fen, None).unwrap();
    evaluator.terms(&board).iter().map(|term| term.value).collect()
}

#[test]
fn each_term_counts_what_it_says() {
    for (fen, expected) in [
        ("B:W21-32:B1-12", [0, 0, 0, 0, 0]),
        // One more piece with one gone; White lacks a man that had gone two rows.
        ("B:W22-32:B1-12", [1, 1, 0, 2, 0]),
        // White holds a double corner; Black's kings are three and six steps from it.
        ("B:WK32:BK18,K8", [1, 21, -2, 0, -9]),
        ("W:WK32:BK18,K8", [-1, -21, 2, 0, 9]),
        // A guard beside a man four rows on, against one that has gone a row.
        ("B:W25,K14:B3,18", [0, 0, 0, 4, 0]),
    ] {
        assert_eq!(terms(fen, |_| 1), expected, "{fen}");
    }
}

#[test]
fn the_greatest_weights_stay_in_range() {
    for fen in ["B:W:B1-4,21-28", "B:W:BK1,K5,K6,K9,K24,K27,K28,K32,K10-13", "B:WK29:BK1-12"] {
        let sum: i32 = terms(fen, |most| most).iter().map(|value| value.abs()).sum();
        assert!((12_000..=MAX_ESTIMATE).contains(&sum), "{fen}: {sum}");
    }
}
