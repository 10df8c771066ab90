//! Microbenchmarks of the network at each SIMD level: `cargo bench -p othello-nnue`.
//!
//! They score more positions than its memo holds, so each is worked out.

use std::sync::Arc;

use divan::Bencher;
use othello_board::Othello;
use othello_core::simd::Level;
use othello_core::{Board, Evaluator, EvaluatorContext, Options, PluginKind, Registry, random};
use othello_nnue as _;

fn main() {
    divan::Divan::default().sample_count(10).config_with_args().main();
}

fn evaluator(level: Level) -> othello_core::Result<Arc<dyn Evaluator<Othello>>> {
    let registry = Registry::linked()?;
    let plugin = registry.find(PluginKind::Evaluator, "nnue")?;
    let mut context = EvaluatorContext::new(plugin.complete(&Options::default())?);
    context.simd = level;
    plugin.build_evaluator(&context)
}

/// Each position of some random games, with each of its children.
fn families() -> Vec<(Othello, Othello)> {
    let mut families = Vec::new();
    for seed in 0..400 {
        let (mut board, mut generator) = (Othello::start(), random::generator(seed));
        while let Some(played) = random::pick(&mut generator, board.moves()) {
            families.extend(board.moves().map(|mv| (board, board.play(mv))));
            board = board.play(played);
        }
    }
    families
}

/// Scoring from nothing. An item is a position.
#[divan::bench(args = Level::supported())]
fn position(bencher: Bencher<'_, '_>, level: Level) {
    let (evaluator, families) = (evaluator(level).expect("nnue is linked"), families());
    let mut worker = evaluator.worker();
    let scores = || families.iter().map(|(_, child)| worker.position(child)).max();
    bencher.counter(families.len()).bench_local(scores);
}

/// Scoring from a parent, as move ordering does.
#[divan::bench(args = Level::supported())]
fn child(bencher: Bencher<'_, '_>, level: Level) {
    let (evaluator, families) = (evaluator(level).expect("nnue is linked"), families());
    let mut worker = evaluator.worker();
    let scores = || families.iter().map(|(parent, child)| worker.child(parent, child)).max();
    bencher.counter(families.len()).bench_local(scores);
}
