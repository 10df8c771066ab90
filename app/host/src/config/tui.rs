//! The settings of the terminal game.

use std::path::PathBuf;
use std::time::Duration;

use othello_core::{Error, Value};

use super::Setting;
use crate::Result;

/// A setting that follows the terminal unless it is forced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Switch {
    #[default]
    Auto,
    On,
    Off,
}

/// The look of the terminal game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThemeName {
    /// The terminal's own colours around the board.
    #[default]
    Terminal,
    Dark,
    Light,
    Ascii,
}

impl ThemeName {
    pub const ALL: [Self; 4] = [Self::Terminal, Self::Dark, Self::Light, Self::Ascii];

    pub fn name(self) -> &'static str {
        ["terminal", "dark", "light", "ascii"][self as usize]
    }

    pub fn called(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|theme| theme.name().eq_ignore_ascii_case(name))
    }
}

/// The `[tui]` table.
#[derive(Clone, Debug)]
pub struct TuiSettings {
    /// Whether to draw with Unicode rather than ASCII.
    pub unicode: Switch,
    pub color: Switch,
    pub mouse: bool,
    /// Whether to mark the legal moves.
    pub legal_moves: bool,
    /// The least time between an engine's move and the one before, so that both can be seen.
    pub move_delay: Duration,
    pub theme: ThemeName,
    /// Whether an engine thinks on a person's time.
    pub ponder: bool,
    /// The name of the engine that scores moves, if not the built-in analyst.
    pub analyst: Option<String>,
    /// The most time that it spends on a position.
    pub analysis_time: Duration,
    /// The files and folders of games that the explorer counts.
    pub archives: Vec<PathBuf>,
    /// A list of openings that a new game can start from.
    pub openings: Option<PathBuf>,
}

impl Default for TuiSettings {
    fn default() -> Self {
        Self {
            unicode: Switch::Auto,
            color: Switch::Auto,
            mouse: true,
            legal_moves: true,
            move_delay: Duration::from_millis(400),
            theme: ThemeName::Terminal,
            ponder: false,
            analyst: None,
            analysis_time: Duration::from_secs(10),
            archives: Vec::new(),
            openings: None,
        }
    }
}

impl TuiSettings {
    pub(super) fn set(&mut self, setting: &Setting) -> Result<()> {
        match setting.name() {
            "unicode" => self.unicode = switch(setting)?,
            "color" => self.color = switch(setting)?,
            "mouse" => self.mouse = flag(setting)?,
            "legal_moves" => self.legal_moves = flag(setting)?,
            "move_delay" => self.move_delay = seconds(setting, 0.0, 60.0)?,
            "theme" => {
                let refusal = || setting.refusal("\"terminal\", \"dark\", \"light\" or \"ascii\"");
                self.theme = ThemeName::called(setting.text()?).ok_or_else(refusal)?;
            }
            "ponder" => self.ponder = flag(setting)?,
            "analyst" => self.analyst = Some(setting.text()?.to_owned()),
            "analysis_time" => self.analysis_time = seconds(setting, 0.1, 86_400.0)?,
            "archives" => {
                self.archives = setting.list()?.iter().map(Setting::path).collect::<Result<_>>()?;
            }
            "openings" => self.openings = Some(setting.path()?),
            name => {
                let valid = [
                    "unicode",
                    "color",
                    "mouse",
                    "legal_moves",
                    "move_delay",
                    "theme",
                    "ponder",
                    "analyst",
                    "analysis_time",
                    "archives",
                    "openings",
                ];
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

fn seconds(setting: &Setting, least: f64, most: f64) -> Result<Duration> {
    let number = match *setting.value()? {
        Value::Int(seconds) => Some(seconds as f64),
        Value::Float(seconds) => Some(seconds),
        _ => None,
    };
    let time = number.filter(|it| (least..=most).contains(it)).map(Duration::from_secs_f64);
    time.ok_or_else(|| setting.refusal(&format!("a number from {least} to {most}")))
}
