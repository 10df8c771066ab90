//! Rust code that C calls. A panic that crossed the ABI would abort the host, so it stops here.

use std::any::Any;
use std::cell::Cell;
use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};

use othello_core::text::panic_message;
use othello_core::{Error, Result};

thread_local! {
    static PANIC_PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Makes panics print nothing, unless `RUST_BACKTRACE` asks, and leave their place for [`catch`].
/// A plugin library has a panic hook of its own, so this does not touch the host's.
pub fn capture_panics() {
    let is_wanted = std::env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0");
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let _ = PANIC_PLACE.try_with(|place| place.set(panic.location().map(|it| it.to_string())));
        if is_wanted {
            print(panic);
        }
    }));
}

/// Runs `body`.
///
/// # Errors
/// Those of `body`, and its panic.
pub fn catch<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| Err(panicked(&*panic)))
}

/// Drops `value`.
///
/// # Errors
/// The panic of its destructor.
pub fn discard<T>(value: T) -> Result<()> {
    catch(|| {
        drop(value);
        Ok(())
    })
}

pub(crate) fn panicked(payload: &(dyn Any + Send)) -> Error {
    let text = panic_message(payload);
    let place = PANIC_PLACE.try_with(Cell::take).ok().flatten();
    Error::new(format!("panicked{}: {text}", place.map_or(String::new(), |it| format!(" at {it}"))))
}

/// Where failures go, since no function of the ABI returns one.
pub type Fail = Box<dyn Fn(&Error) + Send + Sync>;

/// A Rust value that C knows as an instance.
pub struct Served<T> {
    /// The value.
    pub inner: T,
    /// Takes its failures.
    pub fail: Fail,
}

impl<T> Served<T> {
    /// Runs `body` on the value behind `instance`, and reports its error or panic.
    ///
    /// # Safety
    /// `instance` points to a `Served<T>`.
    pub unsafe fn call<R>(instance: *mut c_void, body: impl FnOnce(&T) -> Result<R>) -> Option<R> {
        // SAFETY: the caller's promise.
        let this = unsafe { &*instance.cast::<Self>() };
        catch(|| body(&this.inner)).map_err(|error| (this.fail)(&error)).ok()
    }
}
