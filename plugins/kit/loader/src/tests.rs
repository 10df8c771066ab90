//! Every built-in plugin, sent out through the SDK and read back by the loader, behaves as itself.

use std::path::Path;
use std::time::Duration;

use othello_conformance::Suite;
use othello_core::{
    Choice, Clock, EngineSpec, EvaluatorUse, Game, Limits, Line, Move, OptionSpec, Options, Origin,
    Player, Plugin, PluginKind, Record, Registry, Report, Role, ScoreKind, Side, Turn,
};

fn twin(name: &str) -> String {
    format!("loaded-{name}")
}

fn twins() -> Vec<Plugin> {
    let mut plugins = othello_builtin::registry().unwrap().plugins().to_vec();
    plugins.retain(|it| {
        !matches!(it.kind(), Some(PluginKind::Game | PluginKind::Importer | PluginKind::Trainer))
    });
    plugins.iter_mut().for_each(|plugin| plugin.name = twin(&plugin.name));
    plugins
}

fn load(declare: fn() -> Vec<Plugin>) -> othello_core::Result<Vec<Plugin>> {
    // SAFETY: the SDK keeps the header's rules.
    unsafe {
        crate::declarations::plugins(othello_sdk::__export::describe(declare), Path::new("lib"))
    }
}

fn registry() -> Registry {
    let mut registry = othello_builtin::registry().unwrap();
    load(twins).unwrap().into_iter().for_each(|plugin| registry.add(plugin).unwrap());
    registry
}

fn built_in(registry: &Registry, kind: PluginKind, game: Game) -> impl Iterator<Item = &Plugin> {
    registry.for_game(kind, game).filter(|plugin| plugin.origin == Origin::BuiltIn)
}

/// The start of a game, with every report, those of progress included.
fn play(registry: &Registry, game: Game, searcher: &str, evaluator: &str) -> Vec<Report<Move>> {
    let mut spec = EngineSpec::new(searcher);
    (spec.evaluator, spec.hash_mib) = (Some(Choice::new(evaluator)), 1);
    let mut engine = registry.engine(game, &spec).unwrap();
    let (mut line, mut reports) = (Line::new(game.start()), Vec::new());
    while line.outcome().is_none() && line.moves().len() < 12 {
        let mut limits = Limits::depth(3);
        limits.nodes = Some(300);
        let mut turn = Turn::new(&line, limits, 7);
        turn.candidates = 2;
        let report = engine.think(&turn, &mut |report| reports.push(report.clone())).unwrap();
        line.play(report.best).unwrap();
        reports.push(report);
    }
    for report in &mut reports {
        report.elapsed = Duration::ZERO;
        // Only the least certain of a report's kinds crosses the ABI.
        for kind in report.candidates.iter_mut().filter_map(|it| it.kind.take()) {
            report.kind = if kind == ScoreKind::Exact { report.kind } else { kind };
        }
    }
    reports
}

#[test]
fn declarations_are_kept() {
    let registry = registry();
    for mut original in twins() {
        // The ABI has no field for a role. The others go by the option's name.
        original
            .options
            .iter_mut()
            .for_each(|it| _ = it.role.take_if(|it| matches!(it, Role::Handicap | Role::OwnBook)));
        let loaded = registry.find(original.kind().unwrap(), &original.name).unwrap();
        assert_eq!(loaded.origin, Origin::Library("lib".into()));
        assert_eq!((&loaded.about, &loaded.options), (&original.about, &original.options));
        assert_eq!(loaded.evaluator_use, original.evaluator_use);
        for game in registry.games().map(Game::name) {
            assert_eq!(loaded.supports(game), original.supports(game), "{original} on {game}");
        }
    }
}

#[test]
fn searchers_and_evaluators_pair_freely_and_search_alike() {
    let registry = registry();
    for game in registry.games() {
        let evaluator = &registry.default_for(PluginKind::Evaluator, game).unwrap().name;
        let searchers = built_in(&registry, PluginKind::Searcher, game);
        for Plugin { name, .. } in searchers.filter(|it| it.evaluator_use != EvaluatorUse::Never) {
            let expected = play(&registry, game, name, evaluator);
            for (searcher, evaluator) in [
                (name, &twin(evaluator)),
                (&twin(name), evaluator),
                (&twin(name), &twin(evaluator)),
            ] {
                let found = play(&registry, game, searcher, evaluator);
                assert_eq!(found, expected, "{searcher}+{evaluator} on {game}");
            }
        }
    }
}

