//! Ctrl-C, Ctrl-Break, and the closing of the console's window.

use std::io;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};

use super::checked;

type Listener = Box<dyn Fn() -> bool + Send>;

static LISTENERS: Mutex<Vec<Listener>> = Mutex::new(Vec::new());

/// Calls `listen` on each such event. Unless a listener gives true, the process then ends.
pub fn on_event(listen: impl Fn() -> bool + Send + 'static) -> io::Result<()> {
    let mut listeners = LISTENERS.lock().unwrap_or_else(PoisonError::into_inner);
    if listeners.is_empty() {
        // SAFETY: the handler lasts as long as the program, and may run on any thread.
        checked(unsafe { SetConsoleCtrlHandler(Some(handle), 1) })?;
    }
    listeners.push(Box::new(listen));
    Ok(())
}

/// It has a thread of its own.
extern "system" fn handle(event: u32) -> i32 {
    const GRACE: Duration = Duration::from_secs(5);
    let listeners = LISTENERS.lock().unwrap_or_else(PoisonError::into_inner);
    let is_taken = listeners.iter().filter(|listen| listen()).count() > 0;
    drop(listeners);
    // Without its window the process ends when this returns, so it must first have time to tidy up.
    if is_taken && event >= CTRL_CLOSE_EVENT {
        std::thread::sleep(GRACE);
    }
    is_taken.into()
}
