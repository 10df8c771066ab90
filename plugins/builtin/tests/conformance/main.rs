//! Every built-in plugin passes the conformance suite, and the suite fails plugins that are broken.

mod broken_board;
mod broken_book;
mod broken_evaluator;
mod broken_searcher;

use std::thread;
use std::time::Duration;

use othello_core::conformance::{Suite, Verdict};
use othello_core::{Options, Plugin, PluginKind, Value};

#[test]
fn every_built_in_plugin_conforms_on_every_game() {
    let registry = &othello_builtin::registry().unwrap();
    let verdicts: Vec<Verdict> = thread::scope(|scope| {
        let examine = |game| scope.spawn(move || Suite::new(registry).run_on(game));
        let exams: Vec<_> = registry.games().map(examine).collect();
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
            for mut verdict in suite.options(|_| options.clone()).run_all() {
                verdict.name += &format!(",{}={}", option.name, !default);
                verdicts.push(verdict);
            }
        }
    }
    assert!(!verdicts.is_empty());
    assert_none_failed(&verdicts);
}

#[track_caller]
fn assert_none_failed(verdicts: &[Verdict]) {
    verdicts.iter().for_each(|verdict| println!("{verdict}"));
    let failed = verdicts.iter().filter(|verdict| !verdict.failures.is_empty());
    let failed: Vec<String> = failed.map(Verdict::to_string).collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

/// What the suite makes of `plugin` among the built-in ones, on the one game that it supports.
fn examine(plugin: Plugin) -> Verdict {
    let mut registry = othello_builtin::registry().unwrap();
    registry.add(plugin.clone()).unwrap();
    let game = registry.games().find(|game| plugin.supports(game.name())).unwrap();
    let suite = Suite::new(&registry).only(|it| it.name == plugin.name);
    let [verdict] = suite.patience(Duration::from_secs(3)).run_on(game).try_into().unwrap();
    verdict
}

#[track_caller]
fn assert_passes(plugin: Plugin) {
    let verdict = examine(plugin);
    assert!(verdict.failures.is_empty() && verdict.skipped.is_none(), "{verdict}");
}

/// Asserts that `plugin` fails `check`, for a reason that holds `words`.
#[track_caller]
fn assert_fails(plugin: Plugin, check: &str, words: &str) {
    let verdict = examine(plugin);
    let is_caught =
        verdict.failures.iter().any(|it| it.check == check && it.problem.contains(words));
    assert!(is_caught, "expected `{check}: {words}`, but {verdict}");
}
