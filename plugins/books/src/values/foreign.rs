//! What the readers of other programs' books share. Their values are kept as they are.

use std::fs::File;
use std::io::{BufReader, ErrorKind, Read, Seek};

use othello_board::Othello;
use othello_core::value::DISC;
use othello_core::{Error, Game, Move, Position, Result, Setup, Side, Unit};

use super::key::Next;
use super::record::{self, NARROW};
use super::{Entry, Key, Leaf, Scale, Table, Value};

pub struct Input(BufReader<File>);

impl Input {
    pub fn new(mut file: File) -> Result<Self> {
        file.rewind()?;
        Ok(Self(BufReader::with_capacity(1 << 16, file)))
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        match self.0.read_exact(&mut bytes) {
            Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
                Err(Error::new("it is cut short"))
            }
            read => Ok(read.map(|()| bytes)?),
        }
    }

    /// The table of the `count` positions that follow, each of `least` bytes or more.
    pub fn table(
        mut self,
        count: u32,
        least: u64,
        read: impl Fn(&mut Self) -> Result<Stored>,
    ) -> Result<Table> {
        if self.0.get_ref().metadata()?.len() < self.0.stream_position()? + u64::from(count) * least
        {
            return Err(Error::new("it is cut short"));
        }
        let mut bytes = Vec::with_capacity(count as usize * NARROW);
        for number in 1..=count {
            let entry = read(&mut self).and_then(|stored| stored.entry());
            let entry =
                entry.map_err(|cause| cause.within(format!("position {number} of {count}")))?;
            entry.iter().for_each(|(key, entry)| record::write(&mut bytes, key, entry, false));
        }
        if self.0.read(&mut [0])? > 0 {
            return Err(Error::new("it has bytes after its last position"));
        }
        // Of two images of one position, the one with the deeper search comes first, and stays.
        let records = bytes.as_chunks_mut::<NARROW>().0;
        records.sort_unstable_by(|a, b| a[..16].cmp(&b[..16]).then(b[18].cmp(&a[18])));
        let mut kept = 0;
        for index in 0..records.len() {
            if kept == 0 || records[kept - 1][..16] != records[index][..16] {
                records[kept] = records[index];
                kept += 1;
            }
        }
        bytes.truncate(kept * NARROW);
        Ok(Table::of_records(
            Scale { game: Game::of::<Othello>(), unit: Unit::Discs },
            bytes,
            false,
            None,
        ))
    }
}

/// A position as another program stores it, but with a1 as square 0. Scores are whole discs.
pub struct Stored {
    pub mover: u64,
    pub opponent: u64,
    pub score: i16,
    pub level: u8,
    /// The square, the score and the level.
    pub leaf: (u8, i8, u8),
}

impl Stored {
    /// None if it has no value, or no choice of moves.
    fn entry(&self) -> Result<Option<(Key, Entry)>> {
        let game = Game::of::<Othello>();
        let position = game.position(&Setup::new(self.mover, self.opponent, Side::Black))?;
        // Both programs mark a missing value by a score past any margin.
        let value = |score: i16, level: u8| {
            let depth = level.min(Value::SOLVED - 1);
            (-64..=64).contains(&score).then(|| Value { score: score * DISC as i16, depth })
        };
        let Some((key, best)) = Key::of_choice(&position).zip(value(self.score, self.level)) else {
            return Ok(None);
        };
        let (square, score, level) = self.leaf;
        let mv = image(&position, Move::from_code(square.into()), &key.position(game)?);
        let leaf = mv.zip(value(score.into(), level));
        let leaf = leaf.map(|(mv, value)| Leaf { mv, value, rivals: u8::MAX });
        Ok(Some((key, Entry { value: best, leaf })))
    }
}

/// The move that does in the mirror image `to` what `mv` does in `from`, if that is legal.
fn image(from: &Position, mv: Move, to: &Position) -> Option<Move> {
    if from == to {
        return from.play(mv).map(|_| mv);
    }
    let next = Next::after(from, mv)?;
    to.moves().into_iter().find(|&it| Next::after(to, it) == Some(next))
}
