//! Counts of what searches do, by the number of moves left, for people who tune them.
//!
//! Counting slows a search, so only a build with the feature `counters` does it.

use std::fmt::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What a search does in a position.
#[derive(Clone, Copy)]
pub enum Event {
    /// It visits the position.
    Node,
    /// A table settles the position, by its own entry or a child's.
    TableHit,
    /// A move beats the window.
    CutOff,
    /// That move was the first to be tried.
    FirstMoveCutOff,
    /// It asks the evaluator.
    Evaluation,
}

const EVENTS: usize = Event::Evaluation as usize + 1;
const MOST_MOVES_LEFT: usize = 64;

static COUNTS: [[AtomicU64; EVENTS]; MOST_MOVES_LEFT + 1] =
    [const { [const { AtomicU64::new(0) }; EVENTS] }; MOST_MOVES_LEFT + 1];

/// Counts `event` so many `times`. A game that has no bound on its moves counts everything under 0.
#[inline(always)]
pub fn add(event: Event, moves_left: impl Into<Option<u32>>, times: u64) {
    if cfg!(feature = "counters") {
        let row = (moves_left.into().unwrap_or(0) as usize).min(MOST_MOVES_LEFT);
        COUNTS[row][event as usize].fetch_add(times, Relaxed);
    }
}

/// Counts `event` once.
#[inline(always)]
pub fn count(event: Event, moves_left: impl Into<Option<u32>>) {
    add(event, moves_left, 1);
}

/// Counts a cut-off, and whether the first move made it.
#[inline(always)]
pub fn count_cut_off(is_first: bool, moves_left: impl Into<Option<u32>> + Copy) {
    count(Event::CutOff, moves_left);
    if is_first {
        count(Event::FirstMoveCutOff, moves_left);
    }
}

/// All that this process has counted, as a table, if it has counted anything.
pub fn table() -> Option<String> {
    let mut rows = String::new();
    for (left, counts) in COUNTS.iter().enumerate().rev() {
        let counts = counts.each_ref().map(|count| count.load(Relaxed));
        if counts != [0; EVENTS] {
            let [nodes, hits, cut_offs, first, evaluations] = counts;
            let _ = write!(
                rows,
                "\n{left:>4} {nodes:>13} {hits:>13} {cut_offs:>13} {first:>13} {evaluations:>13}"
            );
        }
    }
    let head = "left         nodes    table hits      cut-offs by first move   evaluations";
    (!rows.is_empty()).then(|| format!("{head}{rows}"))
}
