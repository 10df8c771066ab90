//! The list of keys, over any screen.

use ratatui::layout::Constraint::Length;
use ratatui::style::Stylize;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use super::canvas::Canvas;
use super::theme::ACCENT;
use crate::tui::event::Command;

const MOVES: [(&str, &str); 6] = [
    ("click", "play a square; a piece, then where it goes"),
    ("f5 Enter", "type a move"),
    ("arrows", "move the cursor; Enter or Space plays"),
    ("Tab", "go to the next legal move"),
    ("paste", "open a position or a game"),
    ("PgUp PgDn", "scroll the moves"),
];

pub fn draw(canvas: &mut Canvas<'_>) {
    let commands = Command::ALL.map(Command::describe).map(|(key, _, it)| (key.to_string(), it));
    let moves = MOVES.map(|(key, text)| (key.to_owned(), text));
    let mut rows = [&moves[..], &[(String::new(), "")], &commands].concat();
    let window = canvas.buffer.area;
    if rows.len() + 2 > window.height.into() {
        rows = commands.into();
    }
    let area = window.centered(Length(60), Length(rows.len() as u16 + 2));
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(ACCENT);
    let block =
        block.padding(Padding::horizontal(2)).title(" Keys ").title_bottom(" any key closes ");
    let inside = block.inner(area);
    Clear.render(area, canvas.buffer);
    block.render(area, canvas.buffer);
    let width = rows.iter().map(|row| row.0.len()).max().unwrap_or(0) + 2;
    for ((key, text), row) in rows.into_iter().zip(inside.rows()) {
        canvas.text(row, vec![format!("{key:width$}").bold(), text.into()]);
    }
}
