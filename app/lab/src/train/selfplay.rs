//! Varied games of an engine against itself, with a score for every position.

use std::ops::Range;

use othello_core::random::{self, Generator};
use othello_core::{Engine, Game, Limits, Move, ScoredGame, SelfPlay, Side, Stop, Turn};
use othello_host::{Error, Result, unless_stopped};
use rand::RngExt;

/// A game that has no end of its own is cut off here.
const MOST_PLIES: usize = 200;

/// In one game of so many, a side takes all the discs that it can. An evaluator that never meets
/// such play cannot learn that a side with very few discs may lose them all.
const GAMES_PER_GREEDY_SIDE: u32 = 16;

/// Plays the games with these `numbers`.
pub fn play(
    game: Game,
    engine: &mut dyn Engine,
    plan: SelfPlay,
    numbers: Range<u64>,
    stop: &Stop,
) -> Result<Vec<ScoredGame>> {
    let mut tables: Vec<Table> =
        numbers.map(|number| Table::new(game, random::derive(plan.seed, number))).collect();
    let together = if plan.lockstep { usize::MAX } else { 1 };
    engine.new_game();
    for tables in tables.chunks_mut(together) {
        for _ in 0..MOST_PLIES {
            for table in tables.iter_mut().filter(|table| table.game.line.outcome().is_none()) {
                unless_stopped(stop)?;
                table.advance(engine, plan)?;
            }
        }
    }
    Ok(tables.into_iter().map(|table| table.game).collect())
}

/// A game in play. A search meets many positions that good play never reaches, so some moves are
/// random. Those go mostly to the side that is ahead, which keeps the game close.
struct Table {
    game: ScoredGame,
    generator: Generator,
    /// The first plies, which are all random.
    opening: usize,
    /// The chance of a later random move by the side that is ahead.
    epsilon: f64,
    greedy: Option<Side>,
}

impl Table {
    fn new(game: Game, seed: u64) -> Self {
        let mut generator = random::generator(seed);
        let (opening, epsilon) = (generator.random_range(2..=12), generator.random_range(0.0..0.4));
        let draw = generator.random_range(..2 * GAMES_PER_GREEDY_SIDE);
        let game = ScoredGame::new(game);
        Self { game, generator, opening, epsilon, greedy: Side::BOTH.get(draw as usize).copied() }
    }

    fn advance(&mut self, engine: &mut dyn Engine, plan: SelfPlay) -> Result<()> {
        let Self { game: ScoredGame { line, scores, .. }, generator, opening, epsilon, greedy } =
            self;
        let left = line.position().moves_left().filter(|&left| left <= plan.exact);
        let turn = Turn::new(line, Limits::depth(left.unwrap_or(plan.depth)), generator.random());
        let report = engine.think(&turn, &mut |_| {}).map_err(Error::engine)?;
        let chance = if report.score.number() > 0.0 { *epsilon } else { *epsilon / 4.0 };
        let (position, side) = (line.position(), line.position().side());
        let moves = || position.moves().into_iter();
        let other = if scores.len() < *opening {
            random::pick(generator, moves())
        } else if let Some(greedy) = *greedy {
            let discs = |&mv: &Move| position.play(mv).map(|after| after.count(side));
            (side == greedy).then(|| moves().max_by_key(discs)).flatten()
        } else {
            generator.random_bool(chance).then(|| random::pick(generator, moves())).flatten()
        };
        let mv = other.unwrap_or(report.best);
        scores.push((report.score, mv != report.best));
        Ok(line.play(mv)?)
    }
}
