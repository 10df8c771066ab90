//! The rows of each page.

use std::rc::Rc;

use othello_core::{PluginKind, Side};
use othello_play::game_list::Shelf;
use othello_play::live::engines::{about, parts};
use othello_play::live::plan::Mode;
use othello_play::overview::Subject;

use super::action::{Action, Page};
use super::field::{Field, Seat};
use super::row::Row;
use super::settings::{Opening, Settings};
use super::{Menu, Wish};

impl Menu {
    pub fn title(&self) -> String {
        match &self.page {
            Page::Home => "Main menu".to_owned(),
            Page::Setup => self.settings.mode.name().to_owned(),
            Page::Parts(Seat::Analyst) => "The analyst".to_owned(),
            Page::Parts(Seat::Side(side)) if self.has_two_seats() => format!("{side}'s engine"),
            Page::Parts(_) => "The engine".to_owned(),
            Page::Pick(field) => label(&self.settings, field),
            Page::Prepare => "Prepare".to_owned(),
            Page::Cards => "Missed questions".to_owned(),
            Page::Delete => "Delete?".to_owned(),
            Page::Study => "Study".to_owned(),
            Page::Drills => "Drills".to_owned(),
            Page::Players => "Players".to_owned(),
            Page::Analysis => "Analysis".to_owned(),
            Page::Save => "Save".to_owned(),
            Page::Ask => self.question.0.clone(),
        }
    }

    pub fn rows(&self) -> Rc<[Row]> {
        let mut rows = match &self.page {
            Page::Home => return self.home().into(),
            Page::Ask => return Rc::clone(&self.question.1),
            Page::Setup => self.setup(),
            Page::Parts(seat) => self.parts(*seat),
            Page::Pick(field) => self.pick(field),
            Page::Cards => return Rc::clone(&self.listed),
            Page::Delete => self.deletion(),
            Page::Study => self.study(),
            Page::Drills => self.drills(),
            Page::Players => self.players(),
            Page::Analysis => self.analysis(),
            Page::Prepare => self.prepare(),
            Page::Save => return self.forms().into(),
        };
        rows.push(Row::back());
        rows.into()
    }

    fn has_two_seats(&self) -> bool {
        self.settings.mode == Mode::AiVsAi || self.backdrop.is_some()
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
        let study = "Review a game and try other lines. Or simply paste a game here.";
        let drills = "Practise openings, endgames and what you missed before.";
        let due = self.due().filter(|&count| count > 0).map(|count| format!("{count} due"));
        let unread = self.unread_files.len() as u32;
        let [all, unfinished] = match self.store.count_entries() {
            Ok((all, open)) => [(all, ""), (open + unread, " unfinished")].map(|(count, what)| {
                if count == 0 { String::new() } else { format!("{count}{what}") }
            }),
            Err(_) => ["unreadable"; 2].map(String::from),
        };
        let own = "Every game that you played, pasted or annotated, with its review.";
        let prepare = "Look into a player's games, and build your own repertoire.";
        let progress = Wish::Overview(Subject::Progress(self.settings.name.clone()));
        rows.extend([
            Row::new("Study", study, Action::Open(Page::Study)),
            Row::new("Drills", drills, Action::Open(Page::Drills)).showing(due.unwrap_or_default()),
            Row::wish("My games", own, Wish::Shelf(Shelf::All)).showing(all),
            Row::new("Prepare", prepare, Action::Open(Page::Prepare)),
            Row::wish(
                "Resume",
                "Go on with a game or a study that you left.",
                Wish::Shelf(Shelf::Unfinished),
            )
            .showing(unfinished),
            Row::wish("Progress", "Charts of your games and your drills.", progress),
            self.field(Field::Game, "The game to play.").under(""),
            self.field(Field::Theme, "The colours around the board."),
        ]);
        rows.push(Row::wish("Quit", "", Wish::Quit));
        rows
    }

    fn players(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for side in Side::BOTH {
            let help = "Changes count from the next move. Esc goes back to the game.";
            rows.push(self.field(Field::Player(side), help).under(&side.to_string()));
            if !self.settings.is_person(side) {
                rows.extend(self.seat(Seat::Side(side), None));
            }
        }
        rows.extend([self.clock(), self.ponder()]);
        rows.push(Row::new("Analysis", "Choose what gives hints.", Action::Open(Page::Analysis)));
        rows
    }

    fn clock(&self) -> Row {
        let help = "Minutes for each side + seconds added a move. It replaces Seconds.";
        self.field(Field::Clock, help).under("Game")
    }

    fn ponder(&self) -> Row {
        self.field(Field::Ponder, "Whether the engine thinks on your time.")
    }

