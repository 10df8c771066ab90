//! What the evaluators that learn from self-play share: scored games, groups of squares, the
//! file that holds what they have learned, and their trainer.
#![doc(hidden)]

mod adagrad;
mod file;
mod games;
pub mod groups;
mod sample;
mod source;
mod training;
pub mod vector;
pub mod wipe_out;

use othello_board::Othello;
use othello_core::Result;
use othello_core::value::DISC;

pub use self::adagrad::{Adagrad, Step};
pub use self::file::{Format, WeightsFile};
pub use self::games::read_samples;
pub use self::sample::Sample;
pub use self::source::Source;
pub use self::training::{Learner, Recipe, trainer};

/// The greatest score. It is just short of the greatest margin, so that a sure wipe-out outranks a
/// likely one.
pub const GREATEST: i32 = 64 * DISC - 1;

/// The weights of an evaluator that learns from [`Sample`]s.
pub trait Learned: Sized {
    /// How its files are told from others.
    const FORMAT: Format;

    /// The file of the weights that the program has built in.
    fn built_in() -> WeightsFile;

    /// The weights in `file`.
    ///
    /// # Errors
    /// If they are not of this evaluator's shape, or are not numbers.
    fn unpack(file: &WeightsFile) -> Result<Self>;

    /// The label that it expects of `board`, in hundredths of a disc.
    fn predict(&self, board: &Othello) -> i32;

    /// The mean error in discs on the `samples` with 1 to 10 empty squares, 11 to 20, and so on.
    fn mean_errors(&self, samples: &[Sample]) -> [f32; 6] {
        let (mut sums, mut counts) = ([0.0; 6], [0.0f64; 6]);
        for sample in samples {
            let board = sample.board();
            let decade = (board.empty().count_ones().clamp(1, 60) as usize - 1) / 10;
            let error = self.predict(&board) as f32 / DISC as f32 - sample.label();
            sums[decade] += f64::from(error.abs());
            counts[decade] += 1.0;
        }
        std::array::from_fn(|decade| (sums[decade] / counts[decade].max(1.0)) as f32)
    }
}
