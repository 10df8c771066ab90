use std::time::Duration;

use anyhow::Result;
use othello_core::{Error, Value};

use super::Setting;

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

impl TuiSettings {
    pub(super) fn set(&mut self, setting: &Setting) -> Result<()> {
        match setting.name() {
            "unicode" => self.unicode = switch(setting)?,
            "color" => self.color = switch(setting)?,
            "mouse" => self.mouse = flag(setting)?,
            "hints" => self.hints = flag(setting)?,
            "move_delay" => self.move_delay = delay(setting)?,
            name => {
                let valid = ["unicode", "color", "mouse", "hints", "move_delay"];
                return Err(setting.key_error(1, Error::unknown("key", name, valid)));
            }
        }
        Ok(())
    }
}

fn switch(setting: &Setting) -> Result<Switch> {
    match setting.value()?.to_string().as_str() {
        "auto" => Ok(Switch::Auto),
        "true" | "on" => Ok(Switch::On),
        "false" | "off" => Ok(Switch::Off),
        _ => Err(setting.refusal("true, false or \"auto\"")),
    }
}

fn flag(setting: &Setting) -> Result<bool> {
    match *setting.value()? {
        Value::Flag(flag) => Ok(flag),
        _ => Err(setting.refusal("true or false")),
    }
}

fn delay(setting: &Setting) -> Result<Duration> {
    match *setting.value()? {
        Value::Int(seconds @ 0..=60) => Ok(Duration::from_secs(seconds.unsigned_abs())),
        Value::Float(seconds @ 0.0..=60.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(setting.refusal("a number from 0 to 60")),
    }
}
