//! The screen of a list of games.

use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, take_rows, wrap};
use super::layout::Layout;
use super::table::Columns;
use super::theme::{ACCENT, ALARM, FAINT};
use super::{board, frame};
use crate::tui::event::{Command, Notice, Target};
use crate::tui::list::ListScreen;

/// The columns that tell games apart. The others show as far as there is room.
const MAIN_COLUMNS: usize = 4;

pub fn draw(
    canvas: &mut Canvas<'_>,
    layout: &Layout,
    screen: &ListScreen,
    notice: Option<&Notice>,
) {
    let (list, mut area) = (&screen.list, layout.body);
    let sought = Some(list.words()).filter(|it| !it.is_empty()).map(|it| format!(" · with `{it}`"));
    frame::header(canvas, layout, canvas.game, &(list.title() + &sought.unwrap_or_default()));
    board::preview(canvas, layout, screen.preview.as_ref());
    for remark in &screen.remarks {
        let rows = wrap(remark, area.width, 3).len() as u16;
        let rows = rows.min(area.height / 3);
        canvas.paragraph(&mut take_rows(&mut area, rows), remark, ALARM);
    }
    if list.is_empty() {
        canvas.paragraph(&mut area, list.if_empty(), FAINT);
    } else {
        table(canvas, area, screen);
    }
    match screen.is_deleting {
        true => frame::message(
            canvas,
            layout,
            "Delete the marked game for good? Enter deletes it; any other key keeps it.",
            ALARM,
        ),
        false => frame::notice(canvas, layout, notice),
    }
    let cells = list.rows(screen.selected, 1).concat();
    let details =
        cells.iter().skip(MAIN_COLUMNS).filter(|it| !it.is_empty()).map(|it| format!(" · {it}"));
    let place = (!list.is_empty()).then(|| format!("{} of {}", screen.selected + 1, list.len()));
    canvas.text(
        layout.footer[1],
        Span::styled(place.into_iter().chain(details).collect::<String>(), FAINT),
    );
    let commands = [screen.commands(), &[Command::Help, Command::Quit]].concat();
    frame::keys(canvas, layout, &[["Enter", "open"], ["Esc", "back"]], &commands);
}

/// Shows a page at a time, so that the list never moves under the mouse.
fn table(canvas: &mut Canvas<'_>, mut area: ratatui::layout::Rect, screen: &ListScreen) {
    let (height, room) =
        (usize::from(area.height.saturating_sub(1)).max(1), usize::from(area.width) - 2);
    let first = screen.selected / height * height;
    let titles = screen.list.columns().iter().map(|&it| it.to_owned()).collect();
    let mut rows: Vec<Vec<String>> =
        [titles].into_iter().chain(screen.list.rows(first, height)).collect();
    let width = |rows: &[Vec<String>], column: usize| {
        rows.iter().map(|row| row[column].width()).max().unwrap_or(0) + 2
    };
    for column in (0..rows[0].len()).rev() {
        let is_blank = rows[1..].iter().all(|row| row[column].is_empty());
        let before: usize = (0..column).map(|it| width(&rows, it)).sum();
        if is_blank || column >= MAIN_COLUMNS && before + 12 > room {
            rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
    // The last column takes only what the others leave.
    let last = rows[0].len() - 1;
    let left = room.saturating_sub((0..last).map(|it| width(&rows, it)).sum());
    for cell in rows.iter_mut().map(|row| &mut row[last]).filter(|it| it.width() > left.max(18)) {
        *cell = cell.chars().take(left.max(18) - 1).chain(['…']).collect();
    }
    let columns = Columns::new(&rows, usize::MAX, room);
    canvas.text(take_rows(&mut area, 1), vec!["  ".into(), columns.row(&rows[0], FAINT)]);
    for ((cells, index), line) in rows[1..].iter().zip(first..).zip(area.rows()) {
        let (mark, style) =
            if index == screen.selected { ("▸ ", ACCENT) } else { ("  ", Style::new()) };
        canvas.text(line, vec![mark.green().bold(), columns.row(cells, style)]);
        canvas.target(line, Target::Row(index));
    }
}
