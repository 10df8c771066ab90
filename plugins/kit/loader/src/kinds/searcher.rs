use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::thread::{self, ThreadId};

use othello_abi::evaluator::Owner;
use othello_abi::memory::{Growing, required};
use othello_abi::raw::*;
use othello_abi::served::catch;
use othello_core::{Budget, Error, Playable, Progress, Report, Request, Result, Searcher, Stop};

use crate::instance::Instance;
use crate::refuse;

#[derive(Clone, Copy)]
pub struct Functions {
    search: unsafe extern "C" fn(*mut c_void, *const OthelloRequest),
    new_game: Option<unsafe extern "C" fn(*mut c_void)>,
}

impl TryFrom<OthelloSearcher> for Functions {
    type Error = Error;

    fn try_from(OthelloSearcher { search, new_game, .. }: OthelloSearcher) -> Result<Self> {
        Ok(Self { search: required(search, "OthelloSearcher.search")?, new_game })
    }
}

impl Functions {
    pub fn on(self, instance: Instance) -> Loaded {
        Loaded { functions: self, instance }
    }
}

pub struct Loaded {
    functions: Functions,
    instance: Instance,
}

impl<B: Playable> Searcher<B> for Loaded {
    fn search(
        &mut self,
        request: &Request<'_, B>,
        progress: Progress<'_, B::Move>,
    ) -> Result<Report<B::Move>> {
        let history: Vec<_> = request.history.iter().map(OthelloPosition::of).collect();
        let moves: Vec<_> = request.moves.iter().map(|&mv| B::encode(mv)).collect();
        let limits = request.limits.into();
        let search = Search {
            raw: OthelloRequest {
                size: size_of::<OthelloRequest>(),
                position: OthelloPosition::of(&request.board),
                history: history.as_ptr(),
                moves: moves.as_ptr(),
                history_length: history.len().min(moves.len()),
                limits: &limits,
                seed: request.seed,
                candidates: request.candidates,
                is_spent: is_spent::<B>,
                is_stopped: is_stopped::<B>,
                progress: show::<B>,
                answer: answer::<B>,
            },
            board: request.board,
            budget: request.budget(),
            stop: &request.stop,
            instance: &self.instance,
            thread: thread::current().id(),
            progress: RefCell::new(progress),
            answer: Cell::new(None),
        };
        // SAFETY: the request outlasts the call, and `&mut self` makes it the only one.
        unsafe { (self.functions.search)(self.instance.instance(), (&raw const search).cast()) };
        self.instance.take_fault()?;
        search.answer.take().map_or_else(|| refuse("`search` returned without an `answer`"), Ok)
    }

    fn new_game(&mut self) {
        if let Some(new_game) = self.functions.new_game {
            // SAFETY: `&mut self` makes this the only call.
            unsafe { new_game(self.instance.instance()) };
        }
    }
}

/// A running search. `raw` comes first, so that a callback finds the rest from its argument.
#[repr(C)]
struct Search<'a, B: Playable> {
    raw: OthelloRequest,
    board: B,
    budget: Budget,
    stop: &'a Stop,
    instance: &'a Instance,
    /// The only thread that may touch the two cells.
    thread: ThreadId,
    progress: RefCell<Progress<'a, B::Move>>,
    answer: Cell<Option<Report<B::Move>>>,
}

impl<'a, B: Playable> Search<'a, B> {
    unsafe fn of(request: *const OthelloRequest) -> &'a Self {
        // SAFETY: every request is the start of a running search.
        unsafe { &*request.cast() }
    }

    unsafe fn receive(&self, report: *const OthelloReport, take: impl FnOnce(Report<B::Move>)) {
        let received = catch(|| {
            if thread::current().id() != self.thread {
                return refuse("it reported from a thread other than the one that runs `search`");
            }
            // SAFETY: the header's rules for the arguments.
            unsafe { OthelloReport::read(report)?.report(&self.board) }.map(take)
        });
        received.unwrap_or_else(|error| self.instance.fail(&error));
    }
}

unsafe extern "C" fn is_spent<B: Playable>(request: *const OthelloRequest, nodes: u64) -> u32 {
    // SAFETY: the header's rules for the arguments.
    unsafe { Search::<B>::of(request) }.budget.is_spent(nodes).into()
}

unsafe extern "C" fn is_stopped<B: Playable>(request: *const OthelloRequest) -> u32 {
    // SAFETY: the header's rules for the arguments.
    unsafe { Search::<B>::of(request) }.stop.is_raised().into()
}

unsafe extern "C" fn show<B: Playable>(request: *const OthelloRequest, raw: *const OthelloReport) {
    // SAFETY: the header's rules for the arguments.
    unsafe {
        let search = Search::<B>::of(request);
        search.receive(raw, |report| search.progress.borrow_mut()(&report));
    }
}

unsafe extern "C" fn answer<B: Playable>(
    request: *const OthelloRequest,
    raw: *const OthelloReport,
) {
    // SAFETY: the header's rules for the arguments.
    unsafe {
        let search = Search::<B>::of(request);
        search.receive(raw, |report| search.answer.set(Some(report)));
    }
}
