//! What surrounds every screen: the header, the message and the keys.

use othello_core::{Game, Side};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, wrap};
use super::layout::Layout;
use super::theme::{ACCENT, ALARM, FAINT};
use crate::tui::entry::Entry;
use crate::tui::event::{Command, Notice, Target};
use crate::tui::menu::Editor;

pub fn header(canvas: &mut Canvas<'_>, layout: &Layout, game: Game, title: &str) {
    let name = Span::styled(game.name().to_uppercase(), ACCENT);
    canvas.text(layout.header, vec![name, Span::styled(" · ", FAINT), Span::raw(title)]);
}

pub fn notice(canvas: &mut Canvas<'_>, layout: &Layout, notice: Option<&Notice>) {
    match notice {
        Some(Notice::Info(text)) => message(canvas, layout, text, ACCENT),
        Some(Notice::Refusal(text)) => message(canvas, layout, text, ALARM),
        None => {}
    }
}

/// A long message grows upward, over the body.
pub fn message(canvas: &mut Canvas<'_>, layout: &Layout, text: &str, style: Style) {
    const MOST_ROWS: u16 = 6;
    let last = layout.footer[0];
    let height = wrap(text, last.width, MOST_ROWS).len() as u16;
    let mut area = Rect { y: last.bottom() - height, height, ..last };
    Clear.render(area, canvas.buffer);
    canvas.paragraph(&mut area, text, style);
}

/// Asks `side` for a move. `advice` stands there until one is typed.
pub fn prompt(canvas: &mut Canvas<'_>, layout: &Layout, side: Side, entry: &Entry, advice: &str) {
    let line = [vec![format!("{side} to move").bold()], typing(entry, advice)].concat();
    canvas.text(layout.footer[1], line);
}

pub fn typing<'a>(entry: &'a Entry, advice: &str) -> Vec<Span<'a>> {
    let advice = if entry.typed.is_empty() { format!(" {advice}") } else { String::new() };
    let typed = Span::raw(&entry.typed);
    vec![Span::styled(" › ", ACCENT), typed, " ".reversed(), Span::styled(advice, FAINT)]
}

/// Lists `plain` keys and then `commands`, which can be clicked. In a narrow window the first
/// give way, since help lists them all.
pub fn keys(canvas: &mut Canvas<'_>, layout: &Layout, plain: &[[&str; 2]], commands: &[Command]) {
    const GAP: u16 = 3;
    let item = |key: &str, label: &str| {
        Line::from(vec![key.to_owned().bold(), Span::styled(format!(" {label}"), FAINT)])
    };
    let plain = plain.iter().map(|[key, label]| (item(key, label), Target::Nothing));
    let commands = commands.iter().map(|&command| {
        let (key, label, _) = command.describe();
        (item(&key.to_string(), label), Target::Command(command))
    });
    let mut items: Vec<_> = plain.chain(commands).collect();
    let mut area = layout.footer[2];
    while items.iter().map(|it| it.0.width() as u16 + GAP).sum::<u16>() > area.width + GAP {
        items.remove(0);
    }
    for (line, target) in items {
        area.width = line.width() as u16;
        canvas.text(area, line);
        canvas.target(area, target);
        area.x += area.width + GAP;
    }
}

/// A text that is being typed, in place of the prompt and the keys. One that is too long for the row slides, so that the caret stays in view.
pub fn edit(canvas: &mut Canvas<'_>, layout: &Layout, label: &str, editor: &Editor) {
    let area = layout.footer[1];
    Clear.render(area.union(layout.footer[2]), canvas.buffer);
    keys(canvas, layout, &[["Enter", "set"], ["Esc", "cancel"]], &[]);
    let prompt = Span::styled(format!("{label} › "), ACCENT);
    let (mut before, rest) = editor.text.split_at(editor.caret);
    let (under, after) = rest.split_at(rest.ceil_char_boundary(1));
    before = &before
        [before.floor_char_boundary(before.len().saturating_sub(4 * usize::from(area.width)))..];
    while !before.is_empty() && prompt.width() + before.width() + 2 > area.width.into() {
        before = &before[before.ceil_char_boundary(1)..];
    }
    let before = if editor.is_selected { before.reversed() } else { before.into() };
    let caret = if under.is_empty() { " " } else { under }.reversed();
    canvas.text(area, vec![prompt, before, caret, after.into()]);
}

/// A text that is too long for its row, in a box above that row. It shows the part around the caret.
pub fn long_text(canvas: &mut Canvas<'_>, layout: &Layout, editor: &Editor) {
    let (below, block) = (layout.footer[0], Block::bordered().border_style(FAINT));
    let (width, most) = (below.width - 2, below.y.saturating_sub(4).max(1));
    // Wrapping wastes part of each row.
    let room = (usize::from(width) * usize::from(most) * 2 / 3).min(1_500);
    let text = &editor.text[editor.text.floor_char_boundary(editor.caret.saturating_sub(room))..];
    let height = wrap(text, width, most).len() as u16 + 2;
    let area = Rect { y: below.y.saturating_sub(height), height, ..below };
    Clear.render(area, canvas.buffer);
    canvas.paragraph(&mut block.inner(area), text, Style::new());
    block.render(area, canvas.buffer);
}
