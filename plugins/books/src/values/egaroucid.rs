//! Egaroucid's `.egbk3`, as its manual describes it. Numbers are little-endian, and a1 is square 63.
//!
//! After [`MAGIC`] come the version in 1 byte and the count in 4. Each position has the mover's discs
//! and the opponent's, its score and level, a count of lines in 4 bytes, and its leaf's score, square
//! and level.

use std::fs::File;

use othello_core::{Error, Result};

use super::Table;
use super::foreign::{Input, Stored};

pub const MAGIC: &[u8] = b"DICUORAGE";
const VERSION: u8 = 3;

pub fn read(file: File) -> Result<Table> {
    let mut input = Input::new(file)?;
    let [.., version] = input.bytes::<10>()?;
    if version != VERSION {
        return Err(Error::new(format!(
            "it has Egaroucid's format {version}: let Egaroucid save it as .egbk3"
        )));
    }
    let count = u32::from_le_bytes(input.bytes()?);
    input.table(count, 25, |input| {
        let mut discs = || input.bytes().map(|bytes| u64::from_le_bytes(bytes).reverse_bits());
        let (mover, opponent) = (discs()?, discs()?);
        let [score, level, _, _, _, _, leaf_score, square, leaf_level] = input.bytes()?;
        // An unknown level is -1.
        let [level, leaf_level] = [level, leaf_level].map(|it| it.cast_signed().max(0) as u8);
        let leaf = (63u8.wrapping_sub(square), leaf_score.cast_signed(), leaf_level);
        Ok(Stored { mover, opponent, score: score.cast_signed().into(), level, leaf })
    })
}
