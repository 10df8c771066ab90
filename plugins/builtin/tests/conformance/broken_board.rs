//! Othello on 6×6, with one flaw at a time.

use std::cell::Cell;
use std::ops::Range;

use othello_board::{Move, Moves, Othello6};
use othello_core::simd::Simd;
use othello_core::{
    Board, Drawing, Grid, Notation, ParseError, Plugin, Result, SearchHooks, Setup, Side,
};

use crate::{assert_fails, assert_passes};

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    MovesTwice,
    NeverEnds,
    DecodesAnything,
    HugeResult,
    UndeclaredDraw,
    MisreadsSide,
    ShortKey,
    StaleKey,
    FalseImage,
    WrongKernel,
    WildPromise,
    StuckCount,
    SharedCell,
}

thread_local! {
    /// A type for each flaw would compile the whole framework again for each.
    static FLAW: Cell<Option<Flaw>> = const { Cell::new(None) };
}

fn has(flaw: Flaw) -> bool {
    FLAW.get() == Some(flaw)
}

fn game(flaw: Option<Flaw>) -> Plugin {
    FLAW.set(flaw);
    Plugin::game::<Flawed>("")
}

#[test]
fn a_sound_board_passes() {
    assert_passes::<Flawed>(game(None));
}

#[test]
fn each_flaw_is_caught() {
    for (flaw, check, words) in [
        (Flaw::MovesTwice, "playing", "the same side moves again"),
        (Flaw::NeverEnds, "playing", "goes on past"),
        (Flaw::DecodesAnything, "moves", "an illegal move decodes"),
        (Flaw::HugeResult, "results", "beyond"),
        (Flaw::UndeclaredDraw, "results", "HAS_DRAW_RULES"),
        (Flaw::MisreadsSide, "notation", "its text reads as"),
        (Flaw::ShortKey, "keys", "another position has the key"),
        (Flaw::StaleKey, "keys", "`key_after` is wrong"),
        (Flaw::FalseImage, "symmetry", "plays differently"),
        (Flaw::WrongKernel, "instructions", "`play_on` is wrong"),
        (Flaw::WildPromise, "hooks", "not 0 to 100"),
        (Flaw::StuckCount, "hooks", "does not count down"),
        (Flaw::SharedCell, "drawing", "no cell of its own"),
    ] {
        assert_fails::<Flawed>(game(Some(flaw)), check, words);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Flawed(Othello6);

impl Board for Flawed {
    type Move = Move;
    type Moves = Moves;

    const NAME: &'static str = "flawed";
    const PASS: Option<Move> = Othello6::PASS;
    const HAS_MARGIN: bool = true;

    fn start() -> Self {
        Self(Othello6::start())
    }

    fn from_setup(setup: &Setup) -> Result<Self> {
        Othello6::from_setup(setup).map(Self)
    }

    fn setup(&self) -> Setup {
        self.0.setup()
    }

    fn side(&self) -> Side {
        self.0.side()
    }

    fn moves(&self) -> Moves {
        self.0.moves()
    }

    fn play(&self, mv: Move) -> Self {
        Self(match FLAW.get() {
            Some(Flaw::MovesTwice) => self.0.play(mv).passed(),
            Some(Flaw::NeverEnds) => self.0.passed(),
            _ => self.0.play(mv),
        })
    }

    fn result(&self) -> i32 {
        self.0.result() * if has(Flaw::HugeResult) { 1000 } else { 1 }
    }

    fn is_drawn(&self, history: &[Self]) -> bool {
        has(Flaw::UndeclaredDraw) && history.len() > 20
    }

    fn encode(mv: Move) -> u64 {
        Othello6::encode(mv)
    }

    fn decode(&self, code: u64) -> Option<Move> {
        self.0.decode(code).or(Some(Move::PASS).filter(|_| has(Flaw::DecodesAnything)))
    }

    fn symmetries(&self) -> Vec<Self> {
        let false_image = has(Flaw::FalseImage).then(|| self.0.passed());
        self.0.symmetries().into_iter().chain(false_image).map(Self).collect()
    }
}

impl Notation for Flawed {
    const SEPARATOR: &'static str = Othello6::SEPARATOR;

    fn parse_position(text: &str, side: Option<Side>) -> Result<Self, ParseError> {
        let side = if has(Flaw::MisreadsSide) { Some(Side::Black) } else { side };
        Othello6::parse_position(text, side).map(Self)
    }

    fn position_text(&self) -> String {
        self.0.position_text()
    }

    fn split_transcript(text: &str) -> Result<Vec<Range<usize>>, ParseError> {
        Othello6::split_transcript(text)
    }

    fn parse_move(&self, text: &str) -> Result<Move> {
        self.0.parse_move(text)
    }

    fn move_text(&self, mv: Move) -> String {
        self.0.move_text(mv)
    }
}

impl Drawing for Flawed {
    const GRID: Grid = Othello6::GRID;

    fn square_at(column: u8, row: u8) -> Option<u8> {
        Othello6::square_at(if has(Flaw::SharedCell) { column.max(1) } else { column }, row)
    }

    fn square_name(square: u8) -> String {
        Othello6::square_name(square)
    }

    fn path(&self, mv: Move) -> Vec<u8> {
        self.0.path(mv)
    }
}

impl SearchHooks for Flawed {
    fn key(&self) -> u64 {
        if has(Flaw::ShortKey) { self.0.key() % 1024 } else { self.0.key() }
    }

    fn key_after(&self, key: u64, child: &Self) -> u64 {
        if has(Flaw::StaleKey) { key } else { child.key() }
    }

    fn slot(mv: Move) -> u8 {
        Othello6::slot(mv)
    }

    fn play_on<S: Simd>(&self, _: S, mv: Move) -> Self {
        if has(Flaw::WrongKernel) { *self } else { self.play(mv) }
    }

    fn promise(&self, mv: Move) -> i32 {
        self.0.promise(mv) + i32::from(has(Flaw::WildPromise))
    }

    fn moves_left(&self) -> Option<u32> {
        if has(Flaw::StuckCount) { Some(32) } else { self.0.moves_left() }
    }
}
