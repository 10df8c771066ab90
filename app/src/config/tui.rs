use std::time::Duration;

/// A setting that follows the terminal unless it is forced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Switch {
    #[default]
    Auto,
    On,
    Off,
}

/// The `[tui]` table.
#[derive(Clone, Debug)]
pub struct TuiSettings {
    /// Whether to draw with Unicode rather than ASCII.
    pub unicode: Switch,
    pub color: Switch,
    pub mouse: bool,
    /// Whether to mark the legal moves.
    pub hints: bool,
    /// The least time between an engine's move and the one before, so that both can be seen.
    pub move_delay: Duration,
}

impl Default for TuiSettings {
    fn default() -> Self {
        Self {
            unicode: Switch::Auto,
            color: Switch::Auto,
            mouse: true,
            hints: true,
            move_delay: Duration::from_millis(400),
        }
    }
}
