//! What must hold of any game in any format, tried on seeded random ones.

mod layout;
mod round_trip;

use othello_board::{Othello, Othello4};
use othello_checkers::Checkers;
use othello_core::random::{Generator, pick};
use othello_core::{Game, Line, Options, PluginKind, Record, Registry, Skipped, Source};
use othello_formats as _;

fn games() -> [Game; 3] {
    [Game::of::<Othello>(), Game::of::<Checkers>(), Game::of::<Othello4>()]
}

/// What the first importer that recognises `text` makes of it.
fn read(registry: &Registry, game: Game, text: &str) -> Vec<Result<Record, Skipped>> {
    let source = Source::new(text);
    let mut plugins: Vec<_> = registry.for_game(PluginKind::Importer, game).collect();
    plugins.sort_by_key(|plugin| std::cmp::Reverse(plugin.rank));
    let importers = plugins.iter().map(|it| it.build_importer(game, &Options::default()).unwrap());
    let importer = importers.into_iter().find(|importer| importer.recognises(&source));
    importer.map_or_else(Vec::new, |importer| importer.import(game, &source).collect())
}

/// A number below `bound`.
fn below(generator: &mut Generator, bound: usize) -> usize {
    pick(generator, 0..bound).unwrap()
}

fn one_of<T: Copy>(generator: &mut Generator, choices: &[T]) -> T {
    choices[below(generator, choices.len())]
}

/// `line` after up to `count` more moves, and any forced pass.
fn played_on(generator: &mut Generator, mut line: Line, count: usize) -> Line {
    for _ in 0..count {
        if line.outcome().is_none() {
            line.play(pick(generator, line.position().moves().into_iter()).unwrap()).unwrap();
            line.pass_if_forced();
        }
    }
    line
}
