//! The layout of the vectors that the accumulators add up.

use crate::head::INPUTS;
use crate::shapes::SHAPE_ENTRIES;

/// The numbers in a row. An accumulator has a row for each colour.
pub(crate) const ROW: usize = 16;

const _: () = assert!(INPUTS == 8 * 2 * ROW);

/// The rows of one orbit, or what one entry adds to its two accumulators.
pub(crate) type Rows<T> = [[T; ROW]; 4];

/// The vectors of all entries, each in one cache line. Any 16-bit index from any shape's offset is
/// inside it, so none is checked.
pub(crate) type Table = [Rows<i8>; SHAPE_ENTRIES + (1 << 16)];
