//! Every built-in plugin. Searchers know no game and games know no searcher: they meet here.
//!
//! ```
#![doc = include_str!("../examples/best_move.rs")]
//! ```

mod checkers;
mod othello;

// A crate that nothing names is not linked, and so registers nothing.
use othello_books as _;
use othello_core::{Playable, Plugin, Registry, Result};
use othello_dqn as _;
use othello_handmade as _;
use othello_formats as _;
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

/// The game of `B`, with every searcher.
fn game<B: Playable>(about: &str) -> Vec<Plugin> {
    let mut plugins = othello_searchers::plugins::<B>();
    plugins.push(Plugin::game::<B>(about));
    plugins
}
