//! The screen of a sheet: its tables and charts one below the other, scrolled to the selection.

use std::ops::Range;

use othello_play::overview::{Body, Part, Point};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, take_rows, wrap};
use super::layout::Layout;
use super::table::Columns;
use super::theme::{ACCENT, ALARM, FAINT};
use super::{board, frame};
use crate::tui::event::{Command, Notice, Target};
use crate::tui::overview::OverviewScreen;

/// From this width on, two charts of bars stand side by side.
const TWO_ACROSS: usize = 76;
const WIDEST: usize = 130;

/// A sheet as rows of text, as long as it needs to be.
#[derive(Default)]
struct Scroll {
    /// Each with the index of the line that it opens, if it opens one.
    rows: Vec<(Line<'static>, Option<usize>)>,
    /// The rows of each part.
    parts: Vec<Range<usize>>,
    lines: usize,
}

pub fn draw(
    canvas: &mut Canvas<'_>,
    layout: &Layout,
    screen: &OverviewScreen,
    notice: Option<&Notice>,
) {
    let (sheet, mut area) = (&screen.overview.sheet, layout.body);
    frame::header(canvas, layout, canvas.game, &sheet.title);
    board::preview(canvas, layout, screen.line());
    if let Some(fault) = &screen.overview.fault {
        canvas.paragraph(&mut area, fault, ALARM);
    }
    let note_rows = wrap(&sheet.note, area.width, 3).len() as u16;
    canvas.paragraph(&mut take_rows(&mut area, note_rows), &sheet.note, FAINT);

    let height = usize::from(area.height);
    let scroll =
        Scroll::of(&sheet.parts, usize::from(area.width).min(WIDEST), height, screen.selected);
    let first = match scroll.rows.iter().position(|row| row.1 == Some(screen.selected)) {
        Some(row) => row / height.max(1) * height,
        None => scroll.parts.get(screen.selected).map_or(0, |part| part.start),
    };
    let first = first.min(scroll.rows.len().saturating_sub(height));
    for ((line, index), row) in scroll.rows.iter().skip(first).zip(area.rows()) {
        canvas.text(row, line.clone());
        index.iter().for_each(|&index| canvas.target(row, Target::Row(index)));
    }
    frame::notice(canvas, layout, notice);
    if first + height < scroll.rows.len() {
        canvas.text(layout.footer[1], Span::styled("There is more: press Down", FAINT));
    }
    let mut keys = Vec::from_iter(screen.line().map(|_| ["Enter", "study"]));
    keys.push(["Esc", "back"]);
    frame::keys(
        canvas,
        layout,
        &keys,
        &[screen.commands(), &[Command::Help, Command::Quit]].concat(),
    );
}

impl Scroll {
    fn of(parts: &[Part], width: usize, height: usize, selected: usize) -> Self {
        let (mut scroll, mut parts) = (Self::default(), parts.iter().peekable());
        let is_bars = |part: &Part| matches!(part.body, Body::Bars { .. });
        while let Some(part) = parts.next() {
            let start = scroll.rows.len();
            scroll.rows.push(Default::default());
            let beside =
                parts.next_if(|next| width >= TWO_ACROSS && is_bars(part) && is_bars(next));
            match beside {
                Some(beside) => {
                    let half = width / 2 - 2;
                    let [left, right] = [part, beside].map(|part| chart(part, half, height));
                    for row in 0..left.len().max(right.len()) {
                        let mut line = left.get(row).cloned().unwrap_or_default();
                        line.push_span(" ".repeat((half + 4).saturating_sub(line.width())));
                        line.spans.extend(right.get(row).cloned().unwrap_or_default());
                        scroll.rows.push((line, None));
                    }
                }
                None => {
                    scroll.rows.extend(chart(part, width, height).into_iter().map(|it| (it, None)))
                }
            }
            scroll.table(&part.body, width, selected);
            let count = 1 + usize::from(beside.is_some());
            scroll.parts.extend(std::iter::repeat_n(start..scroll.rows.len(), count));
        }
        scroll
    }

