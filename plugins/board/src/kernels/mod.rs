//! The inner loops of Othello, once for each instruction set. They know only the 8×8 board: a
//! smaller one lies in its top left corner.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
pub(crate) mod rays;

use othello_core::simd::{Level, Simd};

/// Calls the function of that name in the module of `S`.
macro_rules! on_level {
    ($function:ident($($argument:expr),*)) => {
        match S::LEVEL {
            // SAFETY: the caller holds a token of this level, so the CPU has its instructions.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { avx512::$function($($argument),*) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2::$function($($argument),*) },
            _ => portable::$function($($argument),*),
        }
    };
}

/// The empty squares on which `mover` would flip a disc.
#[inline(always)]
pub(crate) fn legal<S: Simd>(_simd: S, mover: u64, opponent: u64) -> u64 {
    on_level!(legal(mover, opponent))
}

/// The discs that `mover` flips by playing on the empty `square`.
#[inline(always)]
pub(crate) fn flips<S: Simd>(_simd: S, mover: u64, opponent: u64, square: u8) -> u64 {
    on_level!(flips(mover, opponent, rays::from(square)))
}
