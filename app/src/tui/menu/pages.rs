//! The rows of each page.

use othello_core::{PluginKind, Side};

use super::Menu;
use super::settings::{Field, OPPONENT};
use crate::spec;
use crate::tui::plan::{Mode, parts};
use crate::tui::shelf::Shelved;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    Home,
    /// The settings of the chosen mode.
    Setup,
    /// The plugins of one side's engine, and their options.
    Parts(Side),
    /// The values that a field offers.
    Pick(Field),
    Resume,
}

#[derive(Clone, Debug)]
pub enum Action {
    Choose(Mode),
    Open(Page),
    Edit(Field),
    Set(Field, String),
    Start,
    Resume(usize),
    Back,
    Quit,
}

pub struct Row {
    /// Set on a row that starts a group. It may be empty.
    pub heading: Option<String>,
    pub label: String,
    pub value: String,
    pub help: String,
    /// Whether Left and Right change the value.
    pub has_arrows: bool,
    pub action: Action,
}

impl Row {
    fn new(label: &str, help: &str, action: Action) -> Self {
        let (label, help) = (label.to_owned(), help.to_owned());
        Self { heading: None, label, value: String::new(), help, has_arrows: false, action }
    }

    fn showing(self, value: String) -> Self {
        Self { value, ..self }
    }

    fn under(self, heading: &str) -> Self {
        Self { heading: Some(heading.to_owned()), ..self }
    }
}

impl Menu {
    pub fn title(&self) -> String {
        match self.page() {
            Page::Home => "Main menu".to_owned(),
            Page::Setup => self.settings.mode.name().to_owned(),
            Page::Parts(side) if self.settings.mode == Mode::AiVsAi => format!("{side}'s engine"),
            Page::Parts(_) => "The engine".to_owned(),
            Page::Pick(field) => label(field),
            Page::Resume => "Unfinished games".to_owned(),
        }
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut rows = match self.page() {
            Page::Home => return self.home(),
            Page::Setup => self.setup(),
            Page::Parts(side) => self.parts(*side),
            Page::Pick(field) => self.pick(field),
            Page::Resume => self.unfinished.iter().enumerate().map(resume).collect(),
        };
        rows.push(Row::new("Back", "", Action::Back).under(""));
        rows
    }

    fn home(&self) -> Vec<Row> {
        let modes = [
            (Mode::PlayerVsPlayer, "Two people take turns at this terminal."),
            (Mode::PlayerVsAi, "Play an engine, from a beginner to the strongest."),
            (Mode::AiVsAi, "Watch two engines, each with its own time."),
            (Mode::Puzzle, "Set up a position, and have it played out."),
        ];
        let mut rows: Vec<Row> =
            modes.map(|(mode, help)| Row::new(mode.name(), help, Action::Choose(mode))).into();
        rows.push(self.field(Field::Game, "The game to play.").under(""));
        if self.has_unfinished_games() {
            let row = Row::new("Resume", "Go on with a game you left.", Action::Open(Page::Resume));
            rows.push(row.showing(format!("{} unfinished", self.unfinished.len())));
        }
        rows.push(Row::new("Quit", "", Action::Quit));
        rows
    }

    fn setup(&self) -> Vec<Row> {
        let mut rows =
            vec![Row::new("Start", "Begin the game with these settings.", Action::Start)];
        match self.settings.mode {
            Mode::AiVsAi => {
                rows.extend(Side::BOTH.into_iter().flat_map(|it| self.seat(it, &it.to_string())));
                return rows;
            }
            Mode::Puzzle => {
                let game = self.settings.context.game;
                let help = format!("Type or paste {}.", game.position_forms());
                let is_start = self.settings.puzzle == game.start();
                let value = if is_start { "the usual start" } else { "as shown" };
                rows.extend([
                    self.field(Field::Position, &help).showing(value.to_owned()).under("Puzzle"),
                    self.field(Field::Mover, "Whose turn it is."),
                    self.field(Field::Solver, "Who plays the side to move. The engine answers."),
                ]);
            }
            _ => rows.push(self.field(Field::Colour, "Black moves first.").under("You")),
        }
        rows.extend(self.seat(OPPONENT, "AI"));
        rows
    }

