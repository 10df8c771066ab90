//! Where games begin.

mod book;
mod file;
mod generated;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::iter;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use othello_core::{Game, Line, Move, Position, random};
use othello_host::{Host, Result, ensure, warn};
use sha2::{Digest, Sha256};

use self::generated::Generator;

/// The stream of a run's seed that openings draw on. Games have those from 1.
const STREAM: u64 = 0;

/// The name that stands for the book's balanced openings, unless a file has it.
pub const BOOK: &str = "book";

/// The moves of an opening, unless the user says.
fn usual_length(game: Game) -> u32 {
    // A game that gives no bound is measured by playing each position's first move.
    let sample = iter::successors(Some(game.start()), |it| it.play(*it.moves().first()?));
    let unbounded = || sample.take(32).count() as u32 / 4;
    game.start().moves_left().map_or_else(unbounded, |all| (all / 4).min(10))
}

/// A [`Line`] in little memory.
struct Opening {
    start: Position,
    moves: Box<[Move]>,
}

impl Opening {
    fn of(line: &Line) -> Self {
        Self { start: *line.start(), moves: line.moves().into() }
    }

    fn line(&self) -> Result<Line> {
        Ok(Line::replay(self.start, &self.moves)?)
    }
}

/// A list that starts over when it runs out.
pub struct Openings {
    /// With the seed, it identifies these openings.
    pub description: String,
    /// The list so far, and the generator that extends it.
    list: Mutex<(Vec<Opening>, Option<Generator>)>,
}

impl Openings {
    /// Up to `count` different balanced openings, each made when it is first needed.
    pub fn generated(host: &Host, moves: Option<u32>, count: u64, seed: u64) -> Result<Self> {
        let generator = Generator::new(host, moves, count, random::derive(seed, STREAM))?;
        let description = format!("up to {count} generated, of {} moves", generator.moves);
        Ok(Self { description, list: Mutex::new((Vec::new(), Some(generator))) })
    }

    /// The different openings of a file, a folder or the [`BOOK`], shuffled. Each is cut to `moves`,
    /// if that is given.
    pub fn listed(host: &Host, path: &Path, moves: Option<u32>, seed: u64) -> Result<Self> {
        let (mut list, mut digest) = (Vec::new(), Sha256::new());
        let (mut seen, hasher, mut repeats) = (HashSet::new(), RandomState::new(), 0);
        let mut take = |line: &Line| {
            let text = format!("{} {}\n", line.start(), line.transcript());
            if seen.insert(hasher.hash_one(&text)) {
                digest.update(text);
                list.push(Opening::of(line));
            } else {
                repeats += 1;
            }
        };
        let source = if path == Path::new(BOOK) && !path.exists() {
            let moves = moves.unwrap_or_else(|| usual_length(host.game()));
            book::lines(host, moves)?.iter().for_each(&mut take);
            "the book"
        } else {
            file::read(host, path, moves, take)?;
            "a file"
        };
        if repeats > 0 {
            warn(format_args!("openings skipped for repeating an earlier one: {repeats}"));
        }
        let seed = random::derive(seed, STREAM);
        for last in 1..list.len() {
            list.swap(last, (random::derive(seed, last as u64) % (last as u64 + 1)) as usize);
        }
        let description =
            format!("{} from {source} (digest {:.16x})", list.len(), digest.finalize());
        Ok(Self { description, list: Mutex::new((list, None)) })
    }

    /// One of the [`listed`](Self::listed) openings, for a single game.
    pub fn draw(host: &Host, path: &Path, seed: u64) -> Result<Line> {
        Self::listed(host, path, None, seed)?.line(0)
    }

    pub fn single(line: &Line) -> Result<Self> {
        ensure!(line.outcome().is_none(), "the game is already over in the given position");
        let start = match line.has_standard_start() {
            true => "the start".to_owned(),
            false => line.start().to_string(),
        };
        let description = match line.moves() {
            [] => format!("only {start}"),
            _ => format!("only {} from {start}", line.transcript()),
        };
        Ok(Self { description, list: Mutex::new((vec![Opening::of(line)], None)) })
    }

    /// The opening of a round.
    pub fn line(&self, round: u64) -> Result<Line> {
        let (list, source) = &mut *self.list.lock().unwrap_or_else(PoisonError::into_inner);
        while list.len() as u64 <= round
            && let Some(generator) = source
        {
            match generator.next()? {
                Some(line) => list.push(Opening::of(&line)),
                None => *source = None,
            }
        }
        ensure!(!list.is_empty(), "every opening of that length ends the game; try fewer moves");
        list[(round % list.len() as u64) as usize].line()
    }
}
