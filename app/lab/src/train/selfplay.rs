//! Varied games of an engine against itself, with a score for every position.

use othello_core::random::{self, Generator};
use othello_core::{Game, Line, Move, ScoredGame, SelfPlay, Side, Stop, Think};
use othello_host::{Error, Result, unless_stopped};
use rand::RngExt;

/// A game that has no end of its own is cut off here.
const MOST_PLIES: usize = 200;

/// In one game of so many, a side takes all the discs that it can. An evaluator that never meets
/// such play cannot learn that a side with very few discs may lose them all.
const GAMES_PER_GREEDY_SIDE: u32 = 16;

/// Plays the games on the `tables` to their ends.
pub fn play(
    think: Think<'_>,
    plan: SelfPlay,
    mut tables: Vec<Table>,
    stop: &Stop,
) -> Result<Vec<ScoredGame>> {
    let together = if plan.lockstep { usize::MAX } else { 1 };
    for tables in tables.chunks_mut(together) {
        for _ in 0..MOST_PLIES {
            for table in tables.iter_mut().filter(|table| table.game.line.outcome().is_none()) {
                unless_stopped(stop)?;
                table.advance(think, plan)?;
            }
        }
    }
    Ok(tables.into_iter().map(|table| table.game).collect())
}

/// A game in play. A search meets many positions that good play never reaches, so some moves are
/// random. Those go mostly to the side that is ahead, which keeps the game close.
pub struct Table {
    game: ScoredGame,
    generator: Generator,
    /// The first plies, which are all random.
    opening: usize,
    /// The chance of a later random move by the side that is ahead.
    epsilon: f64,
    greedy: Option<Side>,
}

impl Table {
    /// The game with this `number`, from the start.
    pub fn new(game: Game, plan: SelfPlay, number: u64) -> Self {
        let mut generator = random::generator(random::derive(plan.seed, number));
        let (opening, epsilon) = (generator.random_range(2..=12), generator.random_range(0.0..0.4));
        let draw = generator.random_range(..2 * GAMES_PER_GREEDY_SIDE);
        let game = ScoredGame::new(Line::new(game.start()));
        Self { game, generator, opening, epsilon, greedy: Side::BOTH.get(draw as usize).copied() }
    }

    /// The same, with `line` in place of its random opening.
    pub fn after(line: Line, plan: SelfPlay, number: u64) -> Self {
        let table = Self::new(line.game(), plan, number);
        Self { game: ScoredGame::new(line), opening: 0, ..table }
    }

    fn advance(&mut self, think: Think<'_>, plan: SelfPlay) -> Result<()> {
        let Self { game: ScoredGame { line, scores, .. }, generator, opening, epsilon, greedy } =
            self;
        let left = line.position().moves_left().filter(|&left| left <= plan.exact);
        let depth = left.unwrap_or(plan.depth);
        let (best, score) = think(line, depth, generator.random()).map_err(Error::engine)?;
        let chance = if score.number() > 0.0 { *epsilon } else { *epsilon / 4.0 };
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
        let mv = other.unwrap_or(best);
        scores.push((score, mv != best));
        Ok(line.play(mv)?)
    }
}
