//! The conformance suite as a plugin's own test.

use othello_abi::games::{self, Visitor};
use othello_conformance::Suite;
use othello_core::{Board, Evaluator, Playable, Plugin, Registry, Worker};

/// Runs the checks of `othello plugins check` on a [`Plugin`] or a `Vec` of them, in this process.
/// Only that command checks exporters.
///
/// # Panics
/// With each failure and its position.
#[track_caller]
pub fn assert_conforms(plugins: impl Into<Vec<Plugin>>) {
    let plugins = plugins.into();
    let mut partners = Partners(Vec::new());
    games::each(&mut partners);
    let mut registry = Registry::default();
    for plugin in partners.0.into_iter().chain(plugins.clone()) {
        if let Err(error) = registry.add(plugin) {
            panic!("{error}");
        }
    }
    let is_ours = |it: &Plugin| plugins.iter().any(|ours| ours.to_string() == it.to_string());
    games::each(&mut Checks(Suite::new(&registry).only(is_ours)));
}

struct Checks<'a>(Suite<'a>);

impl Visitor for Checks<'_> {
    fn visit<B: Playable>(&mut self) {
        self.0.assert::<B>();
    }
}

/// The games, and an evaluator for searchers to work with.
struct Partners(Vec<Plugin>);

impl Visitor for Partners {
    fn visit<B: Playable>(&mut self) {
        self.0.push(Plugin::game::<B>(""));
        self.0.push(Plugin::new("sdk-partner", "").rank(1).evaluator::<B, _>(|_| Ok(Mobility)));
    }
}

struct Mobility;

impl<B: Board> Evaluator<B> for Mobility {
    fn worker(&self) -> Box<dyn Worker<B> + '_> {
        Box::new(|board: &B| board.moves().len() as i32)
    }
}
