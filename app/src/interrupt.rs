//! Ctrl-C and SIGTERM for headless commands.

use othello_core::Stop;
use othello_host::Result;
use othello_system::signals;

/// A flag that the first signal raises, so that a command can end cleanly. A second one exits.
pub fn stop_on_signal() -> Result<Stop> {
    Ok(signals::interruption()?.into())
}

/// The same, and raised too when the terminal closes. That suits only a person's game, since it
/// overrides `nohup`.
pub fn stop_on_signal_or_hang_up() -> Result<Stop> {
    Ok(signals::interruption_or_hang_up()?.into())
}
