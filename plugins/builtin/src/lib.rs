//! Every built-in plugin. Searchers know no game and games know no searcher: they meet here.
//!
//! ```
#![doc = include_str!("../examples/best_move.rs")]
//! ```

mod checkers;
mod othello;

// A crate that nothing names is not linked, and so registers nothing.
use othello_core::{Choice, Engine, EngineSpec, Game, Playable, Plugin, Registry, Result};
use othello_dqn as _;
use othello_formats as _;
use othello_handmade as _;
use othello_nnue as _;
use othello_pattern as _;
use othello_pictures as _;
use othello_remote as _;

/// The built-in plugins, and any that another linked crate registers.
///
/// # Errors
/// If one of those is faulty or takes the name of another.
pub fn registry() -> Result<Registry> {
    Registry::linked()
}

/// The game of `B`, with every searcher and a book of values. A crate adds a game of its own to a program by giving
/// this to [`register!`](othello_core::register), beside an evaluator for it.
///
/// ```
/// let plugins = othello_builtin::game::<othello_board::Othello6>("Othello on a 6x6 board");
/// assert!(plugins.iter().any(|plugin| plugin.name == "negascout" && plugin.supports("othello6")));
/// ```
pub fn game<B: Playable>(about: &str) -> Vec<Plugin> {
    let mut plugins = othello_searchers::plugins::<B>();
    plugins.extend([Plugin::game::<B>(about), othello_books::values::plugin(Game::of::<B>())]);
    plugins
}

/// An engine whose scores stay the same from release to release, since it has no trained weights.
/// A game that no handmade evaluator knows gets its default one.
#[doc(hidden)]
pub fn fixed_engine(registry: &Registry, game: Game) -> Option<Box<dyn Engine>> {
    [Some("classic"), Some("material"), None].into_iter().find_map(|evaluator| {
        let mut spec = EngineSpec::new("alphabeta");
        spec.evaluator = evaluator.map(Choice::new);
        registry.engine(game, &spec).ok()
    })
}
