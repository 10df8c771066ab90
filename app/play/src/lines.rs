//! What several modules ask of a [`Line`].

use othello_core::Line;

/// The first `plies` moves of `line`.
pub fn prefix(line: &Line, plies: usize) -> Line {
    let mut prefix = line.clone();
    prefix.truncate(plies);
    prefix
}

/// Whether `line` has a pass at `ply`.
pub fn is_pass(line: &Line, ply: usize) -> bool {
    line.moves().get(ply).is_some_and(|&mv| line.positions()[ply].is_pass(mv))
}
