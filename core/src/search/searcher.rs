use super::{Budget, Limits, Report, Stop};
use crate::{Board, Result, SearchHooks};

/// Receives what a search has found so far, on the thread that started the search.
pub type Progress<'a, M> = &'a mut dyn FnMut(&Report<M>);

/// A position to choose a move in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request<'a, B: Board> {
    /// The position. It has a legal move, which may be a pass.
    pub board: B,
    /// The earlier positions of the game, oldest first.
    pub history: &'a [B],
    /// The move played in each of those.
    pub moves: &'a [B::Move],
    /// When to end.
    pub limits: Limits,
    /// The seed of every random choice.
    pub seed: u64,
    /// Ends the search early.
    pub stop: Stop,
    /// MultiPV: how many of the best moves should get a score of their own, if the searcher can give one.
    pub candidates: usize,
    /// Moves that need no search, since a book has their values. A searcher may ignore this.
    pub excluded: &'a [B::Move],
}

impl<B: Board> Request<'_, B> {
    /// A request with no history and seed 0.
    pub fn new(board: B, limits: Limits) -> Self {
        Self {
            board,
            history: &[],
            moves: &[],
            limits,
            seed: 0,
            stop: Stop::default(),
            candidates: 1,
            excluded: &[],
        }
    }
}

impl<B: SearchHooks> Request<'_, B> {
    /// Starts the time of this search.
    pub fn budget(&self) -> Budget {
        Budget::start(self.limits, self.board.moves_left(), &self.stop)
    }
}

/// Chooses moves.
pub trait Searcher<B: Board>: Send {
    /// Finds a legal move, even when the limits leave no time or the stop flag is already raised.
    ///
    /// # Errors
    /// Only when something outside the search fails, such as another program.
    fn search(
        &mut self,
        request: &Request<'_, B>,
        progress: Progress<'_, B::Move>,
    ) -> Result<Report<B::Move>>;

    /// Clears the transposition table and any other state, so that the searcher behaves like a new one.
    fn new_game(&mut self) {}
}
