use std::ffi::{c_char, c_void};
use std::marker::PhantomData;

use othello_abi::evaluator::Owner;
use othello_abi::memory::{List, label, required};
use othello_abi::raw::*;
use othello_abi::report::legal_move;
use othello_core::text::printable;
use othello_core::{Book, BookEntry, BookValue, Error, Move, Playable, Position, Result};

use super::output;
use crate::instance::Instance;
use crate::refuse;

type AddMove = unsafe extern "C" fn(*mut c_void, u64);

#[derive(Clone, Copy)]
pub struct Functions {
    moves: unsafe extern "C" fn(*mut c_void, *const OthelloPosition, *mut c_void, AddMove),
    table: OthelloBook,
}

impl TryFrom<OthelloBook> for Functions {
    type Error = Error;

    fn try_from(table: OthelloBook) -> Result<Self> {
        Ok(Self { moves: required(table.moves, "OthelloBook.moves")?, table })
    }
}

impl Functions {
    pub fn on<B>(self, instance: Instance) -> Loaded<B> {
        Loaded { functions: self, instance, board: PhantomData }
    }
}

/// The faults of the methods that cannot fail wait for the next call of `moves`.
pub struct Loaded<B> {
    functions: Functions,
    instance: Instance,
    board: PhantomData<B>,
}

impl<B> Loaded<B> {
    fn text(&self, call: impl FnOnce(*const OthelloOutput)) -> String {
        let bytes = output::collect(call).inspect_err(|error| self.instance.fail(error));
        String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
    }
}

impl<B: Playable> Book for Loaded<B> {
    fn moves(&self, position: &Position) -> Result<Vec<Move>> {
        unsafe extern "C" fn add(list: *mut c_void, code: u64) {
            // SAFETY: `list` is the one below.
            unsafe { List::add(list, Ok(code)) };
        }
        let Some(board) = position.board::<B>() else { return Ok(Vec::new()) };
        let at = OthelloPosition::of(&board);
        // SAFETY: the arguments outlast the call.
        let codes = List::<u64>::collect(OTHELLO_MAX_BOOK_MOVES, |list| unsafe {
            (self.functions.moves)(self.instance.instance(), &at, list, add);
        });
        self.instance.take_fault()?;
        codes?.into_iter().map(|code| legal_move(&board, code).map(Move::of::<B>)).collect()
    }

    fn values(&self, position: &Position) -> Result<Vec<BookValue>> {
        unsafe extern "C" fn add(list: *mut c_void, code: u64, score: OthelloScore, depth: u32) {
            // SAFETY: `list` is the one below.
            unsafe { List::add(list, Ok((code, score, depth))) };
        }
        let Some((values, board)) = self.functions.table.values.zip(position.board::<B>()) else {
            return Ok(Vec::new());
        };
        let at = OthelloPosition::of(&board);
        // SAFETY: the arguments outlast the call.
        let values = List::<(u64, OthelloScore, u32)>::collect(OTHELLO_MAX_MOVES, |list| unsafe {
            values(self.instance.instance(), &at, list, add);
        });
        self.instance.take_fault()?;
        let value = |(code, score, depth): (_, OthelloScore, _)| {
            Ok(BookValue::new(Move::of::<B>(legal_move(&board, code)?), score.try_into()?, depth))
        };
        values?.into_iter().map(value).collect()
    }

    fn name(&self, position: &Position) -> Option<String> {
        let (name, at) = (self.functions.table.name?, OthelloPosition::of(&position.board::<B>()?));
        // SAFETY: the arguments outlast the call.
        let name = self.text(|output| unsafe { name(self.instance.instance(), &at, output) });
        (!name.is_empty()).then(|| printable(&name, 200))
    }

    fn entries(&self) -> Vec<BookEntry> {
        unsafe extern "C" fn add<B: Playable>(
            list: *mut c_void,
            at: *const OthelloPosition,
            code: u64,
            source_line: usize,
            opening: *const c_char,
        ) {
            // SAFETY: `list` is the one below, and the header's rules hold for the rest.
            unsafe {
                let board = at.as_ref().map_or_else(|| refuse("no position"), |it| it.board());
                let entry = board.and_then(|board: B| {
                    let mv = Move::of::<B>(legal_move(&board, code)?);
                    Ok(BookEntry::new(Position::of(&board), mv, source_line, label(opening)))
                });
                List::add(list, entry.map_err(|it| it.within(format!("line {source_line}"))));
            }
        }
        let Some(entries) = self.functions.table.entries else { return Vec::new() };
        // SAFETY: the arguments outlast the call.
        let entries = List::collect(OTHELLO_MAX_BOOK_MOVES, |list| unsafe {
            entries(self.instance.instance(), list, add::<B>);
        });
        entries.inspect_err(|error| self.instance.fail(error)).unwrap_or_default()
    }

    fn warnings(&self) -> Vec<String> {
        let Some(warnings) = self.functions.table.warnings else { return Vec::new() };
        // SAFETY: the arguments outlast the call.
        let text = self.text(|output| unsafe { warnings(self.instance.instance(), output) });
        text.lines().take(OTHELLO_MAX_ITEMS).map(|line| printable(line, 500)).collect()
    }
}
