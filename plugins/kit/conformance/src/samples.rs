use std::cell::OnceCell;

use othello_core::random::{generator, pick};
use othello_core::{Board, Game, Line, Playable, Position};

/// How many random games give all their positions.
pub(crate) const GAMES: u64 = 6;

/// A random game that is longer than this is taken never to end.
pub(crate) const LONGEST_GAME: usize = 2000;

/// The positions that plugins are tried on, always the same. They are made only when asked for,
/// since that needs a board that works.
pub(crate) struct Samples {
    game: Game,
    has_passes: bool,
    lines: OnceCell<Vec<Line>>,
}

impl Samples {
    pub fn new<B: Playable>() -> Self {
        Self { game: Game::of::<B>(), has_passes: B::PASS.is_some(), lines: OnceCell::new() }
    }

    /// Every position of some random games in the order of play, finished ones included, and then
    /// some forced passes, which are rare.
    pub fn all(&self) -> &[Line] {
        self.lines.get_or_init(|| {
            let play = |seed| random_game(self.game, seed);
            let more_games = if self.has_passes { GAMES..100 } else { 0..0 };
            let passes = more_games.flat_map(play).filter(must_pass).take(4);
            (0..GAMES).flat_map(play).chain(passes).collect()
        })
    }

    /// The positions in which there is a move to choose.
    pub fn unfinished(&self) -> impl Iterator<Item = &Line> {
        self.all().iter().filter(|line| line.outcome().is_none())
    }

    /// About `count` of those, from all stages of the game.
    pub fn spread(&self, count: usize) -> impl Iterator<Item = &Line> {
        self.unfinished().step_by(self.all().len() / count + 1)
    }

    /// The last `plies` positions before the end of each game, in the order of play.
    pub fn endings(&self, plies: usize) -> impl Iterator<Item = &Line> {
        let is_over = |line: &Line| line.outcome().is_some();
        let games = self.all().split(is_over).take(GAMES as usize);
        games.flat_map(move |game| &game[game.len().saturating_sub(plies)..])
    }

    /// Positions with a forced pass.
    pub fn passes(&self) -> impl Iterator<Item = &Line> {
        self.all().iter().filter(|line| must_pass(line))
    }
}

/// The board of a sample.
pub(crate) fn board<B: Board>(position: &Position) -> B {
    position.board().expect("a sample is a position of its game")
}

fn must_pass(line: &Line) -> bool {
    line.position().forced_pass().is_some()
}

fn random_game(game: Game, seed: u64) -> impl Iterator<Item = Line> {
    let mut generator = generator(seed);
    let lines = std::iter::successors(Some(Line::new(game.start())), move |line| {
        let mut line = line.clone();
        line.play(pick(&mut generator, line.position().moves().into_iter())?).ok()?;
        Some(line)
    });
    lines.take(LONGEST_GAME)
}
