//! The `book.dat` of Edax 4. Numbers are little-endian, and a1 is square 0, as it is for us.
//!
//! | Header | Bytes |
//! |---|---|
//! | [`MAGIC`], the version and the release | 8, 1, 1 |
//! | the date | 8 |
//! | the level, the empty squares at which learning stops, two error margins, a verbosity | 4 each |
//! | the count of positions | 4 |
//!
//! | Position, in its least mirror image | Bytes |
//! |---|---|
//! | the mover's discs, the opponent's | 8, 8 |
//! | counts of wins, draws, losses and lines | 4 each |
//! | the score, and its lower and upper bound | 2 each |
//! | the count of links, the level | 1, 1 |
//! | each link and then the leaf: a score and a square | 1, 1 |
//!
//! Unlike ours, it holds the positions in which a side must pass or the game is over.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Write;

use othello_board::Othello;
use othello_core::value::DISC;
use othello_core::{Error, Game, Position, Result, Unit};

use super::foreign::{Input, Stored};
use super::key::Next;
use super::lookup::Node;
use super::{Key, Lookup, Scale, Table, Value};

pub const MAGIC: &[u8] = b"XADEKOOB";
const VERSION: u8 = 4;
const RELEASE: u8 = 4;
/// The leaf of a position that has none.
const NO_LEAF: [u8; 2] = [-127i8 as u8, 65];
const DEEPEST_LEVEL: u8 = 60;

pub fn read(file: File) -> Result<Table> {
    let mut input = Input::new(file)?;
    let version = input.bytes::<38>()?[MAGIC.len()];
    if version != VERSION {
        return Err(Error::new(format!("it is a book of Edax {version}, not of Edax {VERSION}")));
    }
    let count = u32::from_le_bytes(input.bytes()?);
    input.table(count, 42, |input| {
        let [mover, opponent] = [input.bytes()?, input.bytes()?].map(u64::from_le_bytes);
        input.bytes::<16>()?;
        let score = i16::from_le_bytes(input.bytes()?);
        let [.., links, level] = input.bytes::<6>()?;
        // A link's score is that of the position that it leads to.
        (0..links).try_for_each(|_| input.bytes::<2>().map(drop))?;
        let [leaf_score, square] = input.bytes()?;
        Ok(Stored {
            mover,
            opponent,
            score,
            level,
            leaf: (square, leaf_score.cast_signed(), level),
        })
    })
}

/// Writes `table` for Edax, with its scores rounded to whole discs.
pub fn write(table: &Table, out: &mut dyn Write) -> Result<()> {
    let game = Game::of::<Othello>();
    if table.scale() != (Scale { game, unit: Unit::Discs }) {
        return Err(Error::new("Edax's format holds only books for othello that count discs"));
    }
    // The positions that links lead to, and that we do not store.
    let (mut forced, mut level, mut empties) = (BTreeSet::new(), DEEPEST_LEVEL, 60);
    for entry in table.entries() {
        let (key, entry) = entry?;
        let position = key.position(game)?;
        for (mv, next) in Next::all(&position) {
            let is_forced = match next {
                Next::Theirs(_) => false,
                Next::Ours(key) => table.get(&key)?.is_some(),
                Next::End(_) => true,
            };
            forced.extend(position.play(mv).filter(|_| is_forced).as_ref().map(Key::of));
        }
        level = level.min(entry.leaf.map_or(level, |leaf| leaf.value.depth));
        empties = empties.min(position.moves_left().unwrap_or(0));
    }
    let count = i32::try_from(table.count() + forced.len() as u64)
        .map_err(|_| Error::new("the book has too many positions for Edax's format"))?;
    out.write_all(&[MAGIC, &[VERSION, RELEASE], &[0; 8]].concat())?;
    out.write_all(
        [level.into(), empties as i32, 2, 1, 0, count].map(i32::to_le_bytes).as_flattened(),
    )?;
    for key in table.entries().map(|entry| entry.map(|it| it.0)).chain(forced.into_iter().map(Ok)) {
        out.write_all(&position_bytes(table, &key?.position(game)?, level)?)?;
    }
    Ok(())
}

/// A position with no leaf gets the `least` level of the book. Edax 4.5 crashes when it lists one
/// that has no move and another level.
fn position_bytes(table: &Table, position: &Position, least: u8) -> Result<Vec<u8>> {
    let node = Node::at(table, position)?;
    let discs = |value: Value| (f64::from(value.score) / f64::from(DISC)).round() as i8;
    let ranked = node.ranked();
    let moves = |is_link: bool| {
        let chosen = ranked.iter().filter(move |(branch, _)| branch.is_link == is_link);
        chosen.map(|&(branch, value)| [discs(value).cast_unsigned(), branch.mv.code() as u8])
    };
    let value = node.entry.map(|entry| entry.value).or(ranked.first().map(|it| it.1));
    let score = value.map_or(position.result().unwrap_or(0) as i16, |value| discs(value).into());
    let level = match node.entry.and_then(|entry| entry.leaf).map_or(least, |leaf| leaf.value.depth)
    {
        Value::SOLVED => position.moves_left().unwrap_or(0).max(least.into()),
        depth => depth.into(),
    };
    let links: Vec<[u8; 2]> = moves(true).collect();
    // Edax works each score out again from the links and the leaf, so a game's end needs a leaf.
    let no_leaf = if value.is_some() { NO_LEAF } else { [score as u8, NO_LEAF[1]] };
    Ok([
        position.setup().pieces.map(u64::to_le_bytes).as_flattened(),
        &[0; 16],
        [score; 3].map(i16::to_le_bytes).as_flattened(),
        &[links.len() as u8, level.min(DEEPEST_LEVEL.into()) as u8],
        links.as_flattened(),
        &moves(false).next().unwrap_or(no_leaf),
    ]
    .concat())
}