#[test]
fn loaded_plugins_conform() {
    let registry = registry();
    let names = ["alphabeta", "positional", "openings"].map(twin);
    let mut suite = Suite::new(&registry).only(|plugin| names.contains(&plugin.name));
    let verdicts = suite.run::<othello_sdk::Othello>();
    assert_eq!(verdicts.len(), names.len());
    for verdict in verdicts {
        assert!(verdict.failures.is_empty() && verdict.skipped.is_none(), "{verdict}");
    }
}

#[test]
fn a_loaded_book_lists_and_names_alike() {
    let registry = registry();
    let contents = |name: &str| {
        let plugin = registry.find(PluginKind::Book, name).unwrap();
        let book = plugin.build_book(registry.game("othello").unwrap(), &Options::default());
        let book = book.unwrap();
        let entries = book.entries().into_iter();
        let entries = entries.map(|it| format!("{it:?} {:?}", book.name(&it.position)));
        entries.collect::<Vec<_>>()
    };
    assert!(contents("openings").len() > 100);
    assert_eq!(contents("loaded-openings"), contents("openings"));
}

#[test]
fn a_loaded_book_has_the_same_values() {
    let registry = registry();
    let game = registry.game("othello").unwrap();
    let position = game.start().play_text("f5").unwrap().1;
    let [own, loaded] = ["values", "loaded-values"].map(|name| {
        let book =
            registry.find(PluginKind::Book, name).unwrap().build_book(game, &Options::default());
        book.unwrap().values(&position).unwrap()
    });
    assert!(own.len() == 3 && own == loaded, "{own:?} {loaded:?}");
}

#[test]
fn loaded_exporters_write_the_same_bytes() {
    let registry = registry();
    let (game, options) = (registry.game("othello").unwrap(), Options::default());
    let mut limits = Limits::depth(3);
    limits.clock = Some(Clock::new(Duration::from_secs(9), Duration::ZERO));
    let players = [Player::person("Zoë, \"]\""), Player::engine("engine", limits)];
    let mut searched = Record::new(Line::new(game.start()), players.clone(), "A test");
    let mut engine = registry.engine(game, &EngineSpec::new("alphabeta")).unwrap();
    while searched.ending().is_none() {
        let report = engine.think(&Turn::new(searched.line(), Limits::depth(2), 1), &mut |_| {});
        let report = report.unwrap();
        searched.play(report.best, Some(report)).unwrap();
    }
    let book = registry.find(PluginKind::Book, "openings").unwrap().build_book(game, &options);
    searched.name_openings(&*book.unwrap());
    let mut line = Line::new(game.start());
    line.play_transcript("d3c3b3b2f5a3a1c1e3").unwrap();
    let mut resigned = Record::new(line, players, "");
    let mut forfeited = resigned.clone();
    resigned.resign(Side::Black);
    forfeited.forfeit(Side::White, "a crash");

    let export = |name: &str, record| {
        let plugin = registry.find(PluginKind::Exporter, name).unwrap();
        let (exporter, mut bytes) = (plugin.build_exporter(game, &options).unwrap(), Vec::new());
        exporter.export(record, &mut bytes).unwrap();
        (exporter.extension().to_owned(), bytes)
    };
    assert_ne!(built_in(&registry, PluginKind::Exporter, game).count(), 0);
    // Animations are slow, and show nothing of a record that the still pictures do not.
    let is_still = |plugin: &&Plugin| plugin.find_option("delay").is_err();
    for Plugin { name, .. } in built_in(&registry, PluginKind::Exporter, game).filter(is_still) {
        for record in [&searched, &resigned, &forfeited] {
            assert!(export(&twin(name), record) == export(name, record), "{name} differs");
        }
    }
}

#[test]
fn a_faulty_declaration_is_an_error() {
    let error = |declare| load(declare).unwrap_err().to_string();
    assert_eq!(error(|| panic!("no weights")), "panicked: no weights");
    assert_eq!(error(Vec::new), "it holds no plugins");
    assert!(error(|| Plugin::new("bare", "").into()).starts_with("plugin `bare` must be exactly"));
}

#[test]
fn a_declaration_has_limits() {
    fn with(option: OptionSpec) -> Vec<Plugin> {
        twins().swap_remove(0).option(option).into()
    }
    let error = |declare| load(declare).unwrap_err().to_string();
    let wordy = error(|| with(OptionSpec::choice("word", &["a"; 5000], "a", "")));
    assert!(wordy.ends_with("`choices` has over 4096 items"), "{wordy}");
    let long = error(|| with(OptionSpec::choice("word", &["a"], &"a".repeat(2 << 20), "")));
    assert!(long.ends_with("a text is over 1 MiB long"), "{long}");
}
