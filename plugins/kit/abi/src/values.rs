//! Positions, limits and scores, to the ABI and back.

use std::time::Duration;

use othello_core::simd::Level;
use othello_core::value::INFINITY;
use othello_core::{
    Board, Clock, Error, EvaluatorUse, Limits, Result, Score, ScoreKind, Setup, Side, Unit,
};

use crate::memory::Growing;
use crate::raw::*;

/// An enum that crosses the ABI as a number.
pub trait Coded: Copy + PartialEq + 'static {
    /// What errors call it.
    const NOUN: &str;
    /// Each value with its number. The first stands in for any that the ABI lacks.
    const CODES: &[(Self, u32)];

    /// Its number.
    fn code(self) -> u32 {
        Self::CODES.iter().find(|(it, _)| *it == self).unwrap_or(&Self::CODES[0]).1
    }

    /// The value that `code` numbers.
    ///
    /// # Errors
    /// If there is none.
    fn from_code(code: u32) -> Result<Self> {
        let found = Self::CODES.iter().find(|(_, it)| *it == code);
        found.map(|it| it.0).ok_or_else(|| Error::new(format!("{code} is no {}", Self::NOUN)))
    }
}

macro_rules! coded {
    ($($name:ident, $noun:literal: $($variant:ident = $code:ident),+;)*) => {$(
        impl Coded for $name {
            const NOUN: &str = $noun;
            const CODES: &[(Self, u32)] = &[$((Self::$variant, $code)),+];
        }
    )*};
}

coded! {
    Side, "side": Black = OTHELLO_BLACK, White = OTHELLO_WHITE;
    Unit, "OTHELLO_UNIT": Points = OTHELLO_UNIT_POINTS, Discs = OTHELLO_UNIT_DISCS;
    Level, "OTHELLO_SIMD":
        Portable = OTHELLO_SIMD_PORTABLE, Avx2 = OTHELLO_SIMD_AVX2, Avx512 = OTHELLO_SIMD_AVX512;
    ScoreKind, "OTHELLO_KIND":
        Heuristic = OTHELLO_KIND_HEURISTIC, Probable = OTHELLO_KIND_PROBABLE,
        Exact = OTHELLO_KIND_EXACT, Book = OTHELLO_KIND_BOOK;
    EvaluatorUse, "OTHELLO_EVALUATOR use":
        Required = OTHELLO_EVALUATOR_REQUIRED, Optional = OTHELLO_EVALUATOR_OPTIONAL,
        Never = OTHELLO_EVALUATOR_NEVER;
}

impl OthelloPosition {
    /// The position on `board`.
    #[inline(always)]
    pub fn of<B: Board>(board: &B) -> Self {
        Self::from(&board.setup())
    }

    /// What is on the board, not yet checked. Any side but Black is White.
    #[inline(always)]
    pub(crate) fn setup(&self) -> Setup {
        let ([black, white], side) = match self.side {
            OTHELLO_BLACK => ([self.mover, self.opponent], Side::Black),
            _ => ([self.opponent, self.mover], Side::White),
        };
        Setup::new(black, white, side).with_kings(self.kings).with_quiet_plies(self.quiet_plies)
    }

    /// The board.
    ///
    /// # Errors
    /// Says which rule of the game the position breaks.
    #[inline(always)]
    pub fn board<B: Board>(&self) -> Result<B> {
        B::from_setup(&self.setup())
    }

    /// [`board`](Self::board) for a search's inner loop, where a `Result` would send the board
    /// through memory. With a branch for each side, the swaps to colours and back cancel out.
    ///
    /// # Panics
    /// If the position breaks the rules.
    #[inline(always)]
    pub(crate) fn valid_board<B: Board>(&self) -> B {
        #[cold]
        #[inline(never)]
        fn refuse(error: Error) -> ! {
            std::panic::resume_unwind(Box::new(format!("an invalid position: {error}")))
        }
        let with = |side| Self { side, ..*self }.board().unwrap_or_else(|error| refuse(error));
        if self.side == OTHELLO_BLACK { with(OTHELLO_BLACK) } else { with(OTHELLO_WHITE) }
    }
}

