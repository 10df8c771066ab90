//! A weight for each kind of square, with mobility and discs.

use othello_board::OthelloBoard;
use othello_core::simd::Simd;
use othello_core::value::MAX_ESTIMATE;
use othello_core::{Error, OptionSpec, Options, Plugin, Result, register};

use crate::sum::{Terms, lead, on_every_size};

register!(on_every_size::<Positional>(
    Plugin::new("positional", "Square weights, mobility and discs")
        .rank(20)
        .option(weight("squares", 10, "Factor on the weights of the squares"))
        .option(weight("mobility", 5, "Points for each legal move"))
        .option(weight("discs", 1, "Points for each disc"))
        .option(weight("corner", 120, "Weight of a corner"))
        .option(weight("x_square", -40, "Weight of a square diagonally next to a corner"))
        .option(weight("c_square", -20, "Weight of an edge square next to a corner"))
        .option(weight("edge", 20, "Weight of any other edge square"))
        .option(weight("centre", 3, "Weight of any other inner square"))
));

fn weight(name: &str, default: i64, help: &str) -> OptionSpec {
    OptionSpec::int(name, -1000..=1000, default, help)
}

/// The options that weigh the [`regions`], in their order.
const REGIONS: [&str; 5] = ["corner", "x_square", "c_square", "edge", "centre"];

const fn regions<const SIZE: u8>() -> [u64; REGIONS.len()] {
    let [corners, x_squares, c_squares, edges, ring, centre] = crate::regions::regions::<SIZE>();
    [corners, x_squares, c_squares, edges, ring | centre]
}

struct Positional {
    /// The points for a disc in each region.
    regions: [i32; REGIONS.len()],
    mobility: i32,
    discs: i32,
}

impl Positional {
    /// No position scores more than this.
    fn bound(&self) -> i32 {
        let regions = regions::<8>().into_iter().zip(self.regions);
        let squares: i32 = regions.map(|(mask, it)| mask.count_ones() as i32 * it.abs()).sum();
        squares + 64 * (self.mobility.abs() + self.discs.abs())
    }
}

impl Terms for Positional {
    fn new(options: &Options) -> Result<Self> {
        let mut regions = [options.int("squares")?; REGIONS.len()];
        for (points, name) in regions.iter_mut().zip(REGIONS) {
            *points *= options.int::<i32>(name)?;
        }
        let this =
            Self { regions, mobility: options.int("mobility")?, discs: options.int("discs")? };
        match this.bound() {
            ..=MAX_ESTIMATE => Ok(this),
            bound => Err(Error::new(format!(
                "these weights add up to {bound} points, but no score may pass {MAX_ESTIMATE}: \
                 scale them down"
            ))),
        }
    }

    #[inline(always)]
    fn of<const SIZE: u8>(
        &self,
        board: &OthelloBoard<SIZE>,
        simd: impl Simd,
    ) -> impl IntoIterator<Item = (&'static str, i32)> {
        let (own, other) = (board.mover(), board.opponent());
        let mut squares = 0;
        for (mask, points) in const { regions::<SIZE>() }.into_iter().zip(self.regions) {
            squares += points * lead(own & mask, other & mask);
        }
        [
            ("squares", squares),
            ("mobility", self.mobility * lead(board.legal(simd), board.passed().legal(simd))),
            ("discs", self.discs * lead(own, other)),
        ]
    }
}
