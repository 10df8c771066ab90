//! The keys of the screen, listed over it.

use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use super::canvas::Canvas;
use super::theme::ACCENT;
use crate::tui::app::{App, Screen};

type Keys = &'static [(&'static str, &'static str)];

const MENU: Keys = &[
    ("Up Down", "move; so do j and k"),
    ("Left Right", "change a value"),
    ("Enter", "choose; so does a number"),
    ("Esc", "back"),
    ("paste", "study a position or game"),
];
const MOVES: Keys = &[
    ("click", "play a square"),
    ("f5 Enter", "type a move"),
    ("arrows", "move the cursor"),
    ("Enter", "play the cursor's square"),
    ("Tab", "the next legal move"),
    ("paste", "open a position or game"),
];
const STUDY: Keys = &[
    ("click", "play a square or a row"),
    ("f5 Enter", "type a move"),
    ("Left Right", "back and forward"),
    ("Home End", "the start and the end"),
    ("Up Down", "choose a listed move"),
    ("Enter", "play it, or the first"),
    ("Tab", "the next panel"),
    ("[ ]", "other lines at the fork"),
    ("Delete", "delete side line from here"),
    ("paste", "open a position or game"),
];
const LIST: Keys = &[
    ("Up Down", "move"),
    ("Left Right", "jump 15 rows"),
    ("Home End", "the first and the last"),
    ("Enter", "open the row"),
    ("Esc", "back"),
];
const EDITOR: Keys = &[
    ("click", "change a square"),
    ("arrows", "move the cursor"),
    ("Space", "change its square"),
    ("b w .", "Black, White, empty"),
    ("paste", "take a position"),
    ("Esc", "cancel"),
];

pub fn draw(canvas: &mut Canvas<'_>, app: &App) {
    const COLUMN: u16 = 37;
    let others = match app.screen() {
        None => MENU,
        Some(Screen::Play(_) | Screen::Drill(_)) => MOVES,
        Some(Screen::Study(_)) => STUDY,
        Some(Screen::Editor(_)) => EDITOR,
        Some(Screen::List(_) | Screen::Overview(_)) => LIST,
    };
    let others: Vec<_> = others.iter().map(|(key, text)| (format!("{key:11}"), *text)).collect();
    let commands = app.commands().into_iter().map(|command| command.describe());
    let commands: Vec<_> = commands.map(|(key, _, text)| (format!("{key}  "), text)).collect();

    // In a low window the commands begin in the first column, or take both. A narrow one has only one.
    let all = [&others[..], &commands].concat();
    let window = canvas.buffer.area;
    let room = usize::from(window.height - 2);
    let columns: Vec<&[_]> = match () {
        () if window.width < 2 * COLUMN + 2 => vec![&commands],
        () if commands.len() > room && all.len() <= 2 * room => {
            all.chunks(all.len().div_ceil(2)).collect()
        }
        () if commands.len() > room => commands.chunks(commands.len().div_ceil(2)).collect(),
        () => vec![&others, &commands],
    };
    let rows = columns.iter().map(|column| column.len()).max().unwrap_or(0) as u16;
    let area = window.centered(Length(COLUMN * columns.len() as u16 + 2), Length(rows + 2));
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(ACCENT);
    let block = block.padding(Padding::left(1)).title(" Keys ").title_bottom(" any key closes ");
    let inside = block.inner(area);
    Clear.render(area, canvas.buffer);
    block.render(area, canvas.buffer);
    for (column, x) in columns.into_iter().zip([inside.x, inside.x + COLUMN + 2]) {
        let place = Rect { x, width: COLUMN, ..inside }.intersection(inside);
        for ((key, text), row) in column.iter().zip(place.rows()) {
            canvas.text(row, vec![key.as_str().bold(), (*text).into()]);
        }
    }
}
