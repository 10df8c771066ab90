//! Files of scored games and single positions, and the labels that they give.
//!
//! A file holds the 8 bytes `OTHGAMES`, the version in 4, the number of single positions in 4, those
//! positions, and then games from the usual start to their end. A position is the masks of the
//! mover's and the other side's discs, and a 16-bit score. A ply is a byte with its square (64 for a
//! pass, plus 128 if its score [stands alone](Ply::stands_alone)) and a score, which is -32768 for
//! none. Numbers are little-endian. Version 1 has no single positions, nor their number.

use othello_board::Othello;
use othello_core::simd::{Level, Simd};
use othello_core::value::DISC;
use othello_core::{Board, Error, Result, SearchHooks, Setup, Side, dispatch, vectorize, version};

use crate::Sample;

const MAGIC: [u8; 8] = *b"OTHGAMES";
const VERSION: u32 = 2;
const STANDS_ALONE: u8 = 128;
const UNSCORED: i16 = i16::MIN;
const POSITION_BYTES: usize = 18;

/// How much of a label comes from the next position's label, rather than from its own search. Later
/// searches know more, but lean on the moves between being right.
const FORESIGHT: f32 = 0.65;

/// One move of a training game.
#[derive(Clone, Copy, Debug)]
pub struct Ply {
    /// The move's [code](Board::encode).
    pub code: u8,
    /// What a search made of the position before it, in hundredths of a disc. The moves that lead to
    /// where the engine takes over have no score, and give no sample.
    pub score: Option<i16>,
    /// Whether the score is the whole label, since its search chose another move than this.
    pub stands_alone: bool,
}

/// The contents of one file.
#[derive(Default)]
pub struct Batch {
    /// Whole games, one after another.
    pub plies: Vec<Ply>,
    /// Single positions, and their scores.
    pub positions: Vec<(Othello, i16)>,
}

impl Batch {
    pub fn bytes(&self) -> Vec<u8> {
        let count = self.positions.len() as u32;
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &count.to_le_bytes()].concat();
        for (board, score) in &self.positions {
            bytes.extend([board.mover(), board.opponent()].map(u64::to_le_bytes).as_flattened());
            bytes.extend(score.to_le_bytes());
        }
        for ply in &self.plies {
            bytes.push(ply.code | (STANDS_ALONE * u8::from(ply.stands_alone)));
            bytes.extend(ply.score.unwrap_or(UNSCORED).to_le_bytes());
        }
        bytes
    }
}

/// The labelled positions in `file`.
///
/// # Errors
/// If the file is of another kind or version, or is damaged.
pub fn read_samples(file: &[u8]) -> Result<Vec<Sample>> {
    let damaged = || Error::new("the file is damaged or cut short: delete it to play it again");
    let mut rest = file.strip_prefix(&MAGIC).ok_or_else(damaged)?;
    let found = take_number(&mut rest).ok_or_else(damaged)?;
    version::check_up_to(found, VERSION)?;
    let count = if found == 1 { 0 } else { take_number(&mut rest).ok_or_else(damaged)? as usize };
    let (positions, plies) =
        rest.split_at_checked(count.saturating_mul(POSITION_BYTES)).ok_or_else(damaged)?;
    let singles = positions.as_chunks().0.iter().map(single);
    let mut samples = singles.collect::<Option<Vec<_>>>().ok_or_else(damaged)?;
    samples.reserve_exact(plies.len() / 3);
    dispatch!(Level::best(), simd => vectorize!(simd, add_games(simd, plies, &mut samples)))
        .ok_or_else(damaged)?;
    samples.shrink_to_fit();
    Ok(samples)
}

fn take_number(bytes: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?))
}

fn discs(score: i16) -> f32 {
    f32::from(score) / DISC as f32
}

fn single(&[ref masks @ .., low, high]: &[u8; POSITION_BYTES]) -> Option<Sample> {
    let [mover, opponent] = [0, 1].map(|it| u64::from_le_bytes(masks.as_chunks().0[it]));
    let board = Othello::from_setup(&Setup::new(mover, opponent, Side::Black)).ok()?;
    (board.empty().count_ones() <= 60)
        .then(|| Sample::new(&board, discs(i16::from_le_bytes([low, high]))))
}

#[inline(always)]
fn add_games(simd: impl Simd, plies: &[u8], samples: &mut Vec<Sample>) -> Option<()> {
    let (plies, rest) = plies.as_chunks();
    let (mut board, mut game) = (Othello::start(), Vec::new());
    let mut moves = board.moves_on(simd);
    for &[code, low, high] in plies {
        game.push((board, code & STANDS_ALONE != 0, i16::from_le_bytes([low, high])));
        let mv = moves.find(|&mv| Othello::encode(mv) == u64::from(code & !STANDS_ALONE))?;
        board = board.play_on(simd, mv);
        moves = board.moves_on(simd);
        if moves.len() > 0 {
            continue;
        }
        let mut label = board.result() as f32;
        let scored = game.drain(..).rev().take_while(|&(.., score)| score != UNSCORED);
        for (board, stands_alone, score) in scored {
            let own = discs(score);
            label = if stands_alone { own } else { (1.0 - FORESIGHT) * own - FORESIGHT * label };
            samples.push(Sample::new(&board, label));
        }
        board = Othello::start();
        moves = board.moves_on(simd);
    }
    (game.is_empty() && rest.is_empty()).then_some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The shortest game, which Black wins by a wipe-out, and one single position.
    fn file() -> Vec<u8> {
        let codes = [44, 29, 20, 45, 38, 43, 52, 37, 34];
        let mut plies = codes.map(|code| Ply { code, score: None, stands_alone: false });
        for (ply, score) in plies[6..].iter_mut().zip([1000, -2000, 6400]) {
            ply.score = Some(score);
        }
        plies[7].stands_alone = true;
        Batch { plies: plies.into(), positions: vec![(Othello::start(), -150)] }.bytes()
    }

    #[test]
    fn labels_blend_later_scores_up_to_one_that_stands_alone() {
        let samples = read_samples(&file()).unwrap();
        assert_eq!(samples[0], Sample::new(&Othello::start(), -1.5));
        let hundredths = samples[1..].iter().map(|it| (100.0 * it.label()).round());
        assert_eq!(Vec::from_iter(hundredths), [6400.0, -2000.0, 1650.0]);
    }

    #[test]
    fn a_cut_file_and_an_impossible_position_are_refused() {
        let (sound, mut overlapping) = (file(), file());
        overlapping[16..32].fill(1);
        for bytes in [&sound[..14], &sound[..20], &sound[..sound.len() - 3], &overlapping] {
            assert!(read_samples(bytes).unwrap_err().to_string().contains("damaged"));
        }
    }
}
