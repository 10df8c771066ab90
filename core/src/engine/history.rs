use crate::{Board, Line, Move};

/// A [`Line`] on its own type of board. An engine keeps it from turn to turn, since a game mostly
/// grows at its end.
pub(super) struct History<B: Board> {
    /// The start, and the board after each move.
    pub boards: Vec<B>,
    pub moves: Vec<B::Move>,
}

impl<B: Board> History<B> {
    pub fn new() -> Self {
        Self { boards: Vec::new(), moves: Vec::new() }
    }

    /// Becomes `line`, which must be of `B`'s game.
    pub fn follow(&mut self, line: &Line) {
        let has_same_start = self.boards.first().map(B::setup) == Some(*line.start().setup());
        let pairs = self.moves.iter().zip(line.moves());
        let kept = pairs.take_while(|&(&a, &b)| has_same_start && Move::of::<B>(a) == b).count();
        self.boards.truncate(kept);
        self.moves.truncate(kept);
        self.boards.extend(line.positions()[kept..].iter().filter_map(|it| it.board::<B>()));
        let played = self.boards[kept..].iter().zip(&line.moves()[kept..]);
        self.moves.extend(played.filter_map(|(board, mv)| board.decode(mv.code())));
    }
}
