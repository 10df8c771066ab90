//! The forward pass, once for each instruction set. All give the same output: they work in integers,
//! and then in floats in the same order.
#![allow(unsafe_code)]

pub(crate) mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use othello_core::simd::{Level, Simd};

use crate::features::Features;
use crate::head::Head;
use crate::table::Table;

/// Adds up the vectors of the `features` with saturation, applies the ReLU, puts the mover's
/// rows before the other side's, and runs the `head` on them.
#[inline(always)]
pub(crate) fn output<S: Simd>(_simd: S, table: &Table, features: &Features, head: &Head) -> f32 {
    match S::LEVEL {
        // SAFETY: the caller holds a token of this level, so the CPU has its instructions.
        #[cfg(target_arch = "x86_64")]
        Level::Avx512 => unsafe { x86::output_avx512(table, features, head) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { x86::output_avx2(table, features, head) },
        _ => portable::output(table, features, head),
    }
}
