//! What can happen to the TUI, and what the user can ask of it.

use crossterm::event::KeyCode;
use othello_core::Move;
use othello_play::study::{Diagonal, Tab};

/// What other threads send to the loop.
pub enum Event {
    Terminal(crossterm::event::Event),
    /// A task has something to say.
    News,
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
    /// A legal move of the position on the screen.
    Move(Move),
    /// The position after so many plies of the line being studied.
    Ply(usize),
    /// The same, of the line that was reviewed.
    Reviewed(usize),
    /// A move that leaves the line being studied after so many plies.
    Branch(usize, Move),
    Tab(Tab),
    Command(Command),
    Nothing,
}

/// An action with a key of its own. Beside a board, no key may be one that a move starts with: a to h,
/// or a digit. Two commands share a key only if no screen has both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Undo,
    Resign,
    Pause,
    Again,
    Retry,
    Skip,
    Hint,
    Study,
    Engines,
    Copy,
    Save,
    Turn,
    Line,
    Stable,
    Numbers,
    Review,
    NextMistake,
    LastMistake,
    TryBest,
    Train,
    Comment,
    Sign,
    Imposed,
    Repertoire,
    Games,
    Find,
    Delete,
    Export,
    Practise,
    Name,
    Scores,
    Deepen,
    Extend,
    MainLine,
    Promote,
    Edit,
    PlayOn,
    MirrorFalling,
    MirrorRising,
    Next,
    Reveal,
    Accept,
    Mover,
    Clear,
    Reset,
    Reload,
    View,
    Menu,
    Help,
    Quit,
}

impl Command {
    /// The commands of every screen.
    pub const COMMON: &[Self] = &[Self::Reload, Self::View, Self::Menu, Self::Help, Self::Quit];

    pub fn for_key(key: KeyCode, commands: &[Self]) -> Option<Self> {
        let letter = key.as_char()?.to_ascii_lowercase();
        commands.iter().copied().find(|command| command.describe().0 == letter)
    }

    pub fn diagonal(self) -> Option<Diagonal> {
        match self {
            Self::MirrorFalling => Some(Diagonal::Falling),
            Self::MirrorRising => Some(Diagonal::Rising),
            _ => None,
        }
    }

    /// The key, its label in the help line, and its entry in the help overlay.
    pub fn describe(self) -> (char, &'static str, &'static str) {
        match self {
            Self::Undo => ('u', "undo", "undo"),
            Self::Resign => ('r', "resign", "resign"),
            Self::Pause => ('p', "pause", "pause, or go on"),
            Self::Again => ('n', "play again", "new game, same settings"),
            Self::Retry => ('t', "try again", "ask a failed engine again"),
            Self::Skip => ('s', "random move", "move at random for it"),
            Self::Hint => ('i', "hint", "hint"),
            Self::Study => ('z', "study", "study this; Esc comes back"),
            Self::Engines => ('w', "settings", "engines, files and filter"),
            Self::Copy => ('y', "copy", "copy to the clipboard"),
            Self::Save => ('k', "save", "save: file, page or picture"),
            Self::Turn => ('o', "turn", "turn the board around"),
            Self::Line => ('x', "line", "the engine's expected line"),
            Self::Stable => ('%', "stable", "mark the stable discs"),
            Self::Numbers => ('#', "numbers", "number the moves on the board"),
            Self::Review => ('r', "review", "review; again goes deeper"),
            Self::TryBest => ('i', "try best", "try the review's better move"),
            Self::Comment => (';', "comment", "comment on the last move"),
            Self::Sign => ('!', "mark", "mark it: ! ? !! ?? !? ?!"),
            Self::Imposed => ('|', "imposed", "grade no move up to here"),
            Self::Repertoire => ('=', "repertoire", "into or out of my repertoire"),
            Self::Games => ('@', "games", "list the games behind a move"),
            Self::Find => ('/', "find", "find words; Esc clears them"),
            Self::Delete => ('d', "delete", "delete this game"),
            Self::Export => ('k', "export", "save the listed games to a file"),
            Self::Practise => ('t', "drill", "drill these"),
            Self::Name => ('n', "my name", "my name in pasted games"),
            Self::NextMistake => ('n', "next mistake", "next mistake"),
            Self::LastMistake => ('p', "previous", "previous mistake"),
            Self::Train => ('t', "drill", "drill the mistakes"),
            Self::Scores => ('s', "scores", "hide or show the scores"),
            Self::Deepen => ('+', "deepen", "deepen these moves in my book"),
            Self::Extend => ('*', "extend", "extend my book from here"),
            Self::MainLine => ('j', "back to the game", "back to the main line"),
            Self::Promote => ('^', "promote", "make this the main line"),
            Self::Edit => ('x', "edit", "edit the position"),
            Self::PlayOn => ('z', "play", "play on from here"),
            Self::MirrorFalling => ('\\', "mirror", "mirror in this diagonal"),
            Self::MirrorRising => ('/', "mirror", "mirror in this diagonal"),
            Self::Next => ('n', "next", "next question"),
            Self::Reveal => ('i', "show", "show the answer: a miss"),
            Self::Accept => ('z', "study", "study this position"),
            Self::Mover => ('t', "side to move", "change the side to move"),
            Self::Clear => ('x', "clear", "clear the board"),
            Self::Reset => ('n', "start", "the usual start"),
            Self::Reload => ('l', "reload", "load rebuilt plugins"),
            Self::View => ('v', "view", "drawn discs or symbols"),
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

impl From<othello_host::Error> for Notice {
    fn from(error: othello_host::Error) -> Self {
        Self::Refusal(error.to_string())
    }
}
