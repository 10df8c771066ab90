//! The difference in discs.

use othello_board::OthelloBoard;
use othello_core::simd::Simd;
use othello_core::value::DISC;
use othello_core::{Options, Plugin, Result, Unit, register};

use crate::sum::{Terms, lead, on_every_size};

register!(on_every_size::<Discs>(Plugin::new("discs", "The difference in discs")));

struct Discs;

impl Terms for Discs {
    const UNIT: Unit = Unit::Discs;

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    #[inline(always)]
    fn of<const SIZE: u8>(
        &self,
        board: &OthelloBoard<SIZE>,
        _: impl Simd,
    ) -> impl IntoIterator<Item = (&'static str, i32)> {
        [("discs", DISC * lead(board.mover(), board.opponent()))]
    }
}
