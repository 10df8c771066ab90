//! The rows of the pages for studying, drilling, preparing and saving.

use std::path::Path;

use othello_core::Side;
use othello_core::text::path_text;
use othello_play::drill::Course;
use othello_play::overview::Subject;
use othello_play::share::Form;

use super::action::{Action, Page};
use super::field::{Field, Seat};
use super::row::Row;
use super::{Editor, Menu, Wish};

impl Menu {
    pub(super) fn study(&self) -> Vec<Row> {
        vec![
            Row::wish("From the start", "Play through any moves, with scores.", Wish::Study),
            self.field(Field::Open, "A file of one game or many. Or paste a game here."),
            Row::wish("Set up a position", "Place the pieces by hand.", Wish::SetUp),
            Row::new("Analysis", "Choose what scores the moves.", Action::Open(Page::Analysis)),
        ]
    }

    pub(super) fn drills(&self) -> Vec<Row> {
        let due = self.due().map_or("unreadable".to_owned(), |count| format!("{count} due"));
        let missed = "What you missed, and again after 1, 3, 7 and 21 days.";
        let (side, empties) = (self.settings.colour, self.settings.empties);
        let own = "Play your own lines, against the replies that are most popular.";
        let mut rows = vec![
            Row::wish("Missed", missed, Wish::DrillDue).showing(due),
            Row::wish("An opening", "Play a line of the book from memory.", Wish::DrillOpening)
                .under("Openings"),
            self.field(Field::Colour, "The side whose moves you find."),
            Row::wish("My repertoire", own, Wish::DrillRepertoire(side)),
        ];
        if self.settings.host.game().start().moves_left().is_some() {
            let whole = "Play new endgames perfectly to their end.";
            let winning = "Find the only winning move, in the games of your files if you have any.";
            rows.extend([
                Row::wish("Endgames", whole, Wish::Drill(Course::Endgames(empties)))
                    .under("Endgames"),
                Row::wish("One move wins", winning, Wish::Drill(Course::Winning(empties))),
                self.field(Field::Empties, "How many squares are empty at first."),
            ]);
        }
        let help = "Every question that you missed, to drill one or to delete it.";
        rows.extend([
            self.field(Field::Problems, "Drill the positions of a file, such as an OBF file.")
                .under(""),
            Row::new("All questions", help, Action::Open(Page::Cards)),
        ]);
        rows
    }

    pub(super) fn analysis(&self) -> Vec<Row> {
        let compared = "The Terms tab shows two evaluators side by side.";
        let mut rows = self.filter("Opening explorer");
        rows.extend(self.seat(Seat::Analyst, Some("Scores, hints and drills")));
        rows.extend([
            self.field(Field::Compared(0), compared).under("Evaluators to compare"),
            self.field(Field::Compared(1), compared),
            self.field(Field::Stable, "Tint the discs that can never be flipped.")
                .under("On the board"),
            self.field(Field::Numbers, "Write each move's number on its disc."),
        ]);
        rows
    }

    pub(super) fn prepare(&self) -> Vec<Row> {
        let archives = &self.settings.archives;
        let (count, about) = match archives.ready() {
            _ if archives.paths().is_empty() => {
                (String::new(), "Name your files of games first.".to_owned())
            }
            None => ("reading".to_owned(), String::new()),
            Some(Ok(selection)) => (selection.games.len().to_string(), selection.text() + "."),
            Some(Err(cause)) => ("unreadable".to_owned(), cause.to_owned()),
        };
        let summary = "Where the player loses discs: by phase, by opening and by position.";
        let mut rows = self.filter("Against a player");
        // Whoever types a name wants to see at once whom it has found.
        if !archives.filter().player.is_empty() {
            rows[1].help.clone_from(&about);
        }
        rows.extend([
            Row::wish("Explore", "What these games played in each position.", Wish::Explore),
            Row::wish("Games", &about, Wish::ListArchives).showing(count),
            Row::wish("Summary", summary, Wish::Overview(Subject::Player)),
        ]);
        for side in Side::BOTH {
            let help = "Your lines with their values, and the popular replies that they lack.";
            let row =
                Row::wish(&format!("As {side}"), help, Wish::Overview(Subject::Repertoire(side)));
            rows.push(if side == Side::Black { row.under("My repertoire") } else { row });
        }
        rows
    }

    fn filter(&self, heading: &str) -> Vec<Row> {
        let or_any = |field, help, any: &str| {
            let row = self.field(field, help);
            if row.value.is_empty() { row.showing(any.to_owned()) } else { row }
        };
        let files = "Files and folders of games, such as WTHOR's, with ; between them.";
        // The row has no room for whole paths.
        let names = self
            .settings
            .archives
            .paths()
            .iter()
            .map(|path| path_text(path.file_name().map_or(path, Path::new)));
        let names = names.reduce(|all, name| format!("{all}; {name}")).unwrap_or("none".to_owned());
        vec![
            self.field(Field::Archives, files).showing(names).under(heading),
            or_any(Field::By, "Any words of the name. Case and accents do not matter.", "anyone"),
            self.field(Field::As, "The colour that this player had."),
            or_any(Field::Years, "Such as 2015-2020, 2015- or 2015.", "any"),
            or_any(Field::Event, "Any words of the tournament's name.", "any"),
        ]
    }

    pub(super) fn forms(&self) -> Vec<Row> {
        let help = "Type a name. Its suffix chooses the format, and so do Up and Down.";
        let row = |form: Form| {
            let (label, about) = (format!(".{}", form.suffix), form.about.to_owned());
            Row::new(&label, help, Action::Form(form)).showing(about)
        };
        Form::all(&self.settings.host).into_iter().map(row).collect()
    }

    pub(super) fn form(&self, row: usize) -> Option<Form> {
        let Action::Form(form) = self.rows().get(row)?.action.clone() else { return None };
        Some(form)
    }

    /// Selects the form in `row`, and gives the name that is being typed its suffix.
    pub(super) fn choose_form(&mut self, row: usize) {
        let (Some(form), Some(editor)) = (self.form(row), &self.editor) else { return };
        let name = Some(editor.text.trim()).filter(|it| !it.is_empty()).unwrap_or("game");
        let name = Path::new(name).with_extension(form.suffix).display().to_string();
        self.editor = Some(Editor { is_selected: false, ..Editor::new(name, Field::SaveAs) });
        self.selected = row;
    }
}
