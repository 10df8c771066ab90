//! Ctrl-C, Ctrl-Z, requests to end and the loss of the terminal.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[cfg(unix)]
use signal_hook::consts::{SIGINT, SIGTERM};
#[cfg(unix)]
use signal_hook::flag;

#[cfg(windows)]
use crate::windows::console;

/// What the system asks of a full-screen program.
#[derive(Clone, Copy, Debug)]
pub enum Signal {
    /// Give the terminal back, and call [`stop_job`].
    Suspend,
    /// End.
    Terminate,
}

/// The sole right to change signal handlers. [`deferring`] puts back the handlers that it found, so
/// it would undo one that another thread set meanwhile.
fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A flag that the first Ctrl-C or SIGTERM raises. A second one exits.
///
/// # Errors
/// If the system refuses a handler.
#[cfg(unix)]
pub fn interruption() -> io::Result<Arc<AtomicBool>> {
    let _turn = turn();
    let raised = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, 1, Arc::clone(&raised))?;
        flag::register(signal, Arc::clone(&raised))?;
    }
    Ok(raised)
}

/// Here Ctrl-Break and the closing of the window raise it too. It does without
/// `signal-hook`, whose handler crashes under Wine.
#[cfg(windows)]
pub fn interruption() -> io::Result<Arc<AtomicBool>> {
    let raised = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&raised);
    console::on_event(move || {
        if flag.swap(true, std::sync::atomic::Ordering::SeqCst) {
            crate::child::exit_now();
        }
        true
    })?;
    Ok(raised)
}

/// The same, and raised too when the terminal closes.
///
/// # Errors
/// As [`interruption`].
pub fn interruption_or_hang_up() -> io::Result<Arc<AtomicBool>> {
    let raised = interruption()?;
    #[cfg(unix)]
    {
        let _turn = turn();
        flag::register(signal_hook::consts::SIGHUP, Arc::clone(&raised))?;
    }
    Ok(raised)
}

/// Runs a short `step` to its end. Ctrl-C, SIGTERM and SIGHUP then do what they would have done,
/// whichever thread they reached. Steps take turns, and may not nest.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn deferring<T>(step: impl FnOnce() -> T) -> T {
    use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

    /// A bit for each signal.
    static DEFERRED: AtomicU32 = AtomicU32::new(0);

    extern "C" fn defer(signal: libc::c_int) {
        DEFERRED.fetch_or(1 << signal, SeqCst);
    }

    /// Each signal with its usual action.
    struct Restore([(libc::c_int, libc::sigaction); 3]);

    impl Drop for Restore {
        fn drop(&mut self) {
            for (signal, usual) in &self.0 {
                // SAFETY: the action is put back exactly as it was.
                unsafe { libc::sigaction(*signal, usual, std::ptr::null_mut()) };
                if DEFERRED.fetch_and(!(1 << signal), SeqCst) & (1 << signal) != 0 {
                    let _ = signal_hook::low_level::raise(*signal);
                }
            }
        }
    }

    let _turn = turn();
    // SAFETY: an all-zero `sigaction` is valid, the pointers are to live values, and the handler
    // only writes to an atomic.
    let _restore = Restore([SIGINT, SIGTERM, libc::SIGHUP].map(|signal| unsafe {
        let (mut action, mut usual): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
        action.sa_sigaction = defer as extern "C" fn(libc::c_int) as libc::sighandler_t;
        action.sa_flags = libc::SA_RESTART;
        libc::sigaction(signal, std::ptr::null(), &raw mut usual);
        // Under `nohup`, a child of the step must go on ignoring the signal too.
        if usual.sa_sigaction != libc::SIG_IGN {
            libc::sigaction(signal, &raw const action, std::ptr::null_mut());
        }
        (signal, usual)
    }));
    step()
}

/// Here a signal is a thread, which waits for its turn before it ends the process.
#[cfg(windows)]
pub fn deferring<T>(step: impl FnOnce() -> T) -> T {
    static HANDLER: std::sync::Once = std::sync::Once::new();
    HANDLER.call_once(|| {
        let _ = console::on_event(|| {
            drop(turn());
            false
        });
    });
    let _turn = turn();
    step()
}

/// Tells `listen` of each signal from now on, and of the loss of the terminal.
///
/// # Errors
/// If the system refuses a handler.
#[cfg(unix)]
pub fn watch(listen: impl Fn(Signal) + Clone + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTSTP};

    let _turn = turn();
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    let on_hang_up = listen.clone();
    std::thread::spawn(move || {
        for signal in &mut signals {
            listen(if signal == SIGTSTP { Signal::Suspend } else { Signal::Terminate });
        }
    });
    // SIGHUP does not reach every process, and crossterm's reader never returns without one.
    std::thread::spawn(move || {
        if wait_for_hang_up() {
            on_hang_up(Signal::Terminate);
        }
    });
    Ok(())
}

/// Here nothing suspends a program.
#[cfg(windows)]
pub fn watch(listen: impl Fn(Signal) + Clone + Send + 'static) -> io::Result<()> {
    console::on_event(move || {
        listen(Signal::Terminate);
        true
    })
}

/// Gives up at once on a system that cannot poll a terminal.
#[cfg(unix)]
fn wait_for_hang_up() -> bool {
    use rustix::event::{PollFd, PollFlags, poll};

    let stdin = io::stdin();
    let mut input = [PollFd::new(&stdin, PollFlags::empty())];
    rustix::io::retry_on_intr(|| poll(&mut input, None)).is_ok()
        && input[0].revents().contains(PollFlags::HUP)
}

/// Stops the whole job as Ctrl-Z would. Unlike SIGSTOP, this does nothing where there is no shell to
/// continue it.
#[allow(unsafe_code)]
pub fn stop_job() {
    #[cfg(unix)]
    // SAFETY: an all-zero `sigaction` is valid and means the default action. The pointers are to
    // live values, and the handler is put back exactly as it was.
    unsafe {
        let (default, mut handler): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
        libc::sigaction(libc::SIGTSTP, &raw const default, &raw mut handler);
        libc::kill(0, libc::SIGTSTP);
        libc::sigaction(libc::SIGTSTP, &raw const handler, std::ptr::null_mut());
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::sync::atomic::Ordering::SeqCst;

    use super::*;

    #[test]
    fn a_deferred_signal_acts_after_the_step_by_a_handler_set_during_another() {
        let setter = deferring(|| {
            let setter = std::thread::spawn(interruption);
            std::thread::sleep(std::time::Duration::from_millis(50));
            setter
        });
        let raised = setter.join().unwrap().unwrap();
        let was_raised = deferring(|| {
            std::thread::spawn(|| signal_hook::low_level::raise(SIGTERM)).join().unwrap().unwrap();
            raised.load(SeqCst)
        });
        assert!(!was_raised && raised.load(SeqCst));
    }
}
