use std::cell::RefCell;
use std::ffi::c_void;
use std::sync::{Arc, PoisonError, RwLock};

use othello_abi::memory::{Growing, slice};
use othello_abi::raw::*;
use othello_abi::report::legal_move;
use othello_abi::served::Served;
use othello_abi::storage::Storage;
use othello_abi::values::Coded;
use othello_core::{
    EvaluatorUse, Playable, Report, Request, Result, Searcher, SearcherContext, Stop,
};

use super::{Build, Host};

pub(super) struct Kind<B>(B);

/// The host makes one call at a time.
type Product<B> = RefCell<Box<dyn Searcher<B>>>;

impl<B: Playable> Build for Kind<B> {
    type Product = Product<B>;

    fn build(host: &Host) -> Result<Product<B>> {
        let mut context = SearcherContext::new(host.options()?, host.evaluator()?);
        (context.threads, context.hash_mib) = (host.raw().threads, host.raw().hash_mib);
        context.simd = host.simd();
        host.plugin().build_searcher(&context).map(RefCell::new)
    }
}

pub(super) fn table<B: Playable>(evaluator_use: EvaluatorUse) -> OthelloSearcher {
    OthelloSearcher {
        evaluator_use: evaluator_use.code(),
        search: Some(search::<B>),
        new_game: Some(new_game::<B>),
        ..Growing::empty()
    }
}

unsafe extern "C" fn search<B: Playable>(instance: *mut c_void, pointer: *const OthelloRequest) {
    // SAFETY: the header's rules for the arguments.
    unsafe {
        Served::<Product<B>>::call(instance, |searcher| {
            let raw = &*pointer;
            let history = slice(raw.history, raw.history_length).iter().map(OthelloPosition::board);
            let history = history.collect::<Result<Vec<B>>>()?;
            let played = history.iter().zip(slice(raw.moves, raw.history_length));
            let moves = played.map(|(board, &code)| legal_move(board, code));
            let moves = moves.collect::<Result<Vec<_>>>()?;
            let running = Running::new(pointer);

            let limits = OthelloLimits::read(raw.limits)?.into();
            let mut request = Request::new(raw.position.board()?, limits);
            (request.history, request.moves) = (&history, &moves);
            (request.seed, request.candidates) = (raw.seed, raw.candidates);
            request.stop = running.stop();

            let send = |to: unsafe extern "C" fn(_, _), report: &Report<B::Move>| {
                let mut storage = Storage::default();
                let report = OthelloReport::of(report.map(B::encode), &mut storage);
                to(pointer, &raw const report);
            };
            let found = searcher.borrow_mut().search(&request, &mut |it| send(raw.progress, it))?;
            send(raw.answer, &found);
            Ok(())
        });
    }
}

unsafe extern "C" fn new_game<B: Playable>(instance: *mut c_void) {
    // SAFETY: the header's rules for the arguments.
    unsafe {
        Served::<Product<B>>::call(instance, |searcher| {
            searcher.borrow_mut().new_game();
            Ok(())
        });
    }
}

struct Live(*const OthelloRequest);

// SAFETY: any thread may call a request's `is_stopped`.
unsafe impl Send for Live {}
// SAFETY: the same.
unsafe impl Sync for Live {}

/// A request while its search runs. Safe code may keep the stop flag for longer, and then finds it
/// raised.
struct Running(Arc<RwLock<Option<Live>>>);

impl Running {
    /// # Safety
    /// `request` outlasts the result.
    unsafe fn new(request: *const OthelloRequest) -> Self {
        Self(Arc::new(RwLock::new(Some(Live(request)))))
    }

    fn stop(&self) -> Stop {
        let shared = Arc::clone(&self.0);
        Stop::following(move || match *shared.read().unwrap_or_else(PoisonError::into_inner) {
            // SAFETY: `drop` takes the pointer away under this lock before the request ends.
            Some(Live(request)) => unsafe { ((*request).is_stopped)(request) != 0 },
            None => true,
        })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = None;
    }
}
