//! Varied games of an engine against itself, with a score for every position.

use std::ops::Range;

use anyhow::{Result, ensure};
use othello_core::random::{self, Generator};
use othello_core::{Engine, Game, Limits, Line, Score, Stop, Turn};
use rand::RngExt;

/// A game that has no end of its own is cut off here.
const MOST_PLIES: usize = 200;

/// How games are played.
#[derive(Clone, Copy)]
pub struct SelfPlay<'a> {
    pub game: Game,
    pub depth: u32,
    /// With this many moves left or fewer, the engine solves the game.
    pub exact: u32,
    pub seed: u64,
    pub stop: &'a Stop,
}

/// One game. A search meets many positions that good play never reaches, so some of its moves are
/// random. Those go mostly to the side that is ahead, which keeps the game close.
pub struct Played {
    pub line: Line,
    /// For each move, the score before it and whether it was not the search's choice.
    pub notes: Vec<(Score, bool)>,
    generator: Generator,
    random_opening: usize,
    wildness: f64,
}

impl SelfPlay<'_> {
    /// Plays the games with these `numbers`. They take each ply together, so that the weights of
    /// that phase stay in the CPU's cache.
    pub fn play(self, engine: &mut dyn Engine, numbers: Range<u64>) -> Result<Vec<Played>> {
        let start = |number| {
            let mut generator = random::generator(random::derive(self.seed, number));
            let (random_opening, wildness) =
                (generator.random_range(2..=12), generator.random_range(0.0..0.4));
            Played {
                line: Line::new(self.game.start()),
                notes: Vec::new(),
                generator,
                random_opening,
                wildness,
            }
        };
        let mut games: Vec<Played> = numbers.map(start).collect();
        engine.new_game();
        for _ in 0..MOST_PLIES {
            for game in games.iter_mut().filter(|game| game.line.outcome().is_none()) {
                ensure!(!self.stop.is_raised(), super::INTERRUPTED);
                self.advance(engine, game)?;
            }
        }
        Ok(games)
    }

    fn advance(self, engine: &mut dyn Engine, game: &mut Played) -> Result<()> {
        let Played { line, notes, generator, random_opening, wildness } = game;
        let left = line.position().moves_left().filter(|&left| left <= self.exact);
        let turn = Turn::new(line, Limits::depth(left.unwrap_or(self.depth)), generator.random());
        let report = engine.think(&turn, &mut |_| {})?;
        let chance = if report.score.number() > 0.0 { *wildness } else { *wildness / 4.0 };
        let is_random = notes.len() < *random_opening || generator.random_bool(chance);
        let stray = is_random.then(|| random::pick(generator, line.position().moves().into_iter()));
        let mv = stray.flatten().unwrap_or(report.best);
        notes.push((report.score, mv != report.best));
        Ok(line.play(mv)?)
    }
}
