//! config.toml.

mod tui;

pub use tui::{Switch, TuiSettings};

/// The settings in force.
#[derive(Debug, Default)]
pub struct Config {
    pub tui: TuiSettings,
    /// Where game logs and the TUI's diagnostics go.
    pub log_folder: std::path::PathBuf,
}