    fn table(&mut self, body: &Body, width: usize, selected: usize) {
        let Body::Table { columns, texts, rows } = body else { return };
        if rows.is_empty() {
            return self.rows.push((Span::styled("  There is none.", FAINT).into(), None));
        }
        let titles: Vec<String> = columns.iter().map(|&it| it.to_owned()).collect();
        let all: Vec<_> =
            rows.iter().map(|row| row.cells.clone()).chain([titles.clone()]).collect();
        let mut columns = Columns::new(&all, *texts, width - 2);
        columns.keeps_ends = true;
        self.rows.push((vec!["  ".into(), columns.row(&titles, FAINT)].into(), None));
        for row in rows {
            let index = row.line.is_some().then_some(self.lines);
            self.lines += usize::from(index.is_some());
            let (mark, style) =
                if index == Some(selected) { ("▸ ", ACCENT) } else { ("  ", Style::new()) };
            self.rows.push((
                vec![Span::styled(mark, ACCENT), columns.row(&row.cells, style)].into(),
                index,
            ));
        }
    }
}

/// A part's heading, and all of it unless it is a table.
fn chart(part: &Part, width: usize, height: usize) -> Vec<Line<'static>> {
    let rule = "─".repeat(width.saturating_sub(part.title.width() + 1));
    let mut lines =
        vec![Line::from(vec![part.title.clone().bold(), Span::styled(format!(" {rule}"), FAINT)])];
    match &part.body {
        Body::Text { text } => {
            lines.extend(wrap(text, width as u16, 4).into_iter().map(Line::from))
        }
        Body::Bars { points, most } => lines.extend(bars(points, *most, width)),
        Body::Series { points, most } => {
            lines.extend(series(points, *most, width, (height / 4).max(4)))
        }
        Body::Table { .. } => {}
    }
    lines
}

fn bars(points: &[Point], most: f64, width: usize) -> Vec<Line<'static>> {
    let widest =
        |text: fn(&Point) -> &String| points.iter().map(|it| text(it).width()).max().unwrap_or(0);
    let (label, text) = (widest(|it| &it.label), widest(|it| &it.text));
    let room = width.saturating_sub(label + text + 2);
    let bar = |point: &Point| {
        let length = (point.value / most * room as f64).round() as usize;
        let rest = Span::styled("·".repeat(room.saturating_sub(length)), FAINT);
        let label = Span::styled(format!("{:>label$} ", point.label), FAINT);
        Line::from(vec![label, "▆".repeat(length).green(), rest, format!(" {}", point.text).into()])
    };
    points.iter().map(bar).collect()
}

/// The newest points that fit, as columns over a row that names the first and the last.
fn series(points: &[Point], most: f64, width: usize, height: usize) -> Vec<Line<'static>> {
    const GUTTER: usize = 5;
    let room = width.saturating_sub(GUTTER).max(1);
    let points = &points[points.len().saturating_sub(room)..];
    let pitch = (room / points.len().max(1)).min(6);
    let cell = |point: &Point, row: usize| {
        let eighths = ((point.value / most * (8 * height) as f64).round() as usize).max(1);
        let block = " ▁▂▃▄▅▆▇█".chars().nth(eighths.saturating_sub(8 * row).min(8)).unwrap_or(' ');
        format!("{:pitch$}", block.to_string().repeat((pitch - 1).max(1)))
    };
    let row = |row: usize| {
        let scale = [(height - 1, most), (0, 0.0)].into_iter().find(|it| it.0 == row);
        let scale = format!("{:>4} ", scale.map(|it| it.1.to_string()).unwrap_or_default());
        let columns: String = points.iter().map(|point| cell(point, row)).collect();
        Line::from(vec![Span::styled(scale, FAINT), columns.green()])
    };
    let mut lines: Vec<_> = (0..height).rev().map(row).collect();
    if pitch == 6 {
        let texts: String = points.iter().map(|point| format!("{:^5} ", point.text)).collect();
        lines.push(format!("{:GUTTER$}{texts}", "").into());
    }
    let (first, last) = (&points[0], &points[points.len() - 1]);
    let span = match first.label == last.label {
        true => first.label.clone(),
        false => format!("From {} to {}", first.label, last.label),
    };
    let span = format!("{:GUTTER$}{span}. The last game lost {}.", "", last.text);
    lines.push(Span::styled(span, FAINT).into());
    lines
}
