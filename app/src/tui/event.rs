//! What can happen to the TUI, and what the user can ask of it.

use crossterm::event::KeyCode;

use super::game::Thought;

/// What other threads send to the loop.
pub enum Event {
    Terminal(crossterm::event::Event),
    Engine(Thought),
    /// The process is asked to stop until it is continued.
    Suspend,
    /// A signal asks the process to end, or the terminal is gone.
    Terminate,
}

/// What the user did, with the mouse resolved to what was under it.
#[derive(Clone, Debug)]
pub enum Input {
    Key(KeyCode),
    Paste(String),
    Click(Target),
    Hover(Target),
}

/// Something on the screen that the mouse can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Square(u8),
    GridLine,
    Row(usize),
    /// The arrow of a row that steps its value forward, or else back.
    Arrow(usize, bool),
    Command(Command),
    Nothing,
}

/// An action with a key of its own. No key may be one that a move starts with: a to h, or a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Undo,
    Resign,
    Pause,
    Again,
    Retry,
    Skip,
    Reload,
    Turn,
    View,
    Menu,
    Help,
    Quit,
}

impl Command {
    pub const ALL: [Self; 12] = [
        Self::Undo,
        Self::Resign,
        Self::Pause,
        Self::Again,
        Self::Retry,
        Self::Skip,
        Self::Reload,
        Self::Turn,
        Self::View,
        Self::Menu,
        Self::Help,
        Self::Quit,
    ];

    pub fn for_key(key: KeyCode) -> Option<Self> {
        let letter = key.as_char()?.to_ascii_lowercase();
        Self::ALL.into_iter().find(|command| command.describe().0 == letter)
    }

    /// The key, its label in the help line, and its entry in the help overlay.
    pub fn describe(self) -> (char, &'static str, &'static str) {
        match self {
            Self::Undo => ('u', "undo", "undo, back to your own turn"),
            Self::Resign => ('r', "resign", "resign"),
            Self::Pause => ('p', "pause", "pause the engines, or go on"),
            Self::Again => ('n', "play again", "new game, same settings"),
            Self::Retry => ('t', "try again", "try a failed engine again"),
            Self::Skip => ('s', "random move", "move at random for a failed engine"),
            Self::Reload => ('l', "reload", "load rebuilt plugins"),
            Self::Turn => ('o', "turn", "turn the board around"),
            Self::View => ('v', "view", "drawn discs or plain symbols"),
            Self::Menu => ('m', "menu", "main menu"),
            Self::Help => ('?', "help", "this help"),
            Self::Quit => ('q', "quit", "quit; the game is kept"),
        }
    }
}

/// A message that stays until the user next acts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Info(String),
    Refusal(String),
}

impl From<anyhow::Error> for Notice {
    fn from(error: anyhow::Error) -> Self {
        Self::Refusal(format!("{error:#}"))
    }
}
