//! Mobility and potential mobility.

use othello_board::OthelloBoard;
use othello_board::bits::spread;
use othello_core::simd::Simd;
use othello_core::{OptionSpec, Options, Plugin, Result, register};

use crate::sum::{Terms, lead, on_every_size};

register!(on_every_size::<Mobility>(
    Plugin::new("mobility", "The difference in legal moves, and in squares that may become moves")
        .rank(10)
        .option(OptionSpec::int("moves", -200..=200, 10, "Points for each legal move"))
        .option(OptionSpec::int(
            "potential",
            -200..=200,
            3,
            "Points for each empty square beside a disc of the other side",
        ))
));

struct Mobility {
    moves: i32,
    potential: i32,
}

impl Terms for Mobility {
    fn new(options: &Options) -> Result<Self> {
        Ok(Self { moves: options.int("moves")?, potential: options.int("potential")? })
    }

    #[inline(always)]
    fn of<const SIZE: u8>(
        &self,
        board: &OthelloBoard<SIZE>,
        simd: impl Simd,
    ) -> impl IntoIterator<Item = (&'static str, i32)> {
        let beside = |discs| spread(discs) & board.empty();
        [
            ("moves", self.moves * lead(board.legal(simd), board.passed().legal(simd))),
            ("potential", self.potential * lead(beside(board.opponent()), beside(board.mover()))),
        ]
    }
}
