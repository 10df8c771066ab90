//! The rules on a vector of boards, one kind of line after another.

use super::{Register, Wide};
use crate::bits::{NOT_COLUMN_A, NOT_COLUMN_H};
use crate::kernels::lines::{INNER, LINES, STEPS};

/// Repeats a statement for each of [`STEPS`], or for the listed ones, with its index as a constant.
macro_rules! each_line {
    ($line:ident => $body:expr) => {
        each_line!($line => $body; 0 1 2 3)
    };
    ($line:ident => $body:expr; $($index:literal)*) => { $({
        const $line: usize = $index;
        $body;
    })* };
}

/// The runs of the opponent's discs that one of the mover's closes. Each move flips just those that
/// start beside it, so all of a position's moves share the work of finding them.
pub(crate) struct Runs<R> {
    /// The squares, empty or not, at the open ends of the runs.
    pub(crate) ends: Wide<R>,
    /// For each kind of line, the runs that are closed at the top.
    upward: [Wide<R>; 4],
    /// Those that are closed at the bottom. But for the rows', they are [mirrored](Wide::mirrored),
    /// so they too lead up.
    downward: [Wide<R>; 4],
}

impl<R: Register> Runs<R> {
    #[inline(always)]
    pub(crate) fn new(mover: Wide<R>, opponent: Wide<R>) -> Self {
        /// A mirror turns each kind of diagonal into the other.
        const MIRRORED: [usize; 4] = [0, 1, 3, 2];
        let mut runs = Self { ends: mover.splat(0), upward: [mover; 4], downward: [mover; 4] };
        each_line!(LINE => {
            let [up, down] = mover.fill(opponent & INNER[LINE], STEPS[LINE]);
            runs.ends = runs.ends | up << STEPS[LINE] | down >> STEPS[LINE];
            runs.upward[LINE] = down;
            runs.downward[MIRRORED[LINE]] = if LINE == 0 { up } else { up.mirrored() };
        });
        runs
    }

    /// The discs that the move on this one `square` flips.
    #[inline(always)]
    pub(crate) fn flips(&self, square: Wide<R>) -> Wide<R> {
        /// The seven steps up from square 0. A run never reaches the side, so a ray that wraps round
        /// the board has met a gap by then.
        const RAYS: [u64; 4] = [0, LINES[0][1] ^ 1, LINES[0][2] ^ 1, LINES[7][3] ^ 1 << 56];
        let index = (square - 1).count_ones();
        let mut up = square.fill(self.upward[0], 1)[0] | square.fill(self.downward[0], 1)[1];
        let mut down = square.splat(0);
        each_line!(LINE => {
            let ray = square.splat(RAYS[LINE]);
            up = up | (ray << index).before_gap(self.upward[LINE]);
            down = down | (ray << (index ^ 56)).before_gap(self.downward[LINE]);
        }; 1 2 3);
        up | down.mirrored()
    }
}

impl<R: Register> Wide<R> {
    /// The lowest of these squares, up to the first that is not in `run`. Taking 1 from the gaps sets
    /// every bit below the lowest.
    #[inline(always)]
    fn before_gap(self, run: Self) -> Self {
        self & run & ((self & !run) - 1)
    }

    /// The squares of `path` that these reach through `path` alone: going up, and going down. It is
    /// the fill of [`legal`](crate::kernels::legal), in strides that add up to the longest run, six.
    #[inline(always)]
    fn fill(self, path: Self, step: u64) -> [Self; 2] {
        let upper_ends = path & path << step;
        let lower_ends = upper_ends >> step;
        let (mut up, mut down) = (path & self << step, path & self >> step);
        // Along a row, a carry runs through the path in one step.
        let carried = path & !(path + up);
        (up, down) = (up | path & up << step, down | path & down >> step);
        for _ in 0..2 {
            up = up | upper_ends & up << (2 * step);
            down = down | lower_ends & down >> (2 * step);
        }
        [if step == 1 { carried } else { up }, down]
    }

    /// The discs that `mover` flips by playing on this one square, for when its [`Runs`] are not known.
    #[inline(always)]
    pub(crate) fn flips(self, mover: Self, opponent: Self) -> Self {
        let mut flips = self.splat(0);
        each_line!(LINE => {
            let [up, down] = self.fill(opponent & INNER[LINE], STEPS[LINE]);
            flips = flips | up & !(up << STEPS[LINE] & mover).is_zero();
            flips = flips | down & !(down >> STEPS[LINE] & mover).is_zero();
        });
        flips
    }

    /// These squares, and the inner ones that they see along one kind of `line`: going up, and going
    /// down.
    #[inline(always)]
    fn smear(self, line: usize) -> [Self; 2] {
        let (mut up, mut down) = (self, self);
        let (mut upper_ends, mut stride) = (INNER[line], STEPS[line]);
        for _ in 0..3 {
            up = up | up << stride & upper_ends;
            down = down | down >> stride & upper_ends >> (stride - STEPS[line]);
            (upper_ends, stride) = (upper_ends & upper_ends << stride, 2 * stride);
        }
        [up, down]
    }

    /// Of the `asked` lanes, those where the side that has these discs can never hold more than `most`
    /// squares. [`within_reach`](crate::kernels::within_reach) explains the method.
    #[inline(always)]
    pub(crate) fn are_confined(self, empty: Self, most: u64, asked: u8) -> u8 {
        let mut open = [empty; 4];
        each_line!(LINE => {
            let [up, down] = empty.smear(LINE);
            open[LINE] = up | down;
        });
        let mut reach = self | empty;
        loop {
            let mut wider = reach;
            each_line!(LINE => {
                let [up, down] = reach.smear(LINE);
                wider = wider | up & down & open[LINE];
            });
            let few = asked & !wider.count_ones().exceeds(self.splat(most)).bits();
            if few & !(wider ^ reach).is_zero().bits() == 0 {
                return few;
            }
            reach = wider;
        }
    }

    /// Every square that touches one of these other than itself.
    #[inline(always)]
    pub(crate) fn neighbours(self) -> Self {
        let beside = self << 1 & NOT_COLUMN_A | self >> 1 & NOT_COLUMN_H;
        beside | (beside | self) << 8 | (beside | self) >> 8
    }
}