impl From<&Setup> for OthelloPosition {
    #[inline(always)]
    fn from(&Setup { pieces: [black, white], kings, side, quiet_plies, .. }: &Setup) -> Self {
        let (mover, opponent, side) = match side {
            Side::Black => (black, white, OTHELLO_BLACK),
            Side::White => (white, black, OTHELLO_WHITE),
        };
        Self { mover, opponent, kings, side, quiet_plies }
    }
}

/// `time` in nanoseconds.
pub(crate) fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().min(u128::from(OTHELLO_UNLIMITED - 1)) as u64
}

impl From<Limits> for OthelloLimits {
    fn from(limits: Limits) -> Self {
        let time = |time: Option<Duration>| time.map_or(OTHELLO_UNLIMITED, nanoseconds);
        Self {
            time: time(limits.time),
            clock: time(limits.clock.map(|clock| clock.remaining)),
            increment: time(limits.clock.map(|clock| clock.increment)),
            depth: limits.depth.map_or(OTHELLO_UNLIMITED, u64::from),
            nodes: limits.nodes.map_or(OTHELLO_UNLIMITED, |it| it.min(OTHELLO_UNLIMITED - 1)),
            ..Self::empty()
        }
    }
}

impl From<OthelloLimits> for Limits {
    fn from(raw: OthelloLimits) -> Self {
        let set = |limit: u64| (limit != OTHELLO_UNLIMITED).then_some(limit);
        let time = |limit| set(limit).map(Duration::from_nanos);
        let increment = time(raw.increment).unwrap_or_default();
        let mut limits = Self::default();
        limits.time = time(raw.time);
        limits.clock = time(raw.clock).map(|remaining| Clock::new(remaining, increment));
        limits.depth = set(raw.depth).map(|depth| depth.try_into().unwrap_or(u32::MAX));
        limits.nodes = set(raw.nodes);
        limits
    }
}

impl From<Score> for OthelloScore {
    fn from(score: Score) -> Self {
        let (scale, value) = match score {
            Score::Points(points) => (OTHELLO_SCORE_POINTS, points.into()),
            Score::Discs(hundredths) => (OTHELLO_SCORE_DISCS, hundredths.into()),
            Score::WinRate(rate) => (OTHELLO_SCORE_WIN_RATE, rate),
            Score::WinIn(plies) => (OTHELLO_SCORE_WIN_IN, plies.into()),
            Score::LossIn(plies) => (OTHELLO_SCORE_LOSS_IN, plies.into()),
            _ => (OTHELLO_SCORE_UNKNOWN, 0.0),
        };
        Self { scale, value }
    }
}

impl TryFrom<OthelloScore> for Score {
    type Error = Error;

    fn try_from(OthelloScore { scale, value }: OthelloScore) -> Result<Self> {
        const MOST_PLIES: f64 = 2000.0;
        let (whole, most) = (value.round() as i32, f64::from(INFINITY));
        let (score, least, most) = match scale {
            OTHELLO_SCORE_UNKNOWN => return Ok(Self::Unknown),
            OTHELLO_SCORE_POINTS => (Self::Points(whole), -most, most),
            OTHELLO_SCORE_DISCS => (Self::Discs(whole), -most, most),
            OTHELLO_SCORE_WIN_RATE => (Self::WinRate(value), 0.0, 1.0),
            OTHELLO_SCORE_WIN_IN => (Self::WinIn(whole.unsigned_abs()), 0.0, MOST_PLIES),
            OTHELLO_SCORE_LOSS_IN => (Self::LossIn(whole.unsigned_abs()), 0.0, MOST_PLIES),
            _ => return Err(Error::new(format!("{scale} is no OTHELLO_SCORE scale"))),
        };
        if !(least..=most).contains(&value) {
            return Err(Error::new(format!("the score {value} is not from {least} to {most}")));
        }
        Ok(score)
    }
}
