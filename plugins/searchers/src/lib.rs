//! Search algorithms for any game.

mod negascout;

use othello_core::{Plugin, SearchHooks};

/// Every searcher, for the game of `B`.
pub fn plugins<B: SearchHooks>() -> Vec<Plugin> {
    vec![negascout::plugin::<B>()]
}
