//! The journal: one game a line, in the order in which they ended.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use othello_core::text::{path_text, printable_json};
use othello_formats::json::Played;
use othello_host::{Context as _, Result, ensure};

use crate::arena::schedule::{ReorderBuffer, Schedule};

pub const FILE: &str = "games.jsonl";
const LONGEST_LINE: u64 = 1 << 20;

/// Adds a game in one write.
pub fn write(out: &mut dyn Write, game: &Played) -> io::Result<()> {
    out.write_all(printable_json(&(serde_json::to_string(game)? + "\n")).as_bytes())
}

/// Hands each game of the journal in `folder` to `take`. It gives the bytes of the whole lines.
pub fn read(folder: &Path, mut take: impl FnMut(Played) -> Result<()>) -> Result<u64> {
    let mut reader = Reader::open(folder)?;
    while reader.read(&mut take)? {}
    Ok(reader.length)
}

struct Reader {
    path: PathBuf,
    file: BufReader<File>,
    lines: u64,
    /// The bytes of the whole lines that have been read.
    length: u64,
}

impl Reader {
    fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let file =
            File::open(&path).with_context(|| format!("cannot read {}", path_text(&path)))?;
        Ok(Self { path, file: BufReader::new(file), lines: 0, length: 0 })
    }

    /// Hands the next game to `take`, and says whether there was one. A last line that a kill or a
    /// full disk cut short is no game.
    fn read(&mut self, take: impl FnOnce(Played) -> Result<()>) -> Result<bool> {
        let found = self.next().and_then(|game| game.map(take).transpose());
        let place = || format!("{}, line {}", path_text(&self.path), self.lines);
        Ok(found.with_context(place)?.is_some())
    }

    fn next(&mut self) -> Result<Option<Played>> {
        loop {
            let mut line = Vec::new();
            self.lines += 1;
            let length = self.file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64;
            ensure!(length < LONGEST_LINE, "it is over the limit of {LONGEST_LINE} bytes");
            if !line.ends_with(b"\n") {
                ensure!(!line.contains(&b'\r'), "expected LF or CRLF at the end of each line");
                return Ok(None);
            }
            self.length += length;
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            if !text.is_empty() {
                return serde_json::from_slice(text).context("this is no game");
            }
        }
    }
}

/// The games of a journal in the order of their schedule.
pub struct Replay {
    reader: Reader,
    buffer: ReorderBuffer,
}

impl Replay {
    pub fn open(folder: &Path, schedule: Schedule) -> Result<Self> {
        Ok(Self { reader: Reader::open(folder)?, buffer: ReorderBuffer::new(schedule) })
    }

    /// The next game, unless it has not been played.
    pub fn next(&mut self) -> Result<Option<Played>> {
        loop {
            let game = self.buffer.take();
            if game.is_some() || !self.reader.read(|game| self.buffer.put(game))? {
                return Ok(game);
            }
        }
    }
}
