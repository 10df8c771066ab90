//! What choosing a row can lead to.

use std::path::PathBuf;

use othello_core::{Line, Side};
use othello_play::drill::Course;
use othello_play::game_list::Shelf;
use othello_play::live::import::Imported;
use othello_play::live::plan::Mode;
use othello_play::overview::Subject;
use othello_play::share::Form;
use othello_play::store::Card;

use super::{Field, Seat};

#[derive(Clone)]
pub enum Action {
    Choose(Mode),
    Open(Page),
    Edit(Field),
    Set(Field, String),
    Wish(Wish),
    /// To drill a missed question.
    Ask(Card),
    /// To give the name that is being typed this form's suffix.
    Form(Form),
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
    /// The questions that were missed.
    Cards,
    /// Whether to delete one of those.
    Delete,
    Study,
    Drills,
    /// The explorer's filter, and the repertoires.
    Prepare,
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
        matches!(self, Self::Ask | Self::Cards)
    }
}

/// What the user wants that the menus cannot do themselves.
#[derive(Clone)]
pub enum Wish {
    /// A new game, as the settings describe it.
    Play,
    /// To go on from a pasted game.
    PlayOn(Line),
    Delete(Box<Card>),
    /// To study from the start.
    Study,
    /// The same, with the explorer.
    Explore,
    Shelf(Shelf),
    ListArchives,
    Overview(Subject),
    /// To study one of these games.
    Choose(Imported),
    SetUp,
    Read(PathBuf),
    ReadProblems(PathBuf),
    Drill(Course),
    DrillRepertoire(Side),
    DrillDue,
    DrillOpening,
    Copy(String),
    /// To copy the game in this form.
    Export(Form),
    /// With the form that the page has selected.
    Save(PathBuf, Option<Form>),
    /// To go back to the screen under the menu.
    Close,
    Quit,
}
