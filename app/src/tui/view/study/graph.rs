//! Who is ahead after each move: black bars rise, and white ones hang.

use othello_core::Side;
use othello_play::lines::numbered_moves;
use othello_play::live::Reviewed;
use othello_play::study::Study;
use othello_play::words::BLUNDER;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::tui::event::Target;
use crate::tui::view::canvas::Canvas;
use crate::tui::view::theme::{ACCENT, ALARM, FAINT, Paint};

/// The columns left of the graph, for its labels.
const GUTTER: u16 = 6;
const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Below the bars, a row marks the mistakes and another numbers the moves. A column that stands for
/// several moves shows the lead after the last, and the worst mistake.
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, reviewed: &Reviewed, study: &Study) {
    let (half, verdicts) = (area.height.saturating_sub(2) / 2, &reviewed.review.verdicts);
    if half == 0 {
        return;
    }
    let (middle, marks) = (area.y + half, area.y + 2 * half);
    let scale = format!("+{}", reviewed.review.scale());
    let mut labels =
        vec![(area.y, "Black"), (marks - 1, "White"), (marks, "Slips"), (marks + 1, "Move")];
    labels.extend(
        [(area.y + 1, &*scale), (marks - 2, &scale)].into_iter().take(usize::from(half - 1)),
    );
    for (y, text) in labels {
        canvas.text(Rect::new(area.x, y, GUTTER, 1), Span::styled(format!("{text:>5}"), FAINT));
    }
    let (plies, width) = (reviewed.line.moves().len(), usize::from(area.width - GUTTER - 1));
    let (leads, left) = (reviewed.review.leads(), area.x + GUTTER);
    let column_of = |ply: usize| ((ply.min(plies - 1) + 1) * width - 1) / plies;
    let here = column_of(study.ply_in(reviewed));
    for column in 0..width {
        let first = column * plies / width;
        let (end, x) = (((column + 1) * plies / width).max(first + 1), left + column as u16);
        let lead = verdicts.iter().rposition(|it| it.ply < end).map_or(0.0, |it| leads[it]);
        bar(canvas, (x, middle), half, lead, column == here);
        let mistakes = reviewed.mistakes().filter(|it| (first..end).contains(&it.ply));
        let worst = mistakes.max_by(|a, b| a.loss.total_cmp(&b.loss));
        if let Some(worst) = worst {
            let (mark, style) =
                if worst.loss >= BLUNDER { ('▲', ALARM) } else { ('•', Style::new().red()) };
            canvas.put(x, marks, mark, style);
        }
        let place = Rect::new(x, area.y, 1, 2 * half + 2);
        canvas.target(place, Target::Reviewed(worst.map_or(first, |it| it.ply)));
    }
    bar(canvas, (left + width as u16, middle), half, 0.0, false);
    let step = 10 * (plies / 10 * 4).div_ceil(width).max(1);
    for (ply, number) in numbered_moves(&reviewed.line).filter(|it| it.1 == 1 || it.1 % step == 0) {
        let text = number.to_string();
        let x = left + column_of(ply).min(width - text.len()) as u16;
        canvas.text(Rect::new(x, marks + 1, text.len() as u16, 1), Span::styled(text, FAINT));
    }
    if !canvas.theme.has_felt() {
        canvas.put(left + here as u16, marks + 1, '|', ACCENT);
    }
}

/// One column, on felt if the terminal has the colours. Without them, Black's bars are shaded.
fn bar(canvas: &mut Canvas<'_>, (x, middle): (u16, u16), half: u16, lead: f64, is_here: bool) {
    let theme = canvas.theme;
    let felt = theme.color(if is_here { Paint::CURSOR } else { Paint::FELT });
    // Some felt stays beyond the longest bar, which would else run into the terminal's background.
    let eighths = (lead.abs() * f64::from(8 * half - 3)).round() as u16;
    for (side, step) in Side::BOTH.into_iter().flat_map(|side| (0..half).map(move |it| (side, it)))
    {
        let is_black = side == Side::Black;
        let filled =
            if (lead > 0.0) == is_black { eighths.saturating_sub(8 * step).min(8) } else { 0 };
        let (ink, filled) = (theme.color(Paint::of(side)), usize::from(filled));
        let (symbol, style) = match (theme.can_draw(), is_black, filled) {
            (true, true, _) => (BLOCKS[filled], Style::new().fg(ink).bg(felt)),
            (true, false, _) => (BLOCKS[8 - filled], Style::new().fg(felt).bg(ink)),
            (false, true, 0..3) if step == 0 => ('_', FAINT),
            (false, _, 0..3) => (' ', Style::new()),
            (false, true, _) => ('░', Style::new()),
            (false, false, _) => (if filled < 6 { '▀' } else { '█' }, Style::new()),
        };
        canvas.put(x, if is_black { middle - 1 - step } else { middle + step }, symbol, style);
    }
}
