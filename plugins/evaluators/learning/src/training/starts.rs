//! Where the engine takes a game over: after random moves, or at a branch from an archive's game.

use std::collections::HashSet;
use std::path::Path;

use othello_board::Othello;
use othello_core::text::path_text;
use othello_core::{Error, Game, InternalLab, Line, Move, Position, Result, random};
use rand::RngExt;

/// One game in so many starts at random even if there is an archive.
const GAMES_PER_RANDOM_START: u32 = 3;

/// The earliest and the latest ply at which a game leaves the archive's.
const BRANCHES: (usize, usize) = (6, 40);

/// The moves of the archive's games, if there is one.
#[derive(Default)]
pub struct Starts(Vec<Box<[u8]>>);

impl Starts {
    /// The games in `archive` that begin as usual and reach no position of those in `excluded`.
    pub fn read(lab: &dyn InternalLab, archive: &Path, excluded: Option<&Path>) -> Result<Self> {
        let mut banned = HashSet::new();
        if let Some(excluded) = excluded {
            lab.read_games(excluded, &mut |line| {
                let position = line.position();
                banned.extend(position.symmetries().iter().chain([position]).map(discs));
            })?;
        }
        let mut games = Vec::new();
        lab.read_games(archive, &mut |line| {
            let is_banned = line.positions().iter().any(|it| banned.contains(&discs(it)));
            if line.has_standard_start() && line.moves().len() >= BRANCHES.0 && !is_banned {
                games.push(line.moves().iter().map(|mv| mv.code() as u8).collect());
            }
        })?;
        if games.is_empty() {
            return Err(Error::new(format!(
                "{} has no game to branch from: one needs the usual start, {} moves, and no \
                 position of --exclude",
                path_text(archive),
                BRANCHES.0
            )));
        }
        Ok(Self(games))
    }

    pub fn games(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(|game| &**game)
    }

    /// The first moves of the game with this `seed`.
    pub fn line(&self, seed: u64) -> Result<Line> {
        let mut generator = random::generator(seed);
        let mut line = Line::new(Game::of::<Othello>().start());
        let mut random_moves = generator.random_range(0..=12);
        if !generator.random_ratio(1, GAMES_PER_RANDOM_START)
            && let Some(game) = random::pick(&mut generator, self.0.iter())
        {
            let plies = generator.random_range(BRANCHES.0..=BRANCHES.1.min(game.len()));
            game[..plies].iter().try_for_each(|&code| line.play(Move::from_code(code.into())))?;
            random_moves = generator.random_range(0..=2);
        }
        for _ in 0..random_moves {
            if let Some(mv) = random::pick(&mut generator, line.position().moves().into_iter()) {
                line.play(mv)?;
            }
        }
        Ok(line)
    }
}

/// The mover's and the other side's discs, which is all that an evaluator learns from.
fn discs(position: &Position) -> [u64; 2] {
    let (pieces, side) = (position.setup().pieces, position.side());
    [pieces[side.index()], pieces[(!side).index()]]
}
