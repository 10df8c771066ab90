//! Warnings for the user: what was left out or changed, while the work went on.

use std::fmt::Display;

/// The target of the `tracing` events that are warnings for the user. The libraries print nothing,
/// so a program shows these with a subscriber of its own.
pub const WARNINGS: &str = "othello::warning";

#[doc(hidden)]
pub fn warn(text: impl Display) {
    tracing::warn!(target: WARNINGS, "{text}");
}
