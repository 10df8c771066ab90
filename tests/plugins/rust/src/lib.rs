//! The built-in `positional` as `loaded-positional`, to compare the two, and plugins that misbehave.

use std::cell::RefCell;

use othello_handmade as _;
use othello_sdk::{
    Board, Evaluator, EvaluatorUse, OptionSpec, Othello, Plugin, PluginKind, Progress, Registry,
    Report, Request, Result, Searcher, Worker,
};

othello_sdk::export!(plugins());

fn plugins() -> Vec<Plugin> {
    let linked = Registry::linked().unwrap();
    let mut positional = linked.find(PluginKind::Evaluator, "positional").unwrap().clone();
    positional.name = "loaded-positional".to_owned();
    let searcher = |name| Plugin::new(name, "").evaluator_use(EvaluatorUse::Never);
    vec![
        positional,
        Plugin::new("panicky", "").evaluator::<Othello, _>(|_| Ok(Panicky)),
        searcher("panicky").searcher::<Othello, _>(|_| Ok(Panicky)),
        searcher("possessive")
            .option(OptionSpec::int("mark", 0..=9, 0, ""))
            .searcher::<Othello, _>(|context| Ok(Possessive(context.options.int("mark")?))),
    ]
}

struct Panicky;

impl Evaluator<Othello> for Panicky {
    fn worker(&self) -> Box<dyn Worker<Othello> + '_> {
        Box::new(|_: &Othello| panic!("no score"))
    }
}

type Move = <Othello as Board>::Move;

impl Searcher<Othello> for Panicky {
    fn search(&mut self, _: &Request<'_, Othello>, _: Progress<'_, Move>) -> Result<Report<Move>> {
        panic!("no move")
    }
}

/// Leaves its mark in a thread-local that has a destructor, and fails if it finds another's there.
struct Possessive(u8);

thread_local! {
    static MARKS: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

impl Searcher<Othello> for Possessive {
    fn search(&mut self, at: &Request<'_, Othello>, _: Progress<'_, Move>) -> Result<Report<Move>> {
        MARKS.with_borrow_mut(|marks| {
            marks.push(self.0);
            assert!(marks.iter().all(|&mark| mark == self.0), "another engine was here");
        });
        Ok(Report::new(at.board.moves().next().unwrap()))
    }
}
