//! Varied games of an engine against itself, with a score for every position.

use std::ops::Range;

use othello_core::random::{self, Generator};
use othello_core::{Engine, Game, Limits, Line, Move, Score, Side, Stop, Turn};
use othello_host::{Result, ensure};
use rand::RngExt;

/// A game that has no end of its own is cut off here.
const MOST_PLIES: usize = 200;

/// In one game of so many, a side takes all the discs that it can. An evaluator that never meets
/// such play cannot learn that a side with very few discs may lose them all.
const GAMES_PER_GRABBER: u32 = 16;

/// How games are played.
#[derive(Clone, Copy)]
pub struct SelfPlay<'a> {
    pub game: Game,
    pub depth: u32,
    /// With this many moves left or fewer, the engine solves the game.
    pub exact: u32,
    /// How many games take each ply together. Many keep the weights of a phase in the CPU's cache,
    /// and one keeps those of its own patterns there.
    pub abreast: usize,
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
    grabber: Option<Side>,
}

impl SelfPlay<'_> {
    /// Plays the games with these `numbers`.
    pub fn play(self, engine: &mut dyn Engine, numbers: Range<u64>) -> Result<Vec<Played>> {
        let start = |number| {
            let mut generator = random::generator(random::derive(self.seed, number));
            let (random_opening, wildness) =
                (generator.random_range(2..=12), generator.random_range(0.0..0.4));
            let grabber = [Side::Black, Side::White]
                .get(generator.random_range(..2 * GAMES_PER_GRABBER) as usize)
                .copied();
            Played {
                line: Line::new(self.game.start()),
                notes: Vec::new(),
                generator,
                random_opening,
                wildness,
                grabber,
            }
        };
        let mut games: Vec<Played> = numbers.map(start).collect();
        engine.new_game();
        for games in games.chunks_mut(self.abreast) {
            for _ in 0..MOST_PLIES {
                for game in games.iter_mut().filter(|game| game.line.outcome().is_none()) {
                    ensure!(!self.stop.is_raised(), "{}", crate::train::INTERRUPTED);
                    self.advance(engine, game)?;
                }
            }
        }
        Ok(games)
    }

    fn advance(self, engine: &mut dyn Engine, game: &mut Played) -> Result<()> {
        let Played { line, notes, generator, random_opening, wildness, grabber } = game;
        let left = line.position().moves_left().filter(|&left| left <= self.exact);
        let turn = Turn::new(line, Limits::depth(left.unwrap_or(self.depth)), generator.random());
        let report = engine.think(&turn, &mut |_| {})?;
        let chance = if report.score.number() > 0.0 { *wildness } else { *wildness / 4.0 };
        let (position, side) = (line.position(), line.position().side());
        let moves = || position.moves().into_iter();
        let stray = if notes.len() < *random_opening {
            random::pick(generator, moves())
        } else if let Some(grabber) = *grabber {
            let haul = |&mv: &Move| position.play(mv).map(|after| after.count(side));
            (side == grabber).then(|| moves().max_by_key(haul)).flatten()
        } else {
            generator.random_bool(chance).then(|| random::pick(generator, moves())).flatten()
        };
        let mv = stray.unwrap_or(report.best);
        notes.push((report.score, mv != report.best));
        Ok(line.play(mv)?)
    }
}
