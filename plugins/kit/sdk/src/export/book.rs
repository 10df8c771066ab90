use std::ffi::{c_char, c_void};
use std::sync::Arc;

use othello_abi::memory::Growing;
use othello_abi::raw::*;
use othello_abi::served::Served;
use othello_abi::storage::c_text;
use othello_core::{Book, Game, Playable, Position, Result};

use super::{Build, Host, write};

pub(super) struct Kind<B>(B);

type Instance = Served<Arc<dyn Book>>;

impl<B: Playable> Build for Kind<B> {
    type Product = Arc<dyn Book>;

    fn build(host: &Host) -> Result<Self::Product> {
        host.plugin().build_book(Game::of::<B>(), &host.options()?)
    }
}

pub(super) fn table<B: Playable>() -> OthelloBook {
    OthelloBook {
        moves: Some(moves::<B>),
        name: Some(name::<B>),
        entries: Some(entries),
        warnings: Some(warnings),
        values: Some(values::<B>),
        ..Growing::empty()
    }
}

unsafe extern "C" fn moves<B: Playable>(
    instance: *mut c_void,
    at: *const OthelloPosition,
    list: *mut c_void,
    add: unsafe extern "C" fn(*mut c_void, u64),
) {
    // SAFETY: the header's rules for the arguments.
    unsafe {
        let moves =
            Instance::call(instance, |book| book.moves(&Position::of::<B>(&(*at).board()?)));
        moves.into_iter().flatten().for_each(|mv| add(list, mv.code()));
    }
}

unsafe extern "C" fn values<B: Playable>(
    instance: *mut c_void,
    at: *const OthelloPosition,
    list: *mut c_void,
    add: unsafe extern "C" fn(*mut c_void, u64, OthelloScore, u32),
) {
    // SAFETY: the header's rules for the arguments.
    unsafe {
        let values = Instance::call(instance, |it| it.values(&Position::of::<B>(&(*at).board()?)));
        values
            .into_iter()
            .flatten()
            .for_each(|it| add(list, it.mv.code(), it.score.into(), it.depth));
    }
}

unsafe extern "C" fn name<B: Playable>(
    instance: *mut c_void,
    at: *const OthelloPosition,
    output: *const OthelloOutput,
) {
    // SAFETY: the header's rules for the arguments.
    unsafe {
        let name = Instance::call(instance, |it| Ok(it.name(&Position::of::<B>(&(*at).board()?))));
        write(output, name.flatten().unwrap_or_default().as_bytes());
    }
}

unsafe extern "C" fn entries(
    instance: *mut c_void,
    list: *mut c_void,
    add: unsafe extern "C" fn(*mut c_void, *const OthelloPosition, u64, usize, *const c_char),
) {
    // SAFETY: the header's rules for the arguments.
    unsafe {
        for entry in Instance::call(instance, |book| Ok(book.entries())).into_iter().flatten() {
            let (position, opening) = (entry.position.setup().into(), c_text(&entry.opening));
            add(list, &position, entry.mv.code(), entry.source_line, opening.as_ptr());
        }
    }
}

unsafe extern "C" fn warnings(instance: *mut c_void, output: *const OthelloOutput) {
    // SAFETY: the header's rules for the arguments.
    unsafe {
        let lines = Instance::call(instance, |book| Ok(book.warnings())).unwrap_or_default();
        write(output, lines.join("\n").as_bytes());
    }
}
