//! The rules of a game as C functions. A position that breaks them has no moves.

use std::ffi::c_char;
use std::ptr;

use othello_abi::memory::slice;
use othello_abi::raw::*;
use othello_abi::values::Coded;
use othello_core::{Playable, Result, ScoreKind, Unit, value};

pub fn table<B: Playable>() -> OthelloRules {
    OthelloRules {
        size: size_of::<OthelloRules>(),
        moves: moves::<B>,
        play: play::<B>,
        result: result::<B>,
        is_drawn: is_drawn::<B>,
        value_of_result: value_of_result::<B>,
        score_of_value: score_of_value::<B>,
        move_text: move_text::<B>,
        position_text: position_text::<B>,
    }
}

unsafe fn board<B: Playable>(position: *const OthelloPosition) -> Option<B> {
    // SAFETY: the header's rules for the arguments.
    unsafe { position.as_ref() }?.board().ok()
}

unsafe extern "C" fn moves<B: Playable>(
    position: *const OthelloPosition,
    out: *mut u64,
    capacity: usize,
) -> usize {
    // SAFETY: the header's rules for the arguments.
    unsafe {
        let Some(moves) = board::<B>(position).map(|board| board.moves()) else { return 0 };
        let count = moves.len();
        moves
            .take(capacity)
            .enumerate()
            .for_each(|(index, mv)| out.add(index).write(B::encode(mv)));
        count
    }
}

unsafe extern "C" fn play<B: Playable>(
    position: *const OthelloPosition,
    code: u64,
    after: *mut OthelloPosition,
) -> u32 {
    // SAFETY: the header's rules for the arguments.
    unsafe {
        let child = board::<B>(position).and_then(|board| Some(board.play(board.decode(code)?)));
        child.inspect(|child| after.write(OthelloPosition::of(child))).is_some().into()
    }
}

unsafe extern "C" fn result<B: Playable>(position: *const OthelloPosition) -> i32 {
    // SAFETY: the header's rules for the arguments.
    unsafe { board::<B>(position) }.map_or(0, |board| board.result())
}

unsafe extern "C" fn is_drawn<B: Playable>(
    position: *const OthelloPosition,
    history: *const OthelloPosition,
    length: usize,
) -> u32 {
    if !B::HAS_DRAW_RULES {
        return 0;
    }
    // SAFETY: the header's rules for the arguments.
    let (board, history) = unsafe { (board::<B>(position), slice(history, length)) };
    let history = history.iter().map(OthelloPosition::board).collect::<Result<Vec<B>>>();
    board.zip(history.ok()).is_some_and(|(board, history)| board.is_drawn(&history)).into()
}

extern "C" fn value_of_result<B: Playable>(result: i32, ply: u32, unit: u32) -> i32 {
    let unit = Unit::from_code(unit).unwrap_or(Unit::Points);
    value::of_result::<B>(result.clamp(-64, 64), ply.min(1000), unit)
}

extern "C" fn score_of_value<B: Playable>(value: i32, unit: u32, kind: u32) -> OthelloScore {
    let unit = Unit::from_code(unit).unwrap_or(Unit::Points);
    let kind = ScoreKind::from_code(kind).unwrap_or(ScoreKind::Heuristic);
    value::to_score::<B>(value.clamp(-value::INFINITY, value::INFINITY), unit, kind).into()
}

unsafe extern "C" fn move_text<B: Playable>(
    position: *const OthelloPosition,
    code: u64,
    out: *mut c_char,
    capacity: usize,
) -> usize {
    // SAFETY: the header's rules for the arguments.
    unsafe {
        let text =
            board::<B>(position).and_then(|board| Some(board.move_text(board.decode(code)?)));
        copy(&text.unwrap_or_default(), out, capacity)
    }
}

unsafe extern "C" fn position_text<B: Playable>(
    position: *const OthelloPosition,
    out: *mut c_char,
    capacity: usize,
) -> usize {
    // SAFETY: the header's rules for the arguments.
    unsafe {
        copy(&board::<B>(position).map(|it| it.position_text()).unwrap_or_default(), out, capacity)
    }
}

unsafe fn copy(text: &str, out: *mut c_char, capacity: usize) -> usize {
    if let Some(room) = capacity.checked_sub(1) {
        let length = text.len().min(room);
        // SAFETY: `out` has `capacity` bytes.
        unsafe {
            ptr::copy_nonoverlapping(text.as_ptr().cast(), out, length);
            out.add(length).write(0);
        }
    }
    text.len()
}
