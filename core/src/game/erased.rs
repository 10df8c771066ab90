use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;

use super::perft::{Count, Perft};
use super::{Grid, Move, Playable, Position, Setup, Side};
use crate::engine::compose;
use crate::{Engine, EngineSpec, ParseError, Registry, Result};

/// A game whose board type is hidden.
#[derive(Clone, Copy)]
pub struct Game(pub(crate) &'static dyn Rules);

impl Game {
    /// The game that is played on `B`.
    pub fn of<B: Playable>() -> Self {
        Self(&RulesOf::<B>(PhantomData))
    }

    /// The name that `--game` takes.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Whether a game is won by a number of discs.
    pub fn has_margin(self) -> bool {
        self.0.has_margin()
    }

    /// As [`Board::HAS_LIKE_SIDES`](super::Board::HAS_LIKE_SIDES).
    pub fn has_like_sides(self) -> bool {
        self.0.has_like_sides()
    }

    /// The position in which a game starts.
    pub fn start(self) -> Position {
        Position::new(self, self.0.start())
    }

    /// Checks an untrusted set-up.
    ///
    /// # Errors
    /// Says which rule of the game the set-up breaks.
    pub fn position(self, setup: &Setup) -> Result<Position> {
        Ok(Position::new(self, self.0.check(setup)?))
    }

    /// Reads a position, as [`Notation::parse_position`](super::Notation::parse_position) does.
    ///
    /// # Errors
    /// Points at the part of `text` that is wrong.
    pub fn parse_position(self, text: &str, side: Option<Side>) -> Result<Position, ParseError> {
        Ok(Position::new(self, self.0.parse_position(text, side)?))
    }

    /// Finds the moves in a transcript, as
    /// [`Notation::split_transcript`](super::Notation::split_transcript) does.
    ///
    /// # Errors
    /// Points at the first thing that is no move, move number or separator.
    pub fn split_transcript(self, text: &str) -> Result<Vec<Range<usize>>, ParseError> {
        self.0.split_transcript(text)
    }

    /// The forms that a position can be typed in, to finish the words "Type or paste".
    pub fn position_forms(self) -> &'static str {
        self.0.position_forms()
    }

    /// The cells on which the game is drawn.
    pub fn grid(self) -> Grid {
        self.0.grid()
    }

    /// The square in a cell, counted from the top left, unless the cell is not played on.
    pub fn square_at(self, column: u8, row: u8) -> Option<u8> {
        let cells = 0..self.grid().size;
        (cells.contains(&column) && cells.contains(&row)).then(|| self.0.square_at(column, row))?
    }

    /// What players call `square`.
    pub fn square_name(self, square: u8) -> String {
        self.0.square_name(square)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Game {}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// [`Playable`] in a form that can stand behind `dyn`. Every set-up given to it is a checked one.
pub(crate) trait Rules: Send + Sync {
    fn name(&self) -> &'static str;
    fn has_margin(&self) -> bool;
    fn has_like_sides(&self) -> bool;
    fn pass(&self) -> Option<Move>;
    fn start(&self) -> Setup;
    fn check(&self, setup: &Setup) -> Result<Setup>;
    fn moves(&self, setup: &Setup) -> Vec<Move>;
    fn play(&self, setup: &Setup, mv: Move) -> Option<Setup>;
    fn result(&self, setup: &Setup) -> Option<i32>;
    fn is_drawn(&self, setup: &Setup, history: &[Position]) -> bool;
    fn moves_left(&self, setup: &Setup) -> Option<u32>;
    fn symmetries(&self, setup: &Setup) -> Vec<Setup>;

    fn separator(&self) -> &'static str;
    fn position_forms(&self) -> &'static str;
    fn parse_position(&self, text: &str, side: Option<Side>) -> Result<Setup, ParseError>;
    fn position_text(&self, setup: &Setup) -> String;
    fn split_transcript(&self, text: &str) -> Result<Vec<Range<usize>>, ParseError>;
    /// The legal move of `text`, and the set-up after it.
    fn play_text(&self, setup: &Setup, text: &str) -> Result<(Move, Setup)>;
    fn move_text(&self, setup: &Setup, mv: Move) -> Option<String>;

    fn grid(&self) -> Grid;
    fn square_at(&self, column: u8, row: u8) -> Option<u8>;
    fn square_name(&self, square: u8) -> String;
    fn path(&self, setup: &Setup, mv: Move) -> Vec<u8>;
    fn stable(&self, setup: &Setup) -> u64;
    fn planes_and_actions(&self) -> (usize, usize);
    fn plane(&self, setup: &Setup, index: usize) -> u64;
    fn each_action(&self, setup: &Setup, take: &mut dyn FnMut(Move, usize));

    fn engine(&self, registry: &Registry, spec: &EngineSpec) -> Result<Box<dyn Engine>>;
    fn perft(&self, setup: &Setup, perft: Perft) -> Count;
}

struct RulesOf<B>(PhantomData<fn() -> B>);

impl<B: Playable> RulesOf<B> {
    fn board(setup: &Setup) -> B {
        B::from_setup(setup).expect("a position holds a checked set-up")
    }
}

impl<B: Playable> Rules for RulesOf<B> {
    fn name(&self) -> &'static str {
        B::NAME
    }

    fn has_margin(&self) -> bool {
        B::HAS_MARGIN
    }

    fn has_like_sides(&self) -> bool {
        B::HAS_LIKE_SIDES
    }

    fn pass(&self) -> Option<Move> {
        B::PASS.map(Move::of::<B>)
    }

    fn start(&self) -> Setup {
        B::start().setup()
    }

    fn check(&self, setup: &Setup) -> Result<Setup> {
        Ok(B::from_setup(setup)?.setup())
    }

    fn moves(&self, setup: &Setup) -> Vec<Move> {
        Self::board(setup).moves().map(Move::of::<B>).collect()
    }

    fn play(&self, setup: &Setup, mv: Move) -> Option<Setup> {
        let board = Self::board(setup);
        Some(board.play(board.decode(mv.code())?).setup())
    }

    fn result(&self, setup: &Setup) -> Option<i32> {
        let board = Self::board(setup);
        (board.moves().len() == 0).then(|| board.result())
    }

    fn is_drawn(&self, setup: &Setup, history: &[Position]) -> bool {
        let boards = || history.iter().map(|past| Self::board(past.setup())).collect::<Vec<B>>();
        B::HAS_DRAW_RULES && Self::board(setup).is_drawn(&boards())
    }

    fn moves_left(&self, setup: &Setup) -> Option<u32> {
        Self::board(setup).moves_left()
    }

    fn symmetries(&self, setup: &Setup) -> Vec<Setup> {
        Self::board(setup).symmetries().iter().map(B::setup).collect()
    }

    fn separator(&self) -> &'static str {
        B::SEPARATOR
    }

    fn position_forms(&self) -> &'static str {
        B::POSITION_FORMS
    }

    fn parse_position(&self, text: &str, side: Option<Side>) -> Result<Setup, ParseError> {
        Ok(B::parse_position(text, side)?.setup())
    }

    fn position_text(&self, setup: &Setup) -> String {
        Self::board(setup).position_text()
    }

    fn split_transcript(&self, text: &str) -> Result<Vec<Range<usize>>, ParseError> {
        B::split_transcript(text)
    }

    fn play_text(&self, setup: &Setup, text: &str) -> Result<(Move, Setup)> {
        let board = Self::board(setup);
        board.parse_move(text).map(|mv| (Move::of::<B>(mv), board.play(mv).setup()))
    }

    fn move_text(&self, setup: &Setup, mv: Move) -> Option<String> {
        let board = Self::board(setup);
        Some(board.move_text(board.decode(mv.code())?))
    }

    fn grid(&self) -> Grid {
        B::GRID
    }

    fn square_at(&self, column: u8, row: u8) -> Option<u8> {
        B::square_at(column, row)
    }

    fn square_name(&self, square: u8) -> String {
        B::square_name(square)
    }

    fn path(&self, setup: &Setup, mv: Move) -> Vec<u8> {
        let board = Self::board(setup);
        board.decode(mv.code()).map_or_else(Vec::new, |mv| board.path(mv))
    }

    fn stable(&self, setup: &Setup) -> u64 {
        Self::board(setup).stable()
    }

    fn planes_and_actions(&self) -> (usize, usize) {
        (B::PLANES, B::ACTIONS)
    }

    fn plane(&self, setup: &Setup, index: usize) -> u64 {
        Self::board(setup).plane(index)
    }

    fn each_action(&self, setup: &Setup, take: &mut dyn FnMut(Move, usize)) {
        let board = Self::board(setup);
        board.moves().for_each(|mv| take(Move::of::<B>(mv), board.action(mv)));
    }

    fn engine(&self, registry: &Registry, spec: &EngineSpec) -> Result<Box<dyn Engine>> {
        compose::<B>(registry, spec)
    }

    fn perft(&self, setup: &Setup, perft: Perft) -> Count {
        perft.count_on(&Self::board(setup))
    }
}