    fn seat(&self, side: Side, heading: &str) -> [Row; 3] {
        let spec = self.settings.engine(side);
        let engine =
            format!("An engine of config.toml. This one is {}, {}.", parts(&spec), spec.limits);
        let time = "The most seconds for a move, from 0.1. Type 0 for the default, 1.";
        let build = "Choose the searcher, the evaluator and the book, and set their options.";
        [
            self.field(Field::Engine(side), &engine).under(heading),
            self.field(Field::Time(side), time),
            Row::new("Parts", build, Action::Open(Page::Parts(side))).showing(parts(&spec)),
        ]
    }

    fn parts(&self, side: Side) -> Vec<Row> {
        let has_book = self.settings.mode != Mode::Puzzle;
        let kinds = [PluginKind::Searcher, PluginKind::Evaluator, PluginKind::Book];
        let plugin = |kind| {
            let field = Field::Plugin(side, kind);
            let (value, offers) = (self.settings.value(&field), self.settings.offers(&field));
            let chosen = offers.into_iter().find(|offer| offer.value == value);
            self.field(field, &chosen.map(|offer| offer.about).unwrap_or_default())
        };
        let kinds = kinds.into_iter().filter(|&kind| has_book || kind != PluginKind::Book);
        let mut rows: Vec<Row> = kinds.map(plugin).collect();
        rows.push(self.field(Field::Depth(side), "The most moves to look ahead, or none."));
        for (kind, choice) in spec::choices(&self.settings.engine(side)) {
            let plugin = self.settings.context.registry.find(kind, &choice.name);
            for (index, option) in plugin.iter().flat_map(|it| &it.options).enumerate() {
                let field = Field::Option(side, format!("{}.{}", choice.name, option.name));
                let row = self.field(field, &format!("{} ({})", option.help, option.takes));
                rows.push(if index == 0 { row.under(&choice.name) } else { row });
            }
        }
        rows
    }

    fn pick(&self, field: &Field) -> Vec<Row> {
        let offers = self.settings.offers(field).into_iter();
        let rows = offers.map(|offer| {
            let action = Action::Set(field.clone(), offer.value.clone());
            Row::new(&offer.value, &offer.about, action).showing(offer.about)
        });
        rows.collect()
    }

    fn field(&self, field: Field, help: &str) -> Row {
        let has_arrows =
            [true, false].iter().any(|&it| self.settings.neighbour(&field, it).is_some());
        let value = self.settings.value(&field);
        Row { has_arrows, ..Row::new(&label(&field), help, Action::Edit(field)).showing(value) }
    }
}

pub fn label(field: &Field) -> String {
    let label = match field {
        Field::Game => "Game",
        Field::Colour => "Colour",
        Field::Position => "Position",
        Field::Mover => "To move",
        Field::Solver => "Solver",
        Field::Engine(_) => "Engine",
        Field::Time(_) => "Seconds",
        Field::Plugin(_, PluginKind::Searcher) => "Searcher",
        Field::Plugin(_, PluginKind::Evaluator) => "Evaluator",
        Field::Plugin(..) => "Book",
        Field::Depth(_) => "Depth",
        Field::Option(_, key) => key.rsplit('.').next().unwrap_or(key),
    };
    label.to_owned()
}

fn resume((index, game): (usize, &anyhow::Result<Shelved>)) -> Row {
    let action = Action::Resume(index);
    match game {
        Ok(Shelved { plan, record }) => {
            let [black, white] = record.players.each_ref().map(|player| &player.name);
            let help = format!("{}: {black} against {white}", record.line().game());
            let moves = record.plies().last().map_or(0, |ply| ply.number);
            Row::new(plan.mode.name(), &help, action).showing(format!("move {moves}"))
        }
        Err(error) => Row::new("Unreadable", &format!("{error:#}"), action),
    }
}
