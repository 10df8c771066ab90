//! Choosing an instruction set at run time.
//!
//! A token such as [`Avx2`] has no size and exists only on a CPU that has its instructions. Hot
//! code is generic over [`Simd`], and [`dispatch!`](crate::dispatch) picks the instance to run.
//!
//! Code gets the token's instructions only if it inlines into [`vectorize!`](crate::vectorize) or
//! [`Simd::vectorize`]. So every recursive or out-of-line hot function wraps its own body in one of
//! them. One that forgets still works, but some ten times slower.
#![allow(unsafe_code)]

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// A family of CPU instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Plain integer code, for any CPU.
    Portable,
    /// NEON, which every 64-bit ARM CPU has, with dot products on those that have them.
    Neon,
    /// AVX2 with BMI2: Haswell, Zen and later.
    Avx2,
    /// AVX-512 with BITALG, VBMI2, VNNI and GFNI: Ice Lake, Zen 4 and later.
    Avx512,
}

impl Level {
    const ALL: [Self; 4] = [Self::Portable, Self::Neon, Self::Avx2, Self::Avx512];

    /// The levels that this CPU runs, slowest first.
    pub fn supported() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|level| level.is_supported())
    }

    /// The fastest level that this CPU runs.
    pub fn best() -> Self {
        Self::supported().last().unwrap_or(Self::Portable)
    }

    /// Whether this CPU runs the level.
    pub fn is_supported(self) -> bool {
        match self {
            Self::Portable => true,
            Self::Neon => Neon::within(self).is_some(),
            Self::Avx2 => Avx2::within(self).is_some(),
            Self::Avx512 => Avx512::within(self).is_some(),
        }
    }

    /// The name that `--simd` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Neon => "neon",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL
            .into_iter()
            .find(|level| level.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::unknown("SIMD level", name, Self::ALL.map(Self::name)))
    }
}

mod sealed {
    pub trait Sealed {}
}

/// Proof that the CPU runs [`Self::LEVEL`].
pub trait Simd: sealed::Sealed + Copy + Send + Sync + 'static {
    /// The instructions that a value of this type vouches for.
    const LEVEL: Level;

    /// Runs `body`, compiled with those instructions if it is marked `#[inline(always)]`. This is
    /// [`vectorize!`](crate::vectorize) for a closure. In a profile, all its uses share one name.
    #[inline(always)]
    fn vectorize<R>(self, body: impl FnOnce() -> R) -> R {
        crate::vectorize!(self, body())
    }

    #[doc(hidden)]
    fn enter<E: Entry, R>(self, entry: E, body: impl FnOnce() -> R) -> R;
}

/// A way into each level's instructions. Every use of `vectorize!` has its own, so that a profile
/// names the function that it is in.
#[doc(hidden)]
pub trait Entry {
    fn portable<R>(body: impl FnOnce() -> R) -> R;

    /// # Safety
    /// The CPU must run [`Level::Neon`].
    unsafe fn neon<R>(body: impl FnOnce() -> R) -> R;

    /// # Safety
    /// The CPU must run [`Level::Avx2`].
    unsafe fn avx2<R>(body: impl FnOnce() -> R) -> R;

    /// # Safety
    /// The CPU must run [`Level::Avx512`].
    unsafe fn avx512<R>(body: impl FnOnce() -> R) -> R;
}

/// The token of [`Level::Portable`].
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl sealed::Sealed for Portable {}

impl Simd for Portable {
    const LEVEL: Level = Level::Portable;

    #[inline(always)]
    fn enter<E: Entry, R>(self, _entry: E, body: impl FnOnce() -> R) -> R {
        E::portable(body)
    }
}

