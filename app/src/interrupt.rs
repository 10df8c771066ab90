//! Ctrl-C and SIGTERM for headless commands.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use othello_core::Stop;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// A flag that the first signal raises, so that a command can end cleanly. A second one exits.
pub fn stop_on_signal() -> Result<Stop> {
    let raised = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, 1, Arc::clone(&raised))?;
        flag::register(signal, Arc::clone(&raised))?;
    }
    Ok(raised.into())
}
