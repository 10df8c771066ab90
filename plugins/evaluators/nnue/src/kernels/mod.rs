//! The forward pass, once for each instruction set. All give the same output: they work in integers,
//! and then in floats in the same order.
#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod neon;
pub(crate) mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use othello_core::simd::{Level, Simd};
use othello_learning::vector::mapped;

use crate::features::Features;
use crate::head::{Head, INPUTS, PRODUCT_GRAIN, Sums};
use crate::table::Table;

/// Adds up the vectors of the `features` with saturation, applies the ReLU, and puts the mover's
/// rows before the other side's.
#[inline(always)]
pub(crate) fn inputs<S: Simd>(_simd: S, table: &Table, features: &Features) -> [i8; INPUTS] {
    match S::LEVEL {
        // SAFETY: the caller holds a token of this level, so the CPU has its instructions.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 | Level::Avx512 => unsafe { x86::inputs(table, features) },
        // SAFETY: as above.
        #[cfg(target_arch = "aarch64")]
        Level::Neon => unsafe { neon::inputs(table, features) },
        _ => portable::inputs(table, features),
    }
}

/// The rows that every accumulator takes. A kernel fetches them before the others: after them, a
/// bounds check would make the compiler put every addition off, and keep the rows on the stack.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
fn common(table: &Table, features: &Features) -> [[[i8; crate::table::ROW]; 2]; 3] {
    let rows = |entry: usize| [table[entry][0], table[entry][1]];
    let [mobility, turn, discs] = features.common;
    [rows(mobility), rows(turn), rows(discs)]
}

/// Runs the `head` on its `inputs`.
#[inline(always)]
pub(crate) fn sums<S: Simd>(_simd: S, inputs: &[i8; INPUTS], head: &Head) -> Sums {
    let products = match S::LEVEL {
        // SAFETY: the caller holds a token of this level, so the CPU has its instructions.
        #[cfg(target_arch = "x86_64")]
        Level::Avx512 => unsafe { x86::products_avx512(inputs, head) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { x86::products_avx2(inputs, head) },
        // SAFETY: as above.
        #[cfg(target_arch = "aarch64")]
        Level::Neon => unsafe { neon::products(inputs, head) },
        _ => portable::products(inputs, head),
    };
    head.tail.finish(&mapped(&products, |it| it as f32 * PRODUCT_GRAIN))
}
