//! The positions that games reach, for a book to start from.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use othello_books::values::Key;
use othello_core::Stop;
use othello_host::game_files::Input;
use othello_host::{Result, unless_stopped};

/// The positions from `root` on that `least` games or more reach within their first `moves`, the
/// most played first. Each has the number of the move that first reaches it.
pub fn popular(
    inputs: &[Input],
    root: Key,
    moves: u32,
    least: u32,
    stop: &Stop,
) -> Result<Vec<(Key, usize)>> {
    let mut reached: HashMap<Key, (u32, usize)> = HashMap::new();
    for input in inputs {
        input.each(|record| {
            let keys = record.line().positions().iter().filter_map(Key::of_choice);
            let keys =
                keys.take(moves as usize + 1).enumerate().skip_while(|&(_, key)| key != root);
            let mut seen = HashSet::new();
            for (number, key) in keys.filter(|&(_, key)| seen.insert(key)) {
                let (games, first) = reached.entry(key).or_insert((0, number));
                (*games, *first) = (*games + 1, number.min(*first));
            }
            unless_stopped(stop)
        })?;
    }
    let mut popular: Vec<_> =
        reached.into_iter().filter(|(_, (games, _))| *games >= least).collect();
    popular.sort_unstable_by_key(|&(key, (games, number))| (Reverse(games), number, key));
    Ok(popular.into_iter().map(|(key, (_, number))| (key, number)).collect())
}
