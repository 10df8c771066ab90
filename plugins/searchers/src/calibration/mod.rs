//! Error models for ProbCut: how one is measured, and the file that holds it.

mod file;
mod fit;
mod survey;
mod trainer;

pub(crate) use self::file::Calibration;
pub use self::survey::{Survey, full_width};
