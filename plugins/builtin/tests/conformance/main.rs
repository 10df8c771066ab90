//! Every built-in plugin passes the conformance suite, and the suite fails plugins that are broken.

mod broken_board;
mod broken_book;
mod broken_evaluator;
mod broken_searcher;

use std::thread;
use std::time::Duration;

use othello_board::{Othello, Othello4, Othello6};
use othello_checkers::Checkers;
use othello_conformance::{Suite, Verdict};
use othello_core::{Options, Playable, Plugin, PluginKind, Registry, Value};

/// The first test fails if a registered game is missing here.
const GAMES: [fn(&mut Suite<'_>) -> Vec<Verdict>; 4] = [
    |suite| suite.run::<Othello>(),
    |suite| suite.run::<Othello6>(),
    |suite| suite.run::<Othello4>(),
    |suite| suite.run::<Checkers>(),
];

#[test]
fn every_built_in_plugin_conforms_on_every_game() {
    let registry = &othello_builtin::registry().unwrap();
    let verdicts: Vec<Verdict> = thread::scope(|scope| {
        let exams = GAMES.map(|run| scope.spawn(move || run(&mut Suite::new(registry))));
        exams.into_iter().flat_map(|exam| exam.join().unwrap()).collect()
    });
    assert_none_failed(&verdicts);

    for game in registry.games() {
        for kind in
            [PluginKind::Game, PluginKind::Searcher, PluginKind::Evaluator, PluginKind::Book]
        {
            let examined = verdicts.iter().filter(|it| (it.game, it.kind) == (game, kind));
            assert_eq!(examined.count(), registry.for_game(kind, game).count(), "{kind} on {game}");
        }
    }
}

#[test]
fn every_built_in_plugin_conforms_with_each_of_its_flags_turned() {
    let registry = othello_builtin::registry().unwrap();
    let mut verdicts = Vec::new();
    for plugin in registry.plugins() {
        for option in &plugin.options {
            let Value::Flag(default) = option.default else { continue };
            let mut options = Options::default();
            options.set(&option.name, Value::Flag(!default));
            let suite = Suite::new(&registry).only(|it| std::ptr::eq(it, plugin));
            let mut suite = suite.options(|_| options.clone());
            for mut verdict in GAMES.iter().flat_map(|run| run(&mut suite)) {
                verdict.name += &format!(",{}={}", option.name, !default);
                verdicts.push(verdict);
            }
        }
    }
    assert!(!verdicts.is_empty());
    assert_none_failed(&verdicts);
}

#[test]
#[should_panic(expected = "unknown game `othello4`")]
fn a_game_that_was_never_registered_does_not_pass() {
    othello_conformance::assert_conforms::<Othello4>(&Registry::default());
}

#[track_caller]
fn assert_none_failed(verdicts: &[Verdict]) {
    verdicts.iter().for_each(|verdict| println!("{verdict}"));
    let failed = verdicts.iter().filter(|verdict| !verdict.failures.is_empty());
    let failed: Vec<String> = failed.map(Verdict::to_string).collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

/// What the suite makes of `plugin` among the built-in ones, on the game of `B`.
fn examine<B: Playable>(plugin: Plugin) -> Verdict {
    let mut registry = othello_builtin::registry().unwrap();
    registry.add(plugin.clone()).unwrap();
    let suite = Suite::new(&registry).only(|it| it.name == plugin.name);
    let [verdict] = suite.patience(Duration::from_secs(3)).run::<B>().try_into().unwrap();
    verdict
}

#[track_caller]
fn assert_passes<B: Playable>(plugin: Plugin) {
    let verdict = examine::<B>(plugin);
    assert!(verdict.failures.is_empty() && verdict.skipped.is_none(), "{verdict}");
}

/// Asserts that `plugin` fails `check`, for a reason that holds `words`.
#[track_caller]
fn assert_fails<B: Playable>(plugin: Plugin, check: &str, words: &str) {
    let verdict = examine::<B>(plugin);
    let is_caught =
        verdict.failures.iter().any(|it| it.check == check && it.problem.contains(words));
    assert!(is_caught, "expected `{check}: {words}`, but {verdict}");
}
