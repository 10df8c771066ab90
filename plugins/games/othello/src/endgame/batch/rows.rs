//! A list whose rows are read and written a vector at a time.

use othello_core::simd::Simd;

use crate::kernels::wide::{MOST_LANES, Register, Wide};

/// Rows of `N` numbers, stored by columns. Rows that do not fit are counted and lost.
pub(super) struct Rows<const N: usize, const LENGTH: usize> {
    columns: Box<[u64]>,
    pub(super) len: usize,
}

impl<const N: usize, const LENGTH: usize> Rows<N, LENGTH> {
    /// A column has room for a whole vector after its last row.
    const CAPACITY: usize = LENGTH - MOST_LANES;

    pub(super) fn new() -> Self {
        Self { columns: vec![0; N * LENGTH].into(), len: 0 }
    }

    #[inline(always)]
    pub(super) fn has_overflowed(&self) -> bool {
        self.len > Self::CAPACITY
    }

    #[inline(always)]
    pub(super) fn cell(&self, column: usize, row: usize) -> u64 {
        self.columns[..N * LENGTH][column * LENGTH + row.min(Self::CAPACITY)]
    }

    /// The cells of `column` from `row` on.
    #[inline(always)]
    pub(super) fn cells(&mut self, column: usize, row: usize) -> &mut [u64; MOST_LANES] {
        let cells = &mut self.columns[..N * LENGTH][column * LENGTH + row.min(Self::CAPACITY)..];
        cells.first_chunk_mut().expect("a column is padded")
    }

    /// As many rows from `first` on as fit a vector, and a bit for each lane that holds one.
    #[inline(always)]
    pub(super) fn read<R: Register>(
        &mut self,
        simd: impl Simd,
        first: usize,
    ) -> ([Wide<R>; N], u8) {
        let mut columns = [Wide::load(simd, self.cells(0, first)); N];
        for (index, column) in columns.iter_mut().enumerate() {
            *column = Wide::load(simd, self.cells(index, first));
        }
        (columns, ((1u32 << (self.len - first).min(R::LANES)) - 1) as u8)
    }

    /// Adds a row for each lane that has a bit in `kept`. Columns after the given ones are not set.
    #[inline(always)]
    pub(super) fn push<R: Register, const M: usize>(&mut self, columns: [Wide<R>; M], kept: u8) {
        let len = self.len;
        for (index, column) in columns.into_iter().enumerate() {
            column.compress(kept).store(self.cells(index, len));
        }
        self.len = len + kept.count_ones() as usize;
    }
}
