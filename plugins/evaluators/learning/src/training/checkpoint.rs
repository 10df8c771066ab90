//! The learner's state, which a run keeps inside a fit and from one fit to the next.
//!
//! In little-endian order, the file holds the 8 bytes `OTHLEARN`, the version in 4, the CRC-32 of the
//! rest in 4, the four numbers of a [`Place`] in 8 each, and the learner's floats.

use othello_core::{Error, Result, version};

use super::Learner;
use crate::file::checksum;

const MAGIC: [u8; 8] = *b"OTHLEARN";
const VERSION: u32 = 1;

/// How far a fit has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The batches that were played before the fit.
    pub played: u64,
    /// The buffers that it is done with.
    pub buffer: u64,
    /// The steps that it has taken in the next.
    pub step: u64,
    /// The samples in the buffers that it is done with.
    pub samples: u64,
}

pub fn write<W>(place: Place, learner: &mut impl Learner<W>) -> Vec<u8> {
    let Place { played, buffer, step, samples } = place;
    let mut rest = bytemuck::bytes_of(&[played, buffer, step, samples]).to_vec();
    for numbers in learner.state() {
        rest.extend_from_slice(bytemuck::cast_slice(numbers));
    }
    [&header(&rest), &rest[..]].concat()
}

/// Puts the state in `file` into `learner`.
pub fn read<W>(file: &[u8], learner: &mut impl Learner<W>) -> Result<Place> {
    let damaged =
        || Error::new("the file is damaged or cut short: delete it to go on from the last weights");
    let (found, mut rest) = file.split_first_chunk().ok_or_else(damaged)?;
    if let Some(&version) = found.strip_prefix(&MAGIC).and_then(<[u8]>::first_chunk) {
        version::check(u32::from_le_bytes(version), VERSION)?;
    }
    let (mut place, mut state) = ([0u64; 4], learner.state());
    let length = size_of_val(&place) + state.iter().map(|it| size_of_val(*it)).sum::<usize>();
    if *found != header(rest) || rest.len() != length {
        return Err(damaged());
    }
    let numbers = state.iter_mut().map(|it| bytemuck::cast_slice_mut(it));
    for part in [bytemuck::bytes_of_mut(&mut place)].into_iter().chain(numbers) {
        part.copy_from_slice(rest.split_off(..part.len()).ok_or_else(damaged)?);
    }
    learner.refresh();
    let [played, buffer, step, samples] = place;
    Ok(Place { played, buffer, step, samples })
}

fn header(rest: &[u8]) -> [u8; 16] {
    bytemuck::cast([MAGIC, bytemuck::cast([VERSION, checksum([rest])].map(u32::to_le))])
}
