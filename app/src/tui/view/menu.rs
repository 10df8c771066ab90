//! The screen of a menu.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::board::{self, Scene};
use super::canvas::{Canvas, take_rows};
use super::frame;
use super::layout::Layout;
use super::theme::{ACCENT, FAINT};
use crate::tui::event::{Command, Notice, Target};
use crate::tui::menu::{Menu, Page, Row, label};

const LOGO: [&str; 3] =
    ["█▀█ ▀█▀ █ █ █▀▀ █   █   █▀█", "█ █  █  █▀█ █▀▀ █   █   █ █", "▀▀▀  ▀  ▀ ▀ ▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀"];
/// The columns of a row that are neither its label nor its value.
const ROW_MARGINS: usize = 7;

pub fn draw(canvas: &mut Canvas<'_>, layout: &Layout, menu: &Menu, notice: Option<&Notice>) {
    frame::header(canvas, layout, menu.settings.host.game(), &menu.title());
    let mut area = layout.body;
    if let Some((position, panel)) = menu.preview().zip(layout.panel) {
        board::draw(canvas, layout, &Scene::of(position));
        area = Rect { x: panel.x, width: panel.width, ..area };
        take_rows(&mut area, 1);
    }
    // The last row is for help that needs two.
    area.height -= 1;
    if menu.page == Page::Home && canvas.theme.unicode && area.height >= 16 {
        let rows = area.height.saturating_sub(13).clamp(3, 5);
        for (text, row) in LOGO.iter().zip(take_rows(&mut area, rows).rows()) {
            canvas.text(row, format!("  {text}").green());
        }
    }
    let rows = menu.rows();
    let selected = menu.selected.min(rows.len() - 1);
    list(canvas, area, &rows, selected);
    match notice {
        Some(_) => frame::notice(canvas, layout, notice),
        None => frame::message(canvas, layout, &rows[selected].help, Style::new()),
    }
    if let Some(editor) = &menu.editor {
        return frame::edit(canvas, layout, &label(&menu.settings, &editor.field), editor);
    }
    let mut keys = vec![["arrows", "move"], ["Enter", "choose"]];
    keys.extend((menu.page != Page::Home).then_some(["Esc", "back"]));
    keys.extend(menu.selected_card().map(|_| ["d", "delete"]));
    if menu.page.is_list() && rows.len() > 10 {
        keys.extend([["/", "find"], ["n", "next"]]);
    }
    frame::keys(canvas, layout, &keys, &[Command::Help, Command::Quit]);
}

enum Item<'a> {
    Space,
    Heading(&'a str),
    Row(usize),
}

/// Shows a long list a page at a time, so that it never moves under the mouse.
fn list(canvas: &mut Canvas<'_>, area: Rect, rows: &[Row], selected: usize) {
    let mut items = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        if let Some(heading) = &row.heading {
            items.push(Item::Space);
            items.extend((!heading.is_empty()).then_some(Item::Heading(heading)));
        }
        items.push(Item::Row(index));
    }
    let mut height = usize::from(area.height);
    if items.len() > height {
        items.retain(|item| !matches!(item, Item::Space));
    }
    height -= usize::from(items.len() > height);
    let place = items.iter().position(|item| matches!(item, Item::Row(it) if *it == selected));
    let (page, pages) = (place.unwrap_or(0) / height, items.len().div_ceil(height));

    let labels = rows.iter().filter(|row| !row.value.is_empty()).map(|row| row.label.width());
    // Labels take over half the width only where that cuts no value short.
    let values = rows.iter().map(|row| row.value.width() + if row.has_arrows { 2 } else { 0 });
    let width = usize::from(area.width);
    let spare = width.saturating_sub(ROW_MARGINS + values.max().unwrap_or(0));
    let label_width = labels.max().unwrap_or(0).min(spare.max(width / 2));
    for (item, line) in items.iter().skip(page * height).take(height).zip(area.rows()) {
        match *item {
            Item::Space => {}
            Item::Heading(title) => canvas.heading(line, Span::styled(title, FAINT)),
            Item::Row(index) => {
                entry(canvas, line, (index, &rows[index]), label_width, index == selected);
            }
        }
    }
    if pages > 1 {
        let last = Rect { y: area.bottom() - 1, height: 1, ..area };
        canvas.text(last, Span::styled(format!("    page {} of {pages}", page + 1), FAINT));
    }
}

fn entry(
    canvas: &mut Canvas<'_>,
    area: Rect,
    (index, row): (usize, &Row),
    label_width: usize,
    is_selected: bool,
) {
    let style = if is_selected { ACCENT } else { Style::new() };
    let number = if index < 9 { (index + 1).to_string() } else { " ".to_owned() };
    let left = Line::from(vec![
        Span::styled(if is_selected { "▸ " } else { "  " }, ACCENT),
        Span::styled(number, FAINT),
        Span::styled(format!(" {:label_width$} ", row.label), style),
    ]);
    let indent = (left.width() as u16).min(area.width);
    canvas.text(area, left);
    canvas.target(area, Target::Row(index));

    let room = (area.width - indent).saturating_sub(if row.has_arrows { 4 } else { 2 });
    let width = room.min(row.value.width().try_into().unwrap_or(u16::MAX));
    let value = Rect { x: area.x + indent + 2, width, ..area };
    canvas.text(value, Span::styled(&row.value, style));
    if row.has_arrows && room > 0 {
        // The arrows stay put as the value changes, so that one can be clicked again and again.
        let right = value.x + width.max(room.min(14));
        for (x, text, forward) in [(value.x - 2, "‹ ", false), (right, " ›", true)] {
            let arrow = Rect { x, width: 2, ..area };
            canvas.text(arrow, Span::styled(text, if is_selected { ACCENT } else { FAINT }));
            canvas.target(arrow, Target::Arrow(index, forward));
        }
    }
}
