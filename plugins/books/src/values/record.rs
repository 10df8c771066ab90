//! The bytes of a book file: a header, and then records of one size in the order of their keys.
//!
//! Numbers are big-endian, so that records sort as their bytes do.
//!
//! | Header | Bytes |
//! |---|---|
//! | [`MAGIC`], the format version | 8, 4 |
//! | 1 if scores are in discs; 1 if records are wide | 1, 1 |
//! | the count of records, and their CRC-32 | 8, 4 |
//! | the CRC-32 of the book that this one lies over, or 0 | 4 |
//! | the game's name, padded with zeros | 40 |
//!
//! | Record | Bytes |
//! |---|---|
//! | if wide: 1 if White is to move; the kings | 1, 8 |
//! | the mover's pieces, the opponent's | 8, 8 |
//! | the position's score and depth | 2, 1 |
//! | the leaf's score, depth and rivals, of which there are 0 if there is no leaf | 2, 1, 1 |
//! | the leaf's move | 1, or 8 if wide |

use othello_core::{Error, Move, Result, Unit, version};

use super::{Entry, Key, Leaf, Value};

pub const MAGIC: &[u8] = b"OTHLBOOK";
const VERSION: u32 = 1;
const NAME: usize = 40;

pub const HEADER: usize = 30 + NAME;
pub const NARROW: usize = 24;
pub const WIDE: usize = 40;

#[derive(Clone, Debug)]
pub struct Header {
    pub game: String,
    pub unit: Unit,
    pub is_wide: bool,
    pub count: u64,
    pub checksum: u32,
    pub base: u32,
}

/// The next `N` bytes. The caller knows that there are so many.
pub fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (first, rest) = bytes.split_first_chunk().expect("the size was checked");
    *bytes = rest;
    *first
}

impl Header {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let bytes =
            &mut bytes.get(MAGIC.len()..HEADER).ok_or_else(|| Error::new("it is cut short"))?;
        version::check(u32::from_be_bytes(take(bytes)), VERSION)?;
        let [is_discs, is_wide] = take(bytes).map(|byte| byte != 0);
        Ok(Self {
            unit: if is_discs { Unit::Discs } else { Unit::Points },
            is_wide,
            count: u64::from_be_bytes(take(bytes)),
            checksum: u32::from_be_bytes(take(bytes)),
            base: u32::from_be_bytes(take(bytes)),
            game: String::from_utf8_lossy(bytes).trim_end_matches('\0').to_owned(),
        })
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = [
            MAGIC,
            &VERSION.to_be_bytes(),
            &[self.unit == Unit::Discs, self.is_wide].map(u8::from),
            &self.count.to_be_bytes(),
            &self.checksum.to_be_bytes(),
            &self.base.to_be_bytes(),
            self.game.as_bytes(),
        ]
        .concat();
        bytes.resize(HEADER, 0);
        bytes
    }

    /// The bytes of one record.
    pub fn stride(&self) -> usize {
        if self.is_wide { WIDE } else { NARROW }
    }
}

pub fn needs_wide(key: &Key, entry: &Entry) -> bool {
    key.is_white || key.kings != 0 || entry.leaf.is_some_and(|leaf| leaf.mv.code() > 255)
}

pub fn write(out: &mut Vec<u8>, key: &Key, entry: &Entry, is_wide: bool) {
    if is_wide {
        out.push(key.is_white.into());
        out.extend(key.kings.to_be_bytes());
    }
    out.extend([key.mover, key.opponent].map(u64::to_be_bytes).as_flattened());
    let none = Leaf { mv: Move::from_code(0), value: Value::default(), rivals: 0 };
    let leaf = entry.leaf.unwrap_or(none);
    for Value { score, depth } in [entry.value, leaf.value] {
        out.extend(score.to_be_bytes());
        out.push(depth);
    }
    out.push(leaf.rivals);
    out.extend(&leaf.mv.code().to_be_bytes()[if is_wide { 0 } else { 7 }..]);
}

/// A record that is [`NARROW`] or [`WIDE`].
pub fn read(mut record: &[u8]) -> (Key, Entry) {
    let (is_wide, bytes) = (record.len() == WIDE, &mut record);
    let (is_white, kings) = match is_wide {
        true => (take(bytes) != [0], u64::from_be_bytes(take(bytes))),
        false => (false, 0),
    };
    let [mover, opponent] = [(); 2].map(|()| u64::from_be_bytes(take(bytes)));
    let [value, searched] = [(); 2]
        .map(|()| Value { score: i16::from_be_bytes(take(bytes)), depth: take::<1>(bytes)[0] });
    let [rivals] = take(bytes);
    let mv = Move::from_code(bytes.iter().fold(0, |code, &byte| code << 8 | u64::from(byte)));
    let leaf = (rivals > 0).then_some(Leaf { mv, value: searched, rivals });
    (Key { is_white, kings, mover, opponent }, Entry { value, leaf })
}
