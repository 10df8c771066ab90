//! Races for a bucket, in every order that loom finds the memory model to allow.

use std::sync::Arc;

use loom::sync::atomic::AtomicU64;
use loom::thread;
use othello_core::random::derive;
use othello_core::value::INFINITY;

use super::bucket::{Bucket, Cells, Generations};
use super::{Draft, Entry};

type Table = [Cells<AtomicU64>; 2];

/// The first search, and one after the table was cleared.
const FIRST: Generations = Generations { current: 1, oldest: 1 };
const CLEARED: Generations = Generations { current: 2, oldest: 2 };

fn identity(position: u8) -> [u64; 2] {
    [0, 1].map(|word| derive(position.into(), word))
}

fn entry(position: u8) -> Entry {
    let draft = Draft { depth: 9, confidence: 2 };
    Entry::new(position.into(), -INFINITY, INFINITY, draft, Some(position))
}

fn store(cells: &Cells<AtomicU64>, generations: Generations, position: u8) {
    Bucket { cells, generations }.store(0, identity(position), entry(position));
}

/// Whether the position is there. If so, it must have its own entry.
fn has(cells: &Cells<AtomicU64>, generations: Generations, position: u8) -> bool {
    let found = Bucket { cells, generations }.probe(identity(position));
    found.inspect(|found| assert_eq!(*found, entry(position))).is_some()
}

/// Runs `one` and `other` at once, on a table that holds position 1. `after` sees what they leave.
fn race(one: fn(&Table), other: fn(&Table), after: fn(&Table)) {
    loom::model(move || {
        let table = Arc::<Table>::default();
        store(&table[0], FIRST, 1);
        let threads = [one, other].map(|work| {
            let table = Arc::clone(&table);
            thread::spawn(move || work(&table))
        });
        threads.into_iter().for_each(|thread| thread.join().unwrap());
        after(&table);
    });
}

#[test]
fn a_reader_never_takes_one_position_s_entry_for_another_s() {
    race(
        |table| store(&table[0], CLEARED, 2),
        |table| _ = has(&table[0], CLEARED, 2),
        |table| assert!(has(&table[0], CLEARED, 2)),
    );
}

#[test]
fn a_cleared_entry_never_comes_back() {
    race(
        |table| store(&table[0], CLEARED, 2),
        |table| assert!(!has(&table[0], CLEARED, 1)),
        |_| (),
    );
}

#[test]
fn two_writers_leave_no_mixture() {
    race(
        |table| store(&table[0], FIRST, 2),
        |table| store(&table[0], FIRST, 3),
        |table| (1..=3).for_each(|position| _ = has(&table[0], FIRST, position)),
    );
}

#[test]
fn a_cell_that_is_written_while_it_moves_is_whole_or_lost() {
    fn rehash(table: &Table) {
        let bucket = |cells| Bucket { cells, generations: CLEARED };
        bucket(&table[0]).rehash(|_| Some(bucket(&table[1])));
    }
    race(
        rehash,
        |table| store(&table[0], CLEARED, 2),
        |table| {
            assert!(!has(&table[1], CLEARED, 1));
            has(&table[1], CLEARED, 2);
        },
    );
}
