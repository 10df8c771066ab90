//! Ctrl-C and SIGTERM for headless commands.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use othello_core::Stop;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// A flag that the first signal raises, so that a command can end cleanly. A second one exits.
pub fn stop_on_signal() -> Result<Stop> {
    stop_on(&[])
}

/// The same, and raised too when the terminal closes. That suits only a person's game, since it
/// overrides `nohup`.
pub fn stop_on_signal_or_hang_up() -> Result<Stop> {
    stop_on(&[
        #[cfg(unix)]
        signal_hook::consts::SIGHUP,
    ])
}

fn stop_on(other_signals: &[c_int]) -> Result<Stop> {
    let raised = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, 1, Arc::clone(&raised))?;
    }
    for &signal in [SIGINT, SIGTERM].iter().chain(other_signals) {
        flag::register(signal, Arc::clone(&raised))?;
    }
    Ok(raised.into())
}
