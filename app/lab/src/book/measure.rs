//! How many discs each move of a book gives away.

use std::path::Path;

use othello_books::openings::{LARGEST_FILE, Losses};
use othello_core::text::{self, path_text};
use othello_core::{Engine, EngineSpec, Error, Limits, Line, Move, Position, Report, Score, Turn};
use othello_host::files::Target;
use othello_host::{Context as _, Host, Result, warn};

/// Writes each move's loss into the book in `file`, and returns the number of moves. The file is left
/// as it was unless every move gets its loss. `progress` hears the moves done and their total.
pub fn measure(
    host: &Host,
    file: &Path,
    mut spec: EngineSpec,
    seed: u64,
    mut progress: impl FnMut(u64, u64),
) -> Result<u64> {
    let name = path_text(file);
    let bytes = text::read_bytes(file, LARGEST_FILE)?;
    let book = text::decode(&bytes);
    let target = Target::claim(file, true)?;
    target.ensure_writable()?;
    // A dry run finds every fault of the file before any time is spent.
    let mut moves = 0;
    let count = |_: &Position, _| {
        moves += 1;
        Ok(0.0)
    };
    let dry_run = Losses::measure(&book, count).and_then(|it| it.write_into(&bytes));
    dry_run.with_context(|| name.clone())?;

    (spec.book, spec.random_moves) = (None, 0);
    let mut judge = Judge { engine: host.engine(&spec)?, limits: spec.limits, seed };
    let mut done = 0;
    let measured = Losses::measure(&book, |position, mv| {
        progress(done, moves);
        done += 1;
        judge.loss(position, mv)
    });
    let losses = measured.with_context(|| name.clone())?;

    // The book may have been edited meanwhile.
    let latest = Target::claim(file, true).and_then(|target| {
        Ok((target, losses.write_into(&text::read_bytes(file, LARGEST_FILE)?)?))
    });
    match latest {
        Ok((target, (book, left))) => {
            target.write(&book)?;
            for line in left {
                warn(format_args!(
                    "{name}: line {line} was edited meanwhile, and is left as it is"
                ));
            }
        }
        Err(cause) => target.write_aside(&losses.write_into(&bytes)?.0, &cause)?,
    }
    Ok(moves)
}

struct Judge {
    engine: Box<dyn Engine>,
    limits: Limits,
    seed: u64,
}

impl Judge {
    /// Both moves get a search of their own, so that the parity of the depth favours neither.
    fn loss(&mut self, position: &Position, mv: Move) -> Result<f64, Error> {
        let best = self.search(&Line::new(*position))?.best;
        if best == mv {
            return Ok(0.0);
        }
        Ok((self.worth(position, best)? - self.worth(position, mv)?).max(0.0))
    }

    /// The margin that the side which plays `mv` can expect.
    fn worth(&mut self, position: &Position, mv: Move) -> Result<f64, Error> {
        let mut line = Line::new(*position);
        line.play(mv)?;
        line.pass_if_forced();
        if let Some(outcome) = line.outcome() {
            return Ok(outcome.result(position.side()).into());
        }
        let sign = if line.position().side() == position.side() { 1.0 } else { -1.0 };
        match self.search(&line)?.score {
            score @ Score::Discs(_) => Ok(sign * score.number()),
            _ => {
                Err(Error::new("the engine does not score in discs: choose another with --engine"))
            }
        }
    }

    fn search(&mut self, line: &Line) -> Result<Report<Move>, Error> {
        self.engine.think(&Turn::new(line, self.limits, self.seed), &mut |_| {})
    }
}
