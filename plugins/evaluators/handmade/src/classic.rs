//! Square weights, mobility, stability and frontier, weighted by hand. About 100 points make a disc.

use othello_board::OthelloBoard;
use othello_board::bits::spread;
use othello_core::simd::Simd;
use othello_core::{OptionSpec, Options, Plugin, Result, register};

use crate::regions::regions;
use crate::sum::{Terms, lead, on_every_size};

register!(on_every_size::<Classic>(
    Plugin::new("classic", "Square weights by phase, mobility, stability and frontier")
        .rank(50)
        .option(OptionSpec::int("squares", 0..=200, 100, "The weight of the squares, in percent"))
        .option(OptionSpec::int("mobility", 0..=200, 100, "Points for each legal move"))
        .option(OptionSpec::int("stability", 0..=150, 80, "Points for each stable disc"))
        .option(OptionSpec::int(
            "frontier",
            0..=100,
            45,
            "Points lost for each disc beside an empty square"
        ))
));

/// Points for a disc in each of the [`regions`], with the board empty and with it full.
const REGION_POINTS: [(i32, i32); 6] =
    [(900, 200), (-650, -40), (-230, 0), (10, 25), (-25, 10), (0, 15)];

struct Classic {
    /// For each number of empty squares, scaled to a board of 64, the points for a disc in each region.
    regions: [[i32; 6]; 65],
    mobility: i32,
    stability: i32,
    frontier: i32,
}

impl Terms for Classic {
    fn new(options: &Options) -> Result<Self> {
        let percent: i32 = options.int("squares")?;
        let at = |empties: usize| {
            let (left, filled) = (empties as i32, 64 - empties as i32);
            REGION_POINTS.map(|(early, late)| (early * left + late * filled) * percent / 6400)
        };
        Ok(Self {
            regions: std::array::from_fn(at),
            mobility: options.int("mobility")?,
            stability: options.int("stability")?,
            frontier: options.int("frontier")?,
        })
    }

    #[inline(always)]
    fn of<const SIZE: u8>(
        &self,
        board: &OthelloBoard<SIZE>,
        simd: impl Simd,
    ) -> impl IntoIterator<Item = (&'static str, i32)> {
        let (own, other, empty) = (board.mover(), board.opponent(), board.empty());
        let lead_in = |mask| lead(own & mask, other & mask);

        let masks = const { regions::<SIZE>() };
        let points = self.regions[empty.count_ones() as usize * 64 / usize::from(SIZE * SIZE)];
        let mut squares = 0;
        for (mask, points) in masks.into_iter().zip(points) {
            squares += points * lead_in(mask);
        }
        // The squares beside a corner lose their penalty once the corner is taken.
        let safe = spread(masks[0] & !empty);
        let relief = -points[1] * lead_in(safe & masks[1]) - points[2] * lead_in(safe & masks[2]);

        // Until a corner is taken, hardly a disc is stable.
        let stable = if safe == 0 {
            0
        } else {
            lead(board.passed().opponent_stable(simd), board.opponent_stable(simd))
        };
        [
            ("squares", squares),
            ("taken corners", relief),
            ("mobility", self.mobility * lead(board.legal(simd), board.passed().legal(simd))),
            ("stability", self.stability * stable),
            ("frontier", -self.frontier * lead_in(spread(empty))),
        ]
    }
}
