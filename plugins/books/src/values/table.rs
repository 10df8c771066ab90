//! A finished book, which answers by binary search and so need not be read whole.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use othello_core::text::printable;
use othello_core::{Error, Game, Result};

use super::record::{self, HEADER, Header, WIDE};
use super::{Entry, Key, Lookup, Scale};

pub struct Table {
    scale: Scale,
    header: Header,
    records: Records,
}

enum Records {
    InMemory(Cow<'static, [u8]>),
    /// With the file's name.
    OnDisk(Mutex<File>, String),
}

impl Table {
    /// The book that is built into the program, if `game` has one.
    pub fn built_in(game: Game) -> Option<Self> {
        static BYTES: &[u8] = include_bytes!("../../othello.book");
        let records = Records::InMemory(BYTES.get(HEADER..)?.into());
        Self::new(game, Header::read(BYTES).ok()?, records).ok()
    }

    /// The table of `entries`, which come in the order of their keys, over the book `base`.
    pub(super) fn of<'a>(
        scale: Scale,
        entries: impl Iterator<Item = (&'a Key, &'a Entry)> + Clone,
        base: Option<&Self>,
    ) -> Self {
        let is_wide = entries.clone().any(|(key, entry)| record::needs_wide(key, entry));
        let mut records = Vec::new();
        entries.for_each(|(key, entry)| record::write(&mut records, key, entry, is_wide));
        Self::of_records(scale, records, is_wide, base)
    }

    pub(super) fn of_records(
        scale: Scale,
        records: Vec<u8>,
        is_wide: bool,
        base: Option<&Self>,
    ) -> Self {
        let mut header = Header {
            game: scale.game.name().to_owned(),
            unit: scale.unit,
            is_wide,
            count: 0,
            checksum: crc32fast::hash(&records),
            base: base.map_or(0, Self::checksum),
        };
        header.count = (records.len() / header.stride()) as u64;
        Self { scale, header, records: Records::InMemory(records.into()) }
    }

    /// The book in `file`, which errors call `name`. One of up to `most` bytes is read whole, and
    /// held against its checksum.
    pub(super) fn of_file(
        game: Game,
        header: Header,
        mut file: File,
        name: &str,
        most: u64,
    ) -> Result<Self> {
        let size = file.metadata()?.len() - HEADER as u64;
        match size.cmp(&header.count.saturating_mul(header.stride() as u64)) {
            Ordering::Less => return Err(Error::new("it is cut short")),
            Ordering::Greater => return Err(Error::new("it has bytes after its last position")),
            Ordering::Equal if size > most => {
                return Self::new(game, header, Records::OnDisk(file.into(), name.to_owned()));
            }
            Ordering::Equal => {}
        }
        let mut records = Vec::new();
        file.seek(SeekFrom::Start(HEADER as u64))?;
        file.read_to_end(&mut records)?;
        if records.len() as u64 != size || crc32fast::hash(&records) != header.checksum {
            return Err(Error::new("it is damaged: its checksum is wrong"));
        }
        Self::new(game, header, Records::InMemory(records.into()))
    }

    fn new(game: Game, header: Header, records: Records) -> Result<Self> {
        ensure_game(&header.game, game)?;
        Ok(Self { scale: Scale { game, unit: header.unit }, header, records })
    }

    /// How many positions it holds.
    pub fn count(&self) -> u64 {
        self.header.count
    }

    pub fn checksum(&self) -> u32 {
        self.header.checksum
    }

    /// Whether its values were backed up through `base`.
    pub(super) fn lies_over(&self, base: Option<&Self>) -> bool {
        self.header.base == base.map_or(0, Self::checksum)
    }

    /// Every entry, in the order of the keys.
    pub fn entries(&self) -> impl Iterator<Item = Result<(Key, Entry)>> {
        (0..self.count()).map(|index| self.record(index))
    }

    /// Writes the book file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.header.bytes())?;
        match &self.records {
            Records::InMemory(records) => out.write_all(records),
            Records::OnDisk(file, _) => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(HEADER as u64))?;
                io::copy(&mut *file, out).map(drop)
            }
        }
    }

    fn record(&self, index: u64) -> Result<(Key, Entry)> {
        let stride = self.header.stride();
        let start = index * stride as u64;
        match &self.records {
            Records::InMemory(records) => Ok(record::read(&records[start as usize..][..stride])),
            Records::OnDisk(file, name) => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                let bytes = &mut [0; WIDE][..stride];
                file.seek(SeekFrom::Start(HEADER as u64 + start))
                    .and_then(|_| file.read_exact(bytes))
                    .map_err(|cause| Error::from(cause).within(format!("cannot read {name}")))?;
                Ok(record::read(bytes))
            }
        }
    }
}

/// Refuses a book for the game called `name`, if that is not `game`.
pub(super) fn ensure_game(name: &str, game: Game) -> Result<()> {
    let name = printable(name, 40);
    match name == game.name() {
        true => Ok(()),
        false => {
            Err(Error::new(format!("it is a book for {name}, not for {game}: add --game {name}")))
        }
    }
}

impl Lookup for Table {
    fn scale(&self) -> Scale {
        self.scale
    }

    fn get(&self, key: &Key) -> Result<Option<Entry>> {
        let (mut low, mut high) = (0, self.count());
        while low < high {
            let middle = low.midpoint(high);
            let (found, entry) = self.record(middle)?;
            match found.cmp(key) {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => return Ok(Some(entry)),
            }
        }
        Ok(None)
    }
}