/// Calls the macro `then` with the name of a level's [`Entry`], its architecture, its CPU features
/// and any `more`.
#[doc(hidden)]
#[macro_export]
macro_rules! __with_features {
    (neon => $($then:ident)::+ $(, $more:tt)*) => {
        $($then)::+! { neon "aarch64" ["neon"] $($more)* }
    };
    (avx2 => $($then:ident)::+ $(, $more:tt)*) => {
        $($then)::+! { avx2 "x86_64" ["avx2" "bmi1" "bmi2" "fma" "lzcnt" "popcnt"] $($more)* }
    };
    (avx512 => $($then:ident)::+ $(, $more:tt)*) => {
        $($then)::+! {
            avx512 "x86_64" [
                "avx2" "bmi1" "bmi2" "fma" "lzcnt" "popcnt" "avx512f" "avx512bitalg" "avx512bw"
                "avx512cd" "avx512dq" "avx512vl" "avx512vbmi" "avx512vbmi2" "avx512vnni"
                "avx512vpopcntdq" "gfni"
            ] $($more)*
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __entry {
    ($level:ident $arch:tt [$($feature:tt)*]) => {
        $(#[cfg_attr(target_arch = $arch, target_feature(enable = $feature))])*
        #[inline]
        unsafe fn $level<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
    };
}

macro_rules! token {
    ($level:ident $arch:tt [$($feature:tt)*] $name:ident $detect:ident) => {
        #[doc = concat!("The token of [`Level::", stringify!($name), "`].")]
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            /// The token, if `ceiling` allows its level and this CPU runs it.
            #[inline]
            pub fn within(ceiling: Level) -> Option<Self> {
                #[cfg(target_arch = $arch)]
                let detected = $(std::arch::$detect!($feature))&&*;
                #[cfg(not(target_arch = $arch))]
                let detected = false;
                (detected && ceiling >= Self::LEVEL).then_some(Self(()))
            }
        }

        impl sealed::Sealed for $name {}

        impl Simd for $name {
            const LEVEL: Level = Level::$name;

            #[inline(always)]
            fn enter<E: Entry, R>(self, _entry: E, body: impl FnOnce() -> R) -> R {
                // SAFETY: `within` made this token only after it detected every feature.
                unsafe { E::$level(body) }
            }
        }
    };
}

__with_features!(neon => token, Neon, is_aarch64_feature_detected);
__with_features!(avx2 => token, Avx2, is_x86_feature_detected);
__with_features!(avx512 => token, Avx512, is_x86_feature_detected);

/// Evaluates an expression that is compiled with the instructions of a token. It is the body of a
/// closure, so `return` and `?` leave only the expression.
///
/// ```
/// # #![forbid(unsafe_code)]
/// use othello_core::simd::{Level, Simd};
/// use othello_core::{dispatch, vectorize};
///
/// fn ones(simd: impl Simd, masks: &[u64]) -> u32 {
///     vectorize!(simd, masks.iter().map(|mask| mask.count_ones()).sum())
/// }
///
/// assert_eq!(dispatch!(Level::best(), simd => ones(simd, &[0xff, 1])), 9);
/// ```
#[macro_export]
macro_rules! vectorize {
    ($simd:expr, $body:expr) => {{
        struct Vectorized;
        impl $crate::simd::Entry for Vectorized {
            #[inline]
            fn portable<R>(body: impl FnOnce() -> R) -> R {
                body()
            }
            $crate::__with_features!(neon => $crate::__entry);
            $crate::__with_features!(avx2 => $crate::__entry);
            $crate::__with_features!(avx512 => $crate::__entry);
        }
        $crate::simd::Simd::enter($simd, Vectorized, #[inline(always)] || $body)
    }};
}

/// Evaluates an expression with the token of the best level up to a given one.
///
/// ```
/// use othello_core::simd::Level;
/// use othello_core::{dispatch, vectorize};
///
/// let ones = dispatch!(Level::best(), simd => vectorize!(simd, 0xffu64.count_ones()));
/// assert_eq!(ones, 8);
/// ```
#[macro_export]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {{
        let level: $crate::simd::Level = $level;
        // Another architecture's levels are left out, or each would be compiled for nothing.
        match level {
            #[cfg(target_arch = "x86_64")]
            _ if let Some($simd) = $crate::simd::Avx512::within(level) => $body,
            #[cfg(target_arch = "x86_64")]
            _ if let Some($simd) = $crate::simd::Avx2::within(level) => $body,
            #[cfg(target_arch = "aarch64")]
            _ if let Some($simd) = $crate::simd::Neon::within(level) => $body,
            _ => {
                let $simd = $crate::simd::Portable;
                $body
            }
        }
    }};
}

/// Starts to fetch `item` from memory.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has the instruction, and it changes no memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: the same holds on 64-bit ARM.
    unsafe {
        let address = std::ptr::from_ref(item);
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(readonly, nostack, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = item;
}
