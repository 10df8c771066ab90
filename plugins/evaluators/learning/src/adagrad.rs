//! A table of weights that learns by Adagrad: a rare row takes long steps, and a common one short.

use std::cell::Cell;

use othello_core::simd::prefetch;
use othello_system::Pages;

use crate::vector::{add_scaled, dot};

/// How many rows ahead a step starts to fetch from memory.
const LOOKAHEAD: usize = 8;

/// The floats in a thread's room for slopes.
const ROOM: usize = 1 << 20;

thread_local! {
    /// Zeros, which a step borrows. One room for all of a thread's tables stays in its cache.
    static SLOPES: Cell<Option<Pages<f32>>> = const { Cell::new(None) };
}

/// Rows of `N` weights.
pub struct Adagrad<const N: usize> {
    rows: Pages<[f32; N]>,
    /// For each row, the sum of the squares of its slopes so far.
    travelled: Vec<f32>,
    /// For each row, its place among a step's slopes, or 0 if the step has not used it.
    places: Vec<u16>,
    /// The rows that a step has used, and one place more.
    used: Vec<u32>,
}

/// Adds up the slopes of the few rows that some samples use, and then moves those rows.
pub struct Step<'a, const N: usize> {
    table: &'a mut Adagrad<N>,
    /// The first `N` are no row's.
    slopes: Pages<f32>,
    count: usize,
}

fn pages<T: bytemuck::Zeroable>(len: usize) -> Pages<T> {
    Pages::zeroed(len).expect("the system has a few MiB to give")
}

impl<const N: usize> Adagrad<N> {
    /// So many rows of zeros. Each acts as if the squares of its slopes had added up to `caution`.
    pub fn new(rows: usize, caution: f32) -> Self {
        Self {
            rows: pages(rows),
            travelled: vec![caution; rows],
            places: vec![0; rows],
            used: vec![0; rows + 1],
        }
    }

    /// The weights.
    #[inline(always)]
    pub fn rows(&self) -> &[[f32; N]] {
        &self.rows
    }

    /// The weights, to be set.
    pub fn rows_mut(&mut self) -> &mut [[f32; N]] {
        &mut self.rows
    }

    /// The weights, and the rest of what a checkpoint must hold.
    pub fn state(&mut self) -> [&mut [f32]; 2] {
        [self.rows.as_flattened_mut(), &mut self.travelled]
    }

    /// Begins a step. It may use 16,000 rows.
    pub fn step(&mut self) -> Step<'_, N> {
        Step { table: self, slopes: SLOPES.take().unwrap_or_else(|| pages(ROOM)), count: 0 }
    }
}

impl<const N: usize> Step<'_, N> {
    /// The slopes of a `row`, to be added to.
    #[inline(always)]
    pub fn slopes(&mut self, row: usize) -> &mut [f32; N] {
        // It has no branch, since the CPU could not guess which rows are new.
        let Adagrad { places, used, .. } = self.table;
        let is_new = places[row] == 0;
        used[self.count] = row as u32;
        self.count += usize::from(is_new);
        let place = places[row] | (self.count as u16 * u16::from(is_new));
        places[row] = place;
        &mut self.slopes.as_chunks_mut().0[usize::from(place)]
    }

    /// Moves the rows down their slopes, and shows each to `moved`.
    #[inline(always)]
    pub fn descend(mut self, rate: f32, mut moved: impl FnMut(usize, &[f32; N])) {
        let Adagrad { rows, travelled, places, used } = self.table;
        let (used, rows) = (&used[..self.count], &mut rows[..]);
        let slopes = &mut self.slopes.as_chunks_mut().0[1..];
        for (index, (&row, slopes)) in used.iter().zip(slopes).enumerate() {
            let later = *used.get(index + LOOKAHEAD).unwrap_or(&row) as usize;
            rows[later].iter().step_by(16).for_each(prefetch);
            prefetch(&travelled[later]);

            let (row, slopes) = (row as usize, std::mem::replace(slopes, [0.0; N]));
            travelled[row] += dot(&slopes, &slopes);
            add_scaled(&mut rows[row], -rate / travelled[row].sqrt(), &slopes);
            places[row] = 0;
            moved(row, &rows[row]);
        }
        SLOPES.set(Some(self.slopes));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_moves_each_used_row_once_by_the_sum_of_its_slopes() {
        let mut table = Adagrad::<16>::new(3, 9.0);
        let mut step = table.step();
        for (row, slope) in [(2, 1.0), (0, -4.0), (2, 3.0)] {
            step.slopes(row)[5] += slope;
        }
        let mut moved = Vec::new();
        step.descend(10.0, |row, weights| moved.push((row, weights[5])));
        assert_eq!(moved, [(2, -8.0), (0, 8.0)]);

        let mut step = table.step();
        step.slopes(2)[5] += 12.0;
        step.descend(13.0, |row, weights| moved = vec![(row, weights[5])]);
        assert_eq!(moved, [(2, -20.0)]);
    }
}
