//! The kernels again, for several positions at once: each lane of a vector holds another board.
//!
//! No lane waits for another and none branches, so they run at the CPU's full width.

#[cfg(target_arch = "aarch64")]
mod neon;
mod rules;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use othello_core::simd::{Level, Simd};

#[cfg(target_arch = "aarch64")]
pub(crate) use self::neon::QPair;
pub(crate) use self::rules::Runs;
#[cfg(target_arch = "x86_64")]
pub(crate) use self::x86::{Ymm, Zmm};

/// The lanes of the widest register.
pub(crate) const MOST_LANES: usize = 8;

/// The instructions of one level on lanes of 64 bits. A test gives a lane of all ones for yes, and
/// of zeros for no.
///
/// Only [`load`](Self::load) makes a value from nothing, so a value proves that the CPU has them.
pub(crate) trait Register: Copy {
    const LEVEL: Level;
    const LANES: usize;

    /// # Safety
    /// The CPU must run [`Self::LEVEL`].
    unsafe fn load(lanes: &[u64; MOST_LANES]) -> Self;
    fn store(self, lanes: &mut [u64; MOST_LANES]);
    fn splat(self, value: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// The product of two numbers below 2³².
    fn times(self, other: Self) -> Self;
    fn shift_down(self, bits: u32) -> Self;
    /// Shifts each lane by its own number of bits. From 64 to 127, that leaves nothing.
    fn shift_up(self, bits: Self) -> Self;
    fn swap_bytes(self) -> Self;
    fn count_ones(self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// Compares the lanes as signed numbers.
    fn exceeds(self, other: Self) -> Self;
    /// One bit for each lane of a test.
    fn bits(self) -> u8;
    /// Moves the lanes that have a bit in `kept` to the front, in order.
    fn compress(self, kept: u8) -> Self;
}

/// One number, or one set of squares, for each of several positions.
#[derive(Clone, Copy)]
pub(crate) struct Wide<R>(R);

impl Wide<u64> {
    #[inline(always)]
    pub(crate) fn one(value: u64) -> Self {
        Self(value)
    }

    #[inline(always)]
    pub(crate) fn get(self) -> u64 {
        self.0
    }
}

impl<R: Register> Wide<R> {
    #[inline(always)]
    pub(crate) fn load<S: Simd>(_simd: S, lanes: &[u64; MOST_LANES]) -> Self {
        assert!(S::LEVEL as u8 >= R::LEVEL as u8);
        // SAFETY: the token vouches for the level.
        Self(unsafe { R::load(lanes) })
    }

    #[inline(always)]
    pub(crate) fn store(self, lanes: &mut [u64; MOST_LANES]) {
        self.0.store(lanes);
    }

    /// `value` in every lane.
    #[inline(always)]
    pub(crate) fn splat(self, value: u64) -> Self {
        Self(self.0.splat(value))
    }

    #[inline(always)]
    pub(crate) fn count_ones(self) -> Self {
        Self(self.0.count_ones())
    }

    /// The board upside down.
    #[inline(always)]
    fn mirrored(self) -> Self {
        Self(self.0.swap_bytes())
    }

    /// The lowest bit that is set.
    #[inline(always)]
    pub(crate) fn lowest(self) -> Self {
        self & (self.splat(0) - self)
    }

    #[inline(always)]
    pub(crate) fn is_zero(self) -> Self {
        Self(self.0.equals(self.0.splat(0)))
    }

    #[inline(always)]
    pub(crate) fn exceeds(self, other: Self) -> Self {
        Self(self.0.exceeds(other.0))
    }

    /// `yes` in the lanes that pass this test, and `no` in the others.
    #[inline(always)]
    pub(crate) fn select(self, yes: Self, no: Self) -> Self {
        self & yes | !self & no
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u8 {
        self.0.bits()
    }

    #[inline(always)]
    pub(crate) fn compress(self, kept: u8) -> Self {
        Self(self.0.compress(kept))
    }
}

/// Implements operators between two vectors, and between a vector and a number.
macro_rules! operators {
    ($($trait:ident $method:ident $instruction:ident)*) => { $(
        impl<R: Register> $trait for Wide<R> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$instruction(other.0))
            }
        }

        impl<R: Register> $trait<u64> for Wide<R> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: u64) -> Self {
                self.$method(self.splat(other))
            }
        }
    )* };
}

operators! {
    BitAnd bitand and
    BitOr bitor or
    BitXor bitxor xor
    Add add plus
    Sub sub minus
    Mul mul times
}

impl<R: Register> Not for Wide<R> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ u64::MAX
    }
}

impl<R: Register> Shl<u64> for Wide<R> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u64) -> Self {
        self << self.splat(bits)
    }
}

impl<R: Register> Shl for Wide<R> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: Self) -> Self {
        Self(self.0.shift_up(bits.0))
    }
}

impl<R: Register> Shr<u64> for Wide<R> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u64) -> Self {
        Self(self.0.shift_down(bits as u32))
    }
}

/// Defines methods of a [`Register`], each as one expression.
macro_rules! instructions {
    ($(fn $name:ident($($argument:tt)*) $(-> $result:ty)? $body:block)*) => { $(
        #[inline(always)]
        fn $name($($argument)*) $(-> $result)? $body
    )* };
}

impl Register for u64 {
    const LEVEL: Level = Level::Portable;
    const LANES: usize = 1;

    #[inline(always)]
    unsafe fn load(lanes: &[u64; MOST_LANES]) -> Self {
        lanes[0]
    }

    instructions! {
        fn store(self, lanes: &mut [u64; MOST_LANES]) { lanes[0] = self }
        fn splat(self, value: u64) -> Self { value }
        fn and(self, other: Self) -> Self { self & other }
        fn or(self, other: Self) -> Self { self | other }
        fn xor(self, other: Self) -> Self { self ^ other }
        fn plus(self, other: Self) -> Self { self.wrapping_add(other) }
        fn minus(self, other: Self) -> Self { self.wrapping_sub(other) }
        fn times(self, other: Self) -> Self { self.wrapping_mul(other) }
        fn shift_down(self, bits: u32) -> Self { self >> bits }
        fn shift_up(self, bits: Self) -> Self { self.unbounded_shl(bits as u32) }
        fn swap_bytes(self) -> Self { u64::swap_bytes(self) }
        fn count_ones(self) -> Self { u64::count_ones(self).into() }
        fn equals(self, other: Self) -> Self { u64::from(self == other).wrapping_neg() }
        fn exceeds(self, other: Self) -> Self { u64::from(self as i64 > other as i64).wrapping_neg() }
        fn bits(self) -> u8 { (self >> 63) as u8 }
        fn compress(self, _kept: u8) -> Self { self }
    }
}
