//! What choosing a row can lead to.

use std::path::PathBuf;

use othello_core::{Line, Record};
use othello_play::drill::Course;
use othello_play::live::import::Imported;
use othello_play::live::plan::Mode;
use othello_play::store::{Card, Listing, Shelved};

use super::{Field, Seat};

#[derive(Clone)]
pub enum Action {
    Choose(Mode),
    Open(Page),
    Edit(Field),
    Set(Field, String),
    Wish(Wish),
    /// To resume an entry, or to drill a card.
    Use(Stored),
    /// The row's help says why it cannot be used.
    Refuse,
    Back,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    Home,
    /// The settings of the chosen mode.
    Setup,
    /// The plugins of one engine, and their options.
    Parts(Seat),
    /// The values that a field offers.
    Pick(Field),
    Resume,
    /// The questions that were missed.
    Cards,
    /// Whether to delete a row of those two.
    Delete,
    Study,
    Drills,
    /// Who plays the rest of the covered game.
    Players,
    /// What a study is helped by.
    Analysis,
    Save,
    /// A choice that the app has put.
    Ask,
}

impl Page {
    /// Whether its rows may be many, and have no values to change.
    pub fn is_list(&self) -> bool {
        matches!(self, Self::Ask | Self::Resume | Self::Cards)
    }
}

/// What the user wants that the menus cannot do themselves.
#[derive(Clone)]
pub enum Wish {
    /// A new game, as the settings describe it.
    Play,
    /// To go on from a pasted game.
    PlayOn(Line),
    Resume(Box<Shelved>),
    Delete(Box<Stored>),
    Study(Box<Record>),
    /// To study one of these games.
    Choose(Imported),
    SetUp,
    Read(PathBuf),
    Drill(Course),
    DrillDue,
    DrillOpening,
    Copy(String),
    /// To copy the game in this format.
    Export(String),
    Save(PathBuf),
    /// To go back to the screen under the menu.
    Close,
    Quit,
}

/// Something in the store, as it was when it was listed.
#[derive(Clone)]
pub enum Stored {
    Entry(Listing),
    Card(Card),
}