    fn rules(&self) -> Vec<Row> {
        let mut rows = vec![
            self.clock(),
            self.field(Field::Start, "The usual start, or another even opening for each game."),
        ];
        let help = "A file with the moves of one opening on each line, as XOT's lists have.";
        rows.extend(
            (self.settings.opening == Opening::Listed)
                .then(|| self.field(Field::OpeningList, help)),
        );
        rows
    }

    fn setup(&self) -> Vec<Row> {
        let mut rows = vec![Row::wish("Start", "Begin the game with these settings.", Wish::Play)];
        match self.settings.mode {
            Mode::AiVsAi => {
                for side in Side::BOTH {
                    rows.extend(self.seat(Seat::Side(side), Some(&side.to_string())));
                }
                rows.extend(self.rules());
                return rows;
            }
            Mode::Puzzle => {
                let game = self.settings.host.game();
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
        rows.extend(self.seat(Seat::OPPONENT, Some("AI")));
        if self.settings.mode != Mode::Puzzle {
            rows.extend(self.rules().into_iter().chain([self.ponder()]));
        }
        rows
    }

    pub(super) fn seat(&self, seat: Seat, heading: Option<&str>) -> Vec<Row> {
        let spec = self.settings.engine(seat);
        let engine = format!("{}. Enter lists the others.", about(&self.settings.host, &spec));
        let time = "The most seconds for a move, from 0.1. Type 0 for the default, 1.";
        let build = "Choose the searcher, the evaluator and the book, and set their options.";
        let heading = heading.map(str::to_owned);
        let mut rows = vec![Row { heading, ..self.field(Field::Engine(seat), &engine) }];
        if let Some(field) = self.settings.handicap(seat) {
            let help = "The discs that it gives away on an average move, until it is far behind.";
            rows.push(self.field(field, help));
        }
        rows.push(self.field(Field::Time(seat), time));
        rows.push(Row::new("Parts", build, Action::Open(Page::Parts(seat))).showing(parts(&spec)));
        rows
    }

    fn parts(&self, seat: Seat) -> Vec<Row> {
        let has_book = self.settings.has_book(seat);
        let kinds = [PluginKind::Searcher, PluginKind::Evaluator, PluginKind::Book];
        let plugin = |kind| {
            let field = Field::Plugin(seat, kind);
            let (value, offers) = (self.settings.value(&field), self.settings.offers(&field));
            let chosen = offers.into_iter().find(|offer| offer.value == value);
            self.field(field, &chosen.map(|offer| offer.about).unwrap_or_default())
        };
        let kinds = kinds.into_iter().filter(|&kind| has_book || kind != PluginKind::Book);
        let mut rows: Vec<Row> = kinds.map(plugin).collect();
        rows.push(self.field(Field::Depth(seat), "The most moves to look ahead, or none."));
        let registry = self.settings.host.plugins_of(&self.settings.engine(seat));
        for (kind, choice) in self.settings.engine(seat).choices() {
            let plugin = registry.find(kind, &choice.name);
            for (index, option) in plugin.iter().flat_map(|it| &it.options).enumerate() {
                let field = Field::Option(seat, format!("{}.{}", choice.name, option.name));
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

    pub(super) fn field(&self, field: Field, help: &str) -> Row {
        let has_arrows =
            [true, false].iter().any(|&it| self.settings.neighbour(&field, it).is_some());
        let value = self.settings.value(&field);
        let row = Row::new(&label(&self.settings, &field), help, Action::Edit(field));
        Row { has_arrows, value, ..row }
    }
}

pub fn label(settings: &Settings, field: &Field) -> String {
    let label = match field {
        Field::Game => "Game",
        Field::Colour => "Colour",
        Field::Position => "Position",
        Field::Mover => "To move",
        Field::Solver => "Solver",
        Field::Player(_) => "Player",
        Field::Clock => "Clock",
        Field::Start => "Opening",
        Field::OpeningList => "List",
        Field::Ponder => "Ponder",
        Field::Theme => "Theme",
        Field::Empties => "Empties",
        Field::Compared(0) => "First",
        Field::Compared(_) => "Second",
        Field::Archives => "Files",
        Field::By => "Player",
        Field::As => "Playing",
        Field::Years => "Years",
        Field::Event => "Event",
        Field::Stable => "Stable discs",
        Field::Numbers => "Move numbers",
        Field::Name => "My name",
        Field::Comment => "Comment",
        Field::Problems => "From a file",
        Field::Open => "Open a file",
        Field::Find => "Find",
        Field::SaveAs => "Save as",
        _ if settings.is_handicap(field) => "Loses",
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
